"""Importing Moses's search graphs, and opening a store of IWSLT14's size."""

import tempfile
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from benchmarks.measuring import race, real_data, show
from benchmarks.processes import ORACLEMT, measure
from oraclemt import LatticeStore
from oraclemt.files import open_bytes
from oraclemt.lattices.spelling import Spelling
from oraclemt.lattices.store import write_store

_IWSLT14_LATTICES, _IWSLT14_TOKENS = 160_000, 32_000


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        cases = [("default", 1), ("default", 5), ("pruned", 1), ("pruned", 50)]
        show("Import", [_import(name, copies, scratch / name) for name, copies in cases])
        show("Opening", [_open(LatticeStore(scratch / "pruned"), scratch / "large")])


def _import(name: str, copies: int, out: Path) -> dict[str, object]:
    graphs = real_data() / "moses" / name / "search-graph.gz"
    with open_bytes(graphs) as file:
        text_bytes = copies * len(file.read())
    usage = measure([*ORACLEMT, "lattices", "import", *[graphs] * copies, "--out", out])
    return {
        "lattices": f"{len(LatticeStore(out)):,} {name}",
        "text, MB": text_bytes / 1e6,
        "store, % of text": 100 * sum(path.stat().st_size for path in out.iterdir()) / text_bytes,
        "seconds": usage.seconds,
        "peak memory, MB": usage.megabytes,
    }


def _open(small: LatticeStore, out: Path) -> dict[str, object]:
    spelling = Spelling()
    for word in [*small.vocabulary, *map(str, range(_IWSLT14_TOKENS - len(small.vocabulary)))]:
        spelling.ids_of(word)
    same = np.arange(len(small.vocabulary), dtype=np.int32)
    records = [small.shards.relabelled_record(sentence, same) for sentence in range(300)]
    write_store(out, islice(cycle(records), _IWSLT14_LATTICES), spelling)
    time = race({"open": lambda: LatticeStore(out)}, 5)["open"]
    return {"lattices": _IWSLT14_LATTICES, "tokens": len(spelling.vocabulary), "ms": 1e3 * time}
