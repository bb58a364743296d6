"""The oracle that needs no lattices."""

from collections.abc import Sequence

from oraclemt._oracles import Core
from oraclemt.oracles.compiled import CompiledOracle


class ReferenceOracle(CompiledOracle):
    """Continues with the suffix of the reference that gives the best sentence BLEU.

    Args:
        vocabulary: What ids stand for; by default the references' tokens, sorted.
    """

    def __init__(
        self, references: Sequence[Sequence[str]], vocabulary: Sequence[str] | None = None
    ) -> None:
        if vocabulary is None:
            vocabulary = sorted({token for reference in references for token in reference})
        super().__init__(Core.reference(vocabulary, references), vocabulary)
