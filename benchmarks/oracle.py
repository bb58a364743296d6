"""The lattice oracle beside pynini."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.measuring import race, show
from benchmarks.oracle_case import CASES, Case
from oraclemt import LatticeOracle

Row = dict[str, object]


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        cases = [Case(name, Path(scratch)) for name in CASES]
        show("A query through Python", [row for case in cases for row in _one_query(case)])
        show("Higher orders, in µs a query", list(map(_orders, cases)))
        show("All prefixes of a hypothesis", [row for case in cases for row in _prefixes(case)])
        show("Two threads against one", list(map(_threads, cases)))


def _one_query(case: Case) -> list[Row]:
    ours = {
        "cached, 100 a call": case.ask_ours(case.cached, 100),
        "cached, 1 a call": case.ask_ours(case.cached, 1),
        "not cached, 1 a call": case.ask_ours(case.uncached, 1),
    }
    theirs = {"pynini": case.ask_pynini(False), "precomposed": case.ask_pynini(True)}
    times = race({**theirs, **ours}, 5)
    micros = {name: 1e6 * time / len(case.sentences) for name, time in times.items()}
    return [
        {
            "lattices": case.name,
            "ours": name,
            "ours, µs": micros[name],
            "pynini, µs": micros["pynini"],
            "ratio": micros["pynini"] / micros[name],
            "to precomposed pynini": micros["precomposed"] / micros[name],
            "caching, µs a lattice": 1e6 * case.filling / len(case.store) * ("not" not in name),
        }
        for name in ours
    ]


def _orders(case: Case) -> Row:
    oracles = {f"N = {n}": case.oracle(order=n, cache_bytes=0) for n in (1, 2, 3, 4)}
    times = race({name: case.ask_ours(oracle, 1) for name, oracle in oracles.items()}, 3)
    return {"lattices": case.name} | {n: 1e6 * t / len(case.sentences) for n, t in times.items()}


def _prefixes(case: Case) -> list[Row]:
    numbered = list(enumerate(case.hypotheses))
    longest = max(map(len, case.hypotheses))
    queries = [(i, y[:t]) for t in range(longest + 1) for i, y in numbered if t <= len(y)]

    def each(oracle: LatticeOracle) -> None:
        for sentence, prefix in queries:
            oracle.complete([sentence], [prefix])

    def together(oracle: LatticeOracle) -> None:
        for sentence, hypothesis in numbered:
            oracle.complete_prefixes([sentence], [hypothesis])

    rows: list[Row] = []
    for name, oracle in (("cached", case.cached), ("not cached", case.uncached)):
        times = race({"each": partial(each, oracle), "together": partial(together, oracle)}, 9)
        rows.append(
            {"lattices": case.name, "our second step": name}
            | {f"{way}, µs a prefix": 1e6 * time / len(queries) for way, time in times.items()}
            | {"ratio": times["each"] / times["together"]}
        )
    return rows


def _threads(case: Case) -> Row:
    sentences, prefixes = case.sentences * 10, case.prefixes * 10
    ids, lengths = case.as_arrays(prefixes)
    calls: dict[str, Callable[[int], object]] = {
        "arrays of ids": partial(case.cached.continuations, sentences, ids, lengths),
        "lists of tokens": partial(case.cached.complete, sentences, prefixes),
    }
    speedups: Row = {"lattices": case.name}
    for name, call in calls.items():
        times = race({"one": partial(call, 1), "two": partial(call, 2)}, 9)
        speedups[name] = times["one"] / times["two"]
    return speedups
