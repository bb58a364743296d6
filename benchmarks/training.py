"""A training step of each system of every finished experiment, beside its own teacher forcing."""

import json
import logging
import time
from collections.abc import Callable
from copy import deepcopy
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import torch
from fairseq import checkpoint_utils, optim

from benchmarks.measuring import UnavailableError, race, show
from oraclemt.fairseq_plugin.teacher_forcing_criterion import TeacherForcingCriterion
from oraclemt.oracles.bleu import BleuOracle
from oraclemt.oracles.teacher import TeacherOracle

_BATCHES, _ROUNDS = 8, 3


class _Stopwatch:
    """Of some methods of a class, whoever calls them."""

    def __init__(self, owner: type, *methods: str) -> None:
        self.seconds = 0.0
        for method in methods:
            setattr(owner, method, self._watch(getattr(owner, method)))

    def _watch(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def watched(*arguments: Any) -> Any:
            start = time.perf_counter()
            result = function(*arguments)
            self.seconds += time.perf_counter() - start
            return result

        return watched


def run() -> None:
    logging.disable(logging.INFO)
    torch.set_num_threads(1)
    compiled = _Stopwatch(BleuOracle, "bleu", "complete", "action_values")
    teacher = _Stopwatch(TeacherOracle, "complete", "action_values")
    checkpoints = sorted(Path("results").glob("*/systems/*/seed1/checkpoint.pt"))
    rows = [row for path in checkpoints if (row := _compare(path, compiled, teacher))]
    if not rows:
        raise UnavailableError("it needs a finished experiment. Run one, such as `./run`.")
    show("A training step, on one CPU thread", rows)


def _compare(checkpoint: Path, compiled: _Stopwatch, teacher: _Stopwatch) -> dict[str, object]:
    (model,), cfg, task = checkpoint_utils.load_model_ensemble_and_task(
        [str(checkpoint)], arg_overrides={"curves": ""}
    )
    if cfg.criterion._name != "imitation":
        return {}
    task.load_dataset("train", combine=True)
    epochs = task.get_batch_iterator(task.dataset("train"), max_tokens=cfg.dataset.max_tokens)
    batches = list(islice(epochs.next_epoch_itr(shuffle=True), _BATCHES))
    cfg.optimizer.lr = [1e-9]  # so that the student stays as it is

    def train(criterion: Any, student: Any, optimizer: Any) -> None:
        for batch in batches:
            optimizer.zero_grad()
            task.train_step(batch, student, criterion, optimizer, cfg.optimization.max_update // 2)
            optimizer.step()

    def trainer(criterion: Any) -> Callable[[], None]:
        student = deepcopy(model)
        return partial(
            train, criterion, student, optim.build_optimizer(cfg.optimizer, student.parameters())
        )

    tasks = {
        "forced": trainer(TeacherForcingCriterion(cfg.criterion, task)),
        "ours": trainer(task.build_criterion(cfg.criterion)),
    }
    race(tasks, 1)  # builds the oracle, and the kernels for these shapes
    compiled.seconds = teacher.seconds = 0
    times, system = race(tasks, _ROUNDS), json.loads(cfg.criterion.system)
    return {
        "system": f"{checkpoint.parts[-5]}/{checkpoint.parts[-3]}",
        "oracle": " + ".join(part["kind"] for part in system["oracle"]),
        "teacher forcing, ms": round(1e3 * times["forced"] / len(batches)),
        "ratio": times["ours"] / times["forced"],
        "without the teacher": (times["ours"] - teacher.seconds / _ROUNDS) / times["forced"],
        "C++ oracle, % of the step": 100 * compiled.seconds / _ROUNDS / times["ours"],
    }
