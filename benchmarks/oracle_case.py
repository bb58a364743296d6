"""Moses's lattices and a real student's prefixes, ready to be asked about."""

import random
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.measuring import real_data, seconds
from benchmarks.openfst_oracle import OpenFstOracle, labels_of
from oraclemt import LatticeOracle, LatticeStore
from oraclemt.files import read_tokens
from oraclemt.lattices.caching import cache_lattices
from oraclemt.lattices.search_graphs import read_search_graphs
from oraclemt.lattices.spelling import Spelling

CASES = ("pruned", "default")
_PREFIXES_A_SENTENCE = 10


class Case:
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
