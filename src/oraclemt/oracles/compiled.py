"""The Python face of the oracles that are written in C++."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oraclemt._oracles import Core
from oraclemt.oracles.interface import ActionValues, Completion, Oracle


class CompiledOracle(Oracle):
    def __init__(self, core: Core, vocabulary: Sequence[str]) -> None:
        self._core, self.vocabulary = core, list(vocabulary)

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

    def action_values(
        self,
        sentences: Sequence[int],
        ids: ArrayLike,
        lengths: ArrayLike,
        candidates: ArrayLike | None = None,
        threads: int = 1,
    ) -> ActionValues:
        return ActionValues(*self._core.action_values(sentences, ids, lengths, candidates, threads))
