from types import SimpleNamespace

import pytest
import yaml
from click.testing import CliRunner

from oraclemt.cli import main
from oraclemt.project import PROJECT

IWSLT14 = ["--configfile", str(PROJECT / "config" / "iwslt14.yaml")]


@pytest.fixture
def doctor(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, **overrides):
        (tmp_path / "more.yaml").write_text(yaml.safe_dump(overrides))
        more = ["--configfile=more.yaml"] if overrides else []
        result = CliRunner().invoke(main, ["doctor", *arguments, *more], catch_exceptions=False)
        missing = [
            " ".join(line.split()[1:]) for line in result.output.splitlines() if "MISSING" in line
        ]
        return result.exit_code, missing, result.output

    return run


def test_bare_it_reports_on_all_and_judges_by_the_demo(doctor):
    status, missing, output = doctor()
    assert status == 0
    assert "multi30k: the config is valid" in output
    assert any(line.startswith("Moses none is configured") for line in missing)


def test_what_moses_lacks_is_named(doctor, tmp_path):
    (tmp_path / "moses" / "bin").mkdir(parents=True)
    (tmp_path / "moses" / "bin" / "moses").touch(0o755)
    status, (problem,), _ = doctor(*IWSLT14, device="cpu", moses="moses")
    assert status == 1
    assert "no runnable bin/lmplz" in problem and "bin/consolidate" in problem

    given = {"smt": {"model": "moses.ini"}}
    _, missing, _ = doctor(*IWSLT14, device="cpu", moses="moses", lattices=given)
    assert missing == ["data moses.ini is missing. Put it there, or correct the config"]


def test_one_key_switches_to_the_built_in_system(doctor):
    assert doctor(*IWSLT14, device="cpu", lattices={"smt": {"kind": "builtin"}})[:2] == (0, [])


def test_the_disk_must_hold_the_lattices(doctor, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=25e9))
    small = {"smt": {"kind": "builtin", "beam_threshold": 0.1}}
    assert doctor(*IWSLT14, device="cpu", lattices=small)[:2] == (0, [])
    _, (problem,), _ = doctor(*IWSLT14, device="cpu", lattices={"smt": {"kind": "builtin"}})
    assert problem.startswith("disk 25 GB free; all results may take about 4")


def test_a_mistyped_key_is_named(doctor):
    status, _, output = doctor(*IWSLT14, mosses="x")
    assert status == 1 and "'mosses' was unexpected" in output
