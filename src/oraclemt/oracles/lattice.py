"""The paper's oracle: the path of a phrase-based lattice with the best linear bigram BLEU."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oraclemt import _oracles
from oraclemt.errors import InputError
from oraclemt.files import require_same_length
from oraclemt.lattices.store import LatticeStore
from oraclemt.oracles.interface import Completion, Oracle

_MATCHES_NOTHING = -1


class LatticeOracle(Oracle):
    """References and prefixes are lists of the store's tokens: subwords if it was segmented."""

    def __init__(
        self,
        store: LatticeStore,
        references: Sequence[Sequence[str]],
        p: float = 0.25,
        r: float = 0.3,
    ) -> None:
        require_same_length(store.path, store, "the list of references", references)
        _require_tokens(references, "reference")
        self._vocabulary = store.vocabulary
        # A token that no lattice holds still counts in BLEU when a prefix has it too.
        ids = {token: index for index, token in enumerate(store.vocabulary)}
        encoded = [[ids.setdefault(token, len(ids)) for token in line] for line in references]
        self._ids = ids
        self._core = _oracles.LatticeOracle(store.shards, encoded, p, r)

    def complete(
        self, sentences: Sequence[int], prefixes: Sequence[Sequence[str]], threads: int = 1
    ) -> list[Completion]:
        _require_tokens(prefixes, "prefix")
        ids, tokens = self._ids, self._vocabulary
        encoded = [[ids.get(token, _MATCHES_NOTHING) for token in prefix] for prefix in prefixes]
        return [
            Completion([tokens[i] for i in nearest], [tokens[i] for i in continuation], bleu)
            for nearest, continuation, bleu in self._core.complete(sentences, encoded, threads)
        ]

    def completed_bleu(
        self, sentences: Sequence[int], ids: ArrayLike, lengths: ArrayLike, threads: int = 1
    ) -> NDArray[np.float64]:
        return self._core.completed_bleu(sentences, ids, lengths, threads)

    def bleu(
        self, sentences: Sequence[int], ids: ArrayLike, lengths: ArrayLike
    ) -> NDArray[np.float64]:
        return self._core.bleu(sentences, ids, lengths)


def _require_tokens(lines: Sequence[Sequence[str]], role: str) -> None:
    # A string is a sequence too, and would silently be read letter by letter.
    if any(isinstance(line, str) for line in lines):
        raise InputError(f"Each {role} must be a list of tokens, not a string. Use str.split.")
