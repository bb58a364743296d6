from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oraclemt._lattices import ShardSet
from oraclemt.oracles.answers import Completion

Sentences = Sequence[Sequence[str]]

class Core:
    @staticmethod
    def lattice(
        lattices: ShardSet,
        vocabulary: Sequence[str],
        references: Sentences,
        p: float,
        r: float,
        order: int,
        cache_bytes: int,
        /,
    ) -> Core: ...
    @staticmethod
    def soft_lattice(
        lattices: ShardSet,
        vocabulary: Sequence[str],
        references: Sentences,
        p: float,
        r: float,
        order: int,
        /,
    ) -> Core: ...
    @staticmethod
    def reference(vocabulary: Sequence[str], references: Sentences, /) -> Core: ...
    def action_values(
        self,
        sentences: Sequence[int],
        tokens: ArrayLike,
        lengths: ArrayLike,
        candidates: ArrayLike | None,
        threads: int,
        /,
    ) -> tuple[
        NDArray[np.int32], NDArray[np.float32], NDArray[np.float32], NDArray[np.float32]
    ]: ...
    def complete(
        self, sentences: Sequence[int], prefixes: Sequence[Sequence[str]], threads: int, /
    ) -> list[Completion]: ...
    def complete_prefixes(
        self, sentences: Sequence[int], hypotheses: Sequence[Sequence[str]], threads: int, /
    ) -> list[list[Completion]]: ...
    def score(
        self, sentences: Sequence[int], hypotheses: Sequence[Sequence[str]], /
    ) -> list[float]: ...
    def continuations(
        self, sentences: Sequence[int], tokens: ArrayLike, lengths: ArrayLike, threads: int, /
    ) -> NDArray[np.int32]: ...
    def bleu(
        self, sentences: Sequence[int], tokens: ArrayLike, lengths: ArrayLike, /
    ) -> NDArray[np.float64]: ...
