"""Oracles and losses from a user's own file."""

import inspect
import runpy
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from oraclemt.errors import InputError
from oraclemt.oracles.interface import Oracle


def user_loss(loss: Mapping[str, Any]) -> Callable[..., Any]:
    return _with_settings(_find(loss), loss, "logits", "values")


def user_oracle(oracle: Mapping[str, Any], needs_values: bool) -> Callable[[list[str]], Oracle]:
    """A function of the vocabulary that makes the oracle."""
    found, name = _find(oracle), f"{oracle['file']}: {oracle['name']}"
    if not (isinstance(found, type) and issubclass(found, Oracle)):
        raise InputError(f"{name} must be a subclass of oraclemt.oracles.interface.Oracle.")
    if found.action_values is Oracle.action_values and (
        needs_values or found.complete is Oracle.complete
    ):
        raise InputError(
            f"{name} gives no `action_values`. Add that method, or use the oracle alone, with "
            "`complete` and the loss `aggrevate`."
        )
    return _with_settings(found, oracle, "vocabulary")


def needs_values(system: Mapping[str, Any]) -> bool:
    return bool(system["loss"]["kind"] != "aggrevate" or len(system["oracle"]) > 1)


def check_user_code(system: Mapping[str, Any]) -> None:
    for oracle in system["oracle"]:
        if oracle["kind"] == "file":
            user_oracle(oracle, needs_values(system))
    if system["loss"]["kind"] == "file":
        user_loss(system["loss"])


def _find(part: Mapping[str, Any]) -> Any:
    found = runpy.run_path(part["file"]).get(part["name"])
    if not callable(found):
        raise InputError(f"{part['file']} defines no {part['name']}. Correct the config's `name`.")
    return found


def _with_settings(found: Any, part: Mapping[str, Any], *arguments: str) -> Callable[..., Any]:
    try:
        inspect.signature(found).bind(*arguments, **part["settings"])
    except TypeError as error:
        raise InputError(
            f"{part['file']}: {part['name']} must take {', '.join(arguments)} and the config's "
            f"`settings`: {error}."
        ) from error
    return partial(found, **part["settings"])
