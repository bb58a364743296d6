"""A config's settings, as options of `fairseq-train`."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from oraclemt.corpus.limits import OUTPUT_LENGTH_MARGIN, OUTPUT_LENGTH_RATIO
from oraclemt.experiment.lattice_plan import lattice_oracles
from oraclemt.experiment.layout import ExperimentFiles

Options = dict[str, object]  # True stands for a switch, and False leaves it out
_NEVER = 10**6  # as a number of epochs


def training_inputs(config: Mapping[str, Any], system: str, seed: int) -> dict[str, Path]:
    """The files that a system's training reads besides the data, by the option that names each."""
    files = ExperimentFiles(config)
    inputs = (
        {} if system == "baseline" else {"finetune-from-model": files.checkpoint("baseline", seed)}
    )
    if oracle := lattice_oracles(config).get(system):
        source = oracle["lattices"]
        inputs |= {
            f"{split}-lattices": files.lattices(source, split) for split in ("train", "valid")
        }
        inputs["oracle-settings"] = files.oracle_settings(system)
    return inputs


def training_options(config: Mapping[str, Any], system: str, seed: int) -> list[str]:
    stage = config["baseline" if system == "baseline" else "fine_tuning"]
    options: Options = {
        **_model(config["model"]),
        **_optimizer(config["baseline"]),
        **(_baseline_schedule(stage) if system == "baseline" else {"lr-scheduler": "fixed"}),
        **_loss(config, system),
        **_validation(stage["validate_every"]),
        **_device(config["device"], stage["mixed_precision"]),
        **training_inputs(config, system, seed),
        "lr": stage["learning_rate"],
        "max-update": stage["updates"],
        "seed": seed,
    }
    return [
        f"--{name}" if value is True else f"--{name}={value}"
        for name, value in options.items()
        if value is not False
    ]


def _model(model: Mapping[str, Any]) -> Options:
    options: Options = {
        "arch": "transformer_iwslt_de_en",
        "dropout": model["dropout"],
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


def _optimizer(baseline: Mapping[str, Any]) -> Options:
    return {
        "optimizer": "adam",
        "adam-betas": "(0.9, 0.98)",
        "weight-decay": baseline["weight_decay"],
        "max-tokens": baseline["batch_tokens"],
        # A validation sentence may be longer than a small training batch.
        "max-tokens-valid": max(baseline["batch_tokens"], 2048),
    }


def _baseline_schedule(baseline: Mapping[str, Any]) -> Options:
    warm_up: Options = {"warmup-updates": baseline["warmup_updates"]}
    if baseline["schedule"] == "inverse_sqrt":
        return {"lr-scheduler": "inverse_sqrt", **warm_up}
    return {"lr-scheduler": "polynomial_decay", "total-num-update": baseline["updates"], **warm_up}


def _loss(config: Mapping[str, Any], system: str) -> Options:
    if system not in config["systems"]:
        smoothing = config["baseline"]["label_smoothing"]
        return {"criterion": "teacher_forcing", "label-smoothing": smoothing}
    settings = config["systems"][system]
    return {
        "criterion": settings["loss"],
        "oracle-kind": settings["oracle"]["kind"],
        "exploration-action": settings["exploration"]["action"],
        "uniform-share": settings["exploration"]["uniform_share"],
    }


def _validation(interval: int) -> Options:
    """Greedy BLEU and a checkpoint every `interval` updates, however long an epoch is."""
    search = {"beam": 1, "max_len_a": OUTPUT_LENGTH_RATIO, "max_len_b": OUTPUT_LENGTH_MARGIN}
    return {
        "save-interval-updates": interval,
        "save-interval": _NEVER,
        "validate-interval": _NEVER,
        "log-interval": min(100, max(1, interval // 4)),
        "eval-bleu": True,
        "eval-tokenized-bleu": True,
        "eval-bleu-remove-bpe": "@@ ",
        "eval-bleu-args": json.dumps(search),
    }


def _device(device: str, mixed_precision: bool) -> Options:
    if device == "cuda":
        return {"fp16": mixed_precision}
    return {
        "cpu": True,
        "cpu-bfloat16": mixed_precision,
        "num-workers": 0,
        "required-batch-size-multiple": 1,
    }
