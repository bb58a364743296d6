"""Which training pairs are dropped, and why."""

from collections import Counter
from dataclasses import dataclass

from oraclemt.corpus.parallel import ParallelText


@dataclass(frozen=True)
class Cleaning:
    max_length: int
    max_ratio: float

    def apply(self, words: ParallelText) -> tuple[list[int], dict[str, int]]:
        """The lines to keep, and how many were dropped for each reason."""
        reasons = list(map(self._reason_to_drop, words.source, words.target))
        counts = Counter(reasons)
        dropped = {reason: counts[reason] for reason in ("empty", "too_long", "length_ratio")}
        return [line for line, reason in enumerate(reasons) if reason is None], dropped

    def _reason_to_drop(self, source: str, target: str) -> str | None:
        shorter, longer = sorted((len(source.split()), len(target.split())))
        if shorter == 0:
            return "empty"
        if longer > self.max_length:
            return "too_long"
        return "length_ratio" if longer / shorter > self.max_ratio else None
