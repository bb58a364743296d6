"""Byte-pair encoding by subword-nmt."""

import io
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from subword_nmt.apply_bpe import BPE
from subword_nmt.learn_bpe import learn_bpe

from oraclemt.errors import InputError
from oraclemt.files import read_lines

JOINER = "@@"


def learn_codes(lines: Iterable[str], merges: int) -> list[str]:
    """The lines of a codes file: a version, then at most `merges` merges."""
    counts = Counter(word for line in lines for word in line.split())
    codes = io.StringIO()
    if any(len(word) > 1 for word in counts):
        learn_bpe([f"{word} {n}" for word, n in counts.items()], codes, merges, is_dict=True)
    learned = codes.getvalue().split("\n")[:-1]
    if len(learned) < 2:
        raise InputError("The training text is too small to learn one BPE merge. Give more text.")
    return learned


def read_codes(path: Path) -> list[str]:
    lines = [line.strip() for line in read_lines(path)]
    for number, line in enumerate(lines, 1):
        if len(line.split(" ")) != 2:
            raise InputError(f"{path}:{number}: not two symbols. Give codes from subword-nmt.")
    if all(line.startswith("#version:") for line in lines):
        raise InputError(f"{path} holds no merge. Give codes from subword-nmt.")
    return lines


class Segmenter:
    def __init__(self, codes: Sequence[str]) -> None:
        self._bpe = BPE(io.StringIO("\n".join(codes)), separator=JOINER)

    def segment(self, words: Sequence[str]) -> list[str]:
        subwords: list[str] = self._bpe.segment_tokens(words)
        return subwords


def join_subwords(subwords: Sequence[str]) -> str:
    """Undo the segmentation, even of a translation that stops inside a word."""
    return (" ".join(subwords) + " ").replace(JOINER + " ", "").rstrip()
