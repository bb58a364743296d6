"""`oraclemt report`"""

import json
from pathlib import Path

import click

from oraclemt.cli.parameters import INPUT_FILE, OUTPUT_FILE

config_option = click.option(
    "--config", required=True, metavar="JSON", help="The experiment's resolved config."
)


@click.group()
def report() -> None:
    """Gather results into tables, a page and MLflow."""


@report.command()
@click.argument("scores", type=INPUT_FILE, nargs=-1, required=True)
@click.option(
    "--column", type=(str, str), multiple=True, help="A name, and its value in every row."
)
@click.option("--out", type=OUTPUT_FILE, required=True)
def table(scores: tuple[Path, ...], column: tuple[tuple[str, str], ...], out: Path) -> None:
    """Join the outputs of `oraclemt score` or of `oraclemt score-lattices`."""
    from oraclemt.files import read_json
    from oraclemt.report.table import write_table

    write_table(map(read_json, scores), dict(column), out)


@report.command()
@config_option
@click.option("--split", type=click.Choice(["valid", "test"]), multiple=True, required=True)
@click.option("--out", type=OUTPUT_FILE, required=True)
def differences(config: str, split: tuple[str, ...], out: Path) -> None:
    """Compare each system of an experiment with its control."""
    from oraclemt.report.differences import difference_rows
    from oraclemt.report.table import write_table

    settings = json.loads(config)
    write_table(difference_rows(settings, split), {"note": settings["note"]}, out)


@report.command()
@config_option
@click.option("--out", type=OUTPUT_FILE, required=True)
def costs(config: str, out: Path) -> None:
    """Add up what each system of an experiment cost to train."""
    from oraclemt.report.costs import cost_rows
    from oraclemt.report.table import write_table

    write_table(cost_rows(json.loads(config)), {}, out)


@report.command()
@click.argument("table", type=INPUT_FILE)
@config_option
@click.option("--out", type=OUTPUT_FILE, required=True, help="Gets the config and the runs' ids.")
def mlflow(table: Path, config: str, out: Path) -> None:
    """Log the settings, curves and scores of each run in a table. Repeating it adds nothing."""
    from oraclemt.files import write_json
    from oraclemt.report.tracking import track

    settings = json.loads(config)
    write_json(out, {"runs": track(settings, table), "config": settings})


@report.command()
@config_option
@click.option("--seconds", type=click.FloatRange(min=0, min_open=True), default=120)
def follow(config: str, seconds: float) -> None:
    """Log the curves of running trainings to MLflow, until standard input ends."""
    from oraclemt.report.following import follow

    follow(json.loads(config), seconds)


@report.command()
@click.argument("analyses", type=INPUT_FILE, nargs=-1)
@config_option
def page(analyses: tuple[Path, ...], config: str) -> None:
    """Write an experiment's report.html and report/, from its tables and these analyses."""
    from oraclemt.experiment.layout import ExperimentFiles
    from oraclemt.report.contents import experiment_report
    from oraclemt.report.page import write_report

    settings = json.loads(config)
    write_report(experiment_report(settings, analyses), ExperimentFiles(settings).root)
