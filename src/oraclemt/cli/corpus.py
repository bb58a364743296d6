"""`oraclemt corpus`"""

from pathlib import Path

import click

from oraclemt.cli.parameters import (
    COUNT,
    INPUT_FILE,
    INPUT_FOLDER,
    OUTPUT_FILE,
    OUTPUT_FOLDER,
    threads_option,
)


def _distinct(_context: object, _option: object, languages: tuple[str, str]) -> tuple[str, str]:
    if languages[0] == languages[1]:
        raise click.BadParameter("the two codes must differ, since they name the files.")
    return languages


languages_option = click.option(
    "--languages", nargs=2, required=True, callback=_distinct, metavar="SOURCE TARGET"
)
verify_option = click.option(
    "--verify", type=(INPUT_FILE, str), multiple=True, metavar="FILE CHECKSUM"
)


@click.group()
def corpus() -> None:
    """Fetch, tokenise and segment parallel text."""


@corpus.command()
@click.argument("url")
@click.option("--checksum", help="sha256:..., text-sha256:... or git-blob:...")
@click.option("--out", type=OUTPUT_FILE, required=True)
def download(url: str, checksum: str | None, out: Path) -> None:
    """Download a file, and keep it only if it is whole."""
    from oraclemt.corpus.download import download

    download(url, out, checksum)


@corpus.command()
@click.option("--pairs", type=COUNT, nargs=3, required=True, metavar="TRAIN VALID TEST")
@click.option("--out", type=OUTPUT_FOLDER, required=True)
def generate(pairs: tuple[int, int, int], out: Path) -> None:
    """Write the synthetic German-English corpus, as train.tsv, valid.tsv and test.tsv."""
    from oraclemt.corpus.synthetic import write_corpus

    write_corpus(pairs, out)


@corpus.command()
@click.argument("source", type=INPUT_FILE)
@click.argument("target", type=INPUT_FILE, required=False)
@languages_option
@click.option("--out", required=True, metavar="PREFIX", help="Writes PREFIX.<language>.")
@threads_option
def tokenize(
    source: Path, target: Path | None, languages: tuple[str, str], out: str, threads: int
) -> None:
    """Tokenise, escape and lower-case, line for line. Without TARGET, SOURCE has two columns."""
    from oraclemt.corpus.parallel import read_parallel
    from oraclemt.corpus.tokenizer import tokenize_parallel
    from oraclemt.files import write_lines

    inputs = [source, target] if target else [source]
    outputs = [Path(f"{out}.{language}") for language in languages]
    if {path.resolve() for path in inputs} & {path.resolve() for path in outputs}:
        raise click.UsageError(f"--out {out} would overwrite the input. Choose another prefix.")
    words = tokenize_parallel(read_parallel(inputs), languages, threads)
    write_lines(outputs[0], words.source)
    write_lines(outputs[1], words.target)


@corpus.command()
@click.option("--archive", type=INPUT_FILE, help="IWSLT14's raw archive, in place of the splits.")
@click.option("--train", type=INPUT_FILE, multiple=True)
@click.option("--valid", type=INPUT_FILE, multiple=True)
@click.option("--test", type=INPUT_FILE, multiple=True)
@verify_option
@languages_option
@click.option("--merges", type=COUNT, required=True, help="Joint BPE merges.")
@click.option("--max-length", type=COUNT, required=True, help="Of a training sentence, in words.")
@click.option("--max-ratio", type=float, required=True, help="Of a training pair's lengths.")
@click.option("--max-training-pairs", type=COUNT)
@click.option("--tokenized", is_flag=True, help="Keep the text's own tokens and case.")
@click.option("--codes", type=INPUT_FILE, help="BPE codes, in place of learning them.")
@click.option("--dictionary", type=INPUT_FILE, help="A fairseq dictionary, in place of a new one.")
@click.option("--source-dictionary", type=INPUT_FILE, help="If the source has its own.")
@click.option("--out", type=OUTPUT_FOLDER, required=True)
@threads_option
def prepare(
    archive: Path | None,
    verify: tuple[tuple[Path, str], ...],
    languages: tuple[str, str],
    merges: int,
    max_length: int,
    max_ratio: float,
    max_training_pairs: int | None,
    tokenized: bool,
    codes: Path | None,
    dictionary: Path | None,
    source_dictionary: Path | None,
    out: Path,
    threads: int,
    **splits: tuple[Path, ...],
) -> None:
    """Tokenise, clean, split and segment a corpus.

    Give each split twice (source, then target) or once (a tab-separated file).
    """
    from oraclemt.corpus import cleaning, download, iwslt, layout, parallel, preparation

    if any(len(paths) not in ((0,) if archive else (1, 2)) for paths in splits.values()):
        raise click.UsageError("Give either --archive, or --train, --valid and --test.")
    for path, checksum in verify:
        download.verify(path, checksum)
    if archive:
        texts = iwslt.read_archive(archive, languages)
    else:
        texts = {name: parallel.read_parallel(splits[name]) for name in layout.SPLITS}
    preparation.prepare(
        texts,
        layout.PreparedCorpus(out, languages),
        inputs=[archive] if archive else [path for name in texts for path in splits[name]],
        cleaning=cleaning.Cleaning(max_length, max_ratio),
        merges=merges,
        given=preparation.Given(tokenized, codes, dictionary, source_dictionary),
        max_training_pairs=max_training_pairs,
        threads=threads,
    )


@corpus.command()
@click.argument("like", type=INPUT_FOLDER, metavar="CORPUS")
@click.option("--archive", type=INPUT_FILE, help="IWSLT14's raw archive, for its test set.")
@click.option("--test", type=INPUT_FILE, multiple=True, help="Source and target, or one file.")
@verify_option
@click.option("--out", type=OUTPUT_FOLDER, required=True)
def other_domain(
    like: Path,
    archive: Path | None,
    test: tuple[Path, ...],
    verify: tuple[tuple[Path, str], ...],
    out: Path,
) -> None:
    """Prepare another corpus's test set as the prepared CORPUS was."""
    from oraclemt.corpus import download, iwslt, layout, other_domain, parallel

    if len(test) not in ((0,) if archive else (1, 2)) or out.resolve() == like.resolve():
        raise click.UsageError("Give either --archive or --test, and a folder of its own as --out.")
    for path, checksum in verify:
        download.verify(path, checksum)
    prepared = layout.PreparedCorpus.open(like)
    text = (
        iwslt.read_archive(archive, prepared.languages)["test"]
        if archive
        else parallel.read_parallel(test)
    )
    other_domain.prepare_other_domain(text, prepared, out)


@corpus.command()
@click.argument("source", type=INPUT_FILE)
@click.option("--count", type=COUNT, required=True, help="Of sentences to make.")
@click.option("--out", type=OUTPUT_FILE, required=True)
def splice(source: Path, count: int, out: Path) -> None:
    """Put new sentences together from tokenised ones."""
    from oraclemt.corpus.limits import read_sentences
    from oraclemt.corpus.splicing import splice
    from oraclemt.files import write_lines

    write_lines(out, map(" ".join, splice(read_sentences(source), count)))
