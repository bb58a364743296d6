"""A student on the sentence pairs of an analysis, which speaks in subwords and not in tensors."""

from collections.abc import Iterator, Sequence

import torch
from torch.nn.utils.rnn import pad_sequence

from oraclemt.corpus.dictionary import END, PAD
from oraclemt.evaluation.candidates import Candidate
from oraclemt.fairseq_plugin.translation import TrainedModel, encode
from oraclemt.fairseq_plugin.translator import FairseqTranslator, batch_of
from oraclemt.files import Sentences
from oraclemt.oracles.interface import Oracle
from oraclemt.oracles.sentences import Batch, lengths_of
from oraclemt.oracles.teacher import TeacherOracle


class ExaminedStudent:
    """Each method takes lines of the pairs, and answers in their order."""

    def __init__(self, model: TrainedModel, sources: Sentences, references: Sentences) -> None:
        self._model, self._sources = model, sources
        self._translator = FairseqTranslator(model.members[0])
        self._symbols = model.task.tgt_dict
        # Under this name, an oracle finds the references as it does in training.
        self._dataset = model.task.datasets["valid"] = model.dataset(sources, references)

    def search(self, lines: Sequence[int], beam: int) -> list[list[Candidate]]:
        return self._model.search([self._sources[line] for line in lines], beam)

    def continue_greedily(self, lines: Sequence[int], prefixes: Sentences) -> list[list[str]]:
        return self.continue_with(TeacherOracle([self._translator]), lines, prefixes)

    def continue_with(
        self, oracle: Oracle, lines: Sequence[int], prefixes: Sentences
    ) -> list[list[str]]:
        continuations = {}
        for batch, given in self._with_sentences(lines, prefixes):
            with torch.no_grad():
                whole = oracle.complete(batch, given).tolist()
            starts = lengths_of(given).tolist()
            for line, ids, start in zip(batch.lines.tolist(), whole, starts, strict=True):
                continuations[line] = [self._symbols[i] for i in ids[start:] if i > END]
        return [continuations[line] for line in lines]

    @torch.no_grad()
    def log_probabilities(self, lines: Sequence[int], sentences: Sentences) -> list[list[float]]:
        """Of each token given those before it, and last of the sentence's end."""
        found: dict[int, torch.Tensor] = {}
        for batch, given in self._with_sentences(lines, sentences):
            scores = self._translator.read(batch.source).logits(given).log_softmax(1)
            chosen = scores.gather(1, given[given != PAD][:, None])[:, 0]
            rows = chosen.split((lengths_of(given) + 1).tolist())
            found.update(zip(batch.lines.tolist(), rows, strict=True))
        return [found[line].tolist() for line in lines]

    @torch.no_grad()
    def logit_change(self, lines: Sequence[int], before: TrainedModel) -> dict[str, float]:
        """Along the references. Softmax ignores a shift that is common to the vocabulary."""
        translators, totals = (self._translator, FairseqTranslator(before.members[0])), []
        for batch in self._batches(lines):
            new, old = (each.read(batch.source).logits(batch.reference) for each in translators)
            change = new - old
            totals.append(torch.stack([change.square().mean(1), change.mean(1).square()]))
        whole, common = torch.cat(totals, 1).mean(1).tolist()
        return {
            "logit_change": round(whole**0.5, 5),
            "common_shift_%": round(100 * common / whole, 1) if whole else 0.0,
        }

    def _batches(self, lines: Sequence[int]) -> Iterator[Batch]:
        return (batch_of("valid", sample) for sample in self._model.samples(self._dataset, lines))

    def _with_sentences(
        self, lines: Sequence[int], sentences: Sentences
    ) -> Iterator[tuple[Batch, torch.Tensor]]:
        of_line = dict(zip(lines, sentences, strict=True))
        for batch in self._batches(lines):
            rows = [encode(of_line[line], self._symbols) for line in batch.lines.tolist()]
            yield batch, pad_sequence(rows, True, PAD).to(batch.source.device)
