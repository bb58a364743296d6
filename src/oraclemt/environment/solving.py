"""Conda's solver, by py-rattler, for the one platform that the locks cover."""

import asyncio
from collections.abc import Sequence

import rattler
from rattler.package.build_string import BuildString

# Stated, not detected: a lock must not depend on who made it, and a login node has no GPU.
_SYSTEM = {"__unix": "0", "__linux": "4.18", "__glibc": "2.28"}
_CUDA_DRIVER = {"__cuda": "12.0"}


def solve(channel: str, specs: Sequence[str], device: str) -> list[rattler.RepoDataRecord]:
    system = _SYSTEM | (_CUDA_DRIVER if device == "cuda" else {})
    virtual_packages = [
        rattler.GenericVirtualPackage(
            rattler.PackageName(name), rattler.Version(version), BuildString("0")
        )
        for name, version in system.items()
    ]
    return asyncio.run(
        rattler.solve(
            [channel], specs, platforms=["linux-64", "noarch"], virtual_packages=virtual_packages
        )
    )
