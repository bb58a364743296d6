"""Feeding MLflow from an experiment's files. No training job ever waits for it."""

import hashlib
import json
import os
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

os.environ.setdefault("MLFLOW_DISABLE_TELEMETRY", "true")  # read when MLflow is imported

from mlflow import MlflowClient, get_tracking_uri
from mlflow.entities import Metric, Param

from oraclemt.evaluation.findings import grouped
from oraclemt.experiment.layout import ExperimentFiles
from oraclemt.experiment.recipes import ENSEMBLE, ensembles, recipes
from oraclemt.files import atomic_path, locked
from oraclemt.report import provenance
from oraclemt.report.curves import points_of, read_curves
from oraclemt.report.run_settings import parameters_of
from oraclemt.report.table import read_table

ONE_WRITER = Path("results", ".mlflow.lock")

_SCORES = ("bleu", "bleu_detokenized", "length_ratio", "length_penalty")
_IDENTITY, _LINES = "oraclemt.identity", "oraclemt.curve_lines"


class Tracker:
    """Only for the holder of `ONE_WRITER`. A run gains what it lacks, and nothing twice."""

    def __init__(self, config: Mapping[str, Any]) -> None:
        _create_store()
        self.client, self._config = MlflowClient(), config
        self._experiment, self._commit = self._open_experiment(), provenance.of_code()["commit"]

    def with_curves(self, system: str, seed: int, lines: list[dict[str, Any]]) -> Any:
        parameters = parameters_of(self._config, system, seed)
        # A curve's first line tells one training from another, and never changes.
        described = json.dumps([parameters, lines[:1]], sort_keys=True)
        run = self._open_run(hashlib.sha256(described.encode()).hexdigest(), system, seed)
        # The UI sorts metrics by name, and this prefix puts the scores first. With a fixed time,
        # MLflow drops what an interrupted import had logged already.
        metrics = [
            Metric(f"while_training/{split}_{key}", value, run.info.start_time, update)
            for (split, update), values in points_of(lines[int(run.data.tags[_LINES]) :]).items()
            for key, value in values.items()
        ]
        self.client.log_batch(run.info.run_id, params=[Param(*p) for p in parameters.items()])
        for start in range(0, len(metrics), 1000):  # MLflow's limit for one batch
            self.client.log_batch(run.info.run_id, metrics=metrics[start : start + 1000])
        self.client.set_tag(run.info.run_id, _LINES, len(lines))
        return run

    def as_running(self, system: str, seed: int, lines: list[dict[str, Any]]) -> str:
        run = self.with_curves(system, seed, lines).info
        if run.status == "KILLED":
            self.client.update_run(run.run_id, "RUNNING")
        return str(run.run_id)

    def end(self, run_id: str, is_trained: bool) -> None:
        if self.client.get_run(run_id).info.status == "RUNNING":
            self.client.set_terminated(run_id, "FINISHED" if is_trained else "KILLED")

    def _open_experiment(self) -> str:
        name, note = self._config["experiment"], self._config["note"]
        experiment = self.client.get_experiment_by_name(name)
        if experiment is None:
            tags = {
                "mlflow.experimentKind": "custom_model_development",
                "mlflow.note.content": note,
            }
            return self.client.create_experiment(name, tags=tags)
        if experiment.lifecycle_stage == "deleted":  # its name stays taken
            self.client.restore_experiment(experiment.experiment_id)
        return str(experiment.experiment_id)

    def _open_run(self, identity: str, system: str, seed: int) -> Any:
        if found := self.client.search_runs(
            [self._experiment], f"tags.`{_IDENTITY}` = '{identity}'"
        ):
            return found[0]
        note = self._config["note"]
        tags = {"system": system, "seed": str(seed), "note": note, "mlflow.note.content": note}
        tags |= {"mlflow.source.git.commit": self._commit, _IDENTITY: identity, _LINES: "0"}
        return self.client.create_run(self._experiment, tags=tags, run_name=f"{system}-seed{seed}")


def track(config: Mapping[str, Any], table: Path) -> dict[str, str]:
    """Finish one run for each system and seed, and return their ids by name."""
    files, rows = ExperimentFiles(config), grouped(read_table(table), "system", "seed")
    curves: dict[tuple[str, int], list[Any]] = {
        (name, seed): read_curves(files.curves(name, seed))
        for name, recipe in recipes(config).items()
        for seed in recipe.seeds
    } | {(name, ENSEMBLE): [] for name in ensembles(config)}
    origin, ids = provenance.of_experiment(config), {}
    with locked(ONE_WRITER):
        tracker = Tracker(config)
        for (system, seed), lines in curves.items():
            run = tracker.with_curves(system, seed, lines)
            _finish(tracker.client, run, rows.get((system, str(seed)), []), files.run(system, seed))
            tracker.client.log_dict(run.info.run_id, origin, "provenance.json")
            ids[run.info.run_name] = run.info.run_id
    return ids


def _create_store() -> None:
    """Killed while it creates its tables, MLflow would never open the file again."""
    scheme, _, path = get_tracking_uri().partition(":///")
    if scheme == "sqlite" and not Path(path).exists():
        with atomic_path(Path(path)) as new:
            MlflowClient(f"sqlite:///{new}").search_experiments()


def _finish(client: MlflowClient, run: Any, splits: list[dict[str, str]], folder: Path) -> None:
    scores = {f"{row['split']}_{key}": float(row[key]) for row in splits for key in _SCORES}
    now, known = int(time.time() * 1000), run.data.metrics
    new = [Metric(key, score, now, 0) for key, score in scores.items() if known.get(key) != score]
    client.log_batch(run.info.run_id, metrics=new)
    for row in splits:
        client.log_artifact(run.info.run_id, str(folder / f"{row['split']}.txt"))
    if run.info.status != "FINISHED":
        client.set_terminated(run.info.run_id)
