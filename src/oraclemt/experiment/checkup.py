"""What an experiment needs of this machine, checked before a long run."""

import os
import platform
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from oraclemt.environment.location import ExperimentEnvironment
from oraclemt.experiment.layout import ExperimentFiles
from oraclemt.experiment.raw_corpus import raw_files
from oraclemt.lattices.moses.installation import Moses

# Installed, with the package cache. Results come on top, and depend on the lattices.
_ENVIRONMENT_GIGABYTES = {"cpu": 4, "cuda": 15}
_NO_MOSES = (
    "none is configured. Set `moses` to its folder in config/local.yaml (see docs/moses.md), or "
    "give the lattices `kind: builtin`"
)


class Finding(NamedTuple):
    subject: str
    is_fine: bool
    detail: str


def check_up(config: Mapping[str, Any]) -> Iterator[Finding]:
    machine = f"{platform.system()} on {platform.machine()}"
    yield Finding(
        "system", machine == "Linux on x86_64", f"{machine}; the locks are for x86-64 Linux"
    )
    compiler = shutil.which(os.environ.get("CXX", "c++").split()[0])
    yield Finding("compiler", bool(compiler), compiler or "none. Install g++ 12 or newer")
    yield _disk(config["device"])
    if config["device"] == "cuda":
        found = any(Path("/dev").glob("nvidia[0-9]*"))
        lacking = "none here. Train on a machine with one, or set `device: cpu`"
        yield Finding("GPU", found, "found" if found else lacking)
    yield from _data(config)
    yield from check_moses(config)


def check_moses(config: Mapping[str, Any]) -> Iterator[Finding]:
    sources = [source for source in config["lattices"].values() if source["kind"] == "moses"]
    if sources and not config["moses"]:
        yield Finding("Moses", False, _NO_MOSES)
    elif sources:
        moses = Moses(Path(config["moses"]))
        problems = moses.problems(for_training=any("model" not in source for source in sources))
        yield Finding("Moses", not problems, "; ".join(problems) or str(moses.folder))


def _disk(device: str) -> Finding:
    free = shutil.disk_usage(".").free / 1e9
    if ExperimentEnvironment(device).installed_marker.exists():
        return Finding("disk", free >= 1, f"{free:.0f} GB free; the environment is installed")
    needed = _ENVIRONMENT_GIGABYTES[device]
    return Finding("disk", free > needed, f"{free:.0f} GB free; the environment needs {needed}")


def _data(config: Mapping[str, Any]) -> Iterator[Finding]:
    raw = raw_files(config["corpus"], ExperimentFiles(config))
    paths = [file.path for file in raw if not file.url and config["corpus"]["kind"] != "synthetic"]
    for source in config["lattices"].values():
        paths += [Path(source["model"])] if "model" in source else []
        paths += map(Path, [*source.get("train", ()), *source.get("valid", ())])
    missing = [path for path in paths if not path.is_file()]
    for path in missing:
        yield Finding("data", False, f"{path} is missing. Put it there, or correct the config")
    if not missing:
        downloads = sum(bool(file.url) and not file.path.exists() for file in raw)
        yield Finding("data", True, f"files to download: {downloads}" if downloads else "ready")
