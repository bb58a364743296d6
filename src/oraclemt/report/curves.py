"""Training curves, read from the JSON Lines that a training writes."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from oraclemt.evaluation.findings import Row
from oraclemt.experiment.analysis_plan import probed_runs
from oraclemt.experiment.layout import ExperimentFiles
from oraclemt.experiment.recipes import recipes


def read_curves(path: Path) -> list[dict[str, Any]]:
    """Only whole lines, since a training may be writing the last."""
    return [json.loads(line) for line in path.read_bytes().split(b"\n")[:-1]]


def points_of(lines: list[dict[str, Any]]) -> dict[tuple[str, int], dict[str, float]]:
    """By split and update. A resumed training repeats some; the later line counts."""
    return {(line["split"], line["update"]): line["metrics"] for line in lines}


def fine_tuning_rows(config: Mapping[str, Any]) -> Iterator[Row]:
    files = ExperimentFiles(config)
    for system, seed in probed_runs(config):
        if start := recipes(config)[system].start:
            before = points_of(read_curves(files.curves(start, seed))).values()
            last = [{"bleu": metrics["bleu"]} for metrics in before if "bleu" in metrics][-1:]
            points = {("valid", 0): last[0]} if last else {}
            points |= points_of(read_curves(files.curves(system, seed)))
            for update in sorted({update for _, update in points}):
                values = {
                    f"{split}_{name}": points.get((split, update), {}).get(name)
                    for split, name in (("train", "loss"), ("valid", "loss"), ("valid", "bleu"))
                }
                yield {"system": system, "seed": seed, "update": update, **values}
