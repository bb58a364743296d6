"""A training step of each system of every finished experiment, all on the same batches."""

import logging
import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import torch
from fairseq import checkpoint_utils

import oraclemt.fairseq_plugin  # noqa: F401  (registers the task and the criteria)
from benchmarks.measuring import UnavailableError, race, show
from oraclemt.oracles.compiled import CompiledOracle

_BATCHES, _ROUNDS = 20, 3


class _Stopwatch:
    def __init__(self) -> None:
        self.seconds = 0.0

    def watch(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def watched(*arguments: Any) -> Any:
            start = time.perf_counter()
            result = function(*arguments)
            self.seconds += time.perf_counter() - start
            return result

        return watched


class _Trainer:
    def __init__(self, checkpoint: Path) -> None:
        (self.model,), self.cfg, self.task = checkpoint_utils.load_model_ensemble_and_task(
            [str(checkpoint)], arg_overrides={"curves": ""}
        )
        self.task.load_dataset("train")
        self.criterion = self.task.build_criterion(self.cfg.criterion)
        self.optimizer = torch.optim.Adam(self.model.parameters(), lr=5e-7)

    def batches(self) -> list[Any]:
        dataset, tokens = self.task.dataset("train"), self.cfg.dataset.max_tokens
        epochs = self.task.get_batch_iterator(dataset, max_tokens=tokens)
        return list(islice(epochs.next_epoch_itr(shuffle=True), _BATCHES))

    def train(self, batches: list[Any]) -> None:
        self.model.train()
        for batch in batches:
            self.optimizer.zero_grad()
            self.criterion(self.model, batch)[0].backward()
            self.optimizer.step()


def run() -> None:
    logging.disable(logging.INFO)
    torch.set_num_threads(1)
    oracle = _Stopwatch()
    for method in ("bleu", "completed_bleu"):
        setattr(CompiledOracle, method, oracle.watch(getattr(CompiledOracle, method)))
    controls = sorted(Path("results").glob("*/systems/control/seed1/checkpoint.pt"))
    if not controls:
        raise UnavailableError("it needs a finished experiment. Run one, such as `./run`.")
    rows = [
        _compare(control, checkpoint, oracle)
        for control in controls
        for checkpoint in sorted(control.parents[2].glob("*/seed1/checkpoint.pt"))
        if checkpoint.parts[-3] not in ("baseline", "control")
    ]
    show("A training step, on one CPU thread in float32", rows)


def _compare(control: Path, checkpoint: Path, oracle: _Stopwatch) -> dict[str, object]:
    forced, imitating = _Trainer(control), _Trainer(checkpoint)
    batches = forced.batches()
    imitating.train(batches[:1])  # builds the oracle
    oracle.seconds = 0
    tasks = {"forced": partial(forced.train, batches), "ours": partial(imitating.train, batches)}
    times = race(tasks, _ROUNDS)
    return {
        "experiment": checkpoint.parts[-5],
        "system": checkpoint.parts[-3],
        "teacher forcing, ms": 1e3 * times["forced"] / len(batches),
        "imitation, ms": 1e3 * times["ours"] / len(batches),
        "ratio": times["ours"] / times["forced"],
        "oracle, % of the step": 100 * oracle.seconds / _ROUNDS / times["ours"],
    }
