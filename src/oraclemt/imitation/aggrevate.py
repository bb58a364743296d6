"""AggreVaTe as published: regress the logit of one action on the oracle's reward-to-go."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor

from oraclemt.corpus.dictionary import END
from oraclemt.oracles.interface import Oracle
from oraclemt.oracles.sentences import Batch, cut

Bleu = Callable[[Batch, Tensor], Tensor]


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


@torch.no_grad()
def ask_oracle(
    oracle: Oracle, bleu: Bleu, batch: Batch, hypotheses: Tensor, positions: Tensor, actions: Tensor
) -> Rewards:
    ends = actions == END
    prefixes = cut(hypotheses.scatter(1, positions[:, None], actions[:, None]), positions + ~ends)
    explored = bleu(batch, prefixes)
    # Nothing can follow the end of a sentence.
    corrected = torch.where(ends, explored, bleu(batch, oracle.complete(batch, prefixes)))
    return Rewards(bleu(batch, hypotheses), explored, corrected)


def aggrevate_loss(logits: Tensor, actions: Tensor, rewards: Rewards) -> Tensor:
    """The sum of I * (sigmoid(Q(y<t, a)) - reward-to-go)^2, for logits (B, V) and actions (B)."""
    logits = logits.float()
    least, greatest = logits.detach().aminmax()
    slope = 4 / (greatest - least).clamp(min=1e-6)
    action_values = logits.gather(1, actions[:, None])[:, 0]
    predicted = torch.sigmoid(slope * (action_values - (least + greatest) / 2))
    errors = predicted - rewards.reward_to_go.to(predicted)
    return (rewards.indicator.to(predicted) * errors.square()).sum()
