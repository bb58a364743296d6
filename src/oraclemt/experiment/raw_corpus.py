"""The files that a config's `corpus` names, and the options that prepare them."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import urlsplit

from oraclemt.corpus.layout import SPLITS
from oraclemt.experiment.layout import ExperimentFiles

_GIVEN = ("codes", "dictionary", "source_dictionary")


@dataclass(frozen=True)
class RawFile:
    role: str  # `archive`, or a split
    path: Path
    url: str | None = None  # where to get it if it is not there
    checksum: str | None = None


def raw_files(corpus: Mapping[str, Any], files: ExperimentFiles) -> list[RawFile]:
    if corpus["kind"] == "synthetic":
        return [RawFile(split, files.synthetic / f"{split}.tsv") for split in SPLITS]
    if corpus["kind"] == "iwslt14":
        return [_locate("archive", corpus["archive"], corpus["checksum"])]
    return [
        _locate(split, _join(corpus["location"], name), corpus["checksums"].get(name))
        for split in SPLITS
        for name in corpus.get(split, ())
    ]


def other_domain_files(config: Mapping[str, Any]) -> list[RawFile]:
    other = config["analysis"].get("other_domain")
    return raw_files(other, ExperimentFiles(config)) if other else []


def given_files(corpus: Mapping[str, Any]) -> list[Path]:
    return [Path(corpus[key]) for key in _GIVEN if key in corpus]


def file_options(raw: list[RawFile]) -> list[str]:
    options = []
    for file in raw:
        options.append(f"--{file.role}={file.path}")
        options += ["--verify", str(file.path), file.checksum] if file.checksum else []
    return options


def preparation_options(corpus: Mapping[str, Any], raw: list[RawFile]) -> list[str]:
    options = ["--languages", *corpus["languages"], *file_options(raw)]
    for key in ("merges", "max_length", "max_ratio", "max_training_pairs", *_GIVEN):
        options += [f"--{key.replace('_', '-')}={corpus[key]}"] if corpus.get(key) else []
    return options + ["--tokenized"] * corpus.get("tokenized", False)


def _is_url(place: str) -> bool:
    return place.startswith(("http://", "https://"))


def _join(location: str, name: str) -> str:
    if _is_url(name):
        return name
    return f"{location.rstrip('/')}/{name}" if _is_url(location) else str(Path(location, name))


def _locate(role: str, place: str, checksum: str | None) -> RawFile:
    if not _is_url(place):
        return RawFile(role, Path(place).expanduser(), None, checksum)
    # Experiments share downloads, and two addresses may end in one name.
    folder = hashlib.sha256(place.encode()).hexdigest()[:8]
    name = PurePosixPath(urlsplit(place).path).name
    return RawFile(role, Path("downloads", folder, name), place, checksum)
