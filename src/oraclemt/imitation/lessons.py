"""What the student learns from an oracle along one batch of hypotheses."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

import torch
from torch import Generator, Tensor

from oraclemt.imitation.aggrevate import Bleu, aggrevate_loss, ask_oracle
from oraclemt.imitation.exploration import Exploration, draw_positions
from oraclemt.oracles.decoding import Reading
from oraclemt.oracles.interface import Oracle
from oraclemt.oracles.sentences import Batch, lengths_of


@dataclass
class Attempt:
    batch: Batch
    student: Reading
    hypotheses: Tensor

    @cached_property
    def logits(self) -> Tensor:
        return self.student.logits(self.hypotheses)


class Outcome(NamedTuple):
    loss: Tensor  # summed
    metrics: dict[str, Tensor]  # each a value for each sentence


class Lesson(Protocol):
    # Whether it scores a hypothesis as a whole, which must then be the one of test time.
    judges_sentences: bool

    def __call__(self, attempt: Attempt, generator: Generator | None) -> Outcome: ...


@dataclass
class OneAction:
    """The paper's: one exploration action at one position, and the oracle's continuation."""

    oracle: Oracle
    bleu: Bleu
    exploration: Exploration
    judges_sentences = True

    def __call__(self, attempt: Attempt, generator: Generator | None) -> Outcome:
        batch, hypotheses = attempt.batch, attempt.hypotheses
        positions = draw_positions(lengths_of(hypotheses), generator)
        seen = hypotheses[:, : int(positions.max()) + 1]
        drawn = torch.arange(seen.size(1), device=seen.device) == positions[:, None]
        logits = attempt.student.logits(seen, drawn)
        actions = self.exploration.choose(seen[drawn], logits, generator)
        rewards = ask_oracle(self.oracle, self.bleu, batch, hypotheses, positions, actions)
        metrics = {
            "indicator": rewards.indicator,
            "reward_to_go": rewards.reward_to_go,
            "student_bleu": rewards.student,
            "corrected_bleu": rewards.corrected,
        }
        return Outcome(aggrevate_loss(logits, actions, rewards), metrics)


@dataclass
class AllActions:
    """A loss of the logits and the action values, at every position."""

    oracle: Oracle
    loss: Callable[[Tensor, Tensor], Tensor]
    judges_sentences = False

    def __call__(self, attempt: Attempt, generator: Generator | None) -> Outcome:
        logits, count = attempt.logits, self.oracle.candidate_count
        with torch.no_grad():
            candidates = logits.topk(min(count, logits.size(1))).indices if count else None
            values = self.oracle.action_values(attempt.batch, attempt.hypotheses, candidates)
        return Outcome(self.loss(logits, values), {})
