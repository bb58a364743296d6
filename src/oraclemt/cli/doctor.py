"""`oraclemt doctor`"""

import sys
from pathlib import Path

import click

from oraclemt.cli.parameters import INPUT_FILE
from oraclemt.cli.workflow import SHIPPED


@click.command()
@click.option("--configfile", "paths", type=INPUT_FILE, multiple=True, help="Later ones override.")
def doctor(paths: tuple[Path, ...]) -> None:
    """Check tools, disk, GPU, data and config before a long run. It fails if one is missing.

    Without --configfile it reports on every shipped experiment, and fails only for the demo.
    """
    from oraclemt.experiment.config import DEFAULT_CONFIG

    is_ready = _report(paths or (DEFAULT_CONFIG,))
    for other in () if paths else sorted(set(SHIPPED) - {DEFAULT_CONFIG.stem}):
        click.echo()
        _report((DEFAULT_CONFIG.with_stem(other),))
    sys.exit(not is_ready)


def _report(paths: tuple[Path, ...]) -> bool:
    from oraclemt.experiment.checkup import check_up
    from oraclemt.experiment.config import load

    config = load(paths)
    findings = list(check_up(config))
    click.echo(f"{config['experiment']}: the config is valid")
    for subject, is_fine, detail in findings:
        click.echo(f"  {'ok' if is_fine else 'MISSING':8}{subject:10}{detail}")
    return all(finding.is_fine for finding in findings)
