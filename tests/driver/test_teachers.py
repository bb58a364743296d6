import json

import pytest
import yaml

from oraclemt.experiment.config import DEFAULT_CONFIG, resolve
from oraclemt.experiment.fairseq_options import training_inputs
from oraclemt.experiment.finished_run import FinishedRun
from oraclemt.experiment.layout import ExperimentFiles
from oraclemt.experiment.recipes import recipes, scored_runs
from oraclemt.files import write_json, write_lines
from oraclemt.report.costs import cost_rows

MINUTES = {"baseline": {1: 10, 2: 20}, "free": {1: 3, 2: 4}, "teacher-own": {1001: 100, 1002: 200}}


@pytest.fixture
def config(tmp_path, monkeypatch):
    """Of an experiment whose trainings took `MINUTES`, or else one."""
    monkeypatch.chdir(tmp_path)
    changes = {
        "seeds": [1, 2],
        "teachers": {"own": {"members": 2}, "free": {"members": "seeds"}},
        "systems": {
            "a": {"oracle": [{"teacher": "free"}, {"teacher": "own"}]},
            "free": {"loss": "teacher-forcing"},
        },
    }
    config = resolve(yaml.safe_load(DEFAULT_CONFIG.read_bytes()) | changes, {}, "test.yaml")
    files = ExperimentFiles(config)
    for name, recipe in recipes(config).items():
        for seed in recipe.seeds:
            seconds = 60 * MINUTES.get(name, {}).get(seed, 1)
            write_lines(files.curves(name, seed), [json.dumps({"cpu_seconds": seconds})])
            files.checkpoint(name, seed).touch()
    return config


def test_a_teacher_of_a_system_s_seeds_is_scored_and_asked_but_not_trained(config):
    members = {ExperimentFiles(config).checkpoint("free", seed) for seed in (1, 2)}
    assert members < set(training_inputs(config, "a", 1))
    assert ("teacher-free", 0) in scored_runs(config)
    assert recipes(config)["teacher-free"].seeds == []


def test_a_cost_counts_each_model_once(config):
    costs = {row["system"]: list(row.values())[2:] for row in cost_rows(config)}
    assert costs["teacher-free"] == [7, 30, 0, 37]
    assert costs["control"] == [1, 15, 0, 16]
    assert costs["a"] == [1, 15, 322, 338]


def test_a_teacher_s_folder_of_version_0_1_leads_to_its_members(config):
    files = ExperimentFiles(config)
    write_json(files.corpus.manifest, {"languages": ["de", "en"]})
    expected = [files.checkpoint("teacher-own", seed).resolve() for seed in (1001, 1002)]
    assert FinishedRun(files.run("teacher-own", 0)).checkpoints == expected
