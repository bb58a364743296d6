import os
import re
import shutil
import subprocess
import sys
import time

import pytest
from support.slurm import PROGRAMS, running_slurm
from support.workflow import ORACLEMT, RUN, TINY, in_folder

from oraclemt.project import PROJECT


def test_the_profile_plans_iwslt14_with_gpus_memory_and_time(tmp_path):
    for name in ("workflow", "slurm"):
        (tmp_path / name).symlink_to(PROJECT / name)
    command = [sys.executable, "-m", "snakemake", "--profile", "slurm", "--dry-run"]
    result = subprocess.run([*command, "--config", "gpus=2"], **in_folder(tmp_path))
    assert result.returncode == 0 and "results/iwslt14/report.html" in result.stdout, result.stdout
    jobs = re.findall(r"(?ms)^(?:local)?rule (\w+):.*?resources: (.*?)$", result.stdout)
    assert all("mem_mb=" in asked and "runtime=" in asked for rule, asked in jobs if rule != "all")
    gpus = {rule: asked.partition("gpu=")[2][:1] for rule, asked in jobs}
    assert [gpus[r] for r in ("train_student", "translate_split", "decode_part")] == ["2", "1", ""]


def test_a_job_s_threads_are_the_profile_s_and_not_the_submit_host_s(tmp_path):
    command = [*ORACLEMT, "run", "--profile", "slurm", "--dry-run"]
    result = subprocess.run(["taskset", "-c", "0", *command], **in_folder(tmp_path))
    assert re.search(r"(?s)rule decode_part:(?:(?!resources:).)*threads: 8", result.stdout)


@pytest.fixture
def cluster(tmp_path_factory):
    if os.geteuid() or not all(map(shutil.which, PROGRAMS)):
        pytest.skip(f"a Slurm of its own needs root, and {', '.join(PROGRAMS)}")
    with running_slurm(tmp_path_factory.mktemp("slurm")) as enter:
        yield enter


def test_a_cancelled_and_a_requeued_training_change_no_score(cluster, finished, tmp_path):
    folder = shutil.copytree(finished, tmp_path / "project")
    root, table = folder / "results/tiny", "results/tiny/validation.tsv"
    shutil.rmtree(root / "systems")
    options = ["--profile", "slurm", "--set-resources", "train_student:gpu=1"]
    options += ["--slurm-init-seconds-before-status-checks=1", "--seconds-between-status-checks=1"]
    sharded = {"builtin": TINY["lattices"]["builtin"] | {"shards": 2}}
    log = folder / "workflow.log"
    settings = in_folder(folder, lattices=sharded) | {"stdout": log.open("w")}

    def slurm(*command):
        return subprocess.check_output([*cluster, *command], text=True)

    with subprocess.Popen([*cluster, *RUN, *options, "--", table], **settings) as workflow:
        for update, action in ((250, ["scancel"]), (500, ["scontrol", "requeue"])):
            while not any(root.glob(f"systems/baseline/seed1/work-*/checkpoint_*_{update}.pt")):
                assert workflow.poll() is None, log.read_text()
                time.sleep(0.02)
            jobs = slurm("squeue", "--noheader", "--states=RUNNING", "--format=%i %k")
            slurm(*action, re.search(r"(\d+) rule_train_student", jobs)[1])
    assert workflow.returncode == 0, log.read_text()
    assert (folder / table).read_text() == (finished / table).read_text()

    jobs = slurm("scontrol", "--oneliner", "show", "jobs").splitlines()
    trainings = [job for job in jobs if "rule_train_student" in job]
    assert len(trainings) == 4 and all(
        "gres/gpu=1" in job or "gres:gpu:1" in job for job in trainings
    )
    assert sum("JobState=CANCELLED" in job for job in trainings) == 1
    assert sum("Restarts=1" in job for job in trainings) == 1
    assert sum("rule_decode_part" in job for job in jobs) == 3
