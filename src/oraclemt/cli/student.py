"""`oraclemt student`"""

import json
import logging
import sys
from pathlib import Path

import click

from oraclemt.cli import analysis
from oraclemt.cli.environment import in_experiment_environment
from oraclemt.cli.parameters import COUNT, INPUT_FILE, INPUT_FOLDER, OUTPUT_FILE, OUTPUT_FOLDER


@click.group(commands=[analysis.study_with_student, analysis.probe])
def student() -> None:
    """Train fairseq models, and translate with them."""
    # fairseq's own talk goes to standard output, which leaves standard error to progress.
    logging.basicConfig(stream=sys.stdout, level="INFO", format="%(asctime)s %(name)s %(message)s")
    logging.captureWarnings(True)


@student.command()
@click.argument("corpus", type=INPUT_FOLDER)
@click.option(
    "--spliced", type=INPUT_FILE, nargs=2, metavar="SOURCE NBEST", help="More training pairs."
)
@click.option("--out", type=OUTPUT_FOLDER, required=True)
@in_experiment_environment
def binarize(corpus: Path, spliced: tuple[Path, Path] | None, out: Path) -> None:
    """Convert a prepared corpus to fairseq's format."""
    from oraclemt.corpus.layout import PreparedCorpus
    from oraclemt.fairseq_plugin.binarization import binarize

    binarize(PreparedCorpus.open(corpus), out, spliced)


@student.command()
@click.argument("system", metavar="JSON")
@in_experiment_environment
def check(system: str) -> None:
    """Check that a system's own oracles and loss load, and go together."""
    from oraclemt.imitation.user_code import check_user_code

    check_user_code(json.loads(system))


@student.command(context_settings={"ignore_unknown_options": True})
@click.argument("data", type=INPUT_FOLDER)
@click.argument("options", nargs=-1, type=click.UNPROCESSED, metavar="[FAIRSEQ OPTIONS]")
@click.option("--out", type=OUTPUT_FOLDER, required=True)
@click.option("--code-version", default="", help="Any text; a change of it starts afresh.")
@click.option("--processes", type=COUNT, default=1, help="One a GPU. Each takes a whole batch.")
@in_experiment_environment
def train(
    data: Path, options: tuple[str, ...], out: Path, code_version: str, processes: int
) -> None:
    """Train or fine-tune on binarised data. The same command resumes."""
    from oraclemt.fairseq_plugin.training import train

    train(data, options, out, code_version, processes)


@student.command("import")
@click.argument("checkpoint", type=INPUT_FILE)
@analysis.corpus_option
@click.option("--out", type=OUTPUT_FOLDER, required=True)
@in_experiment_environment
def import_checkpoint(checkpoint: Path, corpus: Path, out: Path) -> None:
    """Take a fairseq checkpoint as a baseline. It is a pickle: trust its author."""
    from oraclemt.corpus.layout import PreparedCorpus
    from oraclemt.fairseq_plugin.checkpoints import load_model, task_for
    from oraclemt.fairseq_plugin.incremental import require_plain
    from oraclemt.files import copy_file, write_lines

    model = load_model(checkpoint, task_for(*PreparedCorpus.open(corpus).dictionaries))
    require_plain(model.decoder, checkpoint)
    write_lines(out / "curves.jsonl", [])
    copy_file(checkpoint, out / "checkpoint.pt")


@student.command()
@click.argument("source", type=INPUT_FILE)
@click.option(
    "--checkpoint",
    type=INPUT_FILE,
    multiple=True,
    required=True,
    help="A pickle: trust its author. Repeat for an ensemble.",
)
@analysis.corpus_option
@click.option("--beam", type=COUNT, default=5)
@click.option("--out", type=OUTPUT_FILE, required=True)
@in_experiment_environment
def translate(
    source: Path, checkpoint: tuple[Path, ...], corpus: Path, beam: int, out: Path
) -> None:
    """Translate subwords, and write each sentence's finished hypotheses as a JSON line."""
    from oraclemt.corpus.layout import PreparedCorpus
    from oraclemt.corpus.limits import read_sentences
    from oraclemt.evaluation.candidates import write_candidates
    from oraclemt.fairseq_plugin.translation import TrainedModel

    model = TrainedModel(checkpoint, PreparedCorpus.open(corpus).dictionaries)
    write_candidates(out, model.search(read_sentences(source), beam))
