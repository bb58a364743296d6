"""The built-in decoder beside Moses, from the same moses.ini, each on one thread."""

import os
import tempfile
from pathlib import Path
from statistics import mean

from benchmarks.aligned_corpus import FOLDER, aligned_corpus, moses, train
from benchmarks.measuring import real_data, show
from benchmarks.processes import ORACLEMT, measure
from oraclemt import LatticeStore
from oraclemt.files import read_lines
from oraclemt.oracles.text_files import read_for_store
from oraclemt.oracles.tuning import search_grid

Row = dict[str, object]


def run() -> None:
    moses()
    larger = FOLDER / "moses" / "moses.ini"
    if not larger.exists():
        train(aligned_corpus(), larger.parent, by_moses=True)
    models = {"3,000": real_data() / "moses" / "model" / "moses.ini", "40,000": larger}
    rows = []
    for pairs, ini in models.items():
        with tempfile.TemporaryDirectory() as folder:
            contest = _Contest(ini.absolute(), Path(folder))
            for beam in (1e-5, 0.01, 0.1):
                name: Row = {"pairs": pairs, "beam": str(beam)}
                rows.append((name | contest.speed(beam), name | contest.quality()))
    show("Decoding test sentences", [speed for speed, _ in rows])
    show("Agreement with Moses", [quality for _, quality in rows])


class _Contest:
    def __init__(self, ini: Path, scratch: Path) -> None:
        self._ini, self._scratch = ini, scratch
        self._text = real_data().absolute() / "moses" / "pruned"
        self._codes = ["--codes", real_data() / "iwslt14" / "expected" / "bpe10k.codes"]
        self._loading = self._moses("-i", os.devnull)
        compiling = measure([*ORACLEMT, "lattices", "compile", ini, "--out", scratch / "compiled"])
        self._compiling = compiling.seconds

    def speed(self, beam: float) -> Row:
        """Moses only writes its graphs, and its loading is deducted. Ours is the whole command."""
        source, scratch = self._text / "source.txt", self._scratch
        outputs = [
            "-output-search-graph",
            scratch / "graphs",
            "-n-best-list",
            scratch / "moses.best",
            1,
        ]
        theirs = self._moses("-i", source, "-beam-threshold", beam, *outputs) - self._loading
        options = ["--model", scratch / "compiled", "--source", source, "--beam-threshold", beam]
        outputs = [*self._codes, "--out", scratch / "ours", "--nbest", scratch / "ours.best"]
        ours = measure([*ORACLEMT, "lattices", "decode", *options, *outputs]).seconds
        sentences = len(read_lines(source))
        return {
            "Moses, ms a sentence": 1e3 * theirs / sentences,
            "ours, ms a sentence": 1e3 * ours / sentences,
            "ratio": theirs / ours,
            "Moses loading, s": self._loading,
            "our compiling, s": self._compiling,
        }

    def quality(self) -> Row:
        """Of what `speed` left."""
        scratch = self._scratch
        measure(
            [
                *ORACLEMT,
                "lattices",
                "import",
                scratch / "graphs",
                *self._codes,
                "--out",
                scratch / "moses",
            ]
        )
        ours, theirs = (
            [line.split("|||") for line in read_lines(scratch / f"{name}.best")]
            for name in ("ours", "moses")
        )
        pairs = list(zip(ours, theirs, strict=True))
        return {
            "as good a score, %": 100 * mean(float(a[3]) >= float(b[3]) - 0.01 for a, b in pairs),
            "same translation, %": 100 * mean(a[1].split() == b[1].split() for a, b in pairs),
            "oracle BLEU, Moses": self._oracle_bleu(scratch / "moses"),
            "oracle BLEU, ours": self._oracle_bleu(scratch / "ours"),
        }

    def _moses(self, *options: object) -> float:
        command = [moses() / "bin" / "moses", "-f", self._ini, "-v", 0, "-threads", 1, *options]
        return measure(command, self._ini.parent).seconds

    def _oracle_bleu(self, path: Path) -> float:
        """At each store's own best p and r."""
        store = LatticeStore(path)
        return float(
            search_grid(store, read_for_store(self._text / "reference.txt", store))["bleu"]
        )
