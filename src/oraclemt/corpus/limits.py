"""The longest sentence that any stage takes."""

from collections.abc import Iterable, Sized
from pathlib import Path

from oraclemt.errors import InputError
from oraclemt.files import read_tokens

MAX_TOKENS = 1000  # the transformer has 1,024 positions
# A translation is cut off at RATIO times the length of its source, plus MARGIN.
OUTPUT_LENGTH_RATIO, OUTPUT_LENGTH_MARGIN = 2, 10


def check_length(sentence: Sized, place: str) -> None:
    if len(sentence) > MAX_TOKENS:
        raise InputError(
            f"{place}: {len(sentence)} tokens, and the limit is {MAX_TOKENS}. "
            "Split it into shorter sentences."
        )


def check_lengths(sentences: Iterable[Sized], name: object) -> None:
    for number, sentence in enumerate(sentences, 1):
        check_length(sentence, f"{name}:{number}")


def read_sentences(path: Path) -> list[list[str]]:
    sentences = read_tokens(path)
    check_lengths(sentences, path)
    return sentences
