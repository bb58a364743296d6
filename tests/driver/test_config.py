import re

import pytest
import yaml

from oraclemt.environment.location import DEVICES, lock_path
from oraclemt.errors import InputError
from oraclemt.experiment.config import resolve
from oraclemt.experiment.fairseq_options import training_options
from oraclemt.files import write_lines
from oraclemt.project import PROJECT


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def load(name, command_line=None, **changes):
    config = yaml.safe_load((PROJECT / "config" / f"{name}.yaml").read_bytes())
    return resolve(config | changes | (command_line or {}), command_line or {}, "test.yaml")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"sedes": [1]}, "'sedes' was unexpected"),
        ({"model": {"widht": 8}}, "model: .*'widht' was unexpected"),
        ({"corpus": {"kind": "synthetic", "pairs": [1, 1, 1], "archive": "x"}}, "'archive' was"),
        ({"corpus": "iwslt14"}, "corpus: 'iwslt14' is not of type 'object'"),
        ({"lattices": {"builtin": {"beam": 1}}}, "lattices.builtin: .*'beam' was unexpected"),
        ({"systems": {"mine": {"oracle": {"q": [1]}}}}, "systems.mine.oracle: .*'q' was"),
        ({"systems": {"mine": {"oracle": {"lattices": "other"}}}}, "'other' is not among"),
        ({"systems": {"a": {"oracle": {"kind": "soft-lattice", "order": 3}}}}, "order: 3 is not"),
        ({"lattices": {"builtin": {"model": "a.ini", "folds": 2}}}, "builtin.folds: a given"),
        ({"systems": {"control": {}}}, "'control' should not be valid"),
        ({"experiment": "published"}, "'published' should not be valid"),
        ({"experiment": "../x"}, "'../x' does not match"),
    ],
)
def test_a_mistake_is_refused_by_name(changes, message):
    with pytest.raises(InputError, match=message):
        load("demo", **changes)


def test_local_overrides_stand_between_the_file_and_the_command_line(tmp_path):
    overrides = ["multi30k: {corpus: {location: here}, seeds: [7], threads: 3}", "demo: {note: x}"]
    write_lines(tmp_path / "config" / "local.yaml", overrides)
    config = load("multi30k", {"seeds": [9]})
    assert (config["corpus"]["location"], config["corpus"]["merges"]) == ("here", 5000)
    assert (config["seeds"], config["threads"], config["note"]) == ([9], 3, "")


def test_synthetic_and_stand_in_corpora_are_labelled(tmp_path):
    assert "Synthetic" in load("demo")["note"]
    assert load("iwslt14-subset")["note"] == ""
    other = f"iwslt14-subset: {{corpus: {{checksum: 'sha256:{'0' * 64}'}}}}"
    write_lines(tmp_path / "config" / "local.yaml", [other])
    assert "somewhat different figures" in load("iwslt14-subset")["note"]


def test_iwslt14_has_the_paper_s_settings():
    config = load("iwslt14")
    baseline, control, paper = (
        set(training_options(config, system, 1)) for system in ("baseline", "control", "paper")
    )
    assert config["corpus"]["merges"] == 32000
    recipe = "arch=transformer_iwslt_de_en lr=0.0005 lr-scheduler=inverse_sqrt warmup-updates=4000"
    recipe += " dropout=0.3 weight-decay=0.0001 label-smoothing=0.1 max-tokens=4096"
    assert {f"--{option}" for option in recipe.split()} <= baseline
    start = "--finetune-from-model=results/iwslt14/systems/baseline/seed1/checkpoint.pt"
    assert {start, "--lr=5e-07", "--lr-scheduler=fixed"} <= paper
    assert control - paper == {"--criterion=teacher_forcing", "--label-smoothing=0.1"}


@pytest.mark.parametrize("device", DEVICES)
def test_a_lock_pins_every_package_by_hash_and_names_no_address(device):
    text = lock_path(device).read_text()
    *conda, pip = yaml.safe_load(text)["dependencies"]
    pinned = re.compile(r'[\w.-]+\[version="==[^"]+",build="[^"]+",sha256="[0-9a-f]{64}"\]')
    assert all(map(pinned.fullmatch, conda))
    assert all("==" in line and "--hash=sha256:" in line for line in pip["pip"])
    assert "://" not in text
    assert f'pytorch[version="==2.3.1",build="{device}' in text


def test_a_soft_lattice_oracle_gets_one_pair_and_the_paper_s_the_grid():
    systems = load("demo", systems={"a": {"oracle": {"kind": "soft-lattice"}}, "b": {}})["systems"]
    assert (systems["a"]["oracle"]["p"], systems["a"]["oracle"]["r"]) == ([0.25], [0.3])
    assert "p" not in systems["b"]["oracle"]
