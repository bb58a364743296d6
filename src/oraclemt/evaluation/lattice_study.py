"""The oracle study of the compiled oracles, for lattices of several sizes."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from oraclemt.errors import InputError
from oraclemt.evaluation.findings import Row, Tables
from oraclemt.evaluation.oracle_study import SHARES, OracleStudy
from oraclemt.files import read_json, require_same_length
from oraclemt.lattices.nbest import read_best
from oraclemt.lattices.store import LatticeStore
from oraclemt.oracles.lattice import LatticeOracle
from oraclemt.oracles.reference import ReferenceOracle
from oraclemt.oracles.soft_lattice import SoftLatticeOracle
from oraclemt.oracles.tuning import search_grid


class Lattices(NamedTuple):
    name: str
    store: LatticeStore

    def beside(self, suffix: str) -> Path | None:
        path = self.store.path.with_suffix(suffix)
        return path if path.is_file() else None


def open_lattices(paths: Sequence[Path]) -> list[Lattices]:
    """Each is named by its stem, or by its path if the stems do not tell them apart."""
    stores = list(map(LatticeStore, paths))
    for store in stores:
        if store.codes != stores[0].codes:
            raise InputError(f"{store.path} and {paths[0]} have different BPE. Study them apart.")
    has_stems = len({path.stem for path in paths}) == len(paths)
    return [Lattices(s.path.stem if has_stems else str(s.path), s) for s in stores]


def study_compiled_oracles(study: OracleStudy, sources: Sequence[Lattices]) -> Iterator[Tables]:
    yield study.of_student()
    for lattices in sources:
        name, store = lattices
        tuned = {
            n: search_grid(store, study.references, order=n, lines=study.lines) for n in (2, 4)
        }
        yield {
            "pruning": [_size(study, lattices)],
            "orders": [_order(study, lattices, found) for found in tuned.values()],
            "grid": [
                {"lattices": name, "order": order, **point, "bleu": round(point["bleu"], 2)}
                for order, found in tuned.items()
                for point in found["grid"]
            ],
        }
        oracle = LatticeOracle(store, study.references, tuned[2]["p"], tuned[2]["r"])
        yield study.of_compiled("lattice", oracle, name)
        yield study.of_compiled("soft-lattice", SoftLatticeOracle(store, study.references), name)
    yield study.of_compiled("reference", ReferenceOracle(study.references))


def _size(study: OracleStudy, lattices: Lattices) -> Row:
    name, store = lattices
    sizes = [
        (fst.num_states(), sum(map(fst.num_arcs, fst.states())))
        for fst in map(store.fst, study.lines)
    ]
    shard_bytes = sum(path.stat().st_size for path in store.path.glob("shard-*"))
    row: Row = {
        "lattices": name,
        "states": round(mean(states for states, _ in sizes)),
        "arcs": round(mean(arcs for _, arcs in sizes)),
        "kilobytes": round(shard_bytes / len(store) / 1e3, 1),
        "student_bleu": study.student_bleu,
    }
    if nbest := lattices.beside(".nbest"):
        best = read_best(nbest)
        require_same_length(nbest, best, store.path, store)
        row["best_bleu"] = study.bleu(best[line].split() for line in study.lines)
    if path := lattices.beside(".usage"):
        usage = read_json(path)
        row["decoding_ms"] = round(1e3 * usage["cpu_seconds"] / len(store), 1)
        row["decoding_megabytes"] = usage["megabytes"]
    return row


def _order(study: OracleStudy, lattices: Lattices, tuned: dict[str, Any]) -> Row:
    weights = {key: tuned[key] for key in ("order", "p", "r")}
    oracle = LatticeOracle(lattices.store, study.references, **weights)
    queries, start = list(map(study.prefixes, SHARES)), time.process_time()
    for prefixes in queries:
        oracle.complete(study.lines, prefixes)
    microseconds = 1e6 * (time.process_time() - start) / len(queries) / len(study.lines)
    return {
        "lattices": lattices.name,
        **weights,
        "oracle_bleu": round(tuned["bleu"], 2),
        "query_microseconds": round(microseconds),
    }
