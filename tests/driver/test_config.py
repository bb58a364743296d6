import re

import pytest
import yaml
from snakemake.cli import parse_config

from oraclemt.environment.location import DEVICES, lock_path
from oraclemt.errors import InputError
from oraclemt.experiment.config import resolve
from oraclemt.experiment.fairseq_options import training_options
from oraclemt.experiment.recipes import control_of, recipes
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
        ({"systems": {"mine": {"oracle": {"q": [1]}}}}, r"systems.mine.oracle\[0\]: .*'q' was"),
        ({"systems": {"mine": {"oracle": {"lattices": "other"}}}}, "'other' is not among"),
        ({"systems": {"a": {"oracle": {"kind": "soft-lattice", "order": 3}}}}, "order: 3 is not"),
        ({"lattices": {"builtin": {"model": "a.ini", "folds": 2}}}, "builtin.folds: a given"),
        ({"systems": {"control": {}}}, "'control' should not be valid"),
        ({"systems": {"a": {"oracle": {"teacher": "b"}}}}, "'b' is not among the `teachers`"),
        ({"systems": {"a": {"oracle": "teacher"}}}, "'teacher' is a required property"),
        ({"systems": {"a": {"roll_in": "reference"}}}, "a.roll_in: aggrevate learns where"),
        ({"systems": {"a": {"spliced": True}}}, "no lattices for a lattice oracle"),
        ({"systems": {"a": {"oracle": []}}}, "a.oracle: every loss needs one"),
        ({"systems": {"a": {"loss": "dagger"}}}, "a.loss.kind: 'dagger' is not one of"),
        ({"systems": {"a": {"loss": {"file": "b.py", "name": "c"}}}}, "there is no file b.py"),
        ({"systems": {"a": {"compare_with": ["b"]}}}, "'b' is not among the `systems`"),
        ({"systems": {"a": {"fine_tuning": {}}, "a-control": {}}}, "control or teacher has"),
        ({"analysis": {"systems": ["b"]}}, "analysis.systems: 'b' is not among"),
        ({"baseline": {"checkpoint": "a.pt"}}, "give its `dictionary` and `codes`"),
        ({"fine_tuning": {"checkpoint": "a.pt"}}, "'checkpoint' was unexpected"),
        ({"gpus": 2}, "several need `device: cuda`"),
        ({"systems": ["paper"]}, "is not of type 'object'"),
        ({"teachers": {"a": {"model": {"heads": 5}}}, "systems": {}}, "teacher-a: its model's"),
        ({"teachers": {"a": {"members": "seeds", "spliced": True}}}, "'spliced' was unex"),
        ({"teachers": {"paper": {"members": "seeds"}}}, "teachers.paper: name it after"),
        ({"splicing": {"lattices": "other"}}, "needs 'other' to be a source that can decode"),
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


def test_the_command_line_takes_numbers_within_lists_and_mappings():
    baseline = "baseline={updates: 70, learning_rate: 1e-3, mixed_precision: false}"
    entries = ["seeds=[4, 5]", baseline, "corpus={languages: [no, en]}"]
    from_file = yaml.safe_load((PROJECT / "config" / "multi30k.yaml").read_bytes())
    config = resolve(from_file, parse_config(entries), "test.yaml")
    assert (config["seeds"], config["corpus"]["languages"]) == ([4, 5], ["no", "en"])
    wanted = {"updates": 70, "learning_rate": 0.001, "mixed_precision": False, "schedule": "linear"}
    assert wanted.items() <= config["baseline"].items()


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
    assert control - paper == {"--criterion=teacher_forcing"}


def test_a_system_with_a_schedule_of_its_own_gets_a_control_with_that_schedule():
    own = {"fine_tuning": {"updates": 7}}
    systems = {"a": own | {"max_seeds": 1}, "b": own | {"max_seeds": 2}, "c": {"max_seeds": 1}}
    config = load("demo", seeds=[5, 6, 7], systems=systems, teachers={})
    assert [control_of(config, name) for name in systems] == ["a-control", "a-control", "control"]
    assert {name: recipe.seeds for name, recipe in recipes(config).items()} == {
        **{"baseline": [5, 6, 7], "control": [5, 6, 7], "a-control": [5, 6]},
        **{"a": [5], "b": [5, 6], "c": [5]},
    }
    control, system = (set(training_options(config, name, 6)) for name in ("a-control", "b"))
    assert control - system == {"--criterion=teacher_forcing"}
    assert {"--max-update=7", "--lr=5e-07"} <= control


def test_an_unconverged_student_has_its_own_baseline_and_control():
    systems = {"paper": {}, "early": {"baseline": {"updates": 9}, "max_seeds": 1}}
    config = load("demo", seeds=[5, 6], systems=systems)
    assert "--max-update=9" in training_options(config, "early-baseline", 5)
    assert recipes(config)["early-baseline"].seeds == [5]
    start = "--finetune-from-model=results/demo/systems/early-baseline/seed5/checkpoint.pt"
    for name in ("early", control_of(config, "early")):
        assert start in training_options(config, name, 5)


def test_a_teacher_and_a_system_change_only_what_they_name():
    config = load("multi30k-low")
    baseline, teacher, imitation = (
        set(training_options(config, name, 1))
        for name in ("baseline", "teacher-spliced", "imitation")
    )
    assert {"--decoder-layers=2", "--warmup-updates=300"} <= baseline & teacher
    assert {"--encoder-layers=2", "--dropout=0.1", "--upsample-primary=7"} <= teacher - baseline
    assert {"--source-noise=0", "--upsample-primary=7"} <= imitation - baseline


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
    (soft,), (paper,) = (system["oracle"] for system in systems.values())
    assert (soft["p"], soft["r"]) == ([0.25], [0.3])
    assert "p" not in paper


@pytest.mark.parametrize(
    "name", sorted({p.stem for p in PROJECT.glob("config/*.yaml")} - {"local"})
)
def test_every_experiment_has_imitation_on_its_control_s_schedule(name):
    config = load(name)
    imitation, control = (
        recipes(config)[n] for n in ("imitation", control_of(config, "imitation"))
    )
    assert imitation.system["oracle"][0]["kind"] == "teacher" and not control.system
    assert imitation.start == control.start
    assert imitation.training | {"noise": None} == control.training | {"noise": None}
