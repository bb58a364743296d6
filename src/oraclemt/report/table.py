"""`scores.tsv`: one row for each system, seed and split."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from tabulate import tabulate

from oraclemt.files import create_bytes, read_json, read_lines

_CHECKPOINT_RULE = "last"
_SUMMARY_COLUMNS = ("system", "seed", "split", "bleu", "length_ratio", "length_penalty")


def write_table(scores: Sequence[Path], note: str, out: Path) -> None:
    """The note stands in every row, so that no figure travels without it."""
    shared = {"checkpoint": _CHECKPOINT_RULE, "note": " ".join(note.split())}
    rows = [read_json(path) | shared for path in scores]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), delimiter="\t", lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    with create_bytes(out) as file:
        file.write(text.getvalue().encode())


def read_table(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(read_lines(path), delimiter="\t"))


def summarize(path: Path) -> str:
    rows = read_table(path)
    cells = [[row[column] for column in _SUMMARY_COLUMNS] for row in rows]
    table = tabulate(cells, _SUMMARY_COLUMNS, floatfmt=("", "", "", ".2f", ".3f", "g"))
    rule = f"Tokenised, lower-cased BLEU of each system's {_CHECKPOINT_RULE} checkpoint."
    return f"{path}\n\n{table}\n\n{rule} {rows[0]['note']}".rstrip()
