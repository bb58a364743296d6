"""Trained translation models as an oracle. It never sees the reference."""

from collections.abc import Iterator, Sequence

from torch import Tensor

from oraclemt.oracles.decoding import Decoder, Translator, decode, longest_translations
from oraclemt.oracles.interface import Oracle
from oraclemt.oracles.sentences import Batch


class TeacherOracle(Oracle):
    """An action's value is the members' mean logit: their mean log-probability, but for a shift."""

    def __init__(self, members: Sequence[Translator]) -> None:
        self._members = members

    def action_values(
        self, batch: Batch, hypotheses: Tensor, candidates: Tensor | None = None
    ) -> Tensor:
        return _mean(member.read(batch.source).logits(hypotheses) for member in self._members)

    def complete(self, batch: Batch, prefixes: Tensor) -> Tensor:
        decoder = _Ensemble([member.read(batch.source).decoder() for member in self._members])
        return decode(decoder, longest_translations(batch.source), prefixes=prefixes)


class _Ensemble:
    def __init__(self, decoders: Sequence[Decoder]) -> None:
        self._decoders = decoders

    def next_logits(self, history: Tensor) -> Tensor:
        return _mean(decoder.next_logits(history) for decoder in self._decoders)

    def keep(self, rows: Tensor) -> None:
        for decoder in self._decoders:
            decoder.keep(rows)


def _mean(logits: Iterator[Tensor]) -> Tensor:
    mean = next(logits).float()
    for count, member in enumerate(logits, 2):
        mean.lerp_(member.float(), 1 / count)
    return mean
