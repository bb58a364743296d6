"""A trained system, found from its folder under `results/` alone."""

from pathlib import Path

from oraclemt.corpus.layout import PreparedCorpus
from oraclemt.errors import InputError
from oraclemt.files import read_json


class FinishedRun:
    def __init__(self, folder: Path) -> None:
        whole = folder.resolve()
        # A teacher's ensemble has no checkpoint of its own.
        is_ensemble = whole.name == "seed0" and not (whole / "checkpoint.pt").exists()
        found = (
            whole.parent.glob("seed*/checkpoint.pt") if is_ensemble else whole.glob("checkpoint.pt")
        )
        self.checkpoints = sorted(found)
        if not self.checkpoints:
            raise InputError(
                f"{folder} holds no checkpoint.pt. Give a folder such as "
                "results/demo/systems/baseline/seed1, once it is trained."
            )
        self.corpus = PreparedCorpus.open(whole.parent.parent.parent / "corpus")
        score = whole / "valid.score.json"
        self.length_penalty: float = read_json(score)["length_penalty"] if score.exists() else 1.0
