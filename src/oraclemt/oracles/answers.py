"""What the compiled oracles answer."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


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
