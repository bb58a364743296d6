"""AggreVaTe as published: regress the logit of one action on the oracle's reward-to-go."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from oraclemt.imitation.roll_in import RollIn
from oraclemt.imitation.symbols import END
from oraclemt.oracles.interface import Oracle


class Rewards(NamedTuple):
    """Sentence BLEU, each (B)."""

    student: Tensor  # of y
    explored: Tensor  # of y<t + a
    corrected: Tensor  # of y<t + a + y*

    @property
    def reward_to_go(self) -> Tensor:
        return self.corrected - self.explored

    @property
    def indicator(self) -> Tensor:
        return self.corrected > self.student


def ask_oracle(
    oracle: Oracle, sentences: Sequence[int], roll_in: RollIn, positions: Tensor, actions: Tensor
) -> Rewards:
    def score(bleu: Callable[..., object], tokens: Tensor, lengths: Tensor) -> Tensor:
        return torch.as_tensor(bleu(sentences, tokens.cpu().numpy(), lengths.cpu().numpy()))

    ends = actions == END
    prefixes = roll_in.tokens.scatter(1, positions[:, None], actions[:, None]), positions + ~ends
    explored = score(oracle.bleu, *prefixes)
    # Nothing can follow the end of a sentence.
    corrected = torch.where(ends.cpu(), explored, score(oracle.completed_bleu, *prefixes))
    return Rewards(score(oracle.bleu, *roll_in), explored, corrected)


def aggrevate_loss(logits: Tensor, actions: Tensor, rewards: Rewards) -> Tensor:
    """The sum of I * (sigmoid(Q(y<t, a)) - reward-to-go)^2, for logits (B, V) and actions (B)."""
    logits = logits.float()
    least, greatest = logits.detach().aminmax()
    slope = 4 / (greatest - least).clamp(min=1e-6)
    action_values = logits.gather(1, actions[:, None])[:, 0]
    predicted = torch.sigmoid(slope * (action_values - (least + greatest) / 2))
    errors = predicted - rewards.reward_to_go.to(predicted)
    return (rewards.indicator.to(predicted) * errors.square()).sum()
