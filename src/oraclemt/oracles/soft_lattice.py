"""A lattice oracle for which no prefix is unreachable."""

from collections.abc import Sequence

from oraclemt._oracles import Core
from oraclemt.files import require_same_length
from oraclemt.lattices.store import LatticeStore
from oraclemt.oracles.compiled import CompiledOracle


class SoftLatticeOracle(CompiledOracle):
    """Aligns the prefix with edits and chooses the continuation in one search, over the lattice
    and the reference. The arguments are `LatticeOracle`'s, but `order` is at most 2."""

    def __init__(
        self,
        store: LatticeStore,
        references: Sequence[Sequence[str]],
        p: float = 0.25,
        r: float = 0.3,
        order: int = 2,
    ) -> None:
        require_same_length(store.path, store, "the list of references", references)
        core = Core.soft_lattice(store.shards, store.vocabulary, references, p, r, order)
        super().__init__(core, store.vocabulary)
