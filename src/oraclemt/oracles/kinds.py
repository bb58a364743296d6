"""The compiled oracles by the names that configs and commands give them."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import oraclemt

if TYPE_CHECKING:
    from oraclemt.oracles.compiled import CompiledOracle

_CLASS_OF = {"lattice": "LatticeOracle", "soft-lattice": "SoftLatticeOracle"}
KINDS = (*_CLASS_OF, "reference")


def uses_lattices(kind: str) -> bool:
    return kind in _CLASS_OF


def make_oracle(
    kind: str,
    references: Sequence[Sequence[str]],
    store: "oraclemt.LatticeStore | None",
    weights: Mapping[str, Any],
    vocabulary: Sequence[str] | None = None,
) -> "CompiledOracle":
    """A kind takes either the store and linear BLEU's weights, or the vocabulary."""
    if not uses_lattices(kind):
        return oraclemt.ReferenceOracle(references, vocabulary)
    oracle: CompiledOracle = getattr(oraclemt, _CLASS_OF[kind])(store, references, **weights)
    return oracle
