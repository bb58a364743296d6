"""FST caching: a search graph becomes the minimal acceptor of its token sequences.

The decoder's scores play no part in the oracle, so they are dropped, and the many derivations of
one translation become one path.
"""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from oraclemt._lattices import PhraseGraph
from oraclemt.lattices.spelling import Spelling
from oraclemt.lattices.store import write_store
from oraclemt.lattices.workers import Workers
from oraclemt.progress import progress


def cache_lattices(
    graphs: Iterable[PhraseGraph],
    spelling: Spelling,
    store: Path,
    total: int | None = None,
    workers: Workers | None = None,
) -> None:
    # Spelled here, in order, since that may number new tokens.
    tasks = (
        partial(graph.to_record, list(map(spelling.ids_of, graph.words()))) for graph in graphs
    )
    records = (workers or Workers(1)).run(tasks)
    write_store(store, progress(records, "lattices", total), spelling)
