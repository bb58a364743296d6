"""What training asks of an oracle. `sentences.py` explains the tensors."""

from torch import Tensor
from torch.nn.functional import pad

from oraclemt.corpus.dictionary import END, UNK
from oraclemt.oracles.decoding import decode, longest_translations
from oraclemt.oracles.sentences import Batch


class Oracle:
    """A subclass gives `action_values`, `complete` or both."""

    # For an oracle that cannot value every action: how many of the student's best to offer it.
    candidate_count = 0

    def action_values(
        self, batch: Batch, hypotheses: Tensor, candidates: Tensor | None = None
    ) -> Tensor:
        """(N, V): how good each action is at each position, given the tokens before it.

        Only the differences within a row count. `candidates` is (N, K).
        """
        raise NotImplementedError

    def complete(self, batch: Batch, prefixes: Tensor) -> Tensor:
        """Each prefix with its continuation. By default, that of taking the best action."""
        decoder = _ValuesAsLogits(self, batch)
        return decode(decoder, longest_translations(batch.source), prefixes=prefixes)


class _ValuesAsLogits:
    def __init__(self, oracle: Oracle, batch: Batch) -> None:
        self._oracle, self._batch = oracle, batch

    def next_logits(self, history: Tensor) -> Tensor:
        # Finished sentences are filled up with words, so that all have as many positions.
        hypotheses = pad(history[:, 1:].clamp(min=UNK), (0, 1), value=END)
        values = self._oracle.action_values(self._batch, hypotheses)
        return values.unflatten(0, hypotheses.shape)[:, -1]

    def keep(self, rows: Tensor) -> None:
        self._batch = self._batch.select(rows)
