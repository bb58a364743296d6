"""The student's vocabulary, in fairseq's dictionary format."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from oraclemt.errors import InputError
from oraclemt.files import read_lines, write_lines

UNKNOWN = "<unk>"
SPECIAL_SYMBOLS = ("<s>", "<pad>", "</s>", UNKNOWN)  # fairseq's ids 0 to 3, absent from the file
# Every id from END upwards is an action. END also starts the decoder's input.
_, PAD, END, UNK = range(len(SPECIAL_SYMBOLS))
_MOST_UNKNOWN = 0.05  # with the right codes, only unseen characters and rare pieces are unknown


def write_dictionary(path: Path, lines: Iterable[str]) -> None:
    counts = Counter(token for line in lines for token in line.split())
    entries = sorted(counts.items(), key=lambda entry: (-entry[1], entry[0]))
    # As fairseq does: tensor cores want a multiple of 8.
    padding = -(len(entries) + len(SPECIAL_SYMBOLS)) % 8
    entries += [(f"madeupword{index:04d}", 0) for index in range(padding)]
    write_lines(path, (f"{token} {count}" for token, count in entries))


def read_dictionary(path: Path) -> list[str]:
    """The symbols, each at the index that is its id in fairseq."""
    symbols = dict.fromkeys(SPECIAL_SYMBOLS)
    for number, line in enumerate(read_lines(path), 1):
        symbol, _, count = line.rstrip().rpartition(" ")
        if not symbol or not count.isdigit() or symbol in symbols:
            raise InputError(
                f"{path}:{number}: expected a new symbol and its count. Give a fairseq dictionary."
            )
        symbols[symbol] = None
    return list(symbols)


def require_coverage(path: Path, lines: Iterable[str]) -> None:
    known = set(read_dictionary(path))
    counts = Counter(token for line in lines for token in line.split())
    unknown = Counter({token: count for token, count in counts.items() if token not in known})
    if unknown.total() > _MOST_UNKNOWN * counts.total():
        examples = " ".join(token for token, _ in unknown.most_common(5))
        raise InputError(
            f"{path} lacks {unknown.total() / counts.total():.0%} of the training text's tokens, "
            f"such as: {examples}. Give the `codes` that it was made with, and text that is "
            "tokenised and cased as its own was."
        )
