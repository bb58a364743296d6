"""References and prefixes for a store, read from files."""

from pathlib import Path

from oraclemt.corpus.limits import read_sentences
from oraclemt.corpus.subwords import JOINER, Segmenter
from oraclemt.files import require_same_length
from oraclemt.lattices.store import LatticeStore


def read_for_store(path: Path, store: LatticeStore, segment: bool = True) -> list[list[str]]:
    """One sentence for each lattice."""
    sentences = read_sentences(path)
    require_same_length(path, sentences, store.path, store)
    return as_store_tokens(sentences, store) if segment else sentences


def as_store_tokens(sentences: list[list[str]], store: LatticeStore) -> list[list[str]]:
    """Whole words are segmented as the store's lattices were."""
    if not store.codes or any(token.endswith(JOINER) for line in sentences for token in line):
        return sentences
    return list(map(Segmenter(store.codes).segment, sentences))
