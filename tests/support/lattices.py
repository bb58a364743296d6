"""Small lattices, and slow but plain answers about them."""

import pynini

from oraclemt import LatticeStore
from oraclemt.lattices.caching import cache_lattices
from oraclemt.lattices.search_graphs import read_search_graphs
from oraclemt.lattices.spelling import Spelling


def search_graph(number, arcs):
    """Moses's text for (origin, target, phrase) arcs, sorted by origin. Dead ends are final."""
    origins = {origin for origin, _, _ in arcs}
    lines = [f"{number} hyp=0 stack=0"]
    for index, (origin, target, phrase) in enumerate(arcs):
        lines.append(
            f"{number} hyp={1000 + index} stack={target} back={origin} score=-1 transition=-1 "
            f"recombined={target} forward={1 if target in origins else -1} fscore=0 covered=0-0 "
            f"out={phrase}"
        )
    return "".join(f"{line}\n" for line in lines)


def one_of(*sentences):
    """Arcs for a lattice that holds just these sentences."""
    return [(0, 1, sentence) for sentence in sentences]


def random_arcs(random, words, states=6):
    arcs = []
    for origin in range(states - 1):
        targets = [
            origin + 1,
            *random.choices(range(origin + 1, states + 1), k=random.randrange(3)),
        ]
        for target in targets:
            arcs.append((origin, target, " ".join(random.choices(words, k=random.randrange(3)))))
    return arcs


def sentences_of_arcs(arcs, origin=0):
    outgoing = [arc for arc in arcs if arc[0] == origin]
    if not outgoing:
        return {()}
    return {
        (*phrase.split(), *rest)
        for _, target, phrase in outgoing
        for rest in sentences_of_arcs(arcs, target)
    }


def make_store(folder, lattices, **spelling):
    text = folder / "graphs.txt"
    text.write_text("".join(search_graph(*numbered) for numbered in enumerate(lattices)))
    cache_lattices(read_search_graphs([text]), Spelling(**spelling), folder / "store")
    return LatticeStore(folder / "store")


def sentences_in(store, number):
    sentences, paths = set(), store.fst(number).paths()
    while not paths.done():
        sentences.add(tuple(store.vocabulary[label - 1] for label in paths.olabels() if label))
        paths.next()
    return sentences


def contains(store, number, tokens):
    path = pynini.accep("".join(f"[{store.vocabulary.index(token) + 1}]" for token in tokens))
    return pynini.compose(path, store.fst(number).arcsort()).num_states() > 0


def linear_cost(path, reference, p, r, order=2):
    """The paper's equation 2."""

    def ngrams(tokens, n):
        return list(zip(*(tokens[i:] for i in range(n)), strict=False))

    cost = len(path)
    for n in range(1, order + 1):
        known = set(ngrams(reference, n))
        cost -= sum(ngram in known for ngram in ngrams(path, n)) / (4 * p * r ** (n - 1))
    return cost
