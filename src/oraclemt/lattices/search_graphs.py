"""Search graphs written by Moses."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from oraclemt._lattices import PhraseGraph, SearchGraphReader


def read_search_graphs(paths: Iterable[Path]) -> Iterator[PhraseGraph]:
    """The sentences of each file in turn."""
    sentences = 0
    for path in paths:
        for graph in iter(SearchGraphReader(path, sentences).next, None):
            sentences += 1
            yield graph
