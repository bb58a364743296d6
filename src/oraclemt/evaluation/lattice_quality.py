"""How good a source's lattices are, for training and validation sentences side by side.

A system remembers the sentences that it was trained on, so the two can differ widely.
"""

from collections.abc import Mapping
from pathlib import Path

from sacrebleu.metrics import BLEU

from oraclemt.corpus.layout import PreparedCorpus
from oraclemt.files import read_lines
from oraclemt.lattices.nbest import read_best
from oraclemt.lattices.store import LatticeStore
from oraclemt.oracles.text_files import read_for_store, require_own_lattices
from oraclemt.oracles.tuning import search_grid


def score_lattices(
    corpus: PreparedCorpus, stores: Mapping[str, Path], nbests: Mapping[str, Path | None]
) -> dict[str, object]:
    """p and r are chosen on the validation sentences, and serve the training ones too."""
    train, valid = LatticeStore(stores["train"]), LatticeStore(stores["valid"])
    tuned = search_grid(valid, _references(corpus, "valid", valid))
    on_train = search_grid(train, _references(corpus, "train", train), [tuned["p"]], [tuned["r"]])
    return {
        **{f"{split}_best_bleu": _best_bleu(corpus, split, path) for split, path in nbests.items()},
        "train_oracle_bleu": round(on_train["bleu"], 2),
        "valid_oracle_bleu": round(tuned["bleu"], 2),
        "p": tuned["p"],
        "r": tuned["r"],
        "train_megabytes": round(sum(p.stat().st_size for p in train.path.iterdir()) / 1e6, 1),
    }


def _references(corpus: PreparedCorpus, split: str, store: LatticeStore) -> list[list[str]]:
    path = corpus.target(split, "subwords")
    references = read_for_store(path, store)
    require_own_lattices(store, references, path)
    return references


def _best_bleu(corpus: PreparedCorpus, split: str, nbest: Path | None) -> float | None:
    if nbest is None:
        return None
    metric = BLEU(tokenize="none", force=True)
    score = metric.corpus_score(read_best(nbest), [read_lines(corpus.target(split, "words"))])
    return round(float(score.score), 2)
