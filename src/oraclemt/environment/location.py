"""Where an experiment environment is, and the one way to run a program inside it."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from oraclemt.errors import InputError
from oraclemt.files import digest
from oraclemt.project import PACKAGE, PROJECT

DEVICES = ("cpu", "cuda")
_TOKEN_BINDINGS = ("bindings/token_arrays.hpp", "bindings/token_lists.hpp")
# Each C++ module, and the parts of oracle/ that it is built from.
MODULE_SOURCES = {
    "lattices": ("common", "lattice"),
    "phrase_based": ("common", "lattice", "phrase_based"),
    "oracles": ("common", "lattice", "oracles", *_TOKEN_BINDINGS),
}
_INSIDE = "ORACLEMT_ENVIRONMENT"


def lock_path(device: str) -> Path:
    return PROJECT / "envs" / f"{device}.lock.yaml"


def is_inside() -> bool:
    return _INSIDE in os.environ


class ExperimentEnvironment:
    """Named after its lock, so a renewed lock gets a fresh one and never a half-updated one."""

    def __init__(self, device: str) -> None:
        self.device = device
        home = Path(os.environ.get("ORACLEMT_HOME", ".oraclemt"))
        self.prefix = home / f"{device}-{digest(lock_path(device))[:12]}"
        self.installed_marker = self.prefix / "oraclemt-installed"
        # Several copies of oraclemt may share a prefix, each with its own link and modules.
        copy = hashlib.sha256(bytes(PACKAGE)).hexdigest()[:12]
        self.compiled = self.prefix / "oraclemt" / copy / "compiled"
        self._linked = self.compiled.with_name("linked")

    def module(self, name: str) -> Path:
        return self.compiled / "oraclemt" / f"_{name}.cpython-310-x86_64-linux-gnu.so"

    def compiled_marker(self, name: str, version: str) -> Path:
        """Exists only while the module is of this version of its sources."""
        return self.compiled / f"{name}.{version}.compiled"

    def variables(self) -> dict[str, str]:
        prefix = self.prefix.absolute()
        return {
            **os.environ,
            _INSIDE: self.device,
            "PATH": f"{prefix / 'bin'}:{os.environ.get('PATH', os.defpath)}",
            "CMAKE_PREFIX_PATH": str(prefix),
            "PYTHONPATH": f"{self._linked.absolute()}:{self.compiled.absolute()}",
            "PYTHONNOUSERSITE": "1",
            "PYTHONUTF8": "1",
        }

    def execute(self, command: list[str]) -> NoReturn:
        """Replace this process by `command`, run inside the environment."""
        if not self.installed_marker.exists():
            raise InputError(
                f"There is no experiment environment at {self.prefix}. Install it with "
                f"`oraclemt run environment --config device={self.device}`."
            )
        # A link to the package alone, since its neighbours may be built for another Python.
        self._linked.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            (self._linked / "oraclemt").symlink_to(PACKAGE)
        os.execvpe(command[0], command, self.variables())


def installed_environment() -> ExperimentEnvironment:
    """The CUDA one if it is installed, since it also runs on a CPU."""
    cuda = ExperimentEnvironment("cuda")
    return cuda if cuda.installed_marker.exists() else ExperimentEnvironment("cpu")
