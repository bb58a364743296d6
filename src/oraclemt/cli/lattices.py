"""`oraclemt lattices`"""

from collections.abc import Callable
from pathlib import Path

import click

from oraclemt.cli.environment import in_experiment_environment
from oraclemt.cli.parameters import (
    COUNT,
    INPUT_FILE,
    INPUT_FOLDER,
    OUTPUT_FILE,
    OUTPUT_FOLDER,
    threads_option,
)


def store_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--dictionary", type=INPUT_FILE, help="Use this fairseq dictionary's ids."),
        click.option("--codes", type=INPUT_FILE, help="Store subwords, by these BPE codes."),
        click.option("--out", type=OUTPUT_FOLDER, required=True, metavar="STORE"),
    ):
        command = option(command)
    return command


@click.group()
def lattices() -> None:
    """Train a phrase-based system, and cache lattices."""


@lattices.command()
@click.argument("source", type=INPUT_FILE)
@click.argument("target", type=INPUT_FILE)
@click.option("--out", type=OUTPUT_FILE, required=True)
@in_experiment_environment
def align(source: Path, target: Path, out: Path) -> None:
    """Align the words of tokenised parallel text."""
    from oraclemt.lattices.alignment import align

    align(source, target, out)


@lattices.command()
@click.argument("text", type=INPUT_FILE)
@click.option("--order", type=COUNT, default=4)
@click.option("--out", type=OUTPUT_FILE, required=True)
@in_experiment_environment
def language_model(text: Path, order: int, out: Path) -> None:
    """Estimate a Kneser-Ney language model of tokenised text."""
    from oraclemt.lattices.language_model import estimate_language_model

    estimate_language_model(text, order, out)


@lattices.command()
@click.argument("source", type=INPUT_FILE)
@click.argument("target", type=INPUT_FILE)
@click.option("--alignment", type=INPUT_FILE, required=True)
@click.option("--language-model", type=INPUT_FILE, required=True)
@click.option("--out", type=OUTPUT_FOLDER, required=True)
def phrases(source: Path, target: Path, alignment: Path, language_model: Path, out: Path) -> None:
    """Extract and score phrases, and write a moses.ini."""
    from oraclemt.lattices.phrase_model import train_phrase_model

    pairs = train_phrase_model(source, target, alignment, language_model, out)
    click.echo(f"{pairs} phrase pairs", err=True)


@lattices.command()
@click.option("--model", type=INPUT_FILE, required=True, help="A moses.ini.")
@click.option("--source", type=INPUT_FILE, required=True, help="Tokenised words, without BPE.")
@store_options
@click.option("--nbest", type=OUTPUT_FILE, help="Each best translation, in Moses's format.")
@click.option("--beam-threshold", type=click.FloatRange(0, 1), help="Higher prunes more.")
@click.option("--stack-size", type=COUNT)
@threads_option
def decode(
    model: Path,
    source: Path,
    out: Path,
    codes: Path | None,
    dictionary: Path | None,
    nbest: Path | None,
    threads: int,
    **search: float | None,
) -> None:
    """Translate with the built-in decoder, and cache its lattices."""
    from oraclemt.lattices.decoding import decode_to_store
    from oraclemt.lattices.moses_ini import read_moses_ini
    from oraclemt.lattices.spelling import Spelling

    ini = read_moses_ini(model)
    for name, value in search.items():
        if value is not None:
            setattr(ini, name, value)
    decode_to_store(ini, source, Spelling(codes, dictionary), out, nbest, threads)


@lattices.command("import")
@click.argument("graphs", type=INPUT_FILE, nargs=-1, required=True, metavar="GRAPH...")
@store_options
def import_graphs(
    graphs: tuple[Path, ...], out: Path, codes: Path | None, dictionary: Path | None
) -> None:
    """Cache search graphs written by Moses: plain, *.gz, or - for standard input."""
    from oraclemt.lattices.caching import cache_lattices
    from oraclemt.lattices.search_graphs import read_search_graphs
    from oraclemt.lattices.spelling import Spelling

    cache_lattices(read_search_graphs(graphs), Spelling(codes, dictionary), out)


@lattices.command()
@click.argument("fsts", type=INPUT_FILE, nargs=-1, required=True, metavar="FST_OR_FAR...")
@click.option("--symbols", type=INPUT_FILE, help="A text table, in place of the FSTs' own.")
@store_options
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


@lattices.command()
@click.argument("store", type=INPUT_FOLDER)
@click.option("--out", type=OUTPUT_FILE, required=True, help="The archive, such as train.far.")
@click.option("--symbols", type=OUTPUT_FILE, required=True, help="For its symbol table.")
def export(store: Path, out: Path, symbols: Path) -> None:
    """Write a store as an OpenFst archive."""
    from oraclemt import LatticeStore
    from oraclemt.lattices.openfst import export_archive

    export_archive(LatticeStore(store), out, symbols)
