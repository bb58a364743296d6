"""A fairseq model, one token at a time, as a roll-in needs it."""

from typing import Any

import torch
from torch import Tensor

from oraclemt.corpus.limits import MAX_TOKENS, OUTPUT_LENGTH_MARGIN, OUTPUT_LENGTH_RATIO
from oraclemt.imitation.roll_in import RollIn, greedy_roll_in


class _IncrementalDecoder:
    def __init__(self, model: Any, source: Tensor, source_lengths: Tensor) -> None:
        self._model = model
        self._encoded = model.encoder(source, src_lengths=source_lengths)
        self._cache: dict[str, Any] = {}

    def next_logits(self, history: Tensor) -> Tensor:
        logits, _ = self._model.decoder(
            history, encoder_out=self._encoded, incremental_state=self._cache
        )
        return logits[:, -1]

    def keep(self, rows: Tensor) -> None:
        self._encoded = self._model.encoder.reorder_encoder_out(self._encoded, rows)
        self._model.decoder.reorder_incremental_state_scripting(self._cache, rows)


@torch.no_grad()
def translate_greedily(model: Any, source: Tensor, source_lengths: Tensor) -> RollIn:
    """Without dropout, as the student would translate at test time."""
    max_lengths = OUTPUT_LENGTH_RATIO * source_lengths + OUTPUT_LENGTH_MARGIN
    was_training = model.training
    model.eval()
    try:
        decoder = _IncrementalDecoder(model, source, source_lengths)
        roll_in: RollIn = greedy_roll_in(decoder, max_lengths.clamp(max=MAX_TOKENS))
    finally:
        model.train(was_training)
    return roll_in
