"""The real workflow, on a tiny corpus."""

import os
import re
import subprocess
import sys
from pathlib import Path

import yaml

from oraclemt.corpus.synthetic import write_corpus
from oraclemt.files import read_lines, write_lines
from oraclemt.project import PROJECT
from oraclemt.report.tracking import MlflowClient

ORACLEMT = [sys.executable, "-m", "oraclemt"]
RUN = [*ORACLEMT, "run", "--configfile=tiny.yaml"]
TINY = {
    "experiment": "tiny",
    "note": "it's a {test}; $HOME </script><b>50% a_b | $x$",
    "corpus": {
        "kind": "files",
        "languages": ["de", "en"],
        "location": "my data",
        "merges": 200,
        **{split: [f"{split}.tsv"] for split in ("train", "valid", "test")},
    },
    "lattices": {"builtin": {"beam_threshold": 0.1}},
    "model": {
        **{"encoder_layers": 1, "decoder_layers": 1, "width": 32, "feed_forward_width": 64},
        **{"dropout": 0, "normalize_before": True},
    },
    "baseline": {
        "updates": 1000,
        "warmup_updates": 50,
        "learning_rate": 0.01,
        "batch_tokens": 500,
        "validate_every": 250,
    },
    "fine_tuning": {"updates": 8, "learning_rate": 0.002, "validate_every": 4},
    "systems": {"paper": {"oracle": {"p": [0.25, 0.5], "r": [0.3]}}},
    "analysis": {
        **{"beams": [1, 3], "beam_thresholds": [0.5, 0.1], "beam_sentences": 10},
        "other_domain": {"kind": "files", "test": ["other.tsv"]},
    },
}


def write_data(folder):
    write_corpus([1200, 20, 20], folder / "my data")
    for split in ("valid", "test"):
        path = folder / "my data" / f"{split}.tsv"
        write_lines(path, ["\t", *read_lines(path)])
    write_lines(
        folder / "other.tsv",
        [f"Der Hund sieht {n} Äpfel.\tThe dog sees {n} apples." for n in range(9)],
    )


def in_folder(folder, **changes):
    """Writes tiny.yaml, and returns the options of a process that runs there."""
    (folder / "tiny.yaml").write_text(yaml.safe_dump(TINY | changes))
    home = Path(os.environ.get("ORACLEMT_HOME", PROJECT / ".oraclemt")).absolute()
    variables = os.environ | {"ORACLEMT_HOME": str(home), "MLFLOW_TRACKING_URI": ""}
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return {"cwd": folder, "env": variables, **output}


def snakemake(folder, *arguments, **changes):
    return subprocess.run([*RUN, *map(str, arguments)], **in_folder(folder, **changes))


def run(folder, *arguments, **changes):
    result = snakemake(folder, *arguments, **changes)
    assert result.returncode == 0, result.stdout
    return result.stdout


def planned(folder, *arguments, **changes):
    """How many jobs of each rule would run."""
    output = run(folder, "--dry-run", *arguments, **changes)
    jobs = {rule: int(count) for rule, count in re.findall(r"(?m)^(\w+) +(\d+)$", output)}
    return {rule: count for rule, count in jobs.items() if rule not in ("all", "total")}


def tracked_runs(folder):
    client = MlflowClient(f"sqlite:///{folder}/mlflow.db")
    return client, client.search_runs([client.get_experiment_by_name("tiny").experiment_id])
