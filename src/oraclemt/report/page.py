"""Writing a report: one self-contained page, and its tables and figures as files beside it."""

import base64
import json
from pathlib import Path
from typing import Any

import jinja2
import matplotlib

from oraclemt.errors import InputError
from oraclemt.files import atomic_path, write_json, write_lines
from oraclemt.report import figures
from oraclemt.report.contents import Report
from oraclemt.report.exhibits import SECTIONS, Exhibit
from oraclemt.report.exports import as_latex, as_markdown, cells_of
from oraclemt.report.table import write_table

_PROVENANCE = "provenance.json"


def write_report(report: Report, out: Path) -> None:
    """`report.html` and the folder `report`."""
    _refuse_to_replace_other_files(out / "report")
    with atomic_path(out / "report") as folder, matplotlib.rc_context(figures.STYLE):
        write_json(folder / _PROVENANCE, report.provenance)
        sections = {
            title: [
                _write(each, report, folder) for each in exhibits if report.tables.get(each.name)
            ]
            for title, exhibits in SECTIONS.items()
        }
    templates = jinja2.FileSystemLoader(Path(__file__).with_name("templates"))
    environment = jinja2.Environment(
        loader=templates, autoescape=True, undefined=jinja2.StrictUndefined
    )
    page = environment.get_template("page.html").render(
        report=report,
        sections={title: shown for title, shown in sections.items() if shown},
        provenance=json.dumps(report.provenance, indent=2, ensure_ascii=False),
    )
    write_lines(out / "report.html", [page])


def _write(exhibit: Exhibit, report: Report, folder: Path) -> dict[str, Any]:
    """Returns what the page shows of it."""
    rows, stem = report.tables[exhibit.name], folder / exhibit.name
    cells, commit = cells_of(rows), report.provenance["commit"]
    caption = f"{exhibit.title}. {exhibit.caption} {report.note}".strip()
    caption += f" From oraclemt, commit {commit}; see {_PROVENANCE}."
    write_table(rows, {"note": report.note}, stem.with_suffix(".tsv"))
    write_lines(stem.with_suffix(".md"), [as_markdown(cells, caption)])
    write_lines(stem.with_suffix(".tex"), [as_latex(cells, caption)])
    pictures = figures.render(exhibit.draw(rows), report.note) if exhibit.draw else {}
    for kind, content in pictures.items():
        stem.with_suffix(f".{kind}").write_bytes(content)
    picture = base64.b64encode(pictures.get("svg", b"")).decode()
    return {**exhibit._asdict(), "cells": cells, "picture": picture}


def _refuse_to_replace_other_files(folder: Path) -> None:
    ours = {exhibit.name for exhibits in SECTIONS.values() for exhibit in exhibits}
    for path in folder.iterdir() if folder.exists() else ():
        if path.stem not in ours and path.name not in (_PROVENANCE, ".snakemake_timestamp"):
            raise InputError(f"{folder} holds {path.name}, so it is no report. Write elsewhere.")
