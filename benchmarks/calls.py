"""Every public Python call, on small lattices and on large ones."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.measuring import race, show
from benchmarks.oracle_case import CASES, Case
from oraclemt import (
    LatticeOracle,
    LatticeStore,
    ReferenceOracle,
    SoftLatticeOracle,
    store_from_fsts,
    symbol_table,
)
from oraclemt.oracles.compiled import CompiledOracle

_CANDIDATES = 4
Calls = dict[str, Callable[[], object]]


def run() -> None:
    rows: dict[str, dict[str, object]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for case in (Case(name, Path(scratch)) for name in CASES):
            calls = _of_stores(case, Path(scratch, "copy")) | _of_oracles(case)
            for call, time in race(calls, 3).items():
                rows.setdefault(call, {"call": call})[case.name] = 1e6 * time / len(case.store)
    show("Python calls, in µs a sentence", list(rows.values()))


def _of_stores(case: Case, copy: Path) -> Calls:
    store, lines = case.store, range(len(case.store))
    fsts = list(map(store.fst, lines))
    return {
        "LatticeStore": partial(LatticeStore, store.path),
        "LatticeStore.fst": lambda: list(map(store.fst, lines)),
        "symbol_table": partial(symbol_table, store),
        "store_from_fsts": partial(store_from_fsts, copy, fsts, symbol_table(store)),
        "pynini's optimize, its peer": lambda: [fst.copy().optimize() for fst in fsts],
    }


def _of_oracles(case: Case) -> Calls:
    lines, (ids, lengths) = range(len(case.store)), case.as_arrays(case.hypotheses)
    halves = [hypothesis[: len(hypothesis) // 2] for hypothesis in case.hypotheses]
    shape = (len(ids), ids.shape[1] + 1, _CANDIDATES)
    candidates = np.random.default_rng(1).choice(ids[ids > 0], shape)
    makers: dict[str, Callable[[], CompiledOracle]] = {
        "LatticeOracle": partial(LatticeOracle, case.store, case.references),
        "SoftLatticeOracle": partial(SoftLatticeOracle, case.store, case.references),
        "ReferenceOracle": partial(ReferenceOracle, case.references, case.store.vocabulary),
    }
    calls: Calls = {}
    for name, make in makers.items():
        oracle = make()
        asked = candidates if isinstance(oracle, LatticeOracle) else None
        arguments = {
            "complete": (halves,),
            "continuations": (ids, lengths // 2),
            "complete_prefixes": (case.hypotheses,),
            "action_values": (ids, lengths, asked),
            "score": (case.hypotheses,),
            "bleu": (ids, lengths),
        }
        calls[name] = make
        for method, given in arguments.items():
            calls[f"{name}.{method}"] = partial(getattr(oracle, method), lines, *given)
    return calls
