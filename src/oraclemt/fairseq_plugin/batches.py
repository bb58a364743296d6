"""fairseq's batches, each gathered at once.

fairseq reads and pads sentence by sentence. For a small model on a GPU, that takes longer than the
step that learns from them.
"""

from typing import Any

import numpy
import torch
from fairseq.data import BaseWrapperDataset, ConcatDataset
from torch import Tensor

from oraclemt.corpus.dictionary import PAD
from oraclemt.oracles.sentences import history_of


class GatheredPairs(BaseWrapperDataset):
    """Around a `LanguagePairDataset` of memory-mapped files, with fairseq's usual padding."""

    def __init__(self, pairs: Any) -> None:
        super().__init__(pairs)
        self.tgt = pairs.tgt
        self._source, self._target = _Side(pairs.src), _Side(pairs.tgt)

    def __getitem__(self, line: int) -> int:
        return line

    def collater(self, samples: list[int]) -> dict[str, Any]:
        if not samples:
            return {}
        lines = torch.from_numpy(numpy.array(samples, numpy.int64))
        lengths, order = self._source.lengths[lines].sort(descending=True)
        lines = lines[order]
        target = self._target.gather(lines, pad_left=False)
        return {
            "id": lines,
            "nsentences": len(lines),
            "ntokens": int(self._target.lengths[lines].sum()),
            "net_input": {
                "src_tokens": self._source.gather(lines, pad_left=True),
                "src_lengths": lengths,
                "prev_output_tokens": history_of(target),
            },
            "target": target,
        }


class _Side:
    def __init__(self, sentences: Any) -> None:
        self._tokens = torch.from_numpy(_all_tokens(sentences).astype(numpy.int32))
        self.lengths = torch.from_numpy(sentences.sizes.astype(numpy.int64))
        self._starts = self.lengths.cumsum(0) - self.lengths

    def gather(self, lines: Tensor, pad_left: bool) -> Tensor:
        lengths = self.lengths[lines, None]
        width = int(lengths.max())
        places = torch.arange(width) - (width - lengths if pad_left else 0)
        is_padding = (places < 0) | (places >= lengths)
        tokens = self._tokens[self._starts[lines, None] + places.masked_fill(is_padding, 0)]
        return tokens.long().masked_fill_(is_padding, PAD)


def _all_tokens(sentences: Any) -> Any:
    if isinstance(sentences, ConcatDataset):
        parts = map(_all_tokens, sentences.datasets)
        return numpy.concatenate(list(map(numpy.tile, parts, sentences.sample_ratios)))
    return numpy.frombuffer(sentences._bin_buffer, sentences._index.dtype)
