"""Feeding MLflow from an experiment's finished files. No training job ever waits for it."""

import hashlib
import json
import os
import time
from collections.abc import Iterator, Mapping
from itertools import groupby
from pathlib import Path
from typing import Any

os.environ.setdefault("MLFLOW_DISABLE_TELEMETRY", "true")  # read when MLflow is imported

from mlflow import MlflowClient
from mlflow.entities import Metric, Param

from oraclemt.experiment.lattice_plan import lattice_oracles
from oraclemt.experiment.layout import ExperimentFiles
from oraclemt.files import read_json, read_lines
from oraclemt.report.table import read_table

_SCORES = ("bleu", "bleu_detokenized", "length_ratio", "length_penalty")
_IDENTITY = "oraclemt.identity"


def track(config: Mapping[str, Any], table: Path) -> dict[str, str]:
    """Log one run for each system and seed of the table, and return their ids by name.

    A run that is there already only gains the scores that it lacks.
    """
    client, files, rows = MlflowClient(), ExperimentFiles(config), read_table(table)
    note = rows[0]["note"]
    experiment = _experiment(client, config["experiment"], note)
    ids = {}
    for (system, seed), splits in groupby(rows, lambda row: (row["system"], row["seed"])):
        name = f"{system}-seed{seed}"
        parameters = dict(_flatten(_settings(config, files, system, seed)))
        tags = {"system": system, "seed": seed, "note": note, "mlflow.note.content": note}
        curves = read_lines(files.curves(system, seed))
        run = _run(client, experiment, name, tags, parameters, curves)
        scores = {f"{row['split']}_{key}": float(row[key]) for row in splits for key in _SCORES}
        new = [
            _metric(key, score)
            for key, score in scores.items()
            if run.data.metrics.get(key) != score
        ]
        client.log_batch(run.info.run_id, metrics=new)
        ids[name] = run.info.run_id
    return ids


def _experiment(client: MlflowClient, name: str, note: str) -> str:
    experiment = client.get_experiment_by_name(name)
    if experiment is None:
        tags = {"mlflow.experimentKind": "custom_model_development", "mlflow.note.content": note}
        return client.create_experiment(name, tags=tags)
    if experiment.lifecycle_stage == "deleted":  # its name stays taken
        client.restore_experiment(experiment.experiment_id)
    return str(experiment.experiment_id)


def _settings(
    config: Mapping[str, Any], files: ExperimentFiles, system: str, seed: str
) -> dict[str, Any]:
    settings = {
        key: config[key] for key in ("corpus", "model", "baseline", "translation", "device")
    }
    settings |= {"system": system, "seed": seed, "loss": "teacher_forcing", "note": config["note"]}
    if system != "baseline":
        settings["fine_tuning"] = config["fine_tuning"]
    if system in config["systems"]:
        settings |= config["systems"][system]
        settings["oracle"] = {"kind": settings["oracle"]["kind"]}
    if oracle := lattice_oracles(config).get(system):
        tuned = read_json(files.oracle_settings(system))
        settings["lattices"] = config["lattices"][oracle["lattices"]]
        settings["oracle"] = oracle | {"p": tuned["p"], "r": tuned["r"]}
    return settings


def _flatten(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in settings.items():
        # Checksums are keyed by file names, which MLflow may refuse as keys.
        if isinstance(value, Mapping) and key != "checksums":
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, str(value)


def _run(
    client: MlflowClient,
    experiment: str,
    name: str,
    tags: dict[str, str],
    parameters: dict[str, str],
    curves: list[str],
) -> Any:
    identity = hashlib.sha256(json.dumps([parameters, curves], sort_keys=True).encode()).hexdigest()
    for run in client.search_runs([experiment], f"tags.`{_IDENTITY}` = '{identity}'"):
        if run.info.status == "FINISHED":
            return run
        client.delete_run(run.info.run_id)  # left by an interrupted import

    run = client.create_run(experiment, tags={**tags, _IDENTITY: identity}, run_name=name)
    # A resumed training repeats some updates; the later line is the one that counted.
    points = {(line["split"], line["update"]): line["metrics"] for line in map(json.loads, curves)}
    # The UI sorts metrics by name, and this prefix puts the scores first.
    metrics = [
        _metric(f"while_training/{split}_{key}", value, update)
        for (split, update), values in points.items()
        for key, value in values.items()
    ]
    client.log_batch(run.info.run_id, params=[Param(*pair) for pair in parameters.items()])
    for start in range(0, len(metrics), 1000):  # MLflow's limit for one batch
        client.log_batch(run.info.run_id, metrics=metrics[start : start + 1000])
    client.set_terminated(run.info.run_id)
    return run


def _metric(key: str, value: float, update: int = 0) -> Metric:
    return Metric(key, value, int(time.time() * 1000), update)
