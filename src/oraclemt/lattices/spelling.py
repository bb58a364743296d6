"""How a decoder's words become a store's tokens."""

from functools import cache
from pathlib import Path

from oraclemt.corpus.dictionary import UNKNOWN, read_dictionary
from oraclemt.corpus.subwords import Segmenter, read_codes


class Spelling:
    """With codes, a word becomes subwords. With a dictionary, tokens get the student's ids, and
    any other token is <unk>; without one, they are numbered as they come."""

    def __init__(self, codes: Path | None = None, dictionary: Path | None = None) -> None:
        self.codes = read_codes(codes) if codes else None
        self._segmenter = Segmenter(self.codes) if self.codes else None
        symbols = read_dictionary(dictionary) if dictionary else []
        self._ids = {symbol: index for index, symbol in enumerate(symbols)}
        self._unknown = self._ids.get(UNKNOWN)
        self.ids_of = cache(self._spell)

    @property
    def vocabulary(self) -> list[str]:
        return list(self._ids)

    def _spell(self, word: str) -> list[int]:
        tokens = self._segmenter.segment([word]) if self._segmenter else [word]
        if self._unknown is not None:
            return [self._ids.get(token, self._unknown) for token in tokens]
        return [self._ids.setdefault(token, len(self._ids)) for token in tokens]
