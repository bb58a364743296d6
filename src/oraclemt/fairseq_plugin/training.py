"""`fairseq-train` with this plugin, resumable under a workflow that deletes unfinished outputs.

fairseq works in a folder named after a hash of its options and of the files that they name. The
same command therefore resumes, and any change starts afresh.
"""

import hashlib
import json
import os
import shutil
import zipfile
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import torch

from oraclemt.errors import InputError
from oraclemt.experiment.recipes import files_named
from oraclemt.fairseq_plugin.checkpoints import (
    architecture_options,
    dictionary_hash,
    load_model,
    task_for,
)
from oraclemt.fairseq_plugin.launching import launch
from oraclemt.files import copy_file, digest, locked

_LAST = "checkpoint_last.pt"


def train(
    data: Path, options: Sequence[str], out: Path, code_version: str = "", processes: int = 1
) -> None:
    """Write `checkpoint.pt`, the last one, and `curves.jsonl` into `out`."""
    visible = torch.cuda.device_count()
    if "--cpu" not in options and visible < processes:
        raise InputError(
            f"{f'Only {visible} of {processes} GPUs are' if visible else 'No GPU is'} visible. Run "
            "on a machine with enough, or change `gpus` or `device`."
        )
    # A requeued job may start while its first attempt is still dying.
    with locked(out / ".training.lock"):
        work = out / f"work-{_fingerprint(data, options, f'{code_version} {processes}')}"
        work.mkdir(exist_ok=True)
        _repair(work)
        if not _is_finished(work):
            launch([*_plugin_options(data, options, work), *options], processes, work)
        copy_file(work / "curves.jsonl", out / "curves.jsonl")
        copy_file(work / _LAST, out / "checkpoint.pt")
        for checkpoint in set(work.glob("checkpoint*")) - {work / _LAST}:
            checkpoint.unlink()
        for superseded in set(out.glob("work-" + "[0-9a-f]" * 16)) - {work}:
            shutil.rmtree(superseded)


def _values(options: Sequence[str], name: str) -> list[str]:
    words = [word for option in options for word in option.split("=", 1)]
    return [value for before, value in pairwise(words) if before == name]


def _fingerprint(data: Path, options: Sequence[str], version: str) -> str:
    inputs = [data, *map(Path, _values(options, "--finetune-from-model"))]
    inputs += [
        path for text in _values(options, "--system") for path in files_named(json.loads(text))
    ]
    identity = repr((list(options), digest(*inputs), version))
    return hashlib.sha256(identity.encode()).hexdigest()[:16]


def _repair(work: Path) -> None:
    """A kill or a full disk can leave half a line, or half of the copy that fairseq makes."""
    curves = work / "curves.jsonl"
    curves.touch()
    os.truncate(curves, curves.read_bytes().rfind(b"\n") + 1)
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


def _plugin_options(data: Path, options: Sequence[str], work: Path) -> list[str]:
    task = task_for(data / "dict.source.txt", data / "dict.target.txt")
    starts = [load_model(Path(path), task) for path in _values(options, "--finetune-from-model")]
    return [
        str(data),
        f"--user-dir={Path(__file__).parent}",
        "--task=student_translation",
        f"--dictionary-hash={dictionary_hash(task)}",
        f"--save-dir={work}",
        f"--curves={work / 'curves.jsonl'}",
        "--log-format=json",
        "--no-epoch-checkpoints",
        "--keep-interval-updates=1",
        # fairseq never stops its prefetching thread. If that is inside torch at exit, we abort.
        "--data-buffer-size=0",
        *(option for model in starts for option in architecture_options(model)),
    ]
