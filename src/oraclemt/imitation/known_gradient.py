"""Losses whose gradient is written out.

Autograd builds several tensors of positions x vocabulary for a loss, and on a CPU their memory
traffic costs as much as the output layer. The gradient itself needs one.
"""

from typing import Any

import torch
from torch import Tensor


def normalize(logits: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Without gradient and in float32: the logits, their softmax, and each row's log-sum-exp."""
    logits = logits.detach().float()
    probabilities = logits.softmax(1)
    # Read off the largest probability, which spares a second pass of exponentials.
    return logits, probabilities, logits.amax(1) - probabilities.amax(1).log()


def with_gradient(logits: Tensor, loss: Tensor, gradient: Tensor) -> Tensor:
    """`loss`, as a function of `logits` that has this gradient."""
    return _KnownGradient.apply(logits, loss, gradient.to(logits.dtype))


class _KnownGradient(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, logits: Tensor, loss: Tensor, gradient: Tensor) -> Tensor:
        context.save_for_backward(gradient)
        return loss.clone()

    @staticmethod
    def backward(context: Any, *scales: Tensor) -> Any:
        (gradient,) = context.saved_tensors
        return gradient * scales[0], None, None
