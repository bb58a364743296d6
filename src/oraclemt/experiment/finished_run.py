"""A trained system, found from its folder under `results/` alone."""

from pathlib import Path

from oraclemt.corpus.layout import PreparedCorpus
from oraclemt.errors import InputError
from oraclemt.experiment.recipes import teacher_name
from oraclemt.files import read_json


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
    """A teacher's ensemble has no checkpoint of its own: it has its members', or a system's."""
    teacher, prefix = folder.parent, teacher_name("")
    if folder.name != "seed0" or not teacher.name.startswith(prefix):
        return []
    own, of_system = (
        sorted(system.glob("seed*/checkpoint.pt"))
        for system in (teacher, teacher.with_name(teacher.name.removeprefix(prefix)))
    )
    return own or of_system
