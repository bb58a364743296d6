"""`oraclemt run`"""

import os
import sys
from itertools import pairwise
from pathlib import Path

import click

from oraclemt.cli.parameters import OUTPUT_FILE
from oraclemt.project import PROJECT

SHIPPED = sorted({path.stem for path in PROJECT.glob("config/*.yaml")} - {"local"})


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[SNAKEMAKE OPTIONS]")
def run(arguments: tuple[str, ...]) -> None:
    """Run an experiment in the current folder: the demo, unless --configfile names another.

    Put a target first: `validation` stops at validation scores, and `environment` only installs.
    """
    snakefile = PROJECT / "workflow" / "Snakefile"
    snakemake = [sys.executable, "-m", "snakemake", f"--snakefile={snakefile}"]
    # Snakemake looks for a profile in the current folder, where only a checkout has ours.
    ours = {} if Path("slurm").exists() else {"slurm": str(PROJECT / "profiles" / "slurm")}
    words = [ours.get(b, b) if a == "--profile" else b for a, b in pairwise(("", *arguments))]
    # On a cluster, this machine's cores would limit the threads of every job.
    if ("--profile", "slurm") not in pairwise(arguments):
        snakemake.append("--cores=all")
    os.execv(sys.executable, [*snakemake, *words])


@click.command()
@click.argument("name", type=click.Choice(SHIPPED), default="demo")
@click.option("--out", type=OUTPUT_FILE, help="A new file; by default standard output.")
def config(name: str, out: Path | None) -> None:
    """Write out a shipped experiment, to edit and to pass to `oraclemt run --configfile`."""
    from oraclemt.files import copy_file

    shipped = PROJECT / "config" / f"{name}.yaml"
    if out is None:
        click.echo(shipped.read_bytes(), nl=False)
    elif out.exists():
        raise click.UsageError(f"{out} exists. Choose another name.")
    else:
        copy_file(shipped, out)
    click.echo(f"{PROJECT / 'config' / 'README.md'} explains every key.", err=True)
