"""What a figure came from: the commit, the config, the locks and the data."""

import json
import subprocess
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from oraclemt.environment.location import lock_path
from oraclemt.experiment.layout import ExperimentFiles
from oraclemt.files import digest, read_json
from oraclemt.project import PROJECT


def of_code() -> dict[str, str]:
    """pip records the commit of a git URL. A wheel has none, and is known by its hash."""
    package = distribution("oraclemt")
    origin = json.loads(package.read_text("direct_url.json") or "{}")
    commit = origin.get("vcs_info", {}).get("commit_id")
    if (PROJECT / ".git").exists():
        describe = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
        commit = subprocess.run(describe, cwd=PROJECT, capture_output=True, text=True).stdout
    wheel = origin.get("archive_info", {}).get("hash")
    found = {"version": package.version, "commit": (commit or "unknown").strip()}
    return found | ({"wheel": wheel} if wheel else {})


def of_experiment(config: Mapping[str, Any]) -> dict[str, Any]:
    """A stage runs again when its code changes, so the present commit answers for all of them."""
    manifest = read_json(ExperimentFiles(config).corpus.manifest)
    locks = lock_path(config["device"]), PROJECT / "envs" / "driver.lock"
    return {
        **of_code(),
        "locks": {path.name: digest(path) for path in locks},
        "data": manifest["inputs"],
        "prepared_data": manifest["files"],
        "config": config,
    }


def of_files(paths: list[Path], settings: Mapping[str, Any]) -> dict[str, Any]:
    return {**of_code(), "data": {str(path): digest(path) for path in paths}, "config": settings}
