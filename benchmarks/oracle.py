"""The lattice oracle beside pynini, on Moses's lattices and a real student's prefixes."""

import random
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.measuring import race, real_data, seconds, show
from benchmarks.openfst_oracle import OpenFstOracle, labels_of
from oraclemt import LatticeOracle, LatticeStore, ReferenceOracle, SoftLatticeOracle
from oraclemt.files import read_tokens
from oraclemt.lattices.caching import cache_lattices
from oraclemt.lattices.search_graphs import read_search_graphs
from oraclemt.lattices.spelling import Spelling

_PREFIXES_A_SENTENCE = 10
Row = dict[str, object]


class _Case:
    """Queries go round the sentences, so none finds its lattice just visited."""

    def __init__(self, name: str, scratch: Path) -> None:
        folder, self.name = real_data() / "moses" / name, name
        cache_lattices(read_search_graphs([folder / "search-graph.gz"]), Spelling(), scratch / name)
        self.store = LatticeStore(scratch / name)
        self.references = read_tokens(folder / "reference.txt")
        self.hypotheses = read_tokens(folder / "student.txt")
        generator = random.Random(1)
        self.sentences = list(range(len(self.store))) * _PREFIXES_A_SENTENCE
        self.prefixes = [
            self.hypotheses[i][: generator.randint(0, len(self.hypotheses[i]))]
            for i in self.sentences
        ]
        self.uncached = self.oracle(cache_bytes=0)
        self.uncached.complete(self.sentences, self.prefixes)  # verifies the store's checksums
        self.cached = self.oracle()
        twice = list(range(len(self.store))) * 2
        self.filling = seconds(lambda: self.cached.complete(twice, [[]] * len(twice)))

    def oracle(self, **settings: int) -> LatticeOracle:
        return LatticeOracle(self.store, self.references, **settings)

    def as_arrays(self, rows: list[list[str]]) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        lengths = np.array(list(map(len, rows)))
        ids = np.zeros((len(rows), lengths.max()), np.int32)
        for row, labels in zip(ids, labels_of(self.store.vocabulary, rows), strict=True):
            row[: len(labels)] = np.array(labels) - 1
        return ids, lengths

    def ask_ours(self, oracle: LatticeOracle, batch: int) -> Callable[[], None]:
        starts = range(0, len(self.sentences), batch)
        calls = [(self.sentences[i : i + batch], self.prefixes[i : i + batch]) for i in starts]

        def ask() -> None:
            for sentences, prefixes in calls:
                oracle.complete(sentences, prefixes)

        return ask

    def ask_pynini(self, precompose: bool) -> Callable[[], object]:
        oracles = [
            OpenFstOracle(self.store.fst(i), reference, precompose=precompose)
            for i, reference in enumerate(labels_of(self.store.vocabulary, self.references))
        ]
        prefixes = labels_of(self.store.vocabulary, self.prefixes)
        queries = list(zip(self.sentences, prefixes, strict=True))
        return lambda: [oracles[i].complete(prefix) for i, prefix in queries]


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        cases = [_Case(name, Path(scratch)) for name in ("pruned", "default")]
        show("A query through Python", [row for case in cases for row in _one_query(case)])
        show("Higher orders, in µs a query", list(map(_orders, cases)))
        show("All prefixes of a hypothesis", [row for case in cases for row in _prefixes(case)])
        show("Two threads against one", list(map(_threads, cases)))
        show("All action values, in µs a hypothesis", list(map(_action_values, cases)))


def _one_query(case: _Case) -> list[Row]:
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


def _orders(case: _Case) -> Row:
    oracles = {f"N = {n}": case.oracle(order=n, cache_bytes=0) for n in (1, 2, 3, 4)}
    times = race({name: case.ask_ours(oracle, 1) for name, oracle in oracles.items()}, 3)
    return {"lattices": case.name} | {n: 1e6 * t / len(case.sentences) for n, t in times.items()}


def _prefixes(case: _Case) -> list[Row]:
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


def _threads(case: _Case) -> Row:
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


def _action_values(case: _Case) -> Row:
    oracles = {
        "reference": ReferenceOracle(case.references, case.store.vocabulary),
        "soft-lattice": SoftLatticeOracle(case.store, case.references),
    }
    batch = range(len(case.store)), *case.as_arrays(case.hypotheses)
    times = race({name: partial(o.action_values, *batch) for name, o in oracles.items()}, 5)
    return {"lattices": case.name} | {n: 1e6 * t / len(case.store) for n, t in times.items()}
