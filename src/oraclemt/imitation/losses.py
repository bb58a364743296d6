"""Losses of the student's logits (N, V) and the oracle's action values (N, V), summed over rows."""

import torch
from torch import Tensor

from oraclemt.imitation.known_gradient import normalize, with_gradient


def expected_advantage(logits: Tensor, values: Tensor) -> Tensor:
    """AggreVaTeD: how far the student's expected value falls short of the best action's."""
    policy = logits.detach().softmax(1, dtype=torch.float32)
    shortfalls = (values.amax(1, keepdim=True) - values).float().mul_(policy)
    expected = shortfalls.sum(1, keepdim=True)
    return with_gradient(logits, expected.sum(), shortfalls.addcmul_(policy, expected, value=-1))


def cross_entropy(logits: Tensor, values: Tensor, temperature: float = 1) -> Tensor:
    """DAgger: to the oracle's distribution, softmax(values / temperature)."""
    target = (values if temperature == 1 else values / temperature).softmax(1, dtype=torch.float32)
    scores, policy, log_totals = normalize(logits)
    gradient = policy.sub_(target)
    return with_gradient(logits, (log_totals - target.mul_(scores).sum(1)).sum(), gradient)
