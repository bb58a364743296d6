"""One step of imitation: a roll-in, a lesson along it, and teacher forcing beside it."""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Generator, Tensor

from oraclemt.corpus.dictionary import PAD
from oraclemt.corpus.limits import MAX_TOKENS
from oraclemt.imitation.lessons import Attempt, Lesson
from oraclemt.imitation.noise import Noise, corrupt
from oraclemt.imitation.roll_in import RollIn
from oraclemt.imitation.teacher_forcing import smoothed_cross_entropy
from oraclemt.oracles.decoding import Reading, Translator, longest_translations
from oraclemt.oracles.sentences import Batch, lengths_of

# One hypothesis that never ends would pad the whole batch, so a roll-in stops this many words past
# the batch's longest reference, unless the lesson judges whole sentences.
_EXTRA_WORDS = 2


class Result(NamedTuple):
    loss: Tensor
    size: int  # what the loss is a sum over: the references' tokens, or sentences
    metrics: dict[str, Tensor]  # each a value for each sentence


@dataclass
class Step:
    lesson: Lesson
    roll_in: RollIn
    noise: Noise
    weight: float = 1
    teacher_forcing: float = 0
    label_smoothing: float = 0

    def __call__(self, student: Translator, batch: Batch, progress: float) -> Result:
        """`progress` runs from 0 to 1. Validation has no noise and no schedule."""
        training = batch.split == "train"
        noise = self.noise if training else Noise()
        # Validation repeats its draws, so that its loss changes only with the student.
        generator = None if training else torch.Generator().manual_seed(int(batch.lines[0]))
        batch = batch._replace(source=corrupt(batch.source, noise.source))
        reading = student.read(batch.source)
        attempt = forced = Attempt(batch, reading, corrupt(batch.reference, noise.prefix))
        if not self.roll_in.takes_reference(progress if training else None):
            own = self._translate(student, reading, batch, generator)
            attempt = Attempt(batch, reading, corrupt(own, noise.prefix))

        loss, metrics = self.lesson(attempt, generator)
        loss, targets = self.weight * loss, batch.reference[batch.reference != PAD]
        if self.teacher_forcing:
            forcing, _ = smoothed_cross_entropy(forced.logits, targets, self.label_smoothing)
            loss = loss + self.teacher_forcing * forcing
        by_sentence = self.lesson.judges_sentences and not self.teacher_forcing
        return Result(loss, len(batch.lines if by_sentence else targets), metrics)

    def _translate(
        self, student: Translator, reading: Reading, batch: Batch, generator: Generator | None
    ) -> Tensor:
        if self.lesson.judges_sentences:
            as_tested = student.read(batch.source, dropout=False)
            return self.roll_in.translate(as_tested, longest_translations(batch.source), generator)
        longest = min(int(lengths_of(batch.reference).max()) + _EXTRA_WORDS, MAX_TOKENS)
        return self.roll_in.translate(reading, torch.full_like(batch.lines, longest), generator)
