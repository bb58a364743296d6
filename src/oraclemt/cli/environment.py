"""`oraclemt environment`"""

import functools
import sys
from collections.abc import Callable
from typing import Any

import click

from oraclemt.cli.parameters import threads_option
from oraclemt.environment import location
from oraclemt.environment.location import ExperimentEnvironment

device_option = click.option("--device", type=click.Choice(location.DEVICES), default="cpu")


def enter_experiment_environment() -> None:
    """For commands that need what only the conda environment has: they pass themselves to it."""
    if not location.is_inside():
        location.installed_environment().execute(["python", "-m", "oraclemt", *sys.argv[1:]])


def in_experiment_environment(command: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(command)
    def wrapper(**arguments: Any) -> None:
        enter_experiment_environment()
        command(**arguments)

    return wrapper


@click.group()
def environment() -> None:
    """Manage the locked conda environment that holds fairseq."""


@environment.command()
@device_option
def install(device: str) -> None:
    """Install it from its lock, under $ORACLEMT_HOME or .oraclemt."""
    from oraclemt.environment.installation import install

    install(ExperimentEnvironment(device))


@environment.command("compile")
@click.argument("module", type=click.Choice(list(location.MODULE_SOURCES)))
@device_option
@threads_option
def compile_module(module: str, device: str, threads: int) -> None:
    """Compile one of the C++ modules for it."""
    from oraclemt.environment.installation import compile_module
    from oraclemt.experiment.code_versions import code_version

    version = code_version(f"compile_{module}")
    compile_module(ExperimentEnvironment(device), module, version, threads)


@environment.command("exec", context_settings={"allow_interspersed_args": False})
@device_option
@click.argument("command", nargs=-1, required=True)
def execute(device: str, command: tuple[str, ...]) -> None:
    """Run any program inside it."""
    ExperimentEnvironment(device).execute(list(command))


@environment.command()
def lock() -> None:
    """Renew the driver's lock and both conda locks."""
    from oraclemt.environment.locking import renew_locks

    renew_locks()
