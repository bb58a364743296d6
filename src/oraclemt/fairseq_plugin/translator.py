"""A fairseq model as a student or a teacher."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import torch
from torch import Tensor

from oraclemt.corpus.dictionary import PAD
from oraclemt.fairseq_plugin.incremental import IncrementalDecoder
from oraclemt.oracles.decoding import Decoder, Reading
from oraclemt.oracles.sentences import Batch, history_of


def batch_of(split: str, sample: dict[str, Any]) -> Batch:
    return Batch(split, sample["id"], sample["net_input"]["src_tokens"], sample["target"])


class FairseqTranslator:
    def __init__(self, model: Any) -> None:
        self._model = model

    def read(self, source: Tensor, dropout: bool = True) -> Reading:
        with nullcontext() if dropout else _as_at_test_time(self._model.encoder):
            encoded = self._model.encoder(source, src_lengths=(source != PAD).sum(1))
        return _Reading(self._model, encoded)


class _Reading:
    def __init__(self, model: Any, encoded: Any) -> None:
        self._model, self._encoded = model, encoded

    def logits(self, sentences: Tensor, where: Tensor | None = None) -> Tensor:
        features, _ = self._model.decoder(
            history_of(sentences), encoder_out=self._encoded, features_only=True
        )
        return self._model.output_layer(features[sentences != PAD if where is None else where])

    def decoder(self) -> Decoder:
        with torch.no_grad():
            return IncrementalDecoder(self._model.decoder, self._encoded)


@contextmanager
def _as_at_test_time(module: Any) -> Iterator[None]:
    """Without autocast, too: it would cache weights that have no gradient, and train with them."""
    training = module.training
    module.eval()
    try:
        with torch.no_grad(), torch.autocast("cpu", enabled=False):
            yield
    finally:
        module.train(training)
