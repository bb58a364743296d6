"""Corpus BLEU by sacreBLEU, with the length penalty chosen on validation data."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sacrebleu.metrics import BLEU

from oraclemt.corpus.layout import PreparedCorpus
from oraclemt.corpus.tokenizer import detokenize
from oraclemt.evaluation.candidates import choose, read_candidates
from oraclemt.files import read_lines, require_same_length, write_lines


def tokenized_bleu(references: Sequence[str] = ()) -> BLEU:
    # Tokenising again would split `&apos;s` into four tokens that always match together.
    return BLEU(True, force=True, tokenize="none", references=[references] if references else None)


def tune_length_penalty(
    corpus: PreparedCorpus, validation_candidates: Path, penalties: Sequence[float]
) -> float:
    """The penalty with the best tokenised BLEU; of equals, the nearest to 1."""
    candidates = read_candidates(validation_candidates)
    metric = _bleu_against(corpus.target("valid", "words"), validation_candidates, candidates)

    def merit(penalty: float) -> tuple[float, float]:
        return metric.corpus_score(choose(candidates, penalty), None).score, -abs(penalty - 1)

    return max(penalties, key=merit)


def score_split(
    corpus: PreparedCorpus, split: str, candidates: Path, length_penalty: float, folder: Path
) -> dict[str, Any]:
    """Write the translations into `folder`, tokenised and as plain text, and score both."""
    words = choose(read_candidates(candidates), length_penalty)
    text = detokenize(words, corpus.languages[1])
    tokenized = _bleu_against(corpus.target(split, "words"), candidates, words)
    detokenized = BLEU(lowercase=True, references=[read_lines(corpus.target(split, "raw"))])
    score = tokenized.corpus_score(words, None)
    write_lines(folder / f"{split}.words.txt", words)
    write_lines(folder / f"{split}.txt", text)
    return {
        "split": split,
        "bleu": round(score.score, 2),
        "length_ratio": round(score.ratio, 3),
        "length_penalty": length_penalty,
        "bleu_detokenized": round(detokenized.corpus_score(text, None).score, 2),
        "bleu_signature": str(tokenized.get_signature()),
        "bleu_detokenized_signature": str(detokenized.get_signature()),
    }


def _bleu_against(references: Path, name: Path, translations: Sequence[object]) -> BLEU:
    lines = read_lines(references)
    require_same_length(name, translations, references, lines)
    return tokenized_bleu(lines)
