"""Feeding MLflow from an experiment's finished files. No training job ever waits for it."""

import hashlib
import json
import os
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

os.environ.setdefault("MLFLOW_DISABLE_TELEMETRY", "true")  # read when MLflow is imported

from mlflow import MlflowClient
from mlflow.entities import Metric, Param

from oraclemt.experiment.layout import ExperimentFiles
from oraclemt.experiment.recipes import ENSEMBLE, ensembles, recipes
from oraclemt.files import read_json, read_lines
from oraclemt.report.table import read_table

_SCORES = ("bleu", "bleu_detokenized", "length_ratio", "length_penalty")
_IDENTITY = "oraclemt.identity"


def track(config: Mapping[str, Any], table: Path) -> dict[str, str]:
    """Log one run for each system and seed, with its scores, and return their ids by name.

    A run that is there already only gains the scores that it lacks.
    """
    client, files, rows = MlflowClient(), ExperimentFiles(config), read_table(table)
    note = rows[0]["note"]
    experiment = _experiment(client, config["experiment"], note)
    ids = {}
    runs = [(name, str(seed)) for name, recipe in recipes(config).items() for seed in recipe.seeds]
    whole_teachers = [(name, str(ENSEMBLE)) for name in ensembles(config)]
    for system, seed in runs + whole_teachers:
        splits = [row for row in rows if (row["system"], row["seed"]) == (system, seed)]
        name = f"{system}-seed{seed}"
        parameters = dict(_flatten(_settings(config, system, seed)))
        tags = {"system": system, "seed": seed, "note": note, "mlflow.note.content": note}
        curves = read_lines(files.curves(system, seed)) if (system, seed) in runs else []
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


def _settings(config: Mapping[str, Any], name: str, seed: str) -> dict[str, Any]:
    recipe = recipes(config)[name]
    settings = {key: config[key] for key in ("corpus", "translation", "device", "note")}
    settings |= {"system": name, "seed": seed, "model": recipe.model, "training": recipe.training}
    settings["loss"] = {"kind": "teacher-forcing"}
    if recipe.from_baseline:
        settings["baseline"] = config["baseline"]
    if recipe.spliced:
        settings["splicing"] = config["splicing"]
    if recipe.system:
        settings |= recipe.system
        for number, oracle in enumerate(recipe.system["oracle"], 1):
            settings[f"oracle{number if number > 1 else ''}"] = _oracle(config, oracle)
    return settings


def _oracle(config: Mapping[str, Any], oracle: Mapping[str, Any]) -> dict[str, Any]:
    settings = {key: value for key, value in oracle.items() if key != "files"}
    if "lattices" in oracle:
        tuned = read_json(Path(oracle["files"]["tuning"]))
        settings |= {
            "p": tuned["p"],
            "r": tuned["r"],
            "source": config["lattices"][oracle["lattices"]],
        }
    if "teacher" in oracle:
        settings["source"] = config["teachers"][oracle["teacher"]]
    return settings


def _flatten(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in settings.items():
        # These have keys of the user's own, which MLflow may refuse.
        if isinstance(value, Mapping) and key not in ("checksums", "settings"):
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
