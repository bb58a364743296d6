"""`oraclemt run`"""

import os
import sys

import click

from oraclemt.project import PROJECT


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[SNAKEMAKE OPTIONS]")
def run(arguments: tuple[str, ...]) -> None:
    """Run an experiment in the current folder: the demo, unless --configfile names another.

    Put a target first: `validation` stops at validation scores, and `environment` only installs.
    """
    snakefile = PROJECT / "workflow" / "Snakefile"
    snakemake = [sys.executable, "-m", "snakemake", f"--snakefile={snakefile}", "--cores=all"]
    os.execv(sys.executable, [*snakemake, *arguments])
