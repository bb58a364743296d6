"""The roll-in: whose prefixes the student learns on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import torch
from torch import Generator, Tensor

from oraclemt.oracles.decoding import Reading, best_action, decode, sampled_action


@dataclass(frozen=True)
class RollIn:
    """The student's translation, `greedy` or `sampled`, or the `reference`.

    A share of the batches takes the reference in any case. It moves in a line from the first value
    of `reference_share` to the last. Whole batches, since a roll-in of fewer sentences would take
    as many steps.
    """

    kind: str = "greedy"
    reference_share: Sequence[float] = (0, 0)

    def takes_reference(self, progress: float | None) -> bool:
        """For one batch, when this share of the training is done; or, for None, unscheduled."""
        if self.kind == "reference" or progress is None:
            return self.kind == "reference"
        first, last = self.reference_share
        return float(torch.rand(())) < first + progress * (last - first)

    def translate(
        self, student: Reading, max_lengths: Tensor, generator: Generator | None = None
    ) -> Tensor:
        sampled = partial(sampled_action, generator=generator)
        choose = sampled if self.kind == "sampled" else best_action
        return decode(student.decoder(), max_lengths, choose)
