"""One query of an oracle, laid out for a person."""

import html
import shutil
import textwrap
from dataclasses import dataclass

from oraclemt.oracles.answers import Completion
from oraclemt.oracles.compiled import CompiledOracle

_LABEL_WIDTH = 16


@dataclass(frozen=True)
class Explanation:
    source: list[str] | None
    reference: list[str]
    student: list[str] | None
    prefix: list[str]
    completion: Completion
    unconstrained: Completion
    student_bleu: float
    prefix_bleu: float

    def __str__(self) -> str:
        return f"{self._sentences()}\n\n{self._rewards()}"

    def _sentences(self) -> str:
        nearest, continuation, _ = self.completion
        rows = {
            "source": self.source,
            "reference": self.reference,
            "student": self.student,
            "prefix": self.prefix,
            "nearest prefix": ["(the same: it is in the lattice)"]
            if nearest == self.prefix
            else nearest,
            "continuation": continuation,
            "corrected": self.prefix + continuation,
            "unconstrained": self.unconstrained.continuation,
        }
        return "\n".join(
            textwrap.fill(
                html.unescape(" ".join(tokens)) or "(empty)",
                shutil.get_terminal_size((100, 0)).columns,
                initial_indent=label.ljust(_LABEL_WIDTH),
                subsequent_indent=" " * _LABEL_WIDTH,
                break_on_hyphens=False,
            )
            for label, tokens in rows.items()
            if tokens is not None
        )

    def _rewards(self) -> str:
        corrected = self.completion.bleu
        rows = {
            "prefix": f"{self.prefix_bleu:.3f}",
            "corrected": f"{corrected:.3f}  prefix + continuation",
            "reward-to-go": f"{corrected - self.prefix_bleu:.3f}  corrected - prefix",
            "unconstrained": f"{self.unconstrained.bleu:.3f}  the oracle's path with no prefix",
        }
        if self.student is not None:
            beats = corrected > self.student_bleu
            rows["student"] = f"{self.student_bleu:.3f}"
            rows["indicator"] = (
                f"{beats:<5d}  the correction {'beats' if beats else 'does not beat'} the student"
            )
        lines = (label.ljust(_LABEL_WIDTH) + text for label, text in rows.items())
        return "\n".join(["Sentence BLEU", *lines])


def explain(
    oracle: CompiledOracle,
    sentence: int,
    source: list[str] | None,
    reference: list[str],
    student: list[str] | None,
    prefix: list[str],
) -> Explanation:
    completions = oracle.complete([sentence] * 2, [prefix, []])
    student_bleu, prefix_bleu = oracle.score([sentence] * 2, [student or [], prefix])
    return Explanation(
        source,
        reference,
        student,
        prefix,
        completions[0],
        completions[1],
        student_bleu,
        prefix_bleu,
    )
