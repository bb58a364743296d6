"""fairseq's label-smoothed cross-entropy, with noise on its inputs and less memory traffic."""

from dataclasses import dataclass, field
from typing import Any

from fairseq.criterions import register_criterion
from fairseq.criterions.label_smoothed_cross_entropy import (
    LabelSmoothedCrossEntropyCriterion,
    LabelSmoothedCrossEntropyCriterionConfig,
)
from torch import Tensor

from oraclemt.imitation.noise import Noise, corrupt
from oraclemt.imitation.teacher_forcing import smoothed_cross_entropy


@dataclass
class TeacherForcingConfig(LabelSmoothedCrossEntropyCriterionConfig):
    source_noise: float = field(default=0.0, metadata={"help": "share of words to corrupt"})
    prefix_noise: float = field(default=0.0, metadata={"help": "likewise, in the decoder's input"})


@register_criterion("teacher_forcing", dataclass=TeacherForcingConfig)
class TeacherForcingCriterion(LabelSmoothedCrossEntropyCriterion):
    def __init__(self, cfg: TeacherForcingConfig, task: Any) -> None:
        super().__init__(task, cfg.sentence_avg, cfg.label_smoothing)
        self._noise = Noise(cfg.source_noise, cfg.prefix_noise)

    def compute_loss(
        self, model: Any, net_output: Any, sample: dict[str, Any], reduce: bool = True
    ) -> tuple[Tensor, Tensor]:
        features, real = net_output[0], sample["target"] != self.padding_idx
        logits = model.output_layer(features[real])
        return smoothed_cross_entropy(logits, sample["target"][real], self.eps)

    def forward(self, model: Any, sample: dict[str, Any], reduce: bool = True) -> Any:
        noise, given = self._noise if model.training else Noise(), sample["net_input"]
        net_input = given | {
            "src_tokens": corrupt(given["src_tokens"], noise.source),
            "prev_output_tokens": corrupt(given["prev_output_tokens"], noise.prefix),
            "features_only": True,  # the output layer waits for `compute_loss`, without the padding
        }
        return super().forward(model, {**sample, "net_input": net_input}, reduce)
