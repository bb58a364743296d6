"""`oraclemt oracle` and `oraclemt tune-oracle`"""

import json
from pathlib import Path

import click

from oraclemt.cli.parameters import INPUT_FILE, INPUT_FOLDER, OUTPUT_FILE, threads_option

POSITIVE = click.FloatRange(min=0, min_open=True)
references_option = click.option(
    "--references", type=INPUT_FILE, required=True, help="Tokenised, one for each lattice."
)
lattices_option = click.option("--lattices", type=INPUT_FOLDER, required=True, metavar="STORE")


@click.command()
@references_option
@click.option("--prefixes", type=INPUT_FILE, help="One for each lattice; by default all empty.")
@lattices_option
@click.option("--kind", type=click.Choice(["lattice"]), default="lattice", expose_value=False)
@click.option("-p", type=POSITIVE, default=0.25, help="Linear BLEU's unigram precision.")
@click.option("-r", type=POSITIVE, default=0.3, help="Its decay from unigrams to bigrams.")
@threads_option
def oracle(
    references: Path, prefixes: Path | None, lattices: Path, p: float, r: float, threads: int
) -> None:
    """Continue each prefix, and print one JSON line a sentence."""
    from oraclemt import LatticeOracle, LatticeStore
    from oraclemt.oracles.text_files import read_for_store

    store = LatticeStore(lattices)
    lattice_oracle = LatticeOracle(store, read_for_store(references, store), p, r)
    starts = read_for_store(prefixes, store) if prefixes else [[]] * len(store)
    for nearest, continuation, bleu in lattice_oracle.complete(range(len(store)), starts, threads):
        line = {"nearest": " ".join(nearest), "continuation": " ".join(continuation), "bleu": bleu}
        click.echo(json.dumps(line, ensure_ascii=False))


@click.command()
@references_option
@lattices_option
@click.option("-p", type=POSITIVE, multiple=True, required=True, help="Repeat for each value.")
@click.option("-r", type=POSITIVE, multiple=True, required=True, help="Repeat for each value.")
@click.option("--out", type=OUTPUT_FILE, required=True)
@threads_option
def tune_oracle(
    references: Path,
    lattices: Path,
    p: tuple[float, ...],
    r: tuple[float, ...],
    out: Path,
    threads: int,
) -> None:
    """Search a grid of p and r on validation data."""
    from oraclemt import LatticeStore
    from oraclemt.files import write_json
    from oraclemt.oracles.text_files import read_for_store
    from oraclemt.oracles.tuning import search_grid

    store = LatticeStore(lattices)
    result = search_grid(store, read_for_store(references, store), p, r, threads)
    write_json(out, result)
    click.echo("p = {p}, r = {r}: BLEU {bleu:.2f}".format(**result), err=True)
