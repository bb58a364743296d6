from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oraclemt._lattices import ShardSet
from oraclemt.oracles.interface import Completion

class LatticeOracle:
    def __init__(
        self,
        lattices: ShardSet,
        vocabulary: Sequence[str],
        references: Sequence[Sequence[str]],
        p: float,
        r: float,
        order: int,
        cache_bytes: int,
        /,
    ) -> None: ...
    def complete(
        self, sentences: Sequence[int], prefixes: Sequence[Sequence[str]], threads: int, /
    ) -> list[Completion]: ...
    def complete_prefixes(
        self, sentences: Sequence[int], hypotheses: Sequence[Sequence[str]], threads: int, /
    ) -> list[list[Completion]]: ...
    def score(
        self, sentences: Sequence[int], hypotheses: Sequence[Sequence[str]], /
    ) -> list[float]: ...
    def completed_bleu(
        self, sentences: Sequence[int], tokens: ArrayLike, lengths: ArrayLike, threads: int, /
    ) -> NDArray[np.float64]: ...
    def bleu(
        self, sentences: Sequence[int], tokens: ArrayLike, lengths: ArrayLike, /
    ) -> NDArray[np.float64]: ...
