"""A lattice drawn by Graphviz, with the oracle's paths marked.

Nobody can read thousands of arcs, so only the marked paths and the shortest detours from them are
drawn.
"""

import html
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pygraphviz
import pynini

from oraclemt.errors import InputError
from oraclemt.files import create_bytes
from oraclemt.lattices.store import LatticeStore
from oraclemt.oracles.answers import Completion

_FORMATS = (".svg", ".pdf", ".png")
_UNMARKED_ARCS = 70
# Okabe and Ito's colours, which the colour-blind can tell apart.
_COLOURS = {
    "nearest prefix": "#D55E00",
    "continuation": "#0072B2",
    "unconstrained oracle": "#009E73",
    "other paths": "#777777",
}


class _Arc(NamedTuple):
    origin: int
    token: str
    target: int


class _Lattice:
    def __init__(self, store: LatticeStore, sentence: int) -> None:
        fst = store.fst(sentence)
        self.arcs = [
            [_Arc(state, store.vocabulary[a.olabel - 1], a.nextstate) for a in fst.arcs(state)]
            for state in fst.states()
        ]
        never = pynini.Weight.zero(fst.weight_type())
        self.finals = {state for state in fst.states() if fst.final(state) != never}

    def path_of(self, tokens: Sequence[str]) -> list[_Arc]:
        paths: dict[int, list[_Arc]] = {0: []}  # by end state, since arcs may share a token
        for token in tokens:
            paths = {
                arc.target: [*path, arc]
                for state, path in paths.items()
                for arc in self.arcs[state]
                if arc.token == token
            }
        return next(path for state, path in paths.items() if state in self.finals)

    def detours(self, marked: set[_Arc], budget: int) -> list[_Arc]:
        """Unmarked arcs that leave the drawn states and soon come back, spread along the paths."""
        drawn, states = set(marked), {0, *(arc.target for arc in marked)}
        added: list[_Arc] = []
        while found := [
            min((self._way_back(arc, states) for arc in leaving), key=len)
            for state in sorted(states)
            if (leaving := [arc for arc in self.arcs[state] if arc not in drawn][:_UNMARKED_ARCS])
        ]:
            for detour in sorted(found, key=len):
                new = [arc for arc in detour if arc not in drawn]
                if len(added) + len(new) > budget:
                    return added
                added += new
                drawn.update(new)
                states.update(arc.target for arc in new)
        return added

    def _way_back(self, first: _Arc, states: set[int]) -> list[_Arc]:
        queue, seen = deque([[first]]), set()
        while (path := queue.popleft())[-1].target not in states:
            end = path[-1].target
            if end in self.finals:
                break
            if end not in seen:
                seen.add(end)
                queue.extend([*path, arc] for arc in self.arcs[end])
        return path


def draw_lattice(
    store: LatticeStore, sentence: int, completion: Completion, unconstrained: Completion, out: Path
) -> None:
    if out.suffix not in _FORMATS:
        raise InputError(f"{out}: name the picture with one of {', '.join(_FORMATS)}.")
    lattice = _Lattice(store, sentence)
    roles: dict[_Arc, list[str]] = {}
    for at, arc in enumerate(lattice.path_of(completion.nearest + completion.continuation)):
        roles[arc] = ["nearest prefix" if at < len(completion.nearest) else "continuation"]
    for arc in lattice.path_of(unconstrained.continuation):
        roles.setdefault(arc, []).append("unconstrained oracle")
    others = lattice.detours(set(roles), _UNMARKED_ARCS)

    graph = pygraphviz.AGraph(strict=False, directed=True)
    caption = _caption(len(roles) + len(others), sum(map(len, lattice.arcs)))
    graph.graph_attr.update(
        label=caption, labelloc="t", fontname="Helvetica", ranksep=0.15, nodesep=0.3, pad=0.2
    )
    graph.node_attr.update(shape="point", width=0.07)
    graph.edge_attr.update(fontname="Helvetica", fontsize=11, arrowsize=0.5)
    graph.add_node(0)
    for arc, names in roles.items():
        colours = [_COLOURS[name] for name in names]
        style = {"color": ":".join(colours), "fontcolor": colours[0], "penwidth": 2.5, "weight": 20}
        graph.add_edge(arc.origin, arc.target, label=_label(f"<b>{_text(arc.token)}</b>"), **style)
    for (origin, target), tokens in _parallel(others).items():
        grey = _COLOURS["other paths"]
        label = _label("<br/>".join(map(_text, tokens)))
        graph.add_edge(origin, target, label=label, color=grey, fontcolor=grey)
    for state in lattice.finals:
        if graph.has_node(state):
            graph.get_node(state).attr.update(peripheries=2)
    picture = graph.draw(format=out.suffix[1:], prog="dot")
    with create_bytes(out) as file:
        file.write(picture)


def _parallel(arcs: list[_Arc]) -> dict[tuple[int, int], list[str]]:
    tokens: dict[tuple[int, int], list[str]] = {}
    for origin, token, target in arcs:
        tokens.setdefault((origin, target), []).append(token)
    return tokens


def _caption(shown: int, total: int) -> str:
    legend = (f'<font color="{colour}"><b>{name}</b></font>' for name, colour in _COLOURS.items())
    return _label(f"{'<br/>'.join(legend)}<br/>{shown:,} of {total:,} arcs<br/>&nbsp;")


def _label(markup: str) -> str:
    return f"<&nbsp;{markup}>"


def _text(token: str) -> str:
    """Without the tokeniser's escapes, as markup. Graphviz reads a backslash as an escape too."""
    return html.escape(html.unescape(token)).replace("\\", "\\\\")
