"""The `systems` of a config: their short forms, and which settings go together."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from oraclemt.experiment.recipes import (
    Settings,
    baseline_of,
    control_of,
    is_of_seeds,
    recipes,
    teacher_name,
)
from oraclemt.oracles.kinds import KINDS, uses_lattices

# At 1, the thousands of words that lose a little BLEU would outweigh the few that lose none.
_BLEU_TEMPERATURE = 0.1


def spell_out(systems: Any) -> Any:
    """Whatever has the wrong type stays as it is, for the schema to refuse."""
    if not isinstance(systems, dict):
        return systems
    return {name: _system(s) if isinstance(s, dict) else s for name, s in systems.items()}


def _system(system: Settings) -> Settings:
    loss = _part(system.get("loss", {}), "aggrevate")
    kind = loss.get("kind") if isinstance(loss, dict) else None
    given = system.get("oracle", [] if kind == "teacher-forcing" else {})
    oracles = [_part(part, "lattice") for part in (given if isinstance(given, list) else [given])]
    if kind == "cross-entropy":
        by_bleu = all(isinstance(part, dict) and part["kind"] in KINDS for part in oracles)
        loss.setdefault("temperature", _BLEU_TEMPERATURE if by_bleu else 1)
    roll_in = _part(system.get("roll_in", {}), "greedy")
    return {**system, "oracle": oracles, "loss": loss, "roll_in": roll_in}


def _part(part: Any, default_kind: str) -> Any:
    if isinstance(part, dict):
        return {
            "kind": next((key for key in ("file", "teacher") if key in part), default_kind)
        } | part
    return {"kind": part} if isinstance(part, str) else part


def mismatches(config: Settings) -> list[str]:
    """Of a config that fits the schema. Recipes can be made only when all names are right."""
    return list(_of_names(config)) or list(_of_recipes(config))


def _of_names(config: Settings) -> Iterator[str]:
    taken = {of(config, name) for name in config["systems"] for of in (baseline_of, control_of)}
    taken |= set(map(teacher_name, config["teachers"]))
    for name, system in config["systems"].items():
        if name in taken:
            yield f"systems.{name}: a baseline, control or teacher has this name. Choose another"
        yield from (f"systems.{name}.{problem}" for problem in _of_system(config, system))
    for name in sorted(set(config["analysis"].get("systems", ())) - config["systems"].keys()):
        yield f"analysis.systems: {name!r} is not among the `systems`"
    # A system with an oracle could be taught by itself.
    untaught = {"baseline", *(name for name, s in config["systems"].items() if not s["oracle"])}
    for name, teacher in config["teachers"].items():
        if is_of_seeds(teacher) and name not in untaught:
            yield f"teachers.{name}: name it after `baseline`, or a system that has no oracle"
        for path in [*teacher.get("checkpoints", ()), *filter(None, [teacher.get("dictionary")])]:
            if not Path(path).is_file():
                yield f"teachers.{name}: there is no file {path}"


def _of_system(config: Settings, system: Settings) -> Iterator[str]:
    loss, roll_in = system["loss"]["kind"], system["roll_in"]
    if (loss == "teacher-forcing") == bool(system["oracle"]):
        yield "oracle: every loss needs one, except teacher-forcing, which takes none"
    if loss == "aggrevate" and (roll_in["kind"] == "reference" or any(roll_in["reference_share"])):
        yield "roll_in: aggrevate learns where the oracle beats the student. Use no references"
    for other in sorted(set(system["compare_with"]) - {"baseline", "control", *config["systems"]}):
        yield f"compare_with: {other!r} is not among the `systems`"
    for oracle in system["oracle"]:
        if oracle["kind"] == "teacher" and oracle["teacher"] not in config["teachers"]:
            yield f"oracle.teacher: {oracle['teacher']!r} is not among the `teachers`"
        if uses_lattices(oracle["kind"]) and oracle["lattices"] not in config["lattices"]:
            yield f"oracle.lattices: {oracle['lattices']!r} is not among the `lattices`"
        if uses_lattices(oracle["kind"]) and system["spliced"]:
            yield f"spliced: spliced sentences have no lattices for a {oracle['kind']} oracle"
    for key, parts in (("oracle", system["oracle"]), ("loss", [system["loss"]])):
        for part in parts:
            if part["kind"] == "file" and not Path(part["file"]).is_file():
                yield f"{key}.file: there is no file {part['file']}"


def _of_recipes(config: Settings) -> Iterator[str]:
    splicing = config["splicing"]["lattices"]
    decodes = config["lattices"].get(splicing, {}).get("kind") in ("builtin", "moses")
    for name, recipe in recipes(config).items():
        if recipe.spliced and not decodes:
            yield f"splicing.lattices: {name} needs {splicing!r} to be a source that can decode"
        is_new = not recipe.start and "checkpoint" not in recipe.training
        if (
            is_new
            and recipe.model["share_source_embeddings"]
            and "source_dictionary" in config["corpus"]
        ):
            yield f"{name}: share_source_embeddings needs one dictionary, and the corpus has two"
        if recipe.model["width"] % recipe.model["heads"]:
            yield f"{name}: its model's width must be a multiple of its heads"
        if recipe.training["schedule"] == "inverse_sqrt" and not recipe.training["warmup_updates"]:
            yield f"{name}: the schedule inverse_sqrt needs warmup_updates"
