from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oraclemt._lattices import ShardSet

class LatticeOracle:
    def __init__(
        self, lattices: ShardSet, references: Sequence[Sequence[int]], p: float, r: float, /
    ) -> None: ...
    def complete(
        self, sentences: Sequence[int], prefixes: Sequence[Sequence[int]], threads: int, /
    ) -> list[tuple[list[int], list[int], float]]: ...
    def completed_bleu(
        self, sentences: Sequence[int], tokens: ArrayLike, lengths: ArrayLike, threads: int, /
    ) -> NDArray[np.float64]: ...
    def bleu(
        self, sentences: Sequence[int], tokens: ArrayLike, lengths: ArrayLike, /
    ) -> NDArray[np.float64]: ...
