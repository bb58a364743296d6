import os
import random
import resource
import signal
import subprocess
import time

import pytest
from support.lattices import one_of, search_graph
from support.workflow import ORACLEMT, RUN, in_folder, run, snakemake, write_data

from oraclemt.files import write_lines

# What a stage makes when it starts or is under way, and how many seconds later a kill may come.
STAGES = {
    "logs/prepare_corpus.log": 1,
    "logs/align_words.log": 1,
    "logs/extract_phrases/*": 0.3,
    "lattices/builtin/parts/.train*": 0.5,
    "systems/baseline/seed1/work-*/checkpoint_last.pt": 2,
    "systems/paper/seed1/work-*/checkpoint*": 0.3,
    "logs/translate_split/paper*test.log": 3,
    "logs/track_runs/*": 6,
    ".report.*": 1,
}


def test_a_run_killed_in_every_stage_ends_with_the_scores_of_an_unbroken_one(finished, tmp_path):
    write_data(tmp_path)
    root, draw, waiting = tmp_path / "results/tiny", random.Random(7), dict(STAGES)
    options = in_folder(tmp_path) | {"stdout": subprocess.DEVNULL, "start_new_session": True}
    kills = 0
    while True:
        with subprocess.Popen(RUN, **options) as workflow:
            while workflow.poll() is None:
                time.sleep(0.02)
                if reached := [stage for stage in waiting if any(root.glob(stage))]:
                    time.sleep(draw.uniform(0, min(map(waiting.pop, reached))))
                    os.killpg(workflow.pid, signal.SIGKILL)
                    workflow.wait()
                    kills += 1
        if workflow.returncode != -signal.SIGKILL:
            break
    assert workflow.returncode == 0, run(tmp_path)
    assert kills >= 5
    for table in ("scores.tsv", "scores.differences.tsv", "lattices.tsv", "report/recovery.tsv"):
        assert (root / table).read_text() == (finished / "results/tiny" / table).read_text()


def test_a_second_run_is_refused_while_the_first_lives(tmp_path):
    write_data(tmp_path)
    with subprocess.Popen(RUN, start_new_session=True, **in_folder(tmp_path)) as first:
        next(line for line in first.stdout if "prepare_corpus:" in line)
        os.killpg(first.pid, signal.SIGSTOP)
        second = snakemake(tmp_path)
        os.killpg(first.pid, signal.SIGKILL)
    assert second.returncode and "cannot be locked" in second.stdout


@pytest.mark.parametrize(
    "command",
    ["corpus tokenize text text --languages de en --out out", "lattices import graphs --out out"],
)
def test_a_full_disk_is_named_and_leaves_no_output(command, tmp_path):
    write_lines(tmp_path / "text", ["some words ."] * 2000)
    (tmp_path / "graphs").write_text("".join(search_graph(n, one_of("a b c")) for n in range(999)))
    result = subprocess.run(
        [*ORACLEMT, *command.split()],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)),
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1 and "Traceback" not in result.stderr
    assert "File too large" in result.stderr and "out" in result.stderr and "again" in result.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["graphs", "text"]
