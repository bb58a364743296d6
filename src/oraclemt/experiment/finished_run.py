"""A trained system, found from its folder under `results/` alone."""

from pathlib import Path

from oraclemt.corpus.layout import PreparedCorpus
from oraclemt.errors import InputError
from oraclemt.experiment.layout import MEMBERS
from oraclemt.experiment.recipes import teacher_name
from oraclemt.files import read_json, read_lines


class FinishedRun:
    def __init__(self, folder: Path) -> None:
        whole = folder.resolve()
        self.checkpoints = list(whole.glob("checkpoint.pt")) or _members(whole)
        if not self.checkpoints:
            raise InputError(
                f"{folder} holds no checkpoint.pt. Give a folder such as "
                "results/demo/systems/baseline/seed1, once it is trained."
            )
        self.corpus = PreparedCorpus.open(whole.parent.parent.parent / "corpus")
        score = whole / "valid.score.json"
        self.length_penalty: float = read_json(score)["length_penalty"] if score.exists() else 1.0


def _members(folder: Path) -> list[Path]:
    """A teacher's ensemble has no checkpoint of its own."""
    if (folder / MEMBERS).exists():
        return [(folder / line).resolve() for line in read_lines(folder / MEMBERS)]
    # Results of version 0.1 have no list.
    is_ensemble = folder.name == "seed0" and folder.parent.name.startswith(teacher_name(""))
    return sorted(folder.parent.glob("seed*/checkpoint.pt")) if is_ensemble else []
