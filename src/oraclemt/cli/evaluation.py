"""`oraclemt score`, `oraclemt score-lattices` and `oraclemt compare`"""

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


@click.command()
@click.argument("reference", type=INPUT_FILE)
@click.argument("baseline", type=INPUT_FILE)
@click.argument("systems", type=INPUT_FILE, nargs=-1, required=True, metavar="SYSTEM...")
@click.option(
    "--tokenize",
    type=click.Choice(["auto", "none", "13a", "intl", "zh", "char"]),
    default="auto",
    help="sacreBLEU's tokeniser. auto: none if the reference is tokenised, and else 13a.",
)
@click.option("--lowercase", is_flag=True, help="Ignore case.")
@click.option("--json", "as_json", is_flag=True)
def compare(
    reference: Path,
    baseline: Path,
    systems: tuple[Path, ...],
    tokenize: str,
    lowercase: bool,
    as_json: bool,
) -> None:
    """Give each system's difference in BLEU from the baseline, with an interval and a test."""
    from oraclemt.evaluation.comparison import compare_files
    from oraclemt.report.table import summarize_comparison

    result = compare_files(reference, baseline, systems, tokenize, lowercase)
    click.echo(json.dumps(result, indent=2) if as_json else summarize_comparison(result))
