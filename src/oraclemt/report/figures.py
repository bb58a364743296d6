"""The report's figures, each drawn from the rows of one table."""

import io
import textwrap
from collections.abc import Sequence
from statistics import mean
from typing import Any

import matplotlib
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from oraclemt.evaluation.findings import Row, grouped

# Names stay text, and the same figure is the same bytes.
STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "oraclemt",
    "pdf.fonttype": 42,
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    # Hollow markers of several shapes, since a system and its control often coincide.
    "axes.prop_cycle": cycler(linestyle=["-", "--", "-."])
    * cycler(color=matplotlib.color_sequences["tab10"], marker=list("os^vDx+<>*")),
    "lines.markersize": 4,
    "markers.fillstyle": "none",
}
_UNDATED = {"svg": {"Date": None, "Creator": None}, "pdf": {"CreationDate": None}}
_DOMAINS = {"own": "Test set", "other": "Other domain"}


def render(figure: Figure, note: str) -> dict[str, bytes]:
    """By file type."""
    if note:
        figure.supxlabel(textwrap.fill(note, 130), fontsize=8, color="dimgray")
    files = {}
    for kind, metadata in _UNDATED.items():
        content = io.BytesIO()
        figure.savefig(content, format=kind, metadata=metadata)
        figure.set_layout_engine("none")  # it takes most of the time, and is done
        files[kind] = content.getvalue()
    return files


def differences(rows: list[Row]) -> Figure:
    rows = [row for row in rows if row["split"] == "test"]
    figure, (axes,) = _panels(1, height=1 + 0.22 * len(rows))
    places = range(len(rows))
    axes.hlines(places, [row["low"] for row in rows], [row["high"] for row in rows])
    axes.plot([row["delta"] for row in rows], places, linestyle="", markersize=5)
    axes.axvline(0, color="gray", linewidth=0.8)
    axes.set_yticks(places, [f"{row['system']} against {row['against']}" for row in rows])
    axes.set(xlabel="Difference in test BLEU, with its 95% interval", ylim=(len(rows) - 0.5, -0.5))
    return figure


def prefixes(rows: list[Row]) -> Figure:
    figure, panels = _panels(3, height=3.4)
    titles = {
        "oracle_bleu": "BLEU of prefix + oracle",
        "in_lattice_%": "Prefixes in the lattice, %",
        "indicator_%": "Oracle beats student, %",
    }
    for axes, (column, title) in zip(panels, titles.items(), strict=True):
        _lines(axes, rows, "prefix_%", column, "oracle", "lattices")
        axes.set(title=title, xlabel="Prefix, % of the translation")
    panels[0].axhline(rows[0]["student_bleu"], color="black", linestyle=":", label="student")
    return _with_legend(figure, panels[0])


def grid(rows: list[Row]) -> Figure:
    maps = grouped((row for row in rows if row["order"] == 2), "lattices")
    figure, panels = _panels(len(maps), height=3)
    for axes, ((name,), points) in zip(panels, maps.items(), strict=True):
        by_p, r_values = grouped(points, "p"), [r for (r,) in grouped(points, "r")]
        scores = [[point["bleu"] for point in line] for line in by_p.values()]
        axes.pcolormesh(scores, cmap="YlGn_r", alpha=0.55)
        for y, line in enumerate(scores):
            for x, score in enumerate(line):
                axes.text(x + 0.5, y + 0.5, f"{score:.1f}", ha="center", va="center", size=7)
        axes.set_xticks([x + 0.5 for x in range(len(r_values))], r_values, size=7)
        axes.set_yticks([y + 0.5 for y in range(len(by_p))], [p for (p,) in by_p], size=7)
        axes.set(title=f"{name}, N = 2", xlabel="r", ylabel="p")
    return figure


def curves(rows: list[Row]) -> Figure:
    runs = grouped(rows, "system", "seed")
    figure, panels = _panels(len(runs), height=2.3)
    for axes, ((system, seed), points) in zip(panels, runs.items(), strict=True):
        for column in ("train_loss", "valid_loss"):
            axes.plot(*_means(points, "update", column), label=column.replace("_", " "))
        right = axes.twinx()
        right.plot(*_means(points, "update", "valid_bleu"), color="black")
        right.set_ylabel("BLEU (black)")
        for each in (axes, right):
            each.ticklabel_format(axis="y", useOffset=False)
        axes.set(title=f"{system}, seed {seed}", xlabel="Update", ylabel="Loss")
    return _with_legend(figure, panels[0])


def beams(rows: list[Row]) -> Figure:
    penalties = {"bleu": "tuned length penalty", "unnormalized_bleu": "no length penalty"}
    cases = [(d, own, c) for (d,), own in grouped(rows, "domain").items() for c in penalties]
    figure, panels = _panels(len(cases), height=2.8, across=2)
    for axes, (domain, own, column) in zip(panels, cases, strict=True):
        _lines(axes, own, "beam", column, "system")
        axes.set(title=f"{_DOMAINS[domain]}, {penalties[column]}", xlabel="Beam", ylabel="BLEU")
        sizes = [beam for (beam,) in grouped(own, "beam")]
        axes.set_xscale("log")
        axes.set_xticks(sizes, list(map(str, sizes)))
        axes.minorticks_off()
    return _with_legend(figure, panels[0])


def lengths(rows: list[Row]) -> Figure:
    domains = grouped(rows, "domain")
    figure, panels = _panels(len(domains), height=2.8)
    for axes, ((domain,), own) in zip(panels, domains.items(), strict=True):
        _lines(axes, own, "words", "bleu", "system")
        axes.set(title=_DOMAINS[domain], xlabel="Words of the source", ylabel="BLEU")
    return _with_legend(figure, panels[0])


def _panels(count: int, height: float, across: int = 3) -> tuple[Figure, list[Axes]]:
    columns, lines = min(count, across), -(-count // across)
    figure = Figure((10, height * lines), layout="constrained")
    return figure, [figure.add_subplot(lines, columns, n) for n in range(1, count + 1)]


def _lines(axes: Axes, rows: Sequence[Row], x: str, y: str, *series: str) -> None:
    """A line without values is drawn too, so that colours agree between panels."""
    for names, points in grouped(rows, *series).items():
        axes.plot(*_means(points, x, y), label=", ".join(filter(None, names)))


def _means(rows: Sequence[Row], x: str, y: str) -> tuple[list[Any], list[float]]:
    points = grouped((row for row in rows if row.get(y) is not None), x)
    return [at for (at,) in points], [mean(row[y] for row in own) for own in points.values()]


def _with_legend(figure: Figure, axes: Axes) -> Figure:
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right upper", frameon=False)
    return figure
