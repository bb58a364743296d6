import subprocess
import sys
from types import SimpleNamespace

import pytest
from fairseq import checkpoint_utils
from support.lattices import make_store, one_of
from support.manual import write_examples

from oraclemt.corpus.layout import PreparedCorpus
from oraclemt.files import read_lines, write_json
from oraclemt.oracles.sentences import Batch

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


@pytest.fixture(scope="session")
def loaded(student):
    """The student's model and task, and a batch of validation sentences."""
    (model,), _, task = checkpoint_utils.load_model_ensemble_and_task([str(student.checkpoint)])
    for split in ("train", "valid"):
        task.load_dataset(split)
    sample = task.dataset("valid").collater([task.dataset("valid")[line] for line in range(8)])
    batch = Batch("valid", sample["id"], sample["net_input"]["src_tokens"], sample["target"])
    return SimpleNamespace(model=model, task=task, batch=batch)


@pytest.fixture(scope="session")
def oracle_settings(corpus, student, tmp_path_factory):
    """Of each kind, as the criterion gets them. The lattices hold the references."""
    folder = tmp_path_factory.mktemp("oracles")
    files = {"tuning": str(folder / "oracle.json")}
    write_json(folder / "oracle.json", {"p": 0.25, "r": 0.3, "order": 2})
    for split in ("train", "valid"):
        (folder / split).mkdir()
        lattices = [one_of(line, "the") for line in read_lines(corpus.target(split, "words"))]
        spelling = {"codes": corpus.codes, "dictionary": corpus.dictionary}
        files[split] = str(make_store(folder / split, lattices, **spelling).path)
    members = {name: str(student.checkpoint) for name in ("first", "second")}
    write_examples(folder)
    parts = {
        "lattice": {"files": files, "candidates": 3},
        "soft-lattice": {"files": files},
        "reference": {},
        "teacher": {"files": {**members, "dictionary": str(corpus.dictionary)}},
        "file": {"file": str(folder / "my_oracle.py"), "name": "MissingWords", "settings": {}},
    }
    alone = {kind: [{"kind": kind, "weight": 1, **part}] for kind, part in parts.items()}
    return alone | {"combination": [*alone["teacher"], alone["reference"][0] | {"weight": 3}]}
