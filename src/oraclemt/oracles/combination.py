"""Several oracles as one."""

from collections.abc import Sequence

from torch import Tensor

from oraclemt.oracles.interface import Oracle
from oraclemt.oracles.sentences import Batch


class Combination(Oracle):
    """The weighted sum of their action values. It continues a prefix by following that sum."""

    def __init__(self, weighted: Sequence[tuple[float, Oracle]]) -> None:
        self._weighted = weighted
        self.candidate_count = max(oracle.candidate_count for _, oracle in weighted)

    def action_values(
        self, batch: Batch, hypotheses: Tensor, candidates: Tensor | None = None
    ) -> Tensor:
        (first_weight, first), *others = self._weighted
        total = first.action_values(batch, hypotheses, candidates).float() * first_weight
        for weight, oracle in others:
            total.add_(oracle.action_values(batch, hypotheses, candidates), alpha=weight)
        return total
