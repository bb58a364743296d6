import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from oraclemt.cli import main
from oraclemt.project import PROJECT


@pytest.fixture(scope="session")
def real_data():
    """Real corpora and Moses's own output, which their licences keep out of the repository."""
    folder = Path(os.environ.get("ORACLEMT_TEST_DATA") or PROJECT.parent / "shared" / "data")
    if not folder.is_dir():
        pytest.skip("no real test data: set ORACLEMT_TEST_DATA")
    return folder


@pytest.fixture(scope="session")
def moses():
    if not os.environ.get("ORACLEMT_MOSES"):
        pytest.skip("no Moses: set ORACLEMT_MOSES to its folder")
    return Path(os.environ["ORACLEMT_MOSES"]).absolute()


@pytest.fixture(scope="session")
def cli():
    """Run a command that must succeed, and return its standard output."""

    def run(*arguments, stdin=None):
        result = CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


@pytest.fixture(scope="session")
def cli_error():
    """Run a command that must fail without a traceback, and return its message."""

    def run(*arguments):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code != 0, result.output
        return result.stderr

    return run
