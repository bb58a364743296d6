"""Beam search's finished hypotheses, and the choice among them.

fairseq applies the length penalty only when it ranks finished hypotheses, so one search serves
every penalty.
"""

import json
import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from oraclemt.files import read_lines, write_lines


class Candidate(NamedTuple):
    words: str
    log_probability: float
    length: int  # in subwords, with the end of the sentence


def write_candidates(path: Path, sentences: Iterable[Sequence[Candidate]]) -> None:
    write_lines(path, (json.dumps(candidates, ensure_ascii=False) for candidates in sentences))


def read_candidates(path: Path) -> list[list[Candidate]]:
    return [[Candidate(*fields) for fields in json.loads(line)] for line in read_lines(path)]


def choose(sentences: Iterable[Sequence[Candidate]], length_penalty: float) -> list[str]:
    def normalized(candidate: Candidate) -> float:
        return candidate.log_probability / math.pow(candidate.length, length_penalty)

    return [max(candidates, key=normalized).words for candidates in sentences]
