"""fairseq's label-smoothed cross-entropy, computed with less memory traffic."""

from typing import Any

from fairseq.criterions import register_criterion
from fairseq.criterions.label_smoothed_cross_entropy import (
    LabelSmoothedCrossEntropyCriterion,
    LabelSmoothedCrossEntropyCriterionConfig,
)
from torch import Tensor

from oraclemt.imitation.teacher_forcing import smoothed_cross_entropy


@register_criterion("teacher_forcing", dataclass=LabelSmoothedCrossEntropyCriterionConfig)
class TeacherForcingCriterion(LabelSmoothedCrossEntropyCriterion):
    def compute_loss(
        self, model: Any, net_output: Any, sample: dict[str, Any], reduce: bool = True
    ) -> tuple[Tensor, Tensor]:
        features, real = net_output[0], sample["target"] != self.padding_idx
        logits = model.output_layer(features[real])
        return smoothed_cross_entropy(logits, sample["target"][real], self.eps)

    def forward(self, model: Any, sample: dict[str, Any], reduce: bool = True) -> Any:
        # The output layer waits for `compute_loss`, which spares it the padding.
        net_input = {**sample["net_input"], "features_only": True}
        return super().forward(model, {**sample, "net_input": net_input}, reduce)
