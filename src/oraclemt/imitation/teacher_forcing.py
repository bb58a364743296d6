"""Label-smoothed cross-entropy, with its gradient written out.

Autograd builds four tensors of positions x vocabulary for this loss, and on a CPU their memory
traffic costs as much as the output layer. The gradient, softmax - smoothed target, needs one.
"""

from typing import Any

import torch
from torch import Tensor


def smoothed_cross_entropy(
    logits: Tensor, targets: Tensor, smoothing: float
) -> tuple[Tensor, Tensor]:
    """The summed loss and the summed negative log-likelihood, for logits (N, V) and targets (N).

    The target gets probability 1 - smoothing, and the other tokens share the rest, as in fairseq.
    """
    loss, likelihood_loss = _SmoothedCrossEntropy.apply(logits, targets, smoothing)
    return loss, likelihood_loss


class _SmoothedCrossEntropy(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, logits: Tensor, targets: Tensor, smoothing: float) -> Any:
        each_token = smoothing / (logits.size(1) - 1)
        target_extra = 1 - smoothing - each_token
        log_probs = logits.log_softmax(1, dtype=torch.float32)
        likelihood_loss = -log_probs.gather(1, targets[:, None]).sum()
        loss = target_extra * likelihood_loss - each_token * log_probs.sum()

        gradient = log_probs.exp_().sub_(each_token)
        gradient[torch.arange(len(targets), device=targets.device), targets] -= target_extra
        context.save_for_backward(gradient.to(logits.dtype))
        context.mark_non_differentiable(likelihood_loss)
        return loss, likelihood_loss

    @staticmethod
    def backward(context: Any, *scales: Tensor) -> Any:
        (gradient,) = context.saved_tensors
        return gradient * scales[0], None, None
