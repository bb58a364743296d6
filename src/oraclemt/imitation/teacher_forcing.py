"""Label-smoothed cross-entropy."""

import torch
from torch import Tensor

from oraclemt.imitation.known_gradient import normalize, with_gradient


def smoothed_cross_entropy(
    logits: Tensor, targets: Tensor, smoothing: float
) -> tuple[Tensor, Tensor]:
    """The summed loss and the summed negative log-likelihood, for logits (N, V) and targets (N).

    The target gets probability 1 - smoothing, and the other tokens share the rest, as in fairseq.
    """
    each_token = smoothing / (logits.size(1) - 1)
    target_extra = 1 - smoothing - each_token
    scores, probabilities, log_totals = normalize(logits)
    likelihood_loss = (log_totals - scores.gather(1, targets[:, None])[:, 0]).sum()
    uniform_loss = (logits.size(1) * log_totals - scores.sum(1)).sum()
    loss = target_extra * likelihood_loss + each_token * uniform_loss

    gradient = probabilities.sub_(each_token)
    gradient[torch.arange(len(targets), device=targets.device), targets] -= target_extra
    return with_gradient(logits, loss, gradient), likelihood_loss
