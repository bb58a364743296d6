"""The `oraclemt` command. Each subcommand imports its stage only when it runs, to start fast."""

from typing import Any

import click

from oraclemt.cli import (
    analysis,
    corpus,
    doctor,
    environment,
    evaluation,
    lattices,
    oracle,
    report,
    student,
    translation,
    workflow,
)
from oraclemt.errors import NO_SPACE, InputError


class _Main(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except BrokenPipeError:
            raise  # click ends quietly on this one
        except (InputError, OSError) as error:
            is_full = isinstance(error, OSError) and error.errno in NO_SPACE
            remedy = ". Free some space and run again; finished work is kept." * is_full
            raise click.ClickException(f"{error}{remedy}") from error


main = _Main(
    "oraclemt",
    help="A workbench for imitation learning in machine translation.",
    commands=[
        workflow.run,
        workflow.config,
        doctor.doctor,
        translation.translate,
        analysis.study,
        environment.environment,
        corpus.corpus,
        lattices.lattices,
        oracle.oracle,
        oracle.tune_oracle,
        oracle.explain,
        student.student,
        evaluation.score,
        evaluation.score_lattices,
        evaluation.compare,
        report.report,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
