"""Each command as a user calls it, start-up included, beside the plain tool for the same job."""

import os
import shlex
import tempfile
from pathlib import Path
from typing import NamedTuple

from benchmarks.measuring import real_data, show
from benchmarks.processes import measure
from oraclemt.files import read_lines, write_lines


class _Size(NamedTuple):
    training_pairs: int
    test_pairs: int
    merges: int
    updates: int


_SIZES = {"small": _Size(1000, 100, 500, 20), "large": _Size(29000, 1000, 5000, 200)}

_TOKENIZE = (
    "for l in de en; do sacremoses -q -l $l tokenize <$s.$l | sed 's/.*/\\L&/' >$s.t.$l; done"
)
_TRAINING = (
    "--cpu --arch transformer_iwslt_de_en --share-all-embeddings --encoder-layers 3 "
    "--decoder-layers 2 --encoder-embed-dim 128 --decoder-embed-dim 128 "
    "--encoder-ffn-embed-dim 512 --decoder-ffn-embed-dim 512 --dropout 0.2 --optimizer adam "
    "--lr 0.002 --max-tokens 2048 --label-smoothing 0.1 --num-workers 0 --max-update {updates} "
    "--validate-interval 1000 --save-interval 1000 --eval-bleu --eval-tokenized-bleu"
)
_ORACLE = "--lattices valid.lattices --references c/valid.subwords.en"
_SCORING = "sacrebleu c/valid.words.en -tok none -i a b"

# In order, since each reads what others wrote. Then comes the peer, if there is one.
_COMMANDS = [
    ("--help", ""),
    ("config multi30k", ""),
    ("doctor", ""),
    (
        "corpus tokenize train.de train.en --languages de en --out o",
        f"s=train; {_TOKENIZE}",
    ),
    (
        "corpus prepare --train train.de --train train.en --valid valid.de --valid valid.en "
        "--test valid.de --test valid.en --languages de en --merges {merges} --max-length 175 "
        "--max-ratio 9 --out c",
        f"for s in train valid; do {_TOKENIZE}; done; "
        "cat train.t.?? | subword-nmt learn-bpe -s {merges} >codes; "
        "for f in *.t.??; do subword-nmt apply-bpe -c codes <$f >$f.bpe; done",
    ),
    ("corpus splice c/train.words.de --count {training_pairs} --out spliced", ""),
    ("lattices align c/train.words.de c/train.words.en --out alignment.gz", ""),
    ("lattices language-model c/train.words.en --out lm.arpa.gz", ""),
    (
        "lattices phrases c/train.words.de c/train.words.en --alignment alignment.gz "
        "--language-model lm.arpa.gz --out .",
        "",
    ),
    ("lattices compile moses.ini --out compiled", ""),
    (
        "lattices decode --model compiled --source c/valid.words.de --beam-threshold 0.1 "
        "--codes c/bpe.codes --dictionary c/dictionary.txt --out valid.lattices",
        "",
    ),
    ("lattices export valid.lattices --out valid.far --symbols symbols", ""),
    ("lattices import-fst valid.far --symbols symbols --out imported", ""),
    ("lattices merge valid.lattices valid.lattices --out merged", ""),
    (f"oracle {_ORACLE}", ""),
    (f"tune-oracle {_ORACLE} --out oracle.json", ""),
    (f"explain {_ORACLE}", ""),
    (
        "student binarize c --out data",
        "fairseq-preprocess -s de -t en --srcdict c/dictionary.txt --joined-dictionary "
        "--trainpref c/train.subwords --validpref c/valid.subwords --destdir plain",
    ),
    (
        f"student train data {_TRAINING} --criterion teacher_forcing --cpu-bfloat16 "
        "--gather-batches --greedy-bleu --out run",
        f"fairseq-train plain {_TRAINING} --criterion label_smoothed_cross_entropy "
        """--eval-bleu-args '{{"beam": 1, "max_len_a": 2, "max_len_b": 10}}'""",
    ),
    (
        "student translate c/valid.subwords.de --checkpoint checkpoints/checkpoint_last.pt "
        "--corpus c --out candidates",
        "fairseq-generate plain --path checkpoints/checkpoint_last.pt --gen-subset valid --cpu "
        "--max-len-a 2 --max-len-b 10 --max-tokens 1500",
    ),
    (
        "score candidates --corpus c --split valid --tune-on candidates --system s --seed 1 "
        "--out score.json && cp valid.words.txt a && sed 's/ a / the /' c/valid.words.en >b",
        "",
    ),
    ("compare c/valid.words.en a b", f"{_SCORING} --paired-bs; {_SCORING} --paired-ar"),
    (f"study {_ORACLE} --translations a --out study", ""),
]


def run() -> None:
    small, large = (_measure_all(name, size) for name, size in _SIZES.items())
    show("Commands, in seconds on one thread", [a | b for a, b in zip(small, large, strict=True)])


def _measure_all(label: str, size: _Size) -> list[dict[str, object]]:
    with tempfile.TemporaryDirectory() as name:
        folder, rows = Path(name), []
        for language in ("de", "en"):
            for split, given, count in (
                ("train", "train", size.training_pairs),
                ("valid", "test_2017_flickr", size.test_pairs),
            ):
                lines = read_lines(real_data() / "multi30k" / f"{given}.{language}.gz")
                write_lines(folder / f"{split}.{language}", lines[:count])
        for ours, peer in _COMMANDS:
            words = ours.split()
            title = " ".join(words[: 2 if words[0] in ("corpus", "lattices", "student") else 1])
            row: dict[str, object] = {"command": title}
            row[label] = _seconds(f"{_driver()} {ours}", size, folder)
            row[f"{label}, peer"] = _seconds(peer, size, folder) if peer else None
            rows.append(row)
        return rows


def _driver() -> str:
    """From outside the experiment environment, as users call it."""
    home = shlex.quote(str(Path(os.environ.get("ORACLEMT_HOME", ".oraclemt")).absolute()))
    return f"env -u PYTHONPATH -u ORACLEMT_ENVIRONMENT ORACLEMT_HOME={home} oraclemt"


def _seconds(line: str, size: _Size, folder: Path) -> float:
    command = ["env", "OMP_NUM_THREADS=1", "bash", "-ec", line.format(**size._asdict())]
    return measure(command, folder).seconds
