"""Lattices from the built-in phrase-based decoder."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from oraclemt._lattices import PhraseGraph
from oraclemt._phrase_based import Model, SearchSettings, Translation
from oraclemt.corpus.limits import read_sentences
from oraclemt.files import write_lines
from oraclemt.lattices.caching import cache_lattices
from oraclemt.lattices.moses_ini import MosesIni
from oraclemt.lattices.spelling import Spelling
from oraclemt.lattices.workers import Workers


def decode_to_store(
    ini: MosesIni, source: Path, spelling: Spelling, store: Path, nbest: Path | None, threads: int
) -> None:
    sentences = read_sentences(source)
    workers, best_lines = Workers(threads), []

    def graphs() -> Iterator[PhraseGraph]:
        for number, translation in enumerate(decode(ini, sentences, workers)):
            words = "".join(f"{word} " for word in translation.best)
            scores = ini.describe(translation.features)
            best_lines.append(f"{number} ||| {words} ||| {scores} ||| {translation.score:g}")
            yield translation.graph

    cache_lattices(graphs(), spelling, store, len(sentences), workers)
    if nbest:
        write_lines(nbest, best_lines)


def decode(
    ini: MosesIni, sentences: Sequence[list[str]], workers: Workers
) -> Iterator[Translation]:
    model = Model(
        ini.files["KENLM"],
        ini.files["PhraseDictionaryMemory"],
        ini.files.get("LexicalReordering"),
        ini.weights,
        ini.table_limit,
    )
    settings = SearchSettings(ini.stack_size, ini.beam_threshold, ini.distortion_limit)
    return workers.run(partial(model.decode, sentence, settings) for sentence in sentences)
