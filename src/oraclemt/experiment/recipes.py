"""Every model that an experiment trains, and the settings of each."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from oraclemt.experiment.layout import ExperimentFiles
from oraclemt.oracles.kinds import uses_lattices

Settings = Mapping[str, Any]

ENSEMBLE = 0  # the seed under which a teacher's members are scored together
_FIRST_MEMBER = 1001  # the members' seeds, apart from those that students usually get


@dataclass(frozen=True)
class Recipe:
    model: Settings
    training: Settings
    seeds: list[int]
    start: str | None = None  # the baseline that it fine-tunes
    spliced: bool = False
    system: Settings | None = None  # its oracle, loss and roll-in; None for teacher forcing


def teacher_name(teacher: str) -> str:
    return f"teacher-{teacher}"


def is_of_seeds(teacher: Settings) -> bool:
    """Such a teacher is the runs of the system that has its name, and needs no training."""
    return teacher.get("members") == "seeds"


def baseline_of(config: Settings, system: str) -> str:
    return _shared_name(config, system, "baseline", {"baseline": None})


def control_of(config: Settings, system: str) -> str:
    usual = {"baseline": None, "fine_tuning": config["fine_tuning"]}
    return _shared_name(config, system, "control", usual)


def recipes(config: Settings) -> dict[str, Recipe]:
    """By name, in the order of the tables."""
    model, seeds = config["model"], config["seeds"]
    baseline = {key: value for key, value in config["baseline"].items() if key != "checkpoint"}
    found = {
        "baseline": Recipe(model, config["baseline"], seeds),
        "control": Recipe(model, _merge(baseline, config["fine_tuning"]), seeds, "baseline"),
    }
    for name, system in config["systems"].items():
        start, own_seeds = baseline_of(config, name), _seeds_of(config, name)
        first = _merge(baseline, system.get("baseline", {}))
        training = _merge(first, system.get("fine_tuning", config["fine_tuning"]))
        for shared in (
            found.setdefault(start, Recipe(model, first, [])),
            found.setdefault(control_of(config, name), Recipe(model, training, [], start)),
        ):
            shared.seeds.extend(own_seeds[len(shared.seeds) :])
        training = _merge(training, {"noise": system["noise"]})
        imitation = _with_files(config, name) if system["oracle"] else None
        found[name] = Recipe(model, training, own_seeds, start, system["spliced"], imitation)
    for name, teacher in config["teachers"].items():
        if is_of_seeds(teacher):
            found[teacher_name(name)] = Recipe(model, found[name].training, [])
        elif "checkpoints" not in teacher:
            found[teacher_name(name)] = Recipe(
                model | teacher["model"],
                _merge(baseline, teacher["training"]),
                _member_seeds(teacher),
                spliced=teacher["spliced"],
            )
    return found


def ensembles(config: Settings) -> dict[str, list[Path]]:
    """The checkpoints of each teacher that the workflow trains, by its name in the tables."""
    return {
        teacher_name(name): _checkpoints(config, name)
        for name, teacher in config["teachers"].items()
        if "checkpoints" not in teacher
    }


def scored_runs(config: Settings) -> list[tuple[str, int]]:
    teachers = ensembles(config)
    return [
        (name, seed)
        for name, recipe in recipes(config).items()
        for seed in ([ENSEMBLE] if name in teachers else recipe.seeds)
    ]


def lattice_oracles(config: Settings) -> dict[Path, Settings]:
    """The settings of each oracle that uses lattices, by the file of its tuned p and r."""
    return {
        ExperimentFiles(config).oracle_settings(name, number): oracle
        for name, system in config["systems"].items()
        for number, oracle in enumerate(system["oracle"], 1)
        if uses_lattices(oracle["kind"])
    }


def files_named(system: Settings) -> Iterator[Path]:
    for part in (*system["oracle"], system["loss"]):
        yield from map(Path, part.get("files", {}).values())


def user_files(system: Settings) -> list[str]:
    return [part["file"] for part in (*system["oracle"], system["loss"]) if part["kind"] == "file"]


def _shared_name(config: Settings, system: str, role: str, usual: Settings) -> str:
    """Systems that depart alike from the usual settings share a run, named after the first."""
    own = {
        name: {key: other.get(key, value) for key, value in usual.items()}
        for name, other in config["systems"].items()
    }
    first = next(name for name in own if own[name] == own[system])
    return role if own[system] == usual else f"{first}-{role}"


def _merge(training: Settings, changes: Settings) -> Settings:
    return {**training, **changes, "noise": training["noise"] | changes.get("noise", {})}


def _seeds_of(config: Settings, system: str) -> list[int]:
    return list(config["seeds"][: config["systems"].get(system, {}).get("max_seeds")])


def _member_seeds(teacher: Settings) -> list[int]:
    return list(range(_FIRST_MEMBER, _FIRST_MEMBER + teacher["members"]))


def _checkpoints(config: Settings, name: str) -> list[Path]:
    teacher, files = config["teachers"][name], ExperimentFiles(config)
    if "checkpoints" in teacher:
        return list(map(Path, teacher["checkpoints"]))
    if is_of_seeds(teacher):
        return [files.checkpoint(name, seed) for seed in _seeds_of(config, name)]
    return [files.checkpoint(teacher_name(name), seed) for seed in _member_seeds(teacher)]


def _with_files(config: Settings, name: str) -> Settings:
    """What the criterion gets. Each part lists the files that it reads, by their role."""
    system, files = config["systems"][name], ExperimentFiles(config)

    def with_files(part: Settings, number: int = 0) -> Settings:
        paths: dict[str, object] = {}
        if part["kind"] == "file":
            paths = {"code": part["file"]}
        elif part["kind"] == "teacher":
            teacher = config["teachers"][part["teacher"]]
            paths = {f"member{n}": p for n, p in enumerate(_checkpoints(config, part["teacher"]))}
            paths["dictionary"] = teacher.get("dictionary", files.corpus.dictionary)
        elif uses_lattices(part["kind"]):
            paths = {split: files.lattices(part["lattices"], split) for split in ("train", "valid")}
            paths["tuning"] = files.oracle_settings(name, number)
        return {**part, "files": {role: str(path) for role, path in paths.items()}}

    return {
        "oracle": [with_files(part, number) for number, part in enumerate(system["oracle"], 1)],
        "loss": with_files(system["loss"]),
        **{key: system[key] for key in ("teacher_forcing", "roll_in", "exploration")},
    }
