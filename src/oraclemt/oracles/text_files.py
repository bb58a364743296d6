"""References and prefixes for a store, read from files."""

from pathlib import Path

from oraclemt.corpus.limits import read_sentences
from oraclemt.corpus.sampling import evenly_spaced
from oraclemt.corpus.subwords import JOINER, Segmenter
from oraclemt.errors import InputError
from oraclemt.files import require_same_length
from oraclemt.lattices.store import LatticeStore
from oraclemt.oracles.lattice import LatticeOracle

Sentences = list[list[str]]

_ENOUGH_TO_JUDGE, _BETTER_THAN_CHANCE = 100, 1.15


def read_for_store(path: Path, store: LatticeStore, segment: bool = True) -> Sentences:
    """One sentence for each lattice."""
    sentences = read_sentences(path)
    require_same_length(path, sentences, store.path, store)
    return as_store_tokens(sentences, store) if segment else sentences


def require_own_lattices(store: LatticeStore, references: Sentences, name: object) -> None:
    """A store cannot know its text, but lattices of another serve any reference equally well."""
    require_same_length(name, references, store.path, store)
    lines = evenly_spaced([line for line, tokens in enumerate(references) if tokens], 300)
    if len(lines) < _ENOUGH_TO_JUDGE:
        return

    def total_bleu(targets: Sentences) -> float:
        oracle = LatticeOracle(store, targets, cache_bytes=0)
        return sum(found.bleu for found in oracle.complete(lines, [[]] * len(lines)))

    half, moved = len(lines) // 2, list(references)
    for line, other in zip(lines, lines[half:] + lines[:half], strict=True):
        moved[line] = references[other]
    if total_bleu(references) < _BETTER_THAN_CHANCE * total_bleu(moved):
        raise InputError(
            f"The lattices of {store.path} fit {name} no better than they fit other sentences. "
            "Make them from this text's source, line for line."
        )


def as_store_tokens(sentences: Sentences, store: LatticeStore) -> Sentences:
    """Whole words are segmented as the store's lattices were."""
    if not store.codes or any(token.endswith(JOINER) for line in sentences for token in line):
        return sentences
    return list(map(Segmenter(store.codes).segment, sentences))
