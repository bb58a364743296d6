"""The paper's diagnosis: how well an oracle corrects a student, by the length of its prefix."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Protocol

from sacrebleu.metrics import CHRF, TER

from oraclemt.corpus.sampling import evenly_spaced
from oraclemt.corpus.subwords import join_subwords
from oraclemt.errors import InputError
from oraclemt.evaluation.findings import Row, Tables, labelled, percent
from oraclemt.evaluation.scoring import tokenized_bleu
from oraclemt.files import Sentences
from oraclemt.oracles.compiled import CompiledOracle
from oraclemt.oracles.reference import ReferenceOracle

Continue = Callable[[Sequence[int], Sentences], Sentences]

SHARES = (0, 20, 40, 60, 80)  # of the student's translation, in percent
_CLOSE_LOOK = 40  # the one share at which slow TER and the student's opinion are taken


class Student(Protocol):
    def log_probabilities(self, lines: Sequence[int], sentences: Sentences) -> list[list[float]]:
        """Of each token, and last of the sentence's end."""


class OracleStudy:
    """Of at most `size` evenly spaced sentences. Both texts are in the oracles' tokens."""

    def __init__(
        self,
        references: Sentences,
        translations: Sentences,
        size: int,
        student: Student | None = None,
    ) -> None:
        self.references, self._student = references, student
        self.lines = evenly_spaced([n for n, tokens in enumerate(references) if tokens], size)
        if not self.lines:
            raise InputError("Every reference is empty. Give one for each sentence.")
        self._translations = [translations[line] for line in self.lines]
        self._words = [join_subwords(references[line]) for line in self.lines]
        self._metric, self._scorer = tokenized_bleu(self._words), ReferenceOracle(references)
        self.student_bleu = self.bleu(self._translations)
        self._edits = cache(lambda words, reference: TER().sentence_score(words, [reference]))

    def bleu(self, sentences: Iterable[Sequence[str]]) -> float:
        score = self._metric.corpus_score(list(map(join_subwords, sentences)), None).score
        return round(float(score), 2)

    def prefixes(self, share: int) -> Sentences:
        return [tokens[: round(len(tokens) * share / 100)] for tokens in self._translations]

    def of_student(self) -> Tables:
        row = self._look_closely(self.prefixes(_CLOSE_LOOK), self._translations)
        return {"continuations": [{"oracle": "student", "lattices": "", **row}]}

    def of_compiled(self, name: str, oracle: CompiledOracle, lattices: str = "") -> Tables:
        reached = []

        def continue_(lines: Sequence[int], prefixes: Sentences) -> Sentences:
            found = oracle.complete(lines, prefixes)
            reached.append(percent(c.nearest == p for c, p in zip(found, prefixes, strict=True)))
            return [completion.continuation for completion in found]

        tables = self.of_oracle(name, continue_, lattices)
        if name == "lattice":  # to the others, every prefix is reachable
            for row, share in zip(tables["prefixes"], reached, strict=True):
                row["in_lattice_%"] = share
        return tables

    def of_oracle(self, name: str, continue_: Continue, lattices: str = "") -> Tables:
        tables: Tables = {"prefixes": []}
        to_beat = self._scorer.score(self.lines, self._translations)
        for share in SHARES:
            prefixes = self.prefixes(share)
            pairs = zip(prefixes, continue_(self.lines, prefixes), strict=True)
            corrected = [[*prefix, *continuation] for prefix, continuation in pairs]
            scores = zip(self._scorer.score(self.lines, corrected), to_beat, strict=True)
            tables["prefixes"].append(
                {
                    "prefix_%": share,
                    "in_lattice_%": None,
                    "oracle_bleu": self.bleu(corrected),
                    "student_bleu": self.student_bleu,
                    "indicator_%": percent(ours > theirs for ours, theirs in scores),
                }
            )
            if share == _CLOSE_LOOK:
                tables["continuations"] = [self._look_closely(prefixes, corrected)]
        return labelled({"oracle": name, "lattices": lattices}, tables)

    def _look_closely(self, prefixes: Sentences, sentences: Sentences) -> Row:
        words = list(map(join_subwords, sentences))
        edits = list(map(self._edits, words, self._words))
        row = {
            "prefix_%": _CLOSE_LOOK,
            "bleu": self.bleu(sentences),
            "chrf": round(CHRF().corpus_score(words, [self._words]).score, 2),
            "ter": round(
                100 * sum(e.num_edits for e in edits) / sum(e.ref_length for e in edits), 2
            ),
        }
        if self._student:
            pairs = zip(
                prefixes, self._student.log_probabilities(self.lines, sentences), strict=True
            )
            after = [score for prefix, scores in pairs for score in scores[len(prefix) :]]
            row["log_probability"] = round(sum(after) / len(after), 3)
        return row
