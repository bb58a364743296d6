"""Comparing any files of translations."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sacrebleu.metrics import BLEU

from oraclemt.errors import InputError
from oraclemt.evaluation.significance import Comparer
from oraclemt.files import read_lines, require_same_length


def compare_files(
    reference: Path, baseline: Path, systems: Sequence[Path], tokenize: str, lowercase: bool
) -> dict[str, Any]:
    references = read_lines(reference)
    if not references:
        raise InputError(f"{reference} is empty. Give one reference for each sentence.")

    def read(path: Path) -> list[str]:
        lines = read_lines(path)
        require_same_length(path, lines, reference, references)
        return lines

    if tokenize == "auto":
        tokenize = "none" if _is_tokenized("\n".join(references)) else "13a"
    metric, theirs = BLEU(lowercase, force=True, tokenize=tokenize), read(baseline)
    comparer, score = Comparer(metric, references), metric.corpus_score(theirs, [references])
    return {
        "baseline": {"name": str(baseline), "bleu": score.score},
        "systems": [
            {"name": str(path), **comparer.compare([read(path)], [theirs])._asdict()}
            for path in systems
        ],
        "signature": str(metric.get_signature()),
    }


def _is_tokenized(text: str) -> bool:
    """By whether its punctuation stands apart."""
    attached = re.findall(r"\w[.,!?](?!\S)", text)
    apart = re.findall(r"(?<!\S)(?:[.,!?](?!\S)|&apos;|&quot;)", text)
    return len(apart) >= len(attached)
