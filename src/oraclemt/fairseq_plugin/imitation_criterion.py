"""Imitation as a fairseq criterion, with the oracle in the training process."""

import json
from dataclasses import dataclass, field
from typing import Any

import torch
from fairseq.criterions import FairseqCriterion, register_criterion
from fairseq.logging import metrics
from omegaconf import II

from oraclemt.fairseq_plugin.teacher_forcing_criterion import TeacherForcingConfig
from oraclemt.fairseq_plugin.translator import FairseqTranslator, batch_of
from oraclemt.imitation.noise import Noise
from oraclemt.imitation.step import Step

_OF_SENTENCES = "sentences/"


@dataclass
class ImitationConfig(TeacherForcingConfig):
    system: str = field(default="", metadata={"help": "as JSON: oracle, loss, roll-in and files"})
    max_update: int = II("optimization.max_update")


@register_criterion("imitation", dataclass=ImitationConfig)
class ImitationCriterion(FairseqCriterion):
    def __init__(self, cfg: ImitationConfig, task: Any) -> None:
        super().__init__(task)
        self._cfg = cfg
        self._step: Step | None = None

    def forward(self, model: Any, sample: dict[str, Any], reduce: bool = True) -> Any:
        batch = batch_of("train" if model.training else "valid", sample)
        progress = self.task.update / self._cfg.max_update if self._cfg.max_update else 0
        loss, size, values = self._step_for(model)(FairseqTranslator(model), batch, progress)
        log = {_OF_SENTENCES + name: float(value.sum()) for name, value in values.items()}
        log |= {"loss": float(loss), "sample_size": size}
        return loss, size, log | {"ntokens": sample["ntokens"], "nsentences": len(batch.lines)}

    def _step_for(self, model: Any) -> Step:
        """Made at the first batch, when the data is loaded and the student is on its device."""
        if self._step is None:
            # Only here, since a baseline may train while the oracles are still being compiled.
            from oraclemt.fairseq_plugin.assembly import assemble_step

            cfg = self._cfg
            noise = Noise(cfg.source_noise, cfg.prefix_noise)
            # Building a teacher draws weights, which would make a resumed run differ.
            with torch.random.fork_rng(devices=[]):
                system, like = json.loads(cfg.system), next(model.parameters())
                self._step = assemble_step(system, noise, cfg.label_smoothing, self.task, like)
        return self._step

    @classmethod
    def reduce_metrics(cls, logging_outputs: list[dict[str, Any]]) -> None:
        totals = {name: sum(log[name] for log in logging_outputs) for name in logging_outputs[0]}
        for name, total in totals.items():
            if name == "loss" or name.startswith(_OF_SENTENCES):
                count = totals["sample_size" if name == "loss" else "nsentences"]
                metrics.log_scalar(name.removeprefix(_OF_SENTENCES), total / count, count, round=5)

    @staticmethod
    def logging_outputs_can_be_summed() -> bool:
        return True
