"""Real aligned text for the phrase-based benchmarks. It is kept, since aligning takes minutes."""

import os
from pathlib import Path
from typing import NamedTuple

from benchmarks.measuring import UnavailableError, real_data
from benchmarks.processes import ORACLEMT, Usage, measure

FOLDER = Path("build", "benchmarks").absolute()
PAIRS = 40_000


class AlignedCorpus(NamedTuple):
    source: Path
    target: Path
    alignment: Path


def moses() -> Path:
    if not os.environ.get("ORACLEMT_MOSES"):
        raise UnavailableError("it needs Moses. Set ORACLEMT_MOSES to its folder.")
    return Path(os.environ["ORACLEMT_MOSES"]).absolute()


def aligned_corpus() -> AlignedCorpus:
    names = ("train.words.de", "train.words.en", "alignment.gz")
    corpus = AlignedCorpus(*(FOLDER / name for name in names))
    if not corpus.alignment.exists():
        archive = real_data() / "iwslt14" / "de-en.stand-in.tgz"
        settings = f"--merges=10000 --max-length=175 --max-ratio=1.5 --max-training-pairs={PAIRS}"
        options = ["--archive", archive, "--languages", "de", "en", *settings.split()]
        measure([*ORACLEMT, "corpus", "prepare", *options, "--out", FOLDER])
        measure([*ORACLEMT, "lattices", "align", *corpus[:2], "--out", corpus.alignment])
    return corpus


def train(corpus: AlignedCorpus, out: Path, by_moses: bool) -> Usage:
    """Of the tables alone. The language model is always lmplz's."""
    with_moses, model = ["--moses", moses()], out / "lm.arpa.gz"
    measure([*ORACLEMT, "lattices", "language-model", corpus.target, *with_moses, "--out", model])
    options = ["--alignment", corpus.alignment, "--language-model", model, *with_moses * by_moses]
    return measure([*ORACLEMT, "lattices", "phrases", *corpus[:2], *options, "--out", out])
