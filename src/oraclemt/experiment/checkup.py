"""What an experiment needs of this machine, checked before a long run."""

import os
import platform
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from oraclemt.environment.location import ExperimentEnvironment
from oraclemt.experiment.disk_estimate import result_bytes, training_pairs
from oraclemt.experiment.layout import ExperimentFiles
from oraclemt.experiment.raw_corpus import given_files, other_domain_files, raw_files
from oraclemt.lattices.moses.installation import Moses

# Installed, with the package cache.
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
    yield _disk(config)
    if config["device"] == "cuda":
        yield _gpus(config["gpus"])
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


def _gpus(needed: int) -> Finding:
    found = len(list(Path("/dev").glob("nvidia[0-9]*")))
    if found >= needed:
        return Finding("GPU", True, f"{found} here")
    if shutil.which("sbatch"):
        return Finding("GPU", True, f"{found} here, so run with `--profile slurm`")
    remedy = "Train on a machine with enough, or set `device: cpu`"
    return Finding("GPU", False, f"{found} here, and {needed} needed. {remedy}")


def _disk(config: Mapping[str, Any]) -> Finding:
    free, pairs = shutil.disk_usage(".").free / 1e9, training_pairs(config)
    results = result_bytes(config, pairs or 0) / 1e9
    is_installed = ExperimentEnvironment(config["device"]).installed_marker.exists()
    environment = 0 if is_installed else _ENVIRONMENT_GIGABYTES[config["device"]]
    detail = f"{free:.0f} GB free; all results may take about {results:.1f}"
    detail += "" if pairs else " and the lattices of a corpus that is not here yet"
    detail += f", and the environment {environment}" if environment else ""
    return Finding("disk", free > results + environment, detail)


def _data(config: Mapping[str, Any]) -> Iterator[Finding]:
    corpus = config["corpus"]
    raw = [] if corpus["kind"] == "synthetic" else raw_files(corpus, ExperimentFiles(config))
    raw += other_domain_files(config)
    paths = [file.path for file in raw if not file.url] + given_files(corpus)
    paths += map(Path, filter(None, [config["baseline"].get("checkpoint")]))
    for source in config["lattices"].values():
        paths += [Path(source["model"])] if "model" in source else []
        paths += map(Path, [*source.get("train", ()), *source.get("valid", ())])
    missing = [path for path in paths if not path.is_file()]
    for path in missing:
        yield Finding("data", False, f"{path} is missing. Put it there, or correct the config")
    if not missing:
        downloads = sum(bool(file.url) and not file.path.exists() for file in raw)
        yield Finding("data", True, f"files to download: {downloads}" if downloads else "ready")
