"""`fairseq-train` with this plugin, resumable under a workflow that deletes unfinished outputs.

fairseq works in a folder named after a hash of its options and of the files that they name. The
same command therefore resumes, and any change starts afresh.
"""

import hashlib
import json
import shutil
import sys
import zipfile
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import torch
from fairseq_cli.train import cli_main

from oraclemt.errors import InputError
from oraclemt.experiment.recipes import files_named
from oraclemt.files import copy_file, digest

_LAST = "checkpoint_last.pt"


def train(data: Path, options: Sequence[str], out: Path, code_version: str = "") -> None:
    """Write `checkpoint.pt`, the last one, and `curves.jsonl` into `out`."""
    if "--cpu" not in options and not torch.cuda.is_available():
        raise InputError("No GPU is visible. Run on a machine with one, or set `device: cpu`.")
    work = out / f"work-{_fingerprint(data, options, code_version)}"
    work.mkdir(parents=True, exist_ok=True)
    (work / "curves.jsonl").touch()
    _repair_last_checkpoint(work)
    if not _is_finished(work):
        _run_fairseq(data, options, work)

    copy_file(work / "curves.jsonl", out / "curves.jsonl")
    copy_file(work / _LAST, out / "checkpoint.pt")
    for checkpoint in set(work.glob("checkpoint*")) - {work / _LAST}:
        checkpoint.unlink()
    for superseded in set(out.glob("work-" + "[0-9a-f]" * 16)) - {work}:
        shutil.rmtree(superseded)


def _fingerprint(data: Path, options: Sequence[str], code_version: str) -> str:
    words = [word for option in options for word in option.split("=", 1)]
    inputs = []
    for name, value in pairwise(words):
        if name == "--finetune-from-model":
            inputs.append(Path(value))
        elif name == "--system":
            inputs += files_named(json.loads(value))
    identity = repr((list(options), digest(data, *inputs), code_version))
    return hashlib.sha256(identity.encode()).hexdigest()[:16]


def _repair_last_checkpoint(work: Path) -> None:
    """fairseq saves under another name and then copies, so a kill can leave half a copy."""
    whole = [path for path in work.glob("checkpoint*.pt") if zipfile.is_zipfile(path)]
    if whole and work / _LAST not in whole:
        copy_file(max(whole, key=lambda path: path.stat().st_mtime_ns), work / _LAST)


def _is_finished(work: Path) -> bool:
    """Asked to resume at its last update, fairseq would make one more."""
    if not (work / _LAST).exists():
        return False
    state = torch.load(work / _LAST, map_location="cpu")
    limit = state["cfg"]["optimization"]["max_update"]
    return bool(0 < limit <= state["optimizer_history"][-1]["num_updates"])


def _run_fairseq(data: Path, options: Sequence[str], work: Path) -> None:
    sys.argv = [
        "fairseq-train",
        str(data),
        f"--user-dir={Path(__file__).parent}",
        "--task=student_translation",
        f"--save-dir={work}",
        f"--curves={work / 'curves.jsonl'}",
        "--log-format=json",
        "--no-epoch-checkpoints",
        "--keep-interval-updates=1",
        # Stated, or fairseq would take every GPU that it sees and read Slurm's variables.
        "--distributed-world-size=1",
        *options,
    ]
    cli_main()
