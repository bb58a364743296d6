"""The roll-in's decoder in the place of fairseq's beam search, for BLEU during training."""

from collections.abc import Sequence
from typing import Any

from torch import Tensor

from oraclemt.fairseq_plugin.translator import FairseqTranslator
from oraclemt.oracles.decoding import decode, longest_translations
from oraclemt.oracles.sentences import lengths_of


class GreedySearch:
    def generate(
        self, models: Sequence[Any], sample: dict[str, Any], **unused: None
    ) -> list[list[dict[str, Tensor]]]:
        (model,), source = models, sample["net_input"]["src_tokens"]
        decoder = FairseqTranslator(model).read(source).decoder()
        sentences = decode(decoder, longest_translations(source)).cpu()
        lengths = lengths_of(sentences).tolist()
        return [[{"tokens": row[:n]}] for row, n in zip(sentences, lengths, strict=True)]
