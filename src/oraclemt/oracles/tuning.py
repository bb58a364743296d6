"""The grid search for p and r, by corpus BLEU of the oracle's own translations."""

from collections.abc import Sequence
from itertools import product
from typing import Any

from sacrebleu.metrics import BLEU

from oraclemt.corpus.subwords import join_subwords
from oraclemt.lattices.store import LatticeStore
from oraclemt.oracles.lattice import LatticeOracle
from oraclemt.progress import progress

P_GRID = (0.1, 0.25, 0.35, 0.5, 0.65, 0.8, 0.95)
R_GRID = (0.05, 0.1, 0.15, 0.3, 0.5, 0.7, 0.9)


def search_grid(
    store: LatticeStore,
    references: Sequence[Sequence[str]],
    p_values: Sequence[float] = (),
    r_values: Sequence[float] = (),
    order: int = 2,
    threads: int = 1,
    lines: Sequence[int] = (),
) -> dict[str, Any]:
    """The best p, r and BLEU (on words, from 0 to 100), and under `grid` those of every pair.

    By default on all `lines`.
    """
    lines = lines or range(len(store))
    to_words = join_subwords if store.codes else " ".join
    metric = BLEU(
        tokenize="none", force=True, references=[[to_words(references[n]) for n in lines]]
    )
    grid = []
    for p, r in progress(list(product(p_values or P_GRID, r_values or R_GRID)), "search p and r"):
        oracle = LatticeOracle(store, references, p, r, order, cache_bytes=0)
        completions = oracle.complete(lines, [[]] * len(lines), threads)
        translations = [to_words(completion.continuation) for completion in completions]
        grid.append({"p": p, "r": r, "bleu": metric.corpus_score(translations, None).score})
    return {**max(grid, key=lambda point: point["bleu"]), "order": order, "grid": grid}
