"""What each system cost to train, with all the models that it needed."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from statistics import mean
from typing import Any

from oraclemt.experiment.layout import ExperimentFiles
from oraclemt.experiment.recipes import ENSEMBLE, ensembles, recipes, teacher_name
from oraclemt.report.curves import read_curves


def cost_rows(config: Mapping[str, Any]) -> Iterator[dict[str, object]]:
    """In CPU minutes for one seed. A teacher is trained once, and counts in full for each."""
    files, all_recipes, members = ExperimentFiles(config), recipes(config), ensembles(config)
    seconds = {
        files.checkpoint(name, seed): sum(
            line["cpu_seconds"] for line in read_curves(files.curves(name, seed))
        )
        for name, recipe in all_recipes.items()
        for seed in recipe.seeds
    }
    starts = {
        files.checkpoint(name, seed): files.checkpoint(recipe.start, seed)
        for name, recipe in all_recipes.items()
        for seed in recipe.seeds
        if recipe.start
    }

    def minutes(checkpoints: Iterable[Path]) -> float:
        return float(sum(seconds[path] for path in checkpoints) / 60)

    def with_starts(paths: Iterable[Path]) -> set[Path]:
        return {each for path in paths for each in (path, starts.get(path, path))}

    def of_one_seed(name: str, seed: int) -> dict[str, float]:
        recipe = all_recipes[name]
        own = set(members.get(name, [files.checkpoint(name, seed)]))
        start = with_starts(own) - own
        oracles = recipe.system["oracle"] if recipe.system else []
        asked = [teacher_name(part["teacher"]) for part in oracles if "teacher" in part]
        teachers = with_starts(path for teacher in asked for path in members.get(teacher, ()))
        parts = {
            "own": minutes(own),
            "baseline": minutes(start),
            "teachers": minutes(teachers - start),  # its own baseline may be among them
        }
        return parts | {"total": sum(parts.values())}

    for name, recipe in all_recipes.items():
        runs = [of_one_seed(name, s) for s in ([ENSEMBLE] if name in members else recipe.seeds)]
        means = {f"{key}_minutes": round(mean(run[key] for run in runs), 1) for key in runs[0]}
        yield {"system": name, "updates": recipe.training["updates"], **means}
