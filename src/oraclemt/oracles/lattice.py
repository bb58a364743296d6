"""The paper's oracle: the path of a phrase-based lattice with the best linear bigram BLEU."""

from collections.abc import Sequence

from oraclemt._oracles import Core
from oraclemt.files import require_same_length
from oraclemt.lattices.store import LatticeStore
from oraclemt.oracles.compiled import CompiledOracle


class LatticeOracle(CompiledOracle):
    """Continues any prefix within a store's lattices. See docs/oracle.md.

    Args:
        references: One for each lattice. Like prefixes, they are lists of the store's tokens:
            subwords if it was segmented.
        p: Linear BLEU's unigram precision.
        r: The decay of precision from each order to the next.
        order: The longest n-gram that counts, from 1 to 4. Up to 2 takes the fast path.
        cache_bytes: Memory for the part of the search that does not depend on the prefix.
    """

    def __init__(
        self,
        store: LatticeStore,
        references: Sequence[Sequence[str]],
        p: float = 0.25,
        r: float = 0.3,
        order: int = 2,
        cache_bytes: int = 256 << 20,
    ) -> None:
        require_same_length(store.path, store, "the list of references", references)
        core = Core.lattice(store.shards, store.vocabulary, references, p, r, order, cache_bytes)
        super().__init__(core, store.vocabulary)
