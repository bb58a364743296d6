"""Parallel text, read from two files or from one tab-separated file."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from oraclemt.errors import InputError
from oraclemt.files import read_lines, require_same_length


@dataclass(frozen=True)
class ParallelText:
    origin: str  # where it was read, for messages
    source: list[str]
    target: list[str]

    def __len__(self) -> int:
        return len(self.source)

    def select(self, lines: Sequence[int]) -> "ParallelText":
        source, target = [self.source[i] for i in lines], [self.target[i] for i in lines]
        return ParallelText(self.origin, source, target)


def read_parallel(paths: Sequence[Path]) -> ParallelText:
    if len(paths) == 1:
        return _read_tab_separated(paths[0])
    source, target = (read_lines(path) for path in paths)
    require_same_length(paths[0], source, paths[1], target)
    return ParallelText(f"{paths[0]} and {paths[1]}", source, target)


def _read_tab_separated(path: Path) -> ParallelText:
    text = ParallelText(str(path), [], [])
    for number, line in enumerate(read_lines(path), 1):
        columns = line.split("\t") if line.strip() else ["", ""]
        if len(columns) != 2:
            raise InputError(
                f"{path}:{number}: found {len(columns) - 1} tabs. Put exactly one between source "
                "and target, or give two files."
            )
        text.source.append(columns[0])
        text.target.append(columns[1])
    return text
