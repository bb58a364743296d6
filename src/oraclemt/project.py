"""Where the workflow, configs, locks and C++ sources are: inside a wheel, or in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
PROJECT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]
