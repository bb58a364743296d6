"""Snakemake's lock outlives a kill, and would refuse the command that resumes."""

import fcntl
import os
import shutil
from pathlib import Path

_STATE = Path(".snakemake")


def release_stale_lock() -> None:
    """Each workflow here holds a kernel lock for life, so a new one can tell if none is left."""
    _STATE.mkdir(exist_ok=True)
    alive = os.open(_STATE / "alive", os.O_RDWR | os.O_CREAT, 0o666)
    try:
        fcntl.lockf(alive, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        pass
    else:
        shutil.rmtree(_STATE / "locks", ignore_errors=True)
        (_STATE / "locks").mkdir()
    fcntl.lockf(alive, fcntl.LOCK_SH)
