"""`oraclemt lattices`, and its commands that train and decode."""

import re
from pathlib import Path

import click

from oraclemt.cli import stores
from oraclemt.cli.environment import enter_experiment_environment, in_experiment_environment
from oraclemt.cli.parameters import (
    COUNT,
    INPUT_FILE,
    INPUT_FOLDER,
    OUTPUT_FILE,
    OUTPUT_FOLDER,
    threads_option,
)
from oraclemt.lattices.parts import Part, hold_out

moses_option = click.option(
    "--moses", type=INPUT_FOLDER, help="Use this Moses installation, not the built-in system."
)


def _part(_context: object, _option: object, text: str) -> Part:
    found = re.fullmatch(r"(\d+)-of-(\d+)", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise click.BadParameter("write it as 3-of-8, counting from 1.")
    return Part(int(found[1]), int(found[2]))


@click.group(commands=[stores.import_graphs, stores.import_fst, stores.export, stores.merge])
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


@lattices.command("hold-out")
@click.argument("files", type=INPUT_FILE, nargs=3, metavar="SOURCE TARGET ALIGNMENT")
@click.option("--fold", required=True, callback=_part, metavar="K-of-N")
@click.option("--out", type=OUTPUT_FILE, nargs=3, required=True)
def hold_out_fold(files: tuple[Path, ...], fold: Part, out: tuple[Path, ...]) -> None:
    """Copy an aligned corpus without the lines that `decode --part` would take."""
    if {path.resolve() for path in files} & {path.resolve() for path in out}:
        raise click.UsageError("--out would overwrite the input. Choose other files.")
    hold_out(fold, files, out)


@lattices.command()
@click.argument("text", type=INPUT_FILE)
@click.option("--order", type=COUNT, default=4)
@click.option("--out", type=OUTPUT_FILE, required=True)
@moses_option
def language_model(text: Path, order: int, out: Path, moses: Path | None) -> None:
    """Estimate a Kneser-Ney language model of tokenised text."""
    from oraclemt.lattices.language_model import estimate_language_model
    from oraclemt.lattices.moses import installation, training

    if moses:
        training.estimate_language_model(installation.Moses(moses), text, order, out)
    else:
        enter_experiment_environment()
        estimate_language_model(text, order, out)


@lattices.command()
@click.argument("source", type=INPUT_FILE)
@click.argument("target", type=INPUT_FILE)
@click.option("--alignment", type=INPUT_FILE, required=True)
@click.option("--language-model", type=INPUT_FILE, required=True)
@click.option("--out", type=OUTPUT_FOLDER, required=True)
@moses_option
def phrases(
    source: Path, target: Path, alignment: Path, language_model: Path, out: Path, moses: Path | None
) -> None:
    """Extract and score phrases, and write a moses.ini."""
    from oraclemt.lattices.model_folder import write_moses_ini

    if moses:
        from oraclemt.lattices.moses import installation, training

        training.train_tables(installation.Moses(moses), source, target, alignment, out)
    else:
        from oraclemt.lattices.phrase_model import train_tables

        train_tables(source, target, alignment, out)
    write_moses_ini(out, language_model)


@lattices.command("compile")
@click.argument("ini", type=INPUT_FILE, metavar="MOSES.INI")
@click.option("--out", type=OUTPUT_FOLDER, required=True)
def compile_model(ini: Path, out: Path) -> None:
    """Compile a model, so that the built-in decoder starts at once."""
    from oraclemt.lattices.builtin_decoder import BuiltinDecoder

    BuiltinDecoder(ini).save(out)


@lattices.command()
@click.option(
    "--model",
    type=click.Path(exists=True, path_type=Path),
    required=True,
    help="A moses.ini, or a compiled model.",
)
@click.option("--source", type=INPUT_FILE, required=True, help="Tokenised words, without BPE.")
@stores.store_option(help="Leave it out if you want only --nbest, which is quicker.")
@stores.spelling_options
@click.option("--nbest", type=OUTPUT_FILE, help="Each best translation, in Moses's format.")
@click.option("--usage", type=OUTPUT_FILE, help="The time and peak memory that it took, as JSON.")
@click.option("--beam-threshold", type=click.FloatRange(0, 1), help="Higher prunes more.")
@click.option("--stack-size", type=COUNT)
@click.option("--part", default="1-of-1", callback=_part, help="Only this part of the source.")
@moses_option
@threads_option
def decode(
    model: Path,
    source: Path,
    out: Path | None,
    codes: Path | None,
    dictionary: Path | None,
    nbest: Path | None,
    usage: Path | None,
    part: Part,
    moses: Path | None,
    threads: int,
    **search: float | None,
) -> None:
    """Translate, and cache the lattices."""
    from oraclemt.lattices.decoding import Decoder, decode_text
    from oraclemt.lattices.spelling import Spelling
    from oraclemt.lattices.usage import write_usage

    if not out and not nbest:
        raise click.UsageError("Nothing would be written. Give --out, --nbest or both.")
    spelling = Spelling(codes, dictionary)
    decoder: Decoder
    if moses:
        from oraclemt.lattices.moses.decoder import MosesDecoder
        from oraclemt.lattices.moses.installation import Moses

        decoder = MosesDecoder(Moses(moses), model, **search)
    else:
        from oraclemt.lattices.builtin_decoder import BuiltinDecoder

        decoder = BuiltinDecoder(model, **search)
    decode_text(decoder, source, spelling, out, nbest, threads, part)
    if usage:
        write_usage(usage)
