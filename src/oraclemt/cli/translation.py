"""`oraclemt translate`"""

from pathlib import Path

import click

from oraclemt.cli.environment import in_experiment_environment
from oraclemt.cli.parameters import COUNT, INPUT_FILE, INPUT_FOLDER, OUTPUT_FILE


@click.command()
@click.argument("run", type=INPUT_FOLDER)
@click.argument("text", type=INPUT_FILE, default="-")
@click.option("--out", type=OUTPUT_FILE, help="By default, standard output.")
@click.option("--beam", type=COUNT, default=5)
@click.option(
    "--length-penalty", type=float, help="By default, the run's choice on validation data."
)
@in_experiment_environment
def translate(
    run: Path, text: Path, out: Path | None, beam: int, length_penalty: float | None
) -> None:
    """Translate raw TEXT, line for line, with a RUN such as results/demo/systems/imitation/seed1.

    Its checkpoint is a pickle: trust its author.
    """
    from oraclemt.corpus.conversion import Conversion
    from oraclemt.evaluation.candidates import choose
    from oraclemt.experiment.finished_run import FinishedRun
    from oraclemt.fairseq_plugin.translation import TrainedModel
    from oraclemt.files import read_lines, write_lines

    if out and out.resolve() == text.resolve():
        raise click.UsageError("--out would overwrite the input. Choose another file.")
    finished = FinishedRun(run)
    conversion = Conversion.of(finished.corpus)
    sources = conversion.to_subwords(read_lines(text), finished.corpus.languages[0], text)
    candidates = TrainedModel(finished.checkpoints, finished.corpus.dictionaries).search(
        sources, beam
    )
    words = choose(
        candidates, finished.length_penalty if length_penalty is None else length_penalty
    )
    lines = conversion.to_text(words, finished.corpus.languages[1])
    if out:
        write_lines(out, lines)
    else:
        click.echo("".join(f"{line}\n" for line in lines), nl=False)
