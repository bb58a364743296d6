"""A config's settings, as options of `fairseq-train`."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from oraclemt.experiment.layout import ExperimentFiles
from oraclemt.experiment.recipes import Recipe, files_named, recipes

Options = dict[str, object]  # True stands for a switch, and False leaves it out
_NEVER = 10**6  # as a number of epochs


def training_inputs(config: Mapping[str, Any], name: str, seed: int) -> list[Path]:
    """The files that a training reads besides its data."""
    recipe = recipes(config)[name]
    start = [ExperimentFiles(config).checkpoint(recipe.start, seed)] if recipe.start else []
    return [*start, *(files_named(recipe.system) if recipe.system else ())]


def training_options(config: Mapping[str, Any], name: str, seed: int) -> list[str]:
    recipe = recipes(config)[name]
    training = recipe.training
    options: Options = {
        "arch": "transformer_iwslt_de_en",
        **({} if recipe.start else _model(recipe.model)),  # else it is its checkpoint's
        **_optimizer(training, config["gpus"]),
        **_schedule(training),
        **_loss(recipe),
        **_validation(training["validate_every"]),
        **_device(config["device"], training["mixed_precision"]),
        "finetune-from-model": bool(recipe.start) and training_inputs(config, name, seed)[0],
        "upsample-primary": recipe.spliced and config["splicing"]["real_repeats"],
        "gather-batches": True,
        "num-workers": 0,
        "seed": seed,
    }
    return [
        f"--{name}" if value is True else f"--{name}={value}"
        for name, value in options.items()
        if value is not False
    ]


def _model(model: Mapping[str, Any]) -> Options:
    options: Options = {
        "share-decoder-input-output-embed": True,
        "share-all-embeddings": model["share_source_embeddings"],
    }
    for side in ("encoder", "decoder"):
        options[f"{side}-layers"] = model[f"{side}_layers"]
        options[f"{side}-embed-dim"] = model["width"]
        options[f"{side}-ffn-embed-dim"] = model["feed_forward_width"]
        options[f"{side}-attention-heads"] = model["heads"]
        options[f"{side}-normalize-before"] = model["normalize_before"]
    return options


def _optimizer(training: Mapping[str, Any], gpus: int) -> Options:
    return {
        "optimizer": "adam",
        "adam-betas": "(0.9, 0.98)",
        "weight-decay": training["weight_decay"],
        "max-tokens": training["batch_tokens"] // gpus,  # so that an update sees as many in all
        # A validation sentence may be longer than a small training batch.
        "max-tokens-valid": max(training["batch_tokens"], 2048),
    }


def _schedule(training: Mapping[str, Any]) -> Options:
    is_linear = training["schedule"] == "linear"
    return {
        "lr": training["learning_rate"],
        "lr-scheduler": "polynomial_decay" if is_linear else training["schedule"],
        "warmup-updates": training["warmup_updates"],
        "total-num-update": is_linear and training["updates"],
        "max-update": training["updates"],
    }


def _loss(recipe: Recipe) -> Options:
    noise = recipe.training["noise"]
    return {
        "criterion": "imitation" if recipe.system else "teacher_forcing",
        "system": bool(recipe.system) and json.dumps(recipe.system, sort_keys=True),
        "label-smoothing": recipe.training["label_smoothing"],
        "dropout": noise.get("dropout", recipe.model["dropout"]),
        "source-noise": noise.get("source", 0),
        "prefix-noise": noise.get("prefix", 0),
    }


def _validation(interval: int) -> Options:
    """Greedy BLEU and a checkpoint every `interval` updates, however long an epoch is."""
    return {
        "save-interval-updates": interval,
        "save-interval": _NEVER,
        "validate-interval": _NEVER,
        "log-interval": min(100, max(1, interval // 4)),
        "eval-bleu": True,
        "eval-tokenized-bleu": True,
        "eval-bleu-remove-bpe": "@@ ",
        "greedy-bleu": True,
    }


def _device(device: str, mixed_precision: bool) -> Options:
    if device == "cuda":
        return {"fp16": mixed_precision}
    return {"cpu": True, "cpu-bfloat16": mixed_precision, "required-batch-size-multiple": 1}
