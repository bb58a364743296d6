"""Sentences as a matrix of ids: in each row its words, END, then PAD.

A *position* is a place where a token is chosen, so a sentence of n words has n + 1. A tensor with a
row for each of the N positions of a batch lists them sentence by sentence.
"""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import pad

from oraclemt.corpus.dictionary import END, PAD


class Batch(NamedTuple):
    split: str  # train or valid
    lines: Tensor  # (B): each pair's line in its split, from 0
    source: Tensor  # (B, S): with the padding on the left, as fairseq has it
    reference: Tensor  # (B, T)

    def select(self, rows: Tensor) -> "Batch":
        return Batch(self.split, self.lines[rows], self.source[rows], self.reference[rows])


def lengths_of(sentences: Tensor) -> Tensor:
    """In words."""
    return (sentences > END).sum(1)


def history_of(sentences: Tensor) -> Tensor:
    """The decoder's input: at each position, the token before."""
    return pad(sentences[:, :-1], (1, 0), value=END).masked_fill(sentences == PAD, PAD)


def cut(tokens: Tensor, lengths: Tensor) -> Tensor:
    """The first `lengths` tokens of each row, as sentences."""
    width = int(lengths.max()) + 1
    beyond = torch.arange(width, device=tokens.device) - lengths[:, None]
    return pad(tokens, (0, 1))[:, :width].masked_fill(beyond == 0, END).masked_fill(beyond > 0, PAD)


def join(first: Tensor, second: Tensor) -> Tensor:
    """In each row the words of `first` and then those of `second`, wherever their padding is."""
    tokens = torch.cat([first, second], 1)
    words_first = (tokens <= END).argsort(dim=1, stable=True)
    return cut(tokens.gather(1, words_first), lengths_of(tokens))
