"""What each system cost to train, with all the models that it needed."""

from collections.abc import Iterator, Mapping
from statistics import mean
from typing import Any

from oraclemt.experiment.layout import ExperimentFiles
from oraclemt.experiment.recipes import ensembles, recipes, teacher_name
from oraclemt.report.curves import read_curves


def cost_rows(config: Mapping[str, Any]) -> Iterator[dict[str, object]]:
    """In CPU minutes for one seed. A teacher is trained once, and counts in full for each."""
    files, teachers = ExperimentFiles(config), ensembles(config)

    def minutes(name: str, seed: int) -> float:
        lines = read_curves(files.curves(name, seed))
        return float(sum(line["cpu_seconds"] for line in lines) / 60)

    own = {
        name: (sum if name in teachers else mean)([minutes(name, seed) for seed in recipe.seeds])
        for name, recipe in recipes(config).items()
    }
    for name, recipe in recipes(config).items():
        oracles = recipe.system["oracle"] if recipe.system else []
        asked = {teacher_name(part["teacher"]) for part in oracles if "teacher" in part}
        parts = {
            "own": own[name],
            "baseline": own[recipe.start] if recipe.start else 0.0,
            "teachers": sum(own.get(teacher, 0.0) for teacher in asked),
        }
        rounded = {f"{key}_minutes": round(value, 1) for key, value in parts.items()}
        yield {
            "system": name,
            "updates": recipe.training["updates"],
            **rounded,
            "total_minutes": round(sum(parts.values()), 1),
        }
