"""New text to a prepared corpus's subwords, and its translations back to text."""

from collections.abc import Sequence
from dataclasses import dataclass

from oraclemt.corpus.layout import PreparedCorpus
from oraclemt.corpus.limits import check_lengths
from oraclemt.corpus.subwords import Segmenter, read_codes
from oraclemt.corpus.tokenizer import detokenize, keep_tokens, tokenize
from oraclemt.files import read_json


@dataclass(frozen=True)
class Conversion:
    segmenter: Segmenter
    tokenized: bool  # the corpus came tokenised, and so must new text

    @classmethod
    def of(cls, corpus: PreparedCorpus) -> "Conversion":
        tokenized = read_json(corpus.manifest).get("tokenized", False)
        return cls(Segmenter(read_codes(corpus.codes)), tokenized)

    def to_subwords(self, lines: Sequence[str], language: str, name: object) -> list[list[str]]:
        check_lengths(map(str.split, lines), name)  # before the slow steps
        words = keep_tokens(lines, name) if self.tokenized else tokenize(lines, language)
        sentences = [self.segmenter.segment(line.split()) for line in words]
        check_lengths(sentences, name)
        return sentences

    def to_text(self, words: list[str], language: str) -> list[str]:
        return words if self.tokenized else detokenize(words, language)
