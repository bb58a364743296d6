import subprocess
import sys
from types import SimpleNamespace

import pytest

from oraclemt.corpus.layout import PreparedCorpus

TRAINING_OPTIONS = """
    --cpu --num-workers=0 --arch=transformer --encoder-layers=1 --decoder-layers=1
    --encoder-embed-dim=32 --decoder-embed-dim=32 --encoder-ffn-embed-dim=64
    --decoder-ffn-embed-dim=64 --share-all-embeddings --dropout=0.1 --optimizer=adam --lr=0.005
    --max-tokens=500 --save-interval=1000 --validate-interval=1000
"""


@pytest.fixture(scope="session")
def corpus(cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    cli("corpus", "generate", "--pairs", 400, 30, 30, "--out", folder)
    splits = [f"--{split}={folder / split}.tsv" for split in ("train", "valid", "test")]
    settings = ["--languages", "de", "en", "--merges=300", "--max-length=99", "--max-ratio=9"]
    cli("corpus", "prepare", *splits, *settings, "--out", folder)
    return PreparedCorpus.open(folder)


@pytest.fixture(scope="session")
def student(cli, corpus, tmp_path_factory):
    """A small trained model, and the command that trained it."""
    folder = tmp_path_factory.mktemp("student")
    cli("student", "binarize", corpus.folder, "--out", folder / "data")
    options = TRAINING_OPTIONS.split()
    command = [sys.executable, "-m", "oraclemt", "student", "train", folder / "data", *options]
    command += ["--criterion=teacher_forcing", "--max-update=200", "--save-interval-updates=40"]
    subprocess.run([*command, "--out", folder], check=True)
    return SimpleNamespace(
        command=command, options=options, data=folder / "data", checkpoint=folder / "checkpoint.pt"
    )
