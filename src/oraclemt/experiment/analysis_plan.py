"""Which runs and oracles an experiment's report examines."""

from oraclemt.experiment.recipes import Settings, control_of, ensembles, recipes, teacher_name
from oraclemt.oracles.kinds import KINDS


def examined_systems(config: Settings) -> list[str]:
    """With their controls and baselines, in the order of the tables."""
    all_recipes = recipes(config)
    if "systems" not in config["analysis"]:
        return [name for name in all_recipes if name not in ensembles(config)]
    wanted: set[str | None] = {"baseline"}
    for name in config["analysis"]["systems"]:
        wanted |= {name, control_of(config, name), all_recipes[name].start}
    return [name for name in all_recipes if name in wanted]


def probed_runs(config: Settings) -> list[tuple[str, int]]:
    all_recipes, most = recipes(config), config["analysis"]["max_seeds"]
    return [(n, seed) for n in examined_systems(config) for seed in all_recipes[n].seeds[:most]]


def further_oracles(config: Settings) -> dict[str, Settings]:
    """A system for each oracle but the compiled ones, which every study has."""
    found: dict[str, Settings] = {}
    all_recipes = recipes(config)
    for name in examined_systems(config):
        system = all_recipes[name].system
        if system and (len(system["oracle"]) > 1 or system["oracle"][0]["kind"] not in KINDS):
            found.setdefault(" + ".join(map(_describe, system["oracle"])), system)
    return found


def _describe(oracle: Settings) -> str:
    name = (
        teacher_name(oracle["teacher"])
        if "teacher" in oracle
        else oracle.get("name", oracle["kind"])
    )
    return name if oracle["weight"] == 1 else f"{oracle['weight']:g} {name}"
