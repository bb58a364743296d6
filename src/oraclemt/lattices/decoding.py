"""Lattices from the built-in phrase-based decoder."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from oraclemt._lattices import PhraseGraph
from oraclemt._phrase_based import Model, SearchSettings, Translation
from oraclemt.corpus.limits import read_sentences
from oraclemt.files import write_lines
from oraclemt.lattices.caching import cache_lattices
from oraclemt.lattices.moses_ini import MosesIni
from oraclemt.lattices.spelling import Spelling


def decode_to_store(
    ini: MosesIni, source: Path, spelling: Spelling, store: Path, nbest: Path | None, threads: int
) -> None:
    sentences = read_sentences(source)
    best_lines = []

    def graphs() -> Iterator[PhraseGraph]:
        for number, translation in enumerate(decode(ini, sentences, threads)):
            words = "".join(f"{word} " for word in translation.best)
            scores = ini.describe(translation.features)
            best_lines.append(f"{number} ||| {words} ||| {scores} ||| {translation.score:g}")
            yield translation.graph

    cache_lattices(graphs(), spelling, store, len(sentences))
    if nbest:
        write_lines(nbest, best_lines)


def decode(ini: MosesIni, sentences: Sequence[list[str]], threads: int) -> Iterator[Translation]:
    """In order. With several threads, decoding runs a little ahead of the consumer."""
    model = Model(
        ini.files["KENLM"],
        ini.files["PhraseDictionaryMemory"],
        ini.files.get("LexicalReordering"),
        ini.weights,
        ini.table_limit,
    )
    settings = SearchSettings(ini.stack_size, ini.beam_threshold, ini.distortion_limit)
    if threads == 1:
        yield from (model.decode(sentence, settings) for sentence in sentences)
        return
    with ThreadPoolExecutor(threads) as pool:
        pending: deque[Future[Translation]] = deque()
        for sentence in sentences:
            pending.append(pool.submit(model.decode, sentence, settings))
            if len(pending) > 4 * threads:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)
