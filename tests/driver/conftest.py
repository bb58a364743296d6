import pytest
from support.workflow import run, write_data


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """A folder with a whole run of the tiny experiment. Copy it before changing it."""
    folder = tmp_path_factory.mktemp("a project")
    write_data(folder)
    run(folder, "--", "validation")
    assert not list(folder.glob("results/tiny/systems/*/*/test.*"))
    assert "report.html" in run(folder)
    return folder
