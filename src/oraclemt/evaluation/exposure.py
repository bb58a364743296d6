"""Symptoms of exposure bias in a student, on one test set. docs/analysis.md defines each."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Protocol

import numpy as np
from sacrebleu.metrics import CHRF

from oraclemt.corpus.dictionary import UNKNOWN
from oraclemt.corpus.sampling import evenly_spaced
from oraclemt.corpus.subwords import JOINER, join_subwords
from oraclemt.evaluation.candidates import Candidate, choose
from oraclemt.evaluation.findings import Row, percent
from oraclemt.evaluation.scoring import tokenized_bleu
from oraclemt.files import Sentences


class Student(Protocol):
    def search(self, lines: Sequence[int], beam: int) -> list[list[Candidate]]: ...
    def continue_greedily(self, lines: Sequence[int], prefixes: Sentences) -> list[list[str]]: ...


class ExposureProbe:
    """Of at most `size` evenly spaced pairs of subwords."""

    def __init__(
        self, student: Student, sources: Sentences, references: Sentences, size: int
    ) -> None:
        self._student, self._sources, self._references = student, sources, references
        whole = [n for n, pair in enumerate(zip(sources, references, strict=True)) if all(pair)]
        self.lines = evenly_spaced(whole, size)

    def recovery(self) -> Row:
        """A wrong word replaces a token a third of the way into the greedy translation."""
        greedy = self._student.continue_greedily(self.lines, [[]] * len(self.lines))
        prefixes = [
            [*tokens[: len(tokens) // 3], wrong]
            for tokens, wrong in zip(greedy, self._wrong_words(), strict=True)
        ]
        continuations = self._student.continue_greedily(self.lines, prefixes)
        forced = [a + b for a, b in zip(prefixes, continuations, strict=True)]
        unharmed = [a + b[len(a) :] for a, b in zip(prefixes, greedy, strict=True)]
        before, after, at_best = (
            self._bleu(self.lines, list(map(join_subwords, each)))
            for each in (greedy, forced, unharmed)
        )
        return {
            "greedy_bleu": before,
            "forced_bleu": after,
            "lost": round(before - after, 2),
            "lost_to_the_token": round(before - at_best, 2),
            "lost_after_it": round(at_best - after, 2),
        }

    def beams(self, beams: Sequence[int], size: int, length_penalty: float) -> Iterator[Row]:
        lines = evenly_spaced(self.lines, size)
        for beam in beams:
            candidates = self._student.search(lines, beam)
            yield {
                "beam": beam,
                "bleu": self._bleu(lines, choose(candidates, length_penalty)),
                "unnormalized_bleu": self._bleu(lines, choose(candidates, 0)),
            }

    def faults(self, translations: Sequence[str]) -> Row:
        """Of a translation for each of `lines`."""
        references, chrf = self._words(self.lines), CHRF()
        half = len(references) // 2
        unrelated = zip(references[half:] + references[:half], references, strict=True)
        by_chance = np.percentile([chrf.sentence_score(a, [b]).score for a, b in unrelated], 90)
        pairs = list(zip(translations, references, strict=True))
        return {
            "sentences": len(pairs),
            "bleu": self._bleu(self.lines, translations),
            "length_ratio": round(
                tokenized_bleu(references).corpus_score(translations, None).ratio, 3
            ),
            "repeating_%": percent(_repeats(ours) > _repeats(theirs) for ours, theirs in pairs),
            "detached_%": percent(
                bool(chrf.sentence_score(a, [b]).score < by_chance) for a, b in pairs
            ),
        }

    def lengths(self, translations: Sequence[str]) -> Iterator[Row]:
        """By quartile of the source's length in words."""
        lengths = [len(join_subwords(self._sources[line]).split()) for line in self.lines]
        edges = {0, *np.percentile(lengths, [25, 50, 75, 100], method="lower").tolist()}
        for low, high in pairwise(sorted(edges)):
            rows = [row for row, length in enumerate(lengths) if low < length <= high]
            bleu = self._bleu([self.lines[r] for r in rows], [translations[r] for r in rows])
            yield {"words": f"{low + 1}-{high}", "sentences": len(rows), "bleu": bleu}

    def _wrong_words(self) -> Iterator[str]:
        """From other references, and the same for every student."""
        tokens = (token for line in self.lines for token in self._references[line])
        pool = [token for token in tokens if not token.endswith(JOINER)]
        for line in self.lines:
            drawn = random.Random(line).choices(pool, k=20)
            yield next((token for token in drawn if token not in self._references[line]), UNKNOWN)

    def _words(self, lines: Sequence[int]) -> list[str]:
        return [join_subwords(self._references[line]) for line in lines]

    def _bleu(self, lines: Sequence[int], translations: Sequence[str]) -> float:
        return round(
            float(tokenized_bleu(self._words(lines)).corpus_score(translations, None).score), 2
        )


def _repeats(sentence: str) -> int:
    """How often its most frequent word trigram occurs."""
    words = sentence.split()
    return max(Counter(zip(words, words[1:], words[2:], strict=False)).values(), default=1)
