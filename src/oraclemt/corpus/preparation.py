"""From raw parallel text to a prepared corpus and its manifest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from oraclemt.corpus.cleaning import Cleaning
from oraclemt.corpus.dictionary import require_coverage, write_dictionary
from oraclemt.corpus.iwslt import VALIDATION_STRIDE
from oraclemt.corpus.layout import SPLITS, PreparedCorpus
from oraclemt.corpus.limits import check_length
from oraclemt.corpus.parallel import ParallelText
from oraclemt.corpus.sampling import evenly_spaced
from oraclemt.corpus.subwords import Segmenter, learn_codes, read_codes
from oraclemt.corpus.tokenizer import detokenize, keep_tokens, tokenize_parallel
from oraclemt.errors import InputError
from oraclemt.files import copy_file, digest, read_lines, write_json, write_lines


@dataclass(frozen=True)
class Given:
    """What a user has made already, so that its step is skipped."""

    tokenized: bool = False
    codes: Path | None = None
    dictionary: Path | None = None
    source_dictionary: Path | None = None  # if the model has two

    @property
    def files(self) -> list[Path]:
        return list(filter(None, (self.codes, self.dictionary, self.source_dictionary)))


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
    given: Given,
    max_training_pairs: int | None = None,
    threads: int = 1,
) -> None:
    """Only training pairs are ever dropped. Without a `valid` text, every 23rd becomes one."""
    splits = {
        name: _tokenize(text, corpus.languages, given, threads) for name, text in texts.items()
    }
    kept, dropped = cleaning.apply(splits["train"].words)
    if "valid" not in splits:
        splits["valid"] = splits["train"].select(kept[VALIDATION_STRIDE - 1 :: VALIDATION_STRIDE])
        del kept[VALIDATION_STRIDE - 1 :: VALIDATION_STRIDE]
    sample = evenly_spaced(kept, max_training_pairs)
    dropped["beyond_max_training_pairs"] = len(kept) - len(sample)
    splits["train"] = splits["train"].select(sample)
    for name, split in splits.items():
        if not split.words:
            raise InputError(f"{split.raw.origin}: no usable {name} pairs. Give more text.")

    corpus.manifest.unlink(missing_ok=True)  # it marks a finished corpus, so it is written last
    train = splits["train"].words
    codes = (
        read_codes(given.codes) if given.codes else learn_codes(train.source + train.target, merges)
    )
    write_lines(corpus.codes, codes)
    segmenter = Segmenter(codes)
    for name, split in splits.items():
        _write_split(corpus, name, split, segmenter)
    _write_dictionaries(corpus, given)

    seen = set(train.source)
    manifest = {
        "languages": list(corpus.languages),
        "inputs": {str(path): digest(path) for path in (*inputs, *given.files)},
        "tokenized": given.tokenized,
        "pairs_read": {name: len(text) for name, text in texts.items()},
        "training_pairs_dropped": dropped,
        "pairs": {name: len(splits[name].words) for name in SPLITS},
        "sources_also_in_training": {
            name: sum(line in seen for line in splits[name].words.source) for name in SPLITS[1:]
        },
        "merges": {"given": len(codes) - 1}
        if given.codes
        else {"asked": merges, "learned": len(codes) - 1},
        "files": {path.name: digest(path) for path in corpus.data_files()},
    }
    write_json(corpus.manifest, manifest)


def _tokenize(text: ParallelText, languages: Sequence[str], given: Given, threads: int) -> _Split:
    numbers = range(1, len(text) + 1)
    if not given.tokenized:
        return _Split(text, tokenize_parallel(text, languages, threads), numbers)
    words = [keep_tokens(side, text.origin) for side in (text.source, text.target)]
    # Detokenised BLEU needs plain references, and must not tokenise escaped ones again.
    raw = ParallelText(text.origin, *map(detokenize, words, languages))
    return _Split(raw, ParallelText(text.origin, *words), numbers)


def _write_dictionaries(corpus: PreparedCorpus, given: Given) -> None:
    sides = list(map(read_lines, corpus.sides("train", "subwords")))
    if given.dictionary is None:
        write_dictionary(corpus.dictionary, sides[0] + sides[1])
        return copy_file(corpus.dictionary, corpus.dictionaries[0])
    theirs = given.source_dictionary or given.dictionary, given.dictionary
    for path, lines, copy in zip(theirs, sides, corpus.dictionaries, strict=True):
        require_coverage(path, lines)
        write_lines(copy, read_lines(path))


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
