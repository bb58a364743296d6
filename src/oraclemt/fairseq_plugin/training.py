"""`fairseq-train` with this plugin, resumable under a workflow that deletes unfinished outputs.

fairseq works in a folder named after a hash of its options and of the files that they name. The
same command therefore resumes, and any change starts afresh.
"""

import hashlib
import os
import shutil
import sys
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import torch
from fairseq_cli.train import cli_main

from oraclemt.errors import InputError
from oraclemt.files import atomic_path, copy_file, digest

_PATH_OPTIONS = (
    "--finetune-from-model",
    "--train-lattices",
    "--valid-lattices",
    "--oracle-settings",
)


def train(data: Path, options: Sequence[str], out: Path, code_version: str = "") -> None:
    """Write `checkpoint.pt`, the last one, and `curves.jsonl` into `out`."""
    if "--cpu" not in options and not torch.cuda.is_available():
        raise InputError("No GPU is visible. Run on a machine with one, or set `device: cpu`.")
    work = out / f"work-{_fingerprint(data, options, code_version)}"
    if not (work / "finished").exists():
        work.mkdir(parents=True, exist_ok=True)
        _run_fairseq(data, options, work)
        (work / "finished").touch()

    copy_file(work / "curves.jsonl", out / "curves.jsonl")
    with atomic_path(out / "checkpoint.pt") as checkpoint:
        os.link(work / "checkpoint_last.pt", checkpoint)
    for superseded in set(out.glob("work-" + "[0-9a-f]" * 16)) - {work}:
        shutil.rmtree(superseded)


def _fingerprint(data: Path, options: Sequence[str], code_version: str) -> str:
    words = [word for option in options for word in option.split("=", 1)]
    inputs = [Path(value) for name, value in pairwise(words) if name in _PATH_OPTIONS]
    identity = repr((list(options), digest(data, *inputs), code_version))
    return hashlib.sha256(identity.encode()).hexdigest()[:16]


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
    for checkpoint in set(work.glob("checkpoint*.pt")) - {work / "checkpoint_last.pt"}:
        checkpoint.unlink()
