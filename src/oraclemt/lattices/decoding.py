"""From source text to a store and the best translations, with either decoder."""

from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from oraclemt._lattices import PhraseGraph
from oraclemt.corpus.limits import read_sentences
from oraclemt.files import write_lines
from oraclemt.lattices.caching import cache_lattices
from oraclemt.lattices.parts import WHOLE, Part
from oraclemt.lattices.spelling import Spelling
from oraclemt.lattices.workers import Workers
from oraclemt.progress import progress

# Yields each sentence's graph, and then returns the lines of the 1-best list.
Decoding = Generator[PhraseGraph, None, list[str]]


@dataclass(frozen=True)
class Job:
    source: Path
    sentences: Sequence[list[str]]
    first: int  # the number of the first of them in `source`, from 0
    workers: Workers


class Decoder(Protocol):
    def decode(self, job: Job) -> Decoding: ...


def decode_text(
    decoder: Decoder,
    source: Path,
    spelling: Spelling,
    store: Path | None,
    nbest: Path | None = None,
    threads: int = 1,
    part: Part = WHOLE,
) -> None:
    sentences = read_sentences(source)
    lines = part.lines(len(sentences))
    job = Job(source, sentences[lines], lines.start, Workers(threads))
    best_lines: list[str] = []

    def graphs(decoding: Decoding) -> Iterator[PhraseGraph]:
        best_lines.extend((yield from decoding))

    with closing(decoder.decode(job)) as decoding:
        if store:
            cache_lattices(graphs(decoding), spelling, store, len(job.sentences), job.workers)
        else:
            deque(progress(graphs(decoding), "translate", len(job.sentences)), maxlen=0)
    if nbest:
        write_lines(nbest, best_lines)
