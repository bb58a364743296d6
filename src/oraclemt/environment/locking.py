"""Renewing the locks in `envs/`. They name versions and hashes, never addresses."""

import subprocess
import sys

import yaml

from oraclemt.environment.location import DEVICES, lock_path
from oraclemt.environment.solving import solve
from oraclemt.files import write_lines
from oraclemt.project import PROJECT

_HEADER = "# Written by `./run lock`. Do not edit."


def renew_locks() -> None:
    python = (PROJECT / ".python-version").read_text().strip()
    driver = _compile("pyproject.toml", "--extra=dev", "--universal", f"--python-version={python}")
    request = yaml.safe_load((PROJECT / "envs" / "experiment.yaml").read_bytes())
    pip = _compile("-", "--no-deps", "--python-version=3.10", requirements=request["pip"])
    locks = {PROJECT / "envs" / "driver.lock": "\n".join(driver)}
    for device in DEVICES:
        records = solve(request["channel"], request["conda"] + request["devices"][device], device)
        pins = sorted(
            f'{record.name.normalized}[version="=={record.version}",build="{record.build}",'
            f'sha256="{(record.sha256 or b"").hex()}"]'
            for record in records
        )
        lock = {
            "name": f"oraclemt-{device}",
            "channels": [request["channel"], "nodefaults"],
            "dependencies": [*pins, {"pip": [" ".join(pin.split()) for pin in pip]}],
        }
        locks[lock_path(device)] = yaml.safe_dump(lock, sort_keys=False, width=10**6).rstrip()
    for path, text in locks.items():
        write_lines(path, [_HEADER, text])


def _compile(*arguments: str, requirements: list[str] | None = None) -> list[str]:
    """One line for each pinned requirement, with its hashes."""
    options = ["--quiet", "--upgrade", "--generate-hashes", "--no-header", "--no-annotate"]
    pinned = subprocess.check_output(
        [sys.executable, "-m", "uv", "pip", "compile", *options, *arguments],
        input="\n".join(requirements or []),
        text=True,
        cwd=PROJECT,
    )
    return pinned.replace("\\\n    ", "").splitlines()
