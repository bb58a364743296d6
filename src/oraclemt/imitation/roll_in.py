"""The roll-in: the student's own translation of a batch."""

from typing import NamedTuple, Protocol

import torch
from torch import Tensor

from oraclemt.imitation.symbols import END, PAD

# Dropping finished sentences copies the decoder's cache, so it waits until it pays.
_MIN_SHARE_TO_DROP = 0.25


class Decoder(Protocol):
    """A student that has read a batch of source sentences."""

    def next_logits(self, history: Tensor) -> Tensor:
        """(B, V) logits after `history` (B, t), which is one token longer at each call."""

    def keep(self, rows: Tensor) -> None:
        """Forget all sentences but these."""


class RollIn(NamedTuple):
    tokens: Tensor  # (B, T): each translation, END, then padding
    lengths: Tensor  # (B): without END


@torch.no_grad()
def greedy_roll_in(decoder: Decoder, max_lengths: Tensor) -> RollIn:
    size, steps = len(max_lengths), int(max_lengths.max()) + 1
    tokens = max_lengths.new_full((size, 1 + steps), PAD)
    tokens[:, 0] = END
    rows = torch.arange(size, device=tokens.device)
    finished = torch.zeros_like(rows, dtype=torch.bool)
    for step in range(steps):
        best = decoder.next_logits(tokens[rows, : step + 1])[:, END:].argmax(1) + END
        best = best.masked_fill(max_lengths[rows] == step, END)
        tokens[rows, step + 1] = best.masked_fill(finished, PAD)
        finished |= best == END
        count = int(finished.sum())
        if count == len(rows):
            break
        if count >= _MIN_SHARE_TO_DROP * len(rows):
            unfinished = (~finished).nonzero()[:, 0]
            decoder.keep(unfinished)
            rows, finished = rows[unfinished], finished[unfinished]
    tokens = tokens[:, 1 : step + 2]
    return RollIn(tokens, (tokens != PAD).sum(1) - 1)
