from collections.abc import Sequence
from pathlib import Path
from typing import IO

from oraclemt._lattices import PhraseGraph

MAX_DISTORTION_LIMIT: int

def write_tables(
    source: Path,
    target: Path,
    alignment: Path,
    phrase_table: IO[bytes],
    reordering_table: IO[bytes],
    /,
) -> int: ...

class Features:
    translation: list[float]
    reordering: list[float]
    language_model: float
    distortion: float
    word_penalty: float
    phrase_penalty: float
    unknown_word_penalty: float

class SearchSettings:
    def __init__(self, stack_size: int, beam_threshold: float, distortion_limit: int) -> None: ...

class Translation:
    @property
    def graph(self) -> PhraseGraph: ...
    @property
    def best(self) -> list[str]: ...
    @property
    def features(self) -> Features: ...
    @property
    def score(self) -> float: ...

class Model:
    def __init__(
        self,
        arpa: Path,
        phrase_table: Path,
        reordering_table: Path | None,
        weights: Features,
        table_limit: int,
        /,
    ) -> None: ...
    @staticmethod
    def map(path: Path, /) -> Model: ...
    def write(self, file: IO[bytes], /) -> None: ...
    def decode(self, source: Sequence[str], settings: SearchSettings, /) -> Translation: ...
