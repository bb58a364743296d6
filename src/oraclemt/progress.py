"""Progress bars that also read well in a log."""

import sys
from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


def progress(items: Iterable[Item], task: str, total: int | None = None) -> Iterable[Item]:
    """Show a bar on standard error, once the task has lasted long enough to need one."""
    if sys.stderr.isatty():
        return tqdm(items, task, total, delay=1)
    line = "{desc}: {n_fmt}/{total_fmt} [{elapsed}<{remaining}]\n"
    return tqdm(items, task, total, delay=10, mininterval=10, maxinterval=60, bar_format=line)
