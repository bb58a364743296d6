"""The time and memory of a command, as a user would run it."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

ORACLEMT = (sys.executable, "-m", "oraclemt")

# Linux counts a parent's memory in its child's peak, so a small process starts the command.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=sys.stderr, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
"""


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float  # with the programs that it started
    megabytes: float  # the peak of the largest process


def measure(command: Sequence[object], folder: Path | None = None) -> Usage:
    launch = [sys.executable, "-c", _LAUNCHER, *map(str, command)]
    result = subprocess.run(launch, capture_output=True, text=True, cwd=folder)
    if result.returncode:
        raise RuntimeError(f"{command} failed:\n{result.stderr}")
    return Usage(*map(float, result.stdout.split()))
