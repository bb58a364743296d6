"""New source sentences, put together from those of the training set.

A sentence is cut at one of its words, and goes on as another sentence does after that word. Then
some words give way to others that follow the same word somewhere. These are drawn by type, not by
frequency, so that rare words get the many contexts that the corpus denies them.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle, islice, pairwise

_CUTS = 2
_SHARE_REPLACED = 0.1
_LONG = 0.98  # no sentence grows beyond this quantile of the lengths


def splice(sentences: Sequence[list[str]], count: int) -> Iterator[list[str]]:
    """Always the same, for the same sentences."""
    sentences = [sentence for sentence in sentences if sentence]
    splicer = _Splicer(sentences)
    return map(splicer.vary, islice(cycle(sentences), count))


class _Splicer:
    def __init__(self, sentences: Sequence[list[str]]) -> None:
        self._random = random.Random(1)
        self._places: dict[str, list[tuple[list[str], int]]] = defaultdict(list)
        followers: dict[str, set[str]] = defaultdict(set)
        for sentence in sentences:
            for position, (before, word) in enumerate(pairwise(["", *sentence])):
                self._places[word].append((sentence, position))
                followers[before].add(word)
        self._followers = {before: sorted(words) for before, words in followers.items()}
        lengths = sorted(map(len, sentences)) or [0]
        self._longest = lengths[int(_LONG * len(lengths))]

    def vary(self, sentence: list[str]) -> list[str]:
        for _ in range(_CUTS):
            sentence = self._cross(sentence)
        # The last word stays, since it is usually punctuation.
        return [*map(self._replace, ["", *sentence], sentence[:-1]), sentence[-1]]

    def _cross(self, sentence: list[str]) -> list[str]:
        shared = [i for i, word in enumerate(sentence[:-1]) if len(self._places[word]) > 1]
        cut = self._random.choice(shared or [0])
        other, position = self._random.choice(self._places[sentence[cut]])
        crossed = sentence[:cut] + other[position:]
        return crossed if len(crossed) <= self._longest else sentence

    def _replace(self, before: str, word: str) -> str:
        replaces = self._random.random() < _SHARE_REPLACED
        return self._random.choice(self._followers[before]) if replaces else word
