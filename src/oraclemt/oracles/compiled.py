"""The Python face of the oracles that are written in C++. It needs no torch."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oraclemt._oracles import Core
from oraclemt.oracles.answers import ActionValues, Completion


class CompiledOracle:
    """A sentence is named by its line in the corpus, from 0.

    Tokens serve people. Training passes a padded matrix of ids, which are indices into
    `vocabulary`, and the length of each row.
    """

    def __init__(self, core: Core, vocabulary: Sequence[str]) -> None:
        self._core, self.vocabulary = core, list(vocabulary)

    def complete(
        self, sentences: Sequence[int], prefixes: Sequence[Sequence[str]], threads: int = 1
    ) -> list[Completion]:
        """Continue each prefix."""
        return self._core.complete(sentences, prefixes, threads)

    def complete_prefixes(
        self, sentences: Sequence[int], hypotheses: Sequence[Sequence[str]], threads: int = 1
    ) -> list[list[Completion]]:
        """Continue every prefix of each hypothesis: item t is for its first t tokens."""
        return self._core.complete_prefixes(sentences, hypotheses, threads)

    def score(self, sentences: Sequence[int], hypotheses: Sequence[Sequence[str]]) -> list[float]:
        """The sentence BLEU of each hypothesis as it stands."""
        return self._core.score(sentences, hypotheses)

    def continuations(
        self, sentences: Sequence[int], ids: ArrayLike, lengths: ArrayLike, threads: int = 1
    ) -> NDArray[np.int32]:
        """Of each row, padded with -1. An id past the vocabulary is a word of a reference."""
        return self._core.continuations(sentences, ids, lengths, threads)

    def bleu(
        self, sentences: Sequence[int], ids: ArrayLike, lengths: ArrayLike
    ) -> NDArray[np.float64]:
        """The sentence BLEU of each row as it stands."""
        return self._core.bleu(sentences, ids, lengths)

    def action_values(
        self,
        sentences: Sequence[int],
        ids: ArrayLike,
        lengths: ArrayLike,
        candidates: ArrayLike | None = None,
        threads: int = 1,
    ) -> ActionValues:
        """Of every action, or only of the `candidates` (B, T + 1, K), where -1 is none."""
        return ActionValues(*self._core.action_values(sentences, ids, lengths, candidates, threads))
