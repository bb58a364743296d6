"""Translating a batch token by token, for a student's roll-in and for an oracle's continuation."""

from collections.abc import Callable
from typing import Protocol

import torch
from torch import Tensor

from oraclemt.corpus.dictionary import END, PAD
from oraclemt.corpus.limits import MAX_TOKENS, OUTPUT_LENGTH_MARGIN, OUTPUT_LENGTH_RATIO

# Dropping finished sentences copies the decoder's cache, so it waits until it pays.
_MIN_SHARE_TO_DROP = 0.25


class Decoder(Protocol):
    def next_logits(self, history: Tensor) -> Tensor:
        """(B, V) logits after `history` (B, t), which is one token longer at each call."""

    def keep(self, rows: Tensor) -> None:
        """Forget all sentences but these."""


class Reading(Protocol):
    """A translation model that has encoded a batch of source sentences."""

    def logits(self, sentences: Tensor, where: Tensor | None = None) -> Tensor:
        """(N, V) logits at each position, or only `where` a mask of their shape is true."""

    def decoder(self) -> Decoder:
        """Without dropout."""


class Translator(Protocol):
    def read(self, source: Tensor, dropout: bool = True) -> Reading:
        """A model that is not being trained has no dropout in any case."""


def best_action(logits: Tensor) -> Tensor:
    return logits[:, END:].max(1).indices + END  # on a CPU, three times as fast as argmax


def sampled_action(logits: Tensor, generator: torch.Generator | None = None) -> Tensor:
    # One draw a row, made on the CPU: `multinomial` makes one for each token.
    totals = logits[:, END:].softmax(1, dtype=torch.float32).cumsum(1)
    draws = torch.rand(len(logits), 1, generator=generator).to(totals) * totals[:, -1:]
    return torch.searchsorted(totals, draws)[:, 0] + END


def longest_translations(source: Tensor) -> Tensor:
    """In words, as at test time."""
    lengths = OUTPUT_LENGTH_RATIO * (source != PAD).sum(1) + OUTPUT_LENGTH_MARGIN
    return lengths.clamp(max=MAX_TOKENS)


@torch.no_grad()
def decode(
    decoder: Decoder,
    max_lengths: Tensor,
    choose: Callable[[Tensor], Tensor] = best_action,
    prefixes: Tensor | None = None,
) -> Tensor:
    """Sentences that begin with the `prefixes`, and go on for at most `max_lengths` in all."""
    given = max_lengths.new_zeros(len(max_lengths), 0) if prefixes is None else prefixes
    steps = max(int(max_lengths.max()) + 1, given.size(1))
    tokens = max_lengths.new_full((len(max_lengths), 1 + steps), PAD)
    tokens[:, 0] = END
    rows = torch.arange(len(tokens), device=tokens.device)
    finished = torch.zeros_like(rows, dtype=torch.bool)
    for step in range(steps):
        actions = choose(decoder.next_logits(tokens[rows, : step + 1]))
        actions = actions.masked_fill(max_lengths[rows] <= step, END)
        if step < given.size(1):
            actions = torch.where(given[rows, step] > END, given[rows, step], actions)
        tokens[rows, step + 1] = actions.masked_fill(finished, PAD)
        finished |= actions == END
        count = int(finished.sum())
        if count == len(rows):
            break
        if count >= _MIN_SHARE_TO_DROP * len(rows):
            unfinished = (~finished).nonzero()[:, 0]
            decoder.keep(unfinished)
            rows, finished = rows[unfinished], finished[unfinished]
    return tokens[:, 1 : step + 2]
