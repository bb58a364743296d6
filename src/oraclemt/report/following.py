"""Curves in MLflow while a training is still going."""

import select
import sys
import time
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from oraclemt.experiment.layout import ExperimentFiles
from oraclemt.experiment.recipes import recipes
from oraclemt.files import locked
from oraclemt.report.curves import read_curves

if TYPE_CHECKING:
    from oraclemt.report.tracking import Tracker


def follow(config: Mapping[str, Any], seconds: float) -> None:
    """Until standard input ends, as it does however the workflow that holds it ends."""
    files, since = ExperimentFiles(config), time.time()
    runs = [(name, seed) for name, recipe in recipes(config).items() for seed in recipe.seeds]
    checkpoints: dict[str, Path] = {}  # by the id of each run in MLflow
    with suppress(KeyboardInterrupt):
        while not select.select([sys.stdin], [], [], seconds)[0]:
            now = time.time()
            try:
                changed = {
                    run: path
                    for run in runs
                    for path in files.run(*run).glob("work-*/curves.jsonl")
                    if path.stat().st_mtime >= since - 1
                }
                for run, path in changed.items():
                    if lines := read_curves(path):
                        with _tracker(config) as tracker:
                            checkpoints[tracker.as_running(*run, lines)] = files.checkpoint(*run)
                since = now
            except Exception:  # the store may be back next time, and the last rule imports all
                traceback.print_exc()
    if checkpoints:
        with _tracker(config) as tracker:
            for run_id, checkpoint in checkpoints.items():
                tracker.end(run_id, is_trained=checkpoint.exists())


@contextmanager
def _tracker(config: Mapping[str, Any]) -> Iterator["Tracker"]:
    from oraclemt.report import tracking  # slow, and a short run never gets here

    with locked(tracking.ONE_WRITER):
        yield tracking.Tracker(config)
