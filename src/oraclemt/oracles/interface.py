"""What every oracle offers. A sentence is named by its line in the corpus, from 0."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray


class Completion(NamedTuple):
    nearest: list[str]  # the prefix, or what the oracle takes in its place
    continuation: list[str]  # what best follows `nearest`
    bleu: float  # of the prefix itself plus the continuation, from 0 to 1


class ActionValues(NamedTuple):
    """At each position t of B hypotheses, the `bleu` of completing y<t + an action.

    Past a hypothesis's length, and in a slot whose token is -1, the values are NaN.
    """

    tokens: NDArray[np.int32]  # (B, T + 1, K)
    values: NDArray[np.float32]  # (B, T + 1, K): of those tokens
    unlisted: NDArray[np.float32]  # (B, T + 1): of any other token; NaN if candidates were given
    end: NDArray[np.float32]  # (B, T + 1): of ending the sentence there


class Oracle(Protocol):
    """Tokens serve people; training passes a padded matrix of ids, and the length of each row."""

    vocabulary: list[str]  # an id is an index into it

    def complete(
        self, sentences: Sequence[int], prefixes: Sequence[Sequence[str]], threads: int = 1
    ) -> list[Completion]:
        """Continue each prefix."""

    def complete_prefixes(
        self, sentences: Sequence[int], hypotheses: Sequence[Sequence[str]], threads: int = 1
    ) -> list[list[Completion]]:
        """Continue every prefix of each hypothesis: item t is for its first t tokens."""

    def score(self, sentences: Sequence[int], hypotheses: Sequence[Sequence[str]]) -> list[float]:
        """The sentence BLEU of each hypothesis as it stands."""

    def completed_bleu(
        self, sentences: Sequence[int], ids: ArrayLike, lengths: ArrayLike, threads: int = 1
    ) -> NDArray[np.float64]:
        """The sentence BLEU of each row plus the oracle's continuation of it."""

    def bleu(
        self, sentences: Sequence[int], ids: ArrayLike, lengths: ArrayLike
    ) -> NDArray[np.float64]:
        """The sentence BLEU of each row as it stands."""

    def action_values(
        self,
        sentences: Sequence[int],
        ids: ArrayLike,
        lengths: ArrayLike,
        candidates: ArrayLike | None = None,
        threads: int = 1,
    ) -> ActionValues:
        """Of every action, or only of the `candidates` (B, T + 1, K), where -1 is none."""
