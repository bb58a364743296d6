"""The commands of `oraclemt lattices` that convert lattices."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from oraclemt.cli.parameters import INPUT_FILE, INPUT_FOLDER, OUTPUT_FILE, OUTPUT_FOLDER

store_option = partial(click.option, "--out", type=OUTPUT_FOLDER, metavar="STORE")


def spelling_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--dictionary", type=INPUT_FILE, help="Use this fairseq dictionary's ids."),
        click.option("--codes", type=INPUT_FILE, help="Store subwords, by these BPE codes."),
    ):
        command = option(command)
    return command


@click.command("import")
@click.argument("graphs", type=INPUT_FILE, nargs=-1, required=True, metavar="GRAPH...")
@store_option(required=True)
@spelling_options
def import_graphs(
    graphs: tuple[Path, ...], out: Path, codes: Path | None, dictionary: Path | None
) -> None:
    """Cache search graphs written by Moses: plain, *.gz, or - for standard input."""
    from oraclemt.lattices.caching import cache_lattices
    from oraclemt.lattices.search_graphs import read_search_graphs
    from oraclemt.lattices.spelling import Spelling

    cache_lattices(read_search_graphs(graphs), Spelling(codes, dictionary), out)


@click.command()
@click.argument("fsts", type=INPUT_FILE, nargs=-1, required=True, metavar="FST_OR_FAR...")
@click.option("--symbols", type=INPUT_FILE, help="A text table, in place of the FSTs' own.")
@store_option(required=True)
@spelling_options
def import_fst(
    fsts: tuple[Path, ...],
    symbols: Path | None,
    out: Path,
    codes: Path | None,
    dictionary: Path | None,
) -> None:
    """Cache another decoder's lattices, from OpenFst files or archives."""
    from oraclemt.lattices.openfst import import_files
    from oraclemt.lattices.spelling import Spelling

    import_files(fsts, symbols, out, Spelling(codes, dictionary))


@click.command()
@click.argument("store", type=INPUT_FOLDER)
@click.option("--out", type=OUTPUT_FILE, required=True, help="The archive, such as train.far.")
@click.option("--symbols", type=OUTPUT_FILE, required=True, help="For its symbol table.")
def export(store: Path, out: Path, symbols: Path) -> None:
    """Write a store as an OpenFst archive."""
    from oraclemt import LatticeStore
    from oraclemt.lattices.openfst import export_archive

    export_archive(LatticeStore(store), out, symbols)


@click.command()
@click.argument("stores", type=INPUT_FOLDER, nargs=-1, required=True, metavar="STORE...")
@click.option("--out", type=OUTPUT_FOLDER, required=True, metavar="STORE")
def merge(stores: tuple[Path, ...], out: Path) -> None:
    """Join the stores of a text's parts, in the order given."""
    from oraclemt.lattices.merging import merge_stores

    merge_stores(stores, out)
