"""FST caching: a search graph becomes the minimal acceptor of its token sequences.

The decoder's scores play no part in the oracle, so they are dropped, and the many derivations of
one translation become one path.
"""

from collections.abc import Iterable
from pathlib import Path

import pynini

from oraclemt._lattices import PhraseGraph
from oraclemt.lattices.spelling import Spelling
from oraclemt.lattices.store import write_store
from oraclemt.progress import progress

# Determinisation can be exponential. Past this many times the states, it is given up.
_MAX_GROWTH = 4


def cache_lattices(
    graphs: Iterable[PhraseGraph], spelling: Spelling, store: Path, total: int | None = None
) -> None:
    fsts = (optimize(_to_fst(graph, spelling)) for graph in progress(graphs, "lattices", total))
    write_store(store, fsts, spelling)


def optimize(fst: pynini.Fst) -> pynini.Fst:
    """An acceptor of the same sentences, epsilon-free and sorted; minimal unless that blows up."""
    if fst.properties(pynini.EPSILONS, True) == pynini.EPSILONS:
        fst.rmepsilon()
    limit = _MAX_GROWTH * fst.num_states() + 100
    deterministic = pynini.determinize(fst, nstate=limit)
    # At the limit, OpenFst has silently dropped paths.
    if deterministic.num_states() < limit:
        fst = deterministic.minimize()
    return fst.arcsort().topsort()


def _to_fst(graph: PhraseGraph, spelling: Spelling) -> pynini.Fst:
    return pynini.Fst.read_from_string(graph.to_openfst(list(map(spelling.ids_of, graph.words()))))
