"""A table as Markdown and as booktabs LaTeX, with its cells as the page shows them."""

import re
from decimal import Decimal
from typing import NamedTuple

from tabulate import tabulate

from oraclemt.evaluation.findings import Row

_WORDS = {"bleu": "BLEU", "chrf": "chrF", "ter": "TER", "sd": "SD"}
_ROWS_A_PAGE = 35
_SHRINK_TO_FIT = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"


class Cells(NamedTuple):
    headers: list[str]
    lines: list[list[str]]
    alignments: list[str]  # left for names, right for numbers


def cells_of(rows: list[Row]) -> Cells:
    """All numbers of a column get the same decimals."""
    names = list(dict.fromkeys(name for row in rows for name in row))
    columns = [[row.get(name) for row in rows] for name in names]
    headers = [" ".join(_WORDS.get(word, word) for word in name.split("_")) for name in names]
    alignments = ["left" if any(isinstance(v, str) for v in c) else "right" for c in columns]
    return Cells(headers, list(map(list, zip(*map(_format, columns), strict=True))), alignments)


def as_markdown(cells: Cells, caption: str) -> str:
    lines = [list(map(_escape_markdown, line)) for line in cells.lines]
    table = tabulate(lines, cells.headers, "pipe", disable_numparse=True, colalign=cells.alignments)
    return f"{table}\n\n{_escape_markdown(caption)}"


def as_latex(cells: Cells, caption: str) -> str:
    """A long table comes in parts: LaTeX cuts off a float, and `longtable` fails in two columns."""
    starts = range(0, len(cells.lines), _ROWS_A_PAGE)
    return "\n\n".join(
        _latex_float(
            cells._replace(lines=cells.lines[start : start + _ROWS_A_PAGE]),
            f"Part {number} of {len(starts)}. {caption}" if len(starts) > 1 else caption,
        )
        for number, start in enumerate(starts, 1)
    )


def _latex_float(cells: Cells, caption: str) -> str:
    def latex(lines: list[list[str]], headers: list[str], alignments: list[str]) -> list[str]:
        options = {"disable_numparse": True, "colalign": alignments}
        return tabulate(lines, headers, "latex_booktabs", **options).split("\n")  # type: ignore[arg-type]

    # A row that began with [ or * would be read as an option of the line break before it.
    table = [
        re.sub(r"^ ?(?=[\[*])", "{}", line)
        for line in latex(cells.lines, cells.headers, cells.alignments)
    ]
    # tabulate offers its escaping only through a table, of which this is the one cell.
    escaped = latex([[caption]], [], ["left"])[2].removesuffix(r"\\").strip()
    body = [r"\centering", _SHRINK_TO_FIT, "\n".join(table) + "}", rf"\caption{{{escaped}}}"]
    return "\n".join([r"\begin{table}", *body, r"\end{table}"])


def _format(column: list[object]) -> list[str]:
    exponents = [Decimal(str(v)).as_tuple().exponent for v in column if isinstance(v, float)]
    decimals = max((-exponent for exponent in exponents if isinstance(exponent, int)), default=0)

    def cell(value: object) -> str:
        if isinstance(value, float):
            return f"{value:z.{decimals}f}"
        return "" if value is None else " ".join(str(value).split())

    return list(map(cell, column))


def _escape_markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&~$#])", r"\\\1", text)
