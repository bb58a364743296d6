"""An experiment's tables, as tab-separated files and on the terminal."""

import csv
import io
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from tabulate import tabulate

from oraclemt.files import create_bytes, read_lines

_SUMMARY_COLUMNS = ("system", "seed", "split", "bleu", "length_ratio", "length_penalty")


def write_table(
    rows: Iterable[Mapping[str, object]], columns: Mapping[str, str], out: Path
) -> None:
    """The `columns`, such as a note, stand in every row, so that no figure travels without them."""
    shared = {name: " ".join(value.split()) for name, value in columns.items()}
    whole = [{**row, **shared} for row in rows]
    names, text = list(dict.fromkeys(name for row in whole for name in row)), io.StringIO()
    writer = csv.DictWriter(text, names, delimiter="\t", lineterminator="\n")
    writer.writeheader()
    writer.writerows(whole)
    with create_bytes(out) as file:
        file.write(text.getvalue().encode())


def read_table(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(read_lines(path), delimiter="\t"))


def summarize_scores(path: Path) -> str:
    rows = read_table(path)
    cells = [[row[column] for column in _SUMMARY_COLUMNS] for row in rows]
    table = tabulate(cells, _SUMMARY_COLUMNS, floatfmt=("", "", "", ".2f", ".3f", "g"))
    rule = f"Tokenised, lower-cased BLEU of each system's {rows[0]['checkpoint']} checkpoint."
    return f"{path}\n\n{table}\n\n{rule} {rows[0]['note']}".rstrip()


def summarize_lattices(path: Path) -> str:
    rows = read_table(path)
    scores = [name for name in rows[0] if name.endswith("_bleu")]
    columns = ["lattices", "decoding", *scores]
    table = tabulate([[row[name] for name in columns] for row in rows], columns, floatfmt=".2f")
    return f"{path}\n\n{table}\n\n{rows[0]['note']}".rstrip()


def summarize_differences(path: Path) -> str:
    rows = read_table(path)
    columns = ["system", "against", "split", "seeds", "delta", "low", "high", "p", "changed"]
    formats = ("", "", "", "", "+.2f", "+.2f", "+.2f", ".3f")
    table = tabulate([[row[name] for name in columns] for row in rows], columns, floatfmt=formats)
    return f"{path}\n\n{table}\n\nLow and high bound a 95% interval. {rows[0]['note']}".rstrip()


def summarize_comparison(result: Mapping[str, Any]) -> str:
    cells = [list(result["baseline"].values())] + [
        [row["name"], row["bleu"], row["delta"], *row["interval"], row["p"], row["changed"]]
        for row in result["systems"]
    ]
    columns = ["system", "bleu", "delta", "low", "high", "p", "changed"]
    formats = ("", ".2f", "+.2f", "+.2f", "+.2f", ".4f")
    table = tabulate(cells, columns, floatfmt=formats, disable_numparse=[0])
    return f"{table}\n\nLow and high bound a 95% interval. {result['signature']}"
