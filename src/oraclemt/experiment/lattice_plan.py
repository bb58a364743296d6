"""Which model decodes which part of an experiment's lattices."""

from collections.abc import Mapping
from typing import Any

from oraclemt.lattices.parts import Part

ALL_TEXT = "all"
Source = Mapping[str, Any]


def parts_of(source: Source, split: str) -> list[Part]:
    """Each fold gets the same number of shards, so that no shard spans two."""
    folds = source.get("folds", 1)
    count = -(-source["shards"] // folds) * folds if split == "train" else 1
    return [Part(number, count) for number in range(1, count + 1)]


def training_text(source: Source, split: str, part: Part) -> str:
    """The name of the text that the part's model is trained on."""
    if split != "train" or "folds" not in source:
        return ALL_TEXT
    folds = source["folds"]
    return f"without-{(part.number - 1) * folds // part.of + 1}-of-{folds}"


def search_options(source: Source) -> list[str]:
    keys = ("beam_threshold", "stack_size")
    return [f"--{key.replace('_', '-')}={source[key]}" for key in keys if key in source]


def describe_decoding(source: Source) -> str:
    """Whether the training sentences were decoded by a system that had seen them."""
    if source["kind"] == "search-graphs" or "model" in source:
        return "given"
    return f"held-out, {source['folds']} folds" if "folds" in source else "plain"
