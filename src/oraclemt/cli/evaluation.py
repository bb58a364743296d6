"""`oraclemt score`, `oraclemt score-lattices` and `oraclemt report`"""

import json
from pathlib import Path

import click

from oraclemt.cli.parameters import INPUT_FILE, INPUT_FOLDER, OUTPUT_FILE


@click.command()
@click.argument("candidates", type=INPUT_FILE)
@click.option("--corpus", type=INPUT_FOLDER, required=True)
@click.option("--split", type=click.Choice(["valid", "test"]), required=True)
@click.option("--tune-on", type=INPUT_FILE, required=True, help="Candidates for `valid`.")
@click.option("--length-penalty", type=float, multiple=True, default=[1.0], help="Repeat to tune.")
@click.option("--system", required=True)
@click.option("--seed", type=int, required=True)
@click.option("--out", type=OUTPUT_FILE, required=True, help="The translations go beside it.")
def score(
    candidates: Path,
    corpus: Path,
    split: str,
    tune_on: Path,
    length_penalty: tuple[float, ...],
    system: str,
    seed: int,
    out: Path,
) -> None:
    """Choose among a student's hypotheses, and score the result by sacreBLEU."""
    from oraclemt.corpus.layout import PreparedCorpus
    from oraclemt.evaluation.scoring import score_split, tune_length_penalty
    from oraclemt.files import write_json

    prepared = PreparedCorpus.open(corpus)
    penalty = tune_length_penalty(prepared, tune_on, length_penalty)
    scores = score_split(prepared, split, candidates, penalty, out.parent)
    write_json(out, {"system": system, "seed": seed, **scores})


@click.command()
@click.argument("train", type=INPUT_FOLDER)
@click.argument("valid", type=INPUT_FOLDER)
@click.option("--corpus", type=INPUT_FOLDER, required=True)
@click.option("--nbest", type=INPUT_FILE, nargs=2, help="The decoder's best, for both stores.")
@click.option("--label", type=(str, str), multiple=True, help="A name and its value, to record.")
@click.option("--out", type=OUTPUT_FILE, required=True)
def score_lattices(
    train: Path,
    valid: Path,
    corpus: Path,
    nbest: tuple[Path, Path] | None,
    label: tuple[tuple[str, str], ...],
    out: Path,
) -> None:
    """Measure the oracle's BLEU in the training and the validation lattices."""
    from oraclemt.corpus.layout import PreparedCorpus
    from oraclemt.evaluation.lattice_quality import score_lattices
    from oraclemt.files import write_json

    nbests = dict(zip(("train", "valid"), nbest or (None, None), strict=True))
    scores = score_lattices(PreparedCorpus.open(corpus), {"train": train, "valid": valid}, nbests)
    write_json(out, dict(label) | scores)


@click.group()
def report() -> None:
    """Gather scores into a table and into MLflow."""


@report.command()
@click.argument("scores", type=INPUT_FILE, nargs=-1, required=True)
@click.option(
    "--column", type=(str, str), multiple=True, help="A name, and its value in every row."
)
@click.option("--out", type=OUTPUT_FILE, required=True)
def table(scores: tuple[Path, ...], column: tuple[tuple[str, str], ...], out: Path) -> None:
    """Join the outputs of `oraclemt score` or of `oraclemt score-lattices`."""
    from oraclemt.report.table import write_table

    write_table(scores, dict(column), out)


@report.command()
@click.argument("table", type=INPUT_FILE)
@click.option("--config", required=True, metavar="JSON", help="The experiment's resolved config.")
@click.option("--out", type=OUTPUT_FILE, required=True, help="Gets the config and the runs' ids.")
def mlflow(table: Path, config: str, out: Path) -> None:
    """Log the settings, curves and scores of each run in a table. Repeating it adds nothing."""
    from oraclemt.files import write_json
    from oraclemt.report.tracking import track

    settings = json.loads(config)
    write_json(out, {"runs": track(settings, table), "config": settings})
