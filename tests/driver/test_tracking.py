import json
import select
import shutil
import subprocess
import time

import pytest
from support.workflow import ORACLEMT, RUN, TINY, in_folder, tracked_runs

from oraclemt.files import read_json


@pytest.fixture
def untracked(finished, tmp_path):
    """A copy without MLflow's store, and the option that gives its config."""
    folder = shutil.copytree(finished, tmp_path / "copy", ignore=shutil.ignore_patterns("ml*"))
    config = read_json(folder / "results/tiny/scores.mlflow.json")["config"]
    return folder, f"--config={json.dumps(config)}"


def test_curves_appear_during_training_and_no_import_repeats_them(untracked):
    folder, config = untracked
    (curves,) = folder.glob("results/tiny/systems/baseline/seed1/work-*/curves.jsonl")
    whole = curves.read_bytes()
    (curves.parent.parent / "checkpoint.pt").unlink()
    follow = [*ORACLEMT, "report", "follow", config, "--seconds=0.2"]
    with subprocess.Popen(follow, stdin=subprocess.PIPE, **in_folder(folder)) as follower:
        curves.write_bytes(whole[: len(whole) // 2])  # ends within a line
        for _ in range(1200):
            curves.touch()
            time.sleep(0.1)
            if list(folder.glob("results/.mlflow.lock")) and (folder / "mlflow.db").exists():
                break
        follower.communicate()

    def updates_of_baseline():
        client, runs = tracked_runs(folder)
        (run,) = (run for run in runs if run.info.run_name == "baseline-seed1")
        history = client.get_metric_history(run.info.run_id, "while_training/valid_bleu")
        return run.info.status, sorted(metric.step for metric in history), len(runs)

    status, updates, _ = updates_of_baseline()
    assert status == "KILLED" and updates in ([250], [250, 500])
    for _ in range(2):
        command = [*ORACLEMT, "report", "mlflow", "results/tiny/scores.tsv", config, "--out=ids"]
        subprocess.run(command, check=True, **in_folder(folder))
        assert updates_of_baseline() == ("FINISHED", [250, 500, 750, 1000], 3)


def test_eight_seeds_train_at_once_while_the_store_is_away(untracked):
    folder, config = untracked
    seeds = list(range(2, 10))
    options = in_folder(folder, seeds=seeds, baseline=TINY["baseline"] | {"updates": 1})
    options["env"]["MLFLOW_TRACKING_URI"] = f"sqlite:///{folder}/tiny.yaml/no folder/mlflow.db"
    targets = [f"results/tiny/systems/baseline/seed{seed}/checkpoint.pt" for seed in seeds]
    follow = [*ORACLEMT, "report", "follow", config, "--seconds=0.2"]
    with subprocess.Popen(follow, stdin=subprocess.PIPE, **options) as follower:
        result = subprocess.run([*RUN, "--cores=8", "--", *targets], **options)
        while not select.select([follower.stdout], [], [], 0.1)[0]:
            next(folder.glob("results/tiny/systems/baseline/seed1/work-*/curves.jsonl")).touch()
        assert "NotADirectoryError" in follower.communicate()[0]
    assert result.returncode == follower.returncode == 0, result.stdout
    assert all((folder / target).exists() for target in targets)
