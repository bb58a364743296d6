"""The paper's oracle: the path of a phrase-based lattice with the best linear bigram BLEU."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oraclemt import _oracles
from oraclemt.files import require_same_length
from oraclemt.lattices.store import LatticeStore
from oraclemt.oracles.interface import Completion, Oracle


class LatticeOracle(Oracle):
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
        self._core = _oracles.LatticeOracle(
            store.shards, store.vocabulary, references, p, r, order, cache_bytes
        )

    def complete(
        self, sentences: Sequence[int], prefixes: Sequence[Sequence[str]], threads: int = 1
    ) -> list[Completion]:
        return self._core.complete(sentences, prefixes, threads)

    def complete_prefixes(
        self, sentences: Sequence[int], hypotheses: Sequence[Sequence[str]], threads: int = 1
    ) -> list[list[Completion]]:
        return self._core.complete_prefixes(sentences, hypotheses, threads)

    def score(self, sentences: Sequence[int], hypotheses: Sequence[Sequence[str]]) -> list[float]:
        return self._core.score(sentences, hypotheses)

    def completed_bleu(
        self, sentences: Sequence[int], ids: ArrayLike, lengths: ArrayLike, threads: int = 1
    ) -> NDArray[np.float64]:
        return self._core.completed_bleu(sentences, ids, lengths, threads)

    def bleu(
        self, sentences: Sequence[int], ids: ArrayLike, lengths: ArrayLike
    ) -> NDArray[np.float64]:
        return self._core.bleu(sentences, ids, lengths)
