"""Consecutive parts of a text: the shards of a decoding, or the folds of a held-out one."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from oraclemt.files import read_lines, require_same_length, write_lines


class Part(NamedTuple):
    number: int  # from 1
    of: int

    def lines(self, total: int) -> slice:
        """Parts nest: part 2 of 3 is exactly parts 3 and 4 of 6."""
        return slice((self.number - 1) * total // self.of, self.number * total // self.of)


WHOLE = Part(1, 1)


def hold_out(fold: Part, inputs: Sequence[Path], outputs: Sequence[Path]) -> None:
    """Copy parallel files without the lines of one fold."""
    texts = list(map(read_lines, inputs))
    for path, text in zip(inputs, texts, strict=True):
        require_same_length(inputs[0], texts[0], path, text)
    for text, out in zip(texts, outputs, strict=True):
        del text[fold.lines(len(text))]
        write_lines(out, text)
