"""The settings of one run, flat and under names that can be compared between runs."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from oraclemt.experiment.recipes import recipes
from oraclemt.files import read_json


def parameters_of(config: Mapping[str, Any], name: str, seed: int) -> dict[str, str]:
    all_recipes = recipes(config)
    recipe = all_recipes[name]
    settings = {key: config[key] for key in ("corpus", "translation", "device", "gpus", "note")}
    settings |= {"system": name, "seed": seed, "training": recipe.training}
    settings["loss"] = {"kind": "teacher-forcing"}
    if "checkpoint" not in all_recipes[recipe.start or name].training:  # which has its own model
        settings["model"] = recipe.model
    if recipe.start:
        settings["baseline"] = all_recipes[recipe.start].training
    if recipe.spliced:
        settings["splicing"] = config["splicing"]
    if recipe.system:
        settings |= recipe.system
        for number, oracle in enumerate(recipe.system["oracle"], 1):
            settings[f"oracle{number if number > 1 else ''}"] = _oracle(config, oracle)
    return dict(_flatten(settings))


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
