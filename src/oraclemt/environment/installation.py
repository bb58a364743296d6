"""Installing an experiment environment from its lock, and compiling `oracle/` for it."""

import asyncio
import platform
import subprocess
import sys
import tempfile
from pathlib import Path

import rattler
import yaml

from oraclemt.environment.location import ExperimentEnvironment, lock_path
from oraclemt.environment.solving import solve
from oraclemt.errors import InputError
from oraclemt.files import copy_file, write_lines
from oraclemt.project import PROJECT

_COMPILE_PACKAGES = """
import compileall, sysconfig
compileall.compile_dir(sysconfig.get_path("purelib"), quiet=2, workers=0)
"""


def install(environment: ExperimentEnvironment) -> None:
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        raise InputError("The locks are for Linux on x86-64. Run the workflow on such a machine.")
    lock = yaml.safe_load(lock_path(environment.device).read_bytes())
    *specs, pip_section = lock["dependencies"]
    # A lock holds no addresses, so the channel is asked where each pinned package is.
    records = solve(lock["channels"][0], specs, environment.device)
    megabytes = sum(record.size or 0 for record in records) // 10**6
    print(f"Installing {len(records)} conda packages ({megabytes} MB)", file=sys.stderr)
    prefix = environment.prefix.absolute()
    asyncio.run(rattler.install(records, prefix, show_progress=sys.stderr.isatty()))

    requirements = prefix / "pip-requirements.txt"
    write_lines(requirements, pip_section["pip"])
    pip = ["python", "-m", "pip", "install", "--no-deps", "--require-hashes"]
    _run(environment, *pip, "--root-user-action=ignore", "--requirement", requirements)
    # rattler leaves pure Python packages uncompiled. Where no bytecode may be written later, as in
    # many containers, every job would spend seconds on them.
    _run(environment, "python", "-c", _COMPILE_PACKAGES)
    environment.installed_marker.touch()


def compile_module(
    environment: ExperimentEnvironment, name: str, version: str, threads: int
) -> None:
    module = environment.module(name)
    python = environment.prefix.absolute() / "bin" / "python"
    settings = [
        "-DCMAKE_BUILD_TYPE=Release",
        "-DORACLEMT_PYTHON=ON",
        f"-DPython_EXECUTABLE={python}",
    ]
    with tempfile.TemporaryDirectory() as build:
        _run(environment, "cmake", "-S", PROJECT / "oracle", "-B", build, "-GNinja", *settings)
        _run(environment, "cmake", "--build", build, f"--target=_{name}", f"--parallel={threads}")
        marker = environment.compiled_marker(name, version)
        for outdated in marker.parent.glob(environment.compiled_marker(name, "*").name):
            outdated.unlink()
        copy_file(Path(build, module.name), module)
        marker.touch()


def _run(environment: ExperimentEnvironment, *command: str | Path) -> None:
    subprocess.run(command, env=environment.variables(), check=True)
