"""The compiled oracles, whose values are sentence BLEU, behind training's interface."""

from collections.abc import Callable

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from oraclemt.corpus.dictionary import END, PAD, UNK
from oraclemt.oracles.compiled import CompiledOracle
from oraclemt.oracles.interface import Oracle
from oraclemt.oracles.sentences import Batch, join, lengths_of

# A wrong word breaks 1, 2, 3 and 4 n-grams, and BLEU takes the mean over the four orders.
_WRONG_WORD = 2.5


class BleuOracle(Oracle):
    """A value is BLEU times the reference's length, so that a word counts alike in any sentence."""

    def __init__(self, of_split: Callable[[str], CompiledOracle], candidate_count: int = 0) -> None:
        self._of_split, self.candidate_count = of_split, candidate_count

    def bleu(self, batch: Batch, sentences: Tensor) -> Tensor:
        scores = self._of_split(batch.split).bleu(*_query(batch, sentences))
        return torch.from_numpy(scores).to(sentences.device)

    def complete(self, batch: Batch, prefixes: Tensor) -> Tensor:
        oracle = self._of_split(batch.split)
        ids = oracle.continuations(*_query(batch, prefixes), torch.get_num_threads())
        ids[ids >= len(oracle.vocabulary)] = UNK
        return join(prefixes, torch.from_numpy(ids).to(prefixes))

    def action_values(
        self, batch: Batch, hypotheses: Tensor, candidates: Tensor | None = None
    ) -> Tensor:
        oracle, positions = self._of_split(batch.split), hypotheses != PAD
        asked = _to_ask(batch, positions, candidates) if self.candidate_count else None
        found = oracle.action_values(*_query(batch, hypotheses), asked, torch.get_num_threads())
        tokens, values, unlisted, end = (
            torch.from_numpy(field).to(hypotheses.device)[positions] for field in found
        )
        scale = lengths_of(batch.reference)[:, None].expand_as(positions)[positions]
        values, unlisted, end = values * scale[:, None], unlisted * scale, end * scale
        if self.candidate_count:
            unlisted = _guess_unlisted(values, end)
        dense = unlisted[:, None].repeat(1, len(oracle.vocabulary))
        # Unused slots go to END, which is written last.
        dense.scatter_(1, tokens.long().clamp(min=END), values)
        dense[:, END] = end
        return dense


def _query(
    batch: Batch, sentences: Tensor
) -> tuple[list[int], NDArray[np.int64], NDArray[np.int64]]:
    ids, lengths = sentences[:, :-1].cpu(), lengths_of(sentences).cpu()
    return batch.lines.tolist(), ids.numpy(), lengths.numpy()


def _to_ask(batch: Batch, positions: Tensor, candidates: Tensor | None) -> NDArray[np.int64]:
    """(B, T + 1, K). Failing the student's, the reference's words: no others earn anything."""
    if candidates is None:
        asked = batch.reference[:, None].expand(*positions.shape, -1)
    else:
        asked = candidates.new_zeros(*positions.shape, candidates.size(1))
        asked[positions] = candidates
    array: NDArray[np.int64] = asked.masked_fill(asked <= END, -1).cpu().numpy()
    return array


def _guess_unlisted(values: Tensor, end: Tensor) -> Tensor:
    """No better than the worst word asked for, and at least a wrong word below the best action."""
    best = torch.maximum(values.nan_to_num(-torch.inf).amax(1), end)
    return torch.minimum(values.nan_to_num(torch.inf).amin(1), best - _WRONG_WORD)
