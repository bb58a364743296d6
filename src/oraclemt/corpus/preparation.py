"""From raw parallel text to a prepared corpus and its manifest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from oraclemt.corpus.cleaning import Cleaning
from oraclemt.corpus.dictionary import write_dictionary
from oraclemt.corpus.iwslt import VALIDATION_STRIDE
from oraclemt.corpus.layout import SPLITS, PreparedCorpus
from oraclemt.corpus.limits import check_length
from oraclemt.corpus.parallel import ParallelText
from oraclemt.corpus.subwords import Segmenter, learn_codes
from oraclemt.corpus.tokenizer import tokenize_parallel
from oraclemt.errors import InputError
from oraclemt.files import digest, read_lines, write_json, write_lines


@dataclass(frozen=True)
class _Split:
    raw: ParallelText
    words: ParallelText
    numbers: Sequence[int]  # each pair's place in the text that was read, from 1

    def select(self, lines: Sequence[int]) -> "_Split":
        numbers = [self.numbers[line] for line in lines]
        return _Split(self.raw.select(lines), self.words.select(lines), numbers)


def prepare(
    texts: Mapping[str, ParallelText],
    corpus: PreparedCorpus,
    *,
    inputs: Sequence[Path],
    cleaning: Cleaning,
    merges: int,
    max_training_pairs: int | None = None,
    threads: int = 1,
) -> None:
    """Only training pairs are ever dropped. Without a `valid` text, every 23rd becomes one."""
    splits = {
        name: _Split(raw, tokenize_parallel(raw, corpus.languages, threads), range(1, len(raw) + 1))
        for name, raw in texts.items()
    }
    kept, dropped = cleaning.apply(splits["train"].words)
    if "valid" not in splits:
        splits["valid"] = splits["train"].select(kept[VALIDATION_STRIDE - 1 :: VALIDATION_STRIDE])
        del kept[VALIDATION_STRIDE - 1 :: VALIDATION_STRIDE]
    sample = _evenly_spaced(kept, max_training_pairs)
    dropped["beyond_max_training_pairs"] = len(kept) - len(sample)
    splits["train"] = splits["train"].select(sample)
    for name, split in splits.items():
        if not split.words:
            raise InputError(f"{split.raw.origin}: no usable {name} pairs. Give more text.")

    corpus.manifest.unlink(missing_ok=True)  # it marks a finished corpus, so it is written last
    train = splits["train"].words
    codes = learn_codes(train.source + train.target, merges)
    write_lines(corpus.codes, codes)
    segmenter = Segmenter(codes)
    for name, split in splits.items():
        _write_split(corpus, name, split, segmenter)
    subwords = [line for path in corpus.sides("train", "subwords") for line in read_lines(path)]
    write_dictionary(corpus.dictionary, subwords)

    seen = set(train.source)
    manifest = {
        "languages": list(corpus.languages),
        "inputs": {str(path): digest(path) for path in inputs},
        "pairs_read": {name: len(text) for name, text in texts.items()},
        "training_pairs_dropped": dropped,
        "pairs": {name: len(splits[name].words) for name in SPLITS},
        "sources_also_in_training": {
            name: sum(line in seen for line in splits[name].words.source) for name in SPLITS[1:]
        },
        "merges": {"asked": merges, "learned": len(codes) - 1},
        "files": {path.name: digest(path) for path in corpus.data_files()},
    }
    write_json(corpus.manifest, manifest)


def _evenly_spaced(lines: list[int], count: int | None) -> list[int]:
    # Not the first lines: corpora are sorted by document, and a sample should cover them all.
    if count is None or count >= len(lines):
        return lines
    return [lines[index * len(lines) // count] for index in range(count)]


def _write_split(corpus: PreparedCorpus, name: str, split: _Split, segmenter: Segmenter) -> None:
    for path_of, raw, words in (
        (corpus.source, split.raw.source, split.words.source),
        (corpus.target, split.raw.target, split.words.target),
    ):
        subwords = [segmenter.segment(line.split()) for line in words]
        for number, sentence in zip(split.numbers, subwords, strict=True):
            check_length(sentence, f"{split.raw.origin}, sentence {number}")
        write_lines(path_of(name, "raw"), (" ".join(line.split()) for line in raw))
        write_lines(path_of(name, "words"), words)
        write_lines(path_of(name, "subwords"), map(" ".join, subwords))
