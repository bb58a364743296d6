"""The time and memory of a command, as a user would run it."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

ORACLEMT = (sys.executable, "-m", "oraclemt")


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float  # with the programs that it started
    megabytes: float  # the peak of the largest process


def measure(command: Sequence[object], folder: Path | None = None) -> Usage:
    with tempfile.TemporaryFile("w+") as log:
        start = time.perf_counter()
        child = subprocess.Popen(list(map(str, command)), stdout=log, stderr=log, cwd=folder)
        _, child.returncode, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        if child.returncode:
            log.seek(0)
            raise RuntimeError(f"{command} failed:\n{log.read()}")
    return Usage(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
