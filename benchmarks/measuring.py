"""Timing, and printing what was timed."""

import os
import re
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import median

from tabulate import tabulate

from oraclemt.project import PROJECT


class UnavailableError(Exception):
    """This machine lacks what a benchmark needs."""


def real_data() -> Path:
    folder = Path(os.environ.get("ORACLEMT_TEST_DATA") or PROJECT.parent / "shared" / "data")
    if not folder.is_dir():
        raise UnavailableError("it needs real data. Set ORACLEMT_TEST_DATA.")
    return folder


def seconds(task: Callable[[], object]) -> float:
    start = time.perf_counter()
    task()
    return time.perf_counter() - start


def race(tasks: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """Median seconds. The tasks take turns, so that a busy moment slows them alike."""
    times = [{name: seconds(task) for name, task in tasks.items()} for _ in range(rounds)]
    return {name: median(lap[name] for lap in times) for name in tasks}


def show(title: str, rows: Sequence[Mapping[str, object]]) -> None:
    print(f"\n{title}\n\n{tabulate(rows, 'keys', 'github', floatfmt=',.2f')}", flush=True)


def describe_machine() -> str:
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[0]
    return f"{processor}, {len(os.sched_getaffinity(0))} cores"
