"""Whether a system's corpus BLEU differs from another's, for one seed or for several.

BLEU depends only on the sums of its sentences' statistics, so a resample is a matrix product.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sacrebleu.metrics import BLEU

Floats = NDArray[np.float64]
Runs = Sequence[Sequence[str]]  # the translations of each seed

_RESAMPLES, _SHUFFLES, _AT_ONCE = 2000, 5000, 250


class Difference(NamedTuple):
    bleu: float  # the mean over the seeds, as is `delta`
    delta: float
    interval: tuple[float, float]  # 95%, over sentences and seeds
    p: float  # over sentences
    changed: int  # sentences, in the mean over the seeds


class Comparer:
    """Each comparison makes the same draws, so it does not depend on which others are made."""

    def __init__(self, metric: BLEU, references: Sequence[str]) -> None:
        self._metric, self._references = metric, references
        self._known: dict[tuple[str, str], list[int]] = {}

    def compare(self, system: Runs, other: Runs) -> Difference:
        """The runs are paired: `system[i]` and `other[i]` began from the same baseline."""
        ours, theirs = self._statistics(system), self._statistics(other)
        scores = _bleu(ours.sum(1))
        deltas = scores - _bleu(theirs.sum(1))
        changed = [
            sum(a.split() != b.split() for a, b in zip(*pair, strict=True))
            for pair in zip(system, other, strict=True)
        ]
        return Difference(
            float(scores.mean()),
            float(deltas.mean()),
            _interval(ours, theirs, deltas),
            _p_value(ours, theirs, deltas.mean()),
            int(np.ceil(np.mean(changed))),
        )

    def _statistics(self, runs: Runs) -> Floats:
        """(seeds, sentences, 10)"""
        for run in runs:
            for pair in set(zip(run, self._references, strict=True)) - self._known.keys():
                score = self._metric.corpus_score([pair[0]], [[pair[1]]])
                self._known[pair] = [score.sys_len, score.ref_len, *score.counts, *score.totals]
        rows = [
            [self._known[pair] for pair in zip(run, self._references, strict=True)] for run in runs
        ]
        return np.array(rows, float)


def _bleu(sums: Floats) -> Floats:
    scores = [
        BLEU.compute_bleu(row[2:6], row[6:], row[0], row[1], smooth_method="exp").score
        for row in sums.reshape(-1, sums.shape[-1]).astype(int).tolist()
    ]
    return np.reshape(scores, sums.shape[:-1])


def _interval(ours: Floats, theirs: Floats, deltas: Floats) -> tuple[float, float]:
    """A paired bootstrap of the sentences, plus Student's t for the mean of the seeds.

    Resampling a handful of seeds would understate their spread.
    """
    generator, (seeds, size, _) = np.random.default_rng(1), ours.shape

    def resample() -> Iterator[Floats]:
        for _ in range(_RESAMPLES // _AT_ONCE):
            drawn = generator.integers(size, size=(_AT_ONCE, size))
            counts = np.array([np.bincount(row, minlength=size) for row in drawn], float)
            yield (_bleu(counts @ ours) - _bleu(counts @ theirs)).mean(0)

    means = np.concatenate(list(resample()))
    if seeds > 1:
        error = deltas.std(ddof=1) / np.sqrt(seeds)
        means = means[:, None] + error * generator.standard_t(seeds - 1, (len(means), 50))
    low, high = np.percentile(means, [2.5, 97.5])
    return float(low), float(high)


def _p_value(ours: Floats, theirs: Floats, observed: float) -> float:
    """Approximate randomisation. A shuffle that ties with what was observed counts as large."""
    generator, as_large, change = np.random.default_rng(2), 0, theirs - ours
    our_sums, their_sums = ours.sum(1, keepdims=True), theirs.sum(1, keepdims=True)
    for _ in range(_SHUFFLES // _AT_ONCE):
        moved = generator.integers(2, size=(_AT_ONCE, ours.shape[1])).astype(float) @ change
        shuffled = (_bleu(our_sums + moved) - _bleu(their_sums - moved)).mean(0)
        as_large += int((abs(shuffled) >= abs(observed) - 1e-9).sum())
    return (as_large + 1) / (_SHUFFLES + 1)
