"""The files under `results/<experiment>/` that more than one stage must find."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from oraclemt.corpus.layout import PreparedCorpus

MEMBERS = "members.txt"  # an ensemble's checkpoints, relative to its folder


class ExperimentFiles:
    def __init__(self, config: Mapping[str, Any]) -> None:
        self.root = Path("results", config["experiment"])
        self.corpus = PreparedCorpus(self.root / "corpus", config["corpus"]["languages"])
        self.synthetic = self.root / "synthetic"
        self.spliced = self.root / "spliced"
        self.analysis = self.root / "analysis"
        self.other_domain = PreparedCorpus(self.analysis / "other-domain", self.corpus.languages)
        self.phrase_based = self.root / "phrase_based"

    def log(self, name: str) -> Path:
        return self.root / "logs" / f"{name}.log"

    def binarized(self, spliced: bool) -> Path:
        return (self.spliced if spliced else self.root) / "binarized"

    def lattices(self, source: str, split: str) -> Path:
        return self.root / "lattices" / source / f"{split}.lattices"

    def nbest(self, source: str, split: str) -> Path:
        return self.lattices(source, split).with_suffix(".nbest")

    def oracle_settings(self, system: str, number: int = 1) -> Path:
        """`number` is the oracle's place in a combination."""
        return self.root / "systems" / system / f"oracle{number if number > 1 else ''}.json"

    def run(self, system: str, seed: object) -> Path:
        return self.root / "systems" / system / f"seed{seed}"

    def checkpoint(self, system: str, seed: object) -> Path:
        return self.run(system, seed) / "checkpoint.pt"

    def members(self, teacher: str, seed: object) -> Path:
        return self.run(teacher, seed) / MEMBERS

    def curves(self, system: str, seed: object) -> Path:
        return self.run(system, seed) / "curves.jsonl"

    def words(self, system: str, seed: object, split: str) -> Path:
        return self.run(system, seed) / f"{split}.words.txt"
