"""Perturbed inputs. Draws are made on the CPU's generator."""

from typing import NamedTuple

import torch
from torch import Tensor

from oraclemt.corpus.dictionary import END, UNK


class Noise(NamedTuple):
    """The shares of words to corrupt. An oracle sees what the student sees."""

    source: float = 0
    prefix: float = 0


def corrupt(sentences: Tensor, share: float) -> Tensor:
    """That share of the words becomes UNK or, as often, another word of the batch."""
    is_word = sentences > END
    if not share or not is_word.any():
        return sentences
    words = sentences[is_word]
    others = words[torch.randint(len(words), sentences.shape).to(words.device)]
    draws = torch.rand(sentences.shape).to(words.device)
    return torch.where(
        is_word & (draws < share), others.masked_fill(draws < share / 2, UNK), sentences
    )
