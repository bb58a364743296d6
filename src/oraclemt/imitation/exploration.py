"""Where the student explores, and with which action. Draws are made on the CPU's generator."""

from dataclasses import dataclass

import torch
from torch import Generator, Tensor

from oraclemt.corpus.dictionary import END
from oraclemt.oracles.decoding import sampled_action


def draw_positions(lengths: Tensor, generator: Generator | None = None) -> Tensor:
    """For each sentence one of its decisions, uniformly: 0 to its length, where it ends."""
    shares = torch.rand(len(lengths), generator=generator).to(lengths.device)
    return (shares * (lengths + 1)).long().minimum(lengths)


@dataclass(frozen=True)
class Exploration:
    """A uniformly random token with probability `uniform_share`, and otherwise `action`."""

    action: str = "best"
    uniform_share: float = 0.1

    def choose(self, best: Tensor, logits: Tensor, generator: Generator | None = None) -> Tensor:
        """One action for each row, given the roll-in's own (B) and the logits there (B, V)."""
        size, vocabulary_size = logits.shape
        uniform = torch.randint(END, vocabulary_size, (size,), generator=generator).to(best.device)
        if self.action == "uniform":
            return uniform
        chosen = sampled_action(logits.detach(), generator) if self.action == "sampled" else best
        explores = torch.rand(size, generator=generator).to(best.device) < self.uniform_share
        return torch.where(explores, uniform, chosen)
