"""Roughly the most disk that an experiment's results take, from its config and its corpus."""

from oraclemt.experiment.layout import ExperimentFiles
from oraclemt.experiment.raw_corpus import raw_files
from oraclemt.experiment.recipes import Settings, recipes
from oraclemt.files import read_blocks

_IWSLT14_PAIRS = 167_522
# Bytes a sentence of TED talks that the decoder has not seen, from this beam threshold upwards.
_LATTICE_BYTES = {0.1: 2e3, 0.01: 30e3, 0: 85e3}
_MODEL_BYTES, _TEXT_BYTES = 6e3, 1e3  # for each training pair
_WEIGHT_BYTES = 3 * 4 * 2  # with Adam's two moments, in the checkpoint and in its work folder


def training_pairs(config: Settings) -> int | None:
    """None while the text is not here to count."""
    corpus = config["corpus"]
    most: int | None = corpus.get("max_training_pairs")
    if corpus["kind"] == "files":
        path = raw_files(corpus, ExperimentFiles(config))[0].path
        if not path.is_file():
            return most
        pairs = sum(block.count("\n") for block in read_blocks(path))
    else:
        pairs = corpus["pairs"][0] if corpus["kind"] == "synthetic" else _IWSLT14_PAIRS
    return int(min(pairs, most or pairs))


def result_bytes(config: Settings, pairs: int) -> float:
    all_recipes = recipes(config).values()
    spliced = config["splicing"]["pairs"] * any(recipe.spliced for recipe in all_recipes)
    lattices = sum(map(_bytes_a_pair, config["lattices"].values()))
    symbols = config["corpus"]["merges"]
    weights = sum(_weights(recipe.model, symbols) * len(recipe.seeds) for recipe in all_recipes)
    return float(pairs * lattices + (pairs + spliced) * _TEXT_BYTES + weights * _WEIGHT_BYTES)


def _bytes_a_pair(source: Settings) -> float:
    threshold = source.get("beam_threshold", 0)
    lattice = next(size for least, size in _LATTICE_BYTES.items() if threshold >= least)
    # While parts are merged, a store exists twice.
    return float(2 * lattice + _MODEL_BYTES * source.get("folds", 1))


def _weights(model: Settings, symbols: int) -> int:
    width, encoders, decoders = model["width"], model["encoder_layers"], model["decoder_layers"]
    tables = 1 if model["share_source_embeddings"] else 2
    attentions, feed_forwards = encoders + 2 * decoders, encoders + decoders
    per_width = (
        tables * symbols + 4 * width * attentions + 2 * model["feed_forward_width"] * feed_forwards
    )
    return int(width * per_width)
