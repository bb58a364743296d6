"""An experiment's config: merged with this machine's overrides, checked, and completed."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator
from snakemake.utils import update_config, validate

from oraclemt.errors import InputError
from oraclemt.experiment.systems import mismatches, spell_out
from oraclemt.project import PROJECT

DEFAULT_CONFIG = PROJECT / "config" / "demo.yaml"
LOCAL_OVERRIDES = Path("config", "local.yaml")

_SCHEMA = PROJECT / "workflow" / "schemas" / "config.schema.yaml"
_OFFICIAL_IWSLT14 = "git-blob:aa8c3f40f8836f1d43701448f94fe7e230082b4c"


def load(paths: Sequence[Path]) -> dict[str, Any]:
    """As the workflow does: later files override earlier ones."""
    merged: dict[str, Any] = {}
    for path in paths:
        content = _read_yaml(path)
        if not isinstance(content, dict):
            raise InputError(f"{path} holds no settings. config/README.md shows the format.")
        update_config(merged, content)
    return resolve(merged, {}, ", ".join(map(str, paths)))


def resolve(
    from_files: Mapping[str, Any], from_command_line: Mapping[str, Any], origin: str
) -> dict[str, Any]:
    """The command line wins over the local overrides, and those over the files."""
    config = deepcopy(dict(from_files))
    if overrides := _local_overrides(str(config.get("experiment"))):
        origin += f" with {LOCAL_OVERRIDES}"
        update_config(config, overrides)
    update_config(config, _with_numbers(dict(from_command_line)))
    config["systems"] = spell_out(config.get("systems", {"paper": {}}))

    errors = Draft202012Validator(yaml.safe_load(_SCHEMA.read_bytes())).iter_errors(config)
    problems = [
        f"{error.json_path.removeprefix('$').lstrip('.') or 'top level'}: {error.message}"
        for error in errors
    ]
    if not problems:
        validate(config, str(_SCHEMA))  # fills in the defaults
        problems = [*_contradictions(config), *mismatches(config)]
    if problems:
        listed = "".join(f"\n  {problem}" for problem in problems)
        raise InputError(f"{origin} is not valid:{listed}\nconfig/README.md lists every key.")
    config["note"] = f"{_note_on(config['corpus'])} {config['note']}".strip()
    return config


def _with_numbers(value: Any) -> Any:
    """Within a list or a mapping, Snakemake's `--config` leaves numbers and switches as text."""
    if isinstance(value, dict):
        return {key: _with_numbers(member) for key, member in value.items()}
    if isinstance(value, list):
        return list(map(_with_numbers, value))
    with suppress(TypeError, ValueError):
        if isinstance(parsed := json.loads(value), int | float):
            return parsed
    return value


def _read_yaml(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            return yaml.safe_load(file)
    except yaml.YAMLError as error:
        raise InputError(f"Mend the YAML of {path}: {error}") from error


def _local_overrides(experiment: str) -> Any:
    if not LOCAL_OVERRIDES.exists():
        return None
    sections = _read_yaml(LOCAL_OVERRIDES) or {}
    keys = yaml.safe_load(_SCHEMA.read_bytes())["properties"]
    if not isinstance(sections, dict) or any(
        name in keys or not isinstance(section, dict) for name, section in sections.items()
    ):
        raise InputError(f"{LOCAL_OVERRIDES}: put each setting under the name of its experiment.")
    return sections.get(experiment)


def _contradictions(config: Mapping[str, Any]) -> list[str]:
    problems = [
        f"lattices.{name}.folds: a given `model` cannot be trained again without a fold"
        for name, source in config["lattices"].items()
        if "folds" in source and "model" in source
    ]
    corpus = config["corpus"]
    if config["gpus"] > 1 and config["device"] == "cpu":
        problems.append("gpus: several need `device: cuda`. For more cores, set `threads`")
    if "checkpoint" in config["baseline"] and "dictionary" not in corpus:
        problems.append("baseline.checkpoint: give its `dictionary` and `codes` under `corpus`")
    if corpus["kind"] == "files":
        unlisted = corpus["checksums"].keys() - {
            *corpus["train"],
            *corpus["valid"],
            *corpus["test"],
        }
        problems += [f"corpus.checksums: {name!r} is in no split" for name in sorted(unlisted)]
    return problems


def _note_on(corpus: Mapping[str, Any]) -> str:
    if corpus["kind"] == "synthetic":
        return "Synthetic corpus: these scores say nothing about real text."
    if corpus["kind"] == "iwslt14" and corpus["checksum"] != _OFFICIAL_IWSLT14:
        return "Stand-in archive: the official IWSLT14 will give somewhat different figures."
    return ""
