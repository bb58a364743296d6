"""Reading a `moses.ini`. What the built-in decoder does not implement is refused by name."""

import math
from dataclasses import dataclass, field
from pathlib import Path

from oraclemt._phrase_based import MAX_DISTORTION_LIMIT, Features
from oraclemt.errors import InputError
from oraclemt.files import read_lines
from oraclemt.lattices.model_folder import REORDERING_TYPE


@dataclass(frozen=True)
class _FeatureType:
    attribute: str  # of `Features`
    size: int = 1
    fixed: dict[str, str] = field(default_factory=dict)  # the only values that we implement
    free: tuple[str, ...] = ()  # the other arguments that it may have


_ONE_FACTOR = {"input-factor": "0", "output-factor": "0"}
_FEATURE_TYPES = {
    "LexicalReordering": _FeatureType(
        "reordering", 6, {**_ONE_FACTOR, "num-features": "6", "type": REORDERING_TYPE}, ("path",)
    ),
    "Distortion": _FeatureType("distortion"),
    "KENLM": _FeatureType("language_model", 1, {"factor": "0"}, ("path", "order", "lazyken")),
    "WordPenalty": _FeatureType("word_penalty"),
    "PhrasePenalty": _FeatureType("phrase_penalty"),
    "PhraseDictionaryMemory": _FeatureType(
        "translation", 4, {**_ONE_FACTOR, "num-features": "4"}, ("path", "table-limit")
    ),
    "UnknownWordPenalty": _FeatureType("unknown_word_penalty"),
}
_FIXED_SECTIONS = {"input-factors": "0", "mapping": "0 T 0", "search-algorithm": "0"}
_IGNORED_SECTIONS = ("threads", "verbose", "v")


@dataclass
class Search:
    """The defaults are Moses's."""

    stack_size: int = 200
    beam_threshold: float = 1e-5
    distortion_limit: int = -1


@dataclass
class MosesIni:
    weights: Features = field(default_factory=Features)
    names: dict[str, str] = field(default_factory=dict)  # of the features, by type
    files: dict[str, Path] = field(default_factory=dict)  # by feature type
    table_limit: int = 20
    search: Search = field(default_factory=Search)


def describe_features(names: dict[str, str], features: Features) -> str:
    """The scores field of a line of Moses's n-best list."""
    parts = []
    for kind, feature in _FEATURE_TYPES.items():
        if kind in names and kind != "UnknownWordPenalty":
            value = getattr(features, feature.attribute)
            scores = value if feature.size > 1 else [value]
            parts += [f"{names[kind]}=", *(f"{score:g}" for score in scores)]
    return " ".join(parts)


def read_moses_ini(path: Path) -> MosesIni:
    """Relative paths in it start at its own folder."""
    ini = MosesIni()
    weighted = set()
    # Weights name features, whichever section comes first.
    for number, section, line in sorted(_entries(path), key=lambda entry: entry[1] == "weight"):
        try:
            if section == "feature":
                _read_feature(ini, line, path.parent)
            elif section == "weight":
                weighted.add(_read_weight(ini, line))
            else:
                _read_setting(ini, section, line)
        except ValueError as error:
            raise InputError(
                f"{path}:{number}: {error}. Change the line, or decode with Moses itself."
            ) from error
    lacking = [
        f"{kind} path" for kind in ("PhraseDictionaryMemory", "KENLM") if kind not in ini.files
    ]
    lacking += [f"weight for {name}" for name in ini.names.values() if name not in weighted]
    lacking += ["[distortion-limit]"] * (ini.search.distortion_limit < 0)
    if lacking:
        raise InputError(f"{path} has no {lacking[0]}. Add one.")
    return ini


def _entries(path: Path) -> list[tuple[int, str, str]]:
    entries, section = [], ""
    for number, raw in enumerate(read_lines(path), 1):
        line = " ".join(raw.partition("#")[0].split())
        if line.startswith("["):
            section = line.strip("[]")
            if section in ("drop-unknown", "mark-unknown", "monotone-at-punctuation"):
                entries.append((number, section, ""))  # switches, which need no value
        elif line:
            entries.append((number, section, line))
    return entries


def _read_feature(ini: MosesIni, line: str, folder: Path) -> None:
    kind, *pairs = line.split()
    if kind not in _FEATURE_TYPES:
        raise ValueError(f"the built-in decoder has no feature {kind}")
    if kind in ini.names:
        raise ValueError(f"the built-in decoder takes only one {kind}")
    feature = _FEATURE_TYPES[kind]
    arguments = {key: value for key, _, value in (pair.partition("=") for pair in pairs)}
    ini.names[kind] = arguments.pop("name", f"{kind}0")
    for key, value in arguments.items():
        if key not in feature.free and feature.fixed.get(key) != value:
            raise ValueError(f"the built-in decoder has no {kind} with {key}={value}")
    if "path" in feature.free:
        ini.files[kind] = folder / arguments.get("path", "")
        if not ini.files[kind].is_file():
            raise ValueError(f"{ini.files[kind]} is not a file")
    ini.table_limit = _in_range(int(arguments.get("table-limit", ini.table_limit)), 0, 10**9)


def _read_weight(ini: MosesIni, line: str) -> str:
    name, _, numbers = line.partition("=")
    kinds = [kind for kind in ini.names if ini.names[kind] == name]
    if not kinds:
        raise ValueError(f"no feature is named {name}")
    feature, weights = _FEATURE_TYPES[kinds[0]], [float(number) for number in numbers.split()]
    if len(weights) != feature.size or not all(map(math.isfinite, weights)):
        raise ValueError(f"{name} needs {feature.size} weights")
    if kinds[0] == "KENLM" and weights[0] < 0:
        raise ValueError("the built-in decoder's pruning needs a positive language model weight")
    setattr(ini.weights, feature.attribute, weights if feature.size > 1 else weights[0])
    return name


def _read_setting(ini: MosesIni, section: str, line: str) -> None:
    if section == "distortion-limit":
        ini.search.distortion_limit = _in_range(int(line), 0, MAX_DISTORTION_LIMIT)
    elif section == "stack":
        ini.search.stack_size = _in_range(int(line), 1, 10**6)
    elif section == "beam-threshold":
        ini.search.beam_threshold = float(line)
    elif section not in _IGNORED_SECTIONS and _FIXED_SECTIONS.get(section) != line:
        raise ValueError(f"the built-in decoder has no [{section}] {line}".rstrip())


def _in_range(value: int, least: int, greatest: int) -> int:
    if not least <= value <= greatest:
        raise ValueError(f"the built-in decoder takes {least} to {greatest} here, not {value}")
    return value
