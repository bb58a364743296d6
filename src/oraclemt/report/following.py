"""Curves in MLflow while a training is still going."""

import select
import sys
import time
import traceback
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from oraclemt.experiment.layout import ExperimentFiles
from oraclemt.experiment.recipes import recipes
from oraclemt.files import locked
from oraclemt.report.curves import read_curves


def follow(config: Mapping[str, Any], seconds: float) -> None:
    """Until standard input ends, as it does however the workflow that holds it ends."""
    files, since = ExperimentFiles(config), time.time()
    runs = [(name, seed) for name, recipe in recipes(config).items() for seed in recipe.seeds]
    while not select.select([sys.stdin], [], [], seconds)[0]:
        now = time.time()
        try:
            changed = {
                run: path
                for run in runs
                for path in files.run(*run).glob("work-*/curves.jsonl")
                if path.stat().st_mtime >= since - 1
            }
            if changed:
                _import(config, changed)
            since = now
        except Exception:  # the store may be back next time, and the last rule imports all anyway
            traceback.print_exc()


def _import(config: Mapping[str, Any], curves: Mapping[tuple[str, int], Path]) -> None:
    from oraclemt.report import tracking  # slow, and a short run never gets here

    with locked(tracking.ONE_WRITER):
        tracker = tracking.Tracker(config)
        for (system, seed), path in curves.items():
            if lines := read_curves(path):
                tracker.with_curves(system, seed, lines)
