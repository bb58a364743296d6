"""The real workflow, on a tiny corpus, in a folder whose name has a space."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from support.lattices import one_of, search_graph
from support.manual import write_examples

from oraclemt import LatticeStore
from oraclemt.corpus.synthetic import write_corpus
from oraclemt.experiment.config import LOCAL_OVERRIDES
from oraclemt.files import digest, read_json, read_lines, write_lines
from oraclemt.project import PROJECT
from oraclemt.report.table import read_table
from oraclemt.report.tracking import MlflowClient

TINY = {
    "experiment": "tiny",
    "note": "it's a {test}; $HOME",
    "corpus": {
        "kind": "files",
        "languages": ["de", "en"],
        "location": "my data",
        "merges": 200,
        **{split: [f"{split}.tsv"] for split in ("train", "valid", "test")},
    },
    "lattices": {"builtin": {"beam_threshold": 0.1}},
    "model": {
        **{"encoder_layers": 1, "decoder_layers": 1, "width": 32, "feed_forward_width": 64},
        **{"dropout": 0, "normalize_before": True},
    },
    "baseline": {"updates": 1000, "warmup_updates": 50, "learning_rate": 0.01, "batch_tokens": 500},
    "fine_tuning": {"updates": 8, "validate_every": 4},
    "systems": {"paper": {"oracle": {"p": [0.25, 0.5], "r": [0.3]}}},
}


def snakemake(folder, *arguments, **changes):
    (folder / "tiny.yaml").write_text(yaml.safe_dump(TINY | changes))
    home = Path(os.environ.get("ORACLEMT_HOME", PROJECT / ".oraclemt")).absolute()
    return subprocess.run(
        [sys.executable, "-m", "oraclemt", "run", "--configfile=tiny.yaml", *map(str, arguments)],
        cwd=folder,
        env=os.environ | {"ORACLEMT_HOME": str(home), "MLFLOW_TRACKING_URI": ""},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def run(folder, *arguments, **changes):
    result = snakemake(folder, *arguments, **changes)
    assert result.returncode == 0, result.stdout
    return result.stdout


def planned(folder, *arguments, **changes):
    """How many jobs of each rule would run."""
    output = run(folder, "--dry-run", *arguments, **changes)
    jobs = {rule: int(count) for rule, count in re.findall(r"(?m)^(\w+) +(\d+)$", output)}
    return {rule: count for rule, count in jobs.items() if rule not in ("all", "total")}


def tracked_runs(folder):
    client = MlflowClient(f"sqlite:///{folder}/mlflow.db")
    return client, client.search_runs([client.get_experiment_by_name("tiny").experiment_id])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a project")
    write_corpus([1200, 20, 20], folder / "my data")
    for split in ("valid", "test"):
        path = folder / "my data" / f"{split}.tsv"
        write_lines(path, ["\t", *read_lines(path)])
    run(folder, "--", "validation")
    assert not list(folder.glob("results/tiny/systems/*/*/test.*"))
    assert "baseline" in run(folder)
    return folder


def test_every_system_is_scored_on_both_splits(folder):
    rows = read_table(folder / "results/tiny/scores.tsv")
    assert [(row["system"], row["seed"], row["split"]) for row in rows] == [
        (system, "1", split)
        for system in ("baseline", "control", "paper")
        for split in ("valid", "test")
    ]
    assert all(float(row["bleu"]) > 5 and row["note"] == TINY["note"] for row in rows)
    assert read_table(folder / "results/tiny/validation.tsv") == rows[::2]


def test_an_empty_line_keeps_its_place(folder):
    translations = read_lines(folder / "results/tiny/systems/paper/seed1/test.txt")
    assert [bool(line) for line in translations] == [False] + [True] * 20
    assert (
        LatticeStore(folder / "results/tiny/lattices/builtin/valid.lattices").fst(0).num_arcs(0)
        == 0
    )


def test_mlflow_holds_each_run_once_with_settings_curves_and_scores(folder):
    client, runs = tracked_runs(folder)
    assert sorted(run.info.run_name for run in runs) == [
        "baseline-seed1",
        "control-seed1",
        "paper-seed1",
    ]
    (paper,) = (run for run in runs if run.data.tags["system"] == "paper")
    test_row = read_table(folder / "results/tiny/scores.tsv")[-1]
    assert paper.data.metrics["test_bleu"] == float(test_row["bleu"])
    assert paper.data.params["training.learning_rate"] == "5e-07"
    tuned = read_json(folder / "results/tiny/systems/paper/oracle.json")
    assert paper.data.params["oracle.p"] == str(tuned["p"])
    assert paper.data.tags["note"] == TINY["note"]
    for metric, updates in (("while_training/valid_bleu", [4, 8]), ("valid_bleu", [0])):
        assert [m.step for m in client.get_metric_history(paper.info.run_id, metric)] == updates


def test_a_change_repeats_only_what_depends_on_it(folder):
    tables = dict.fromkeys(
        ["tabulate_scores", "compare_systems", "tabulate_costs", "track_runs"], 1
    )
    assert planned(folder) == {}
    new_seed = {"train_student": 3, "translate_split": 6, "score_split": 6, **tables}
    assert planned(folder, seeds=[1, 2]) == new_seed
    paper = {"tune_oracle": 1, "train_student": 1, "translate_split": 2, "score_split": 2, **tables}
    assert planned(folder, systems={"paper": {"oracle": {"p": [0.8]}}}) == paper
    wider = planned(folder, lattices={"builtin": {"beam_threshold": 0.05}})
    assert (wider["decode_part"], wider["train_student"]) == (2, 1)
    assert "extract_phrases" not in wider


def test_editing_the_oracle_repeats_what_used_it_and_no_decoding(folder, tmp_path, monkeypatch):
    # In place of a real edit, which would change the checkout.
    write_lines(tmp_path / "edit.hpp", ["// an edit"])
    write_lines(
        tmp_path / "sitecustomize.py",
        [
            "from oraclemt.environment.location import MODULE_SOURCES",
            f"MODULE_SOURCES['oracles'] += ({str(tmp_path / 'edit.hpp')!r},)",
        ],
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    once = "compile_module tune_oracle train_student score_lattices compare_systems track_runs"
    assert planned(folder) == {
        **dict.fromkeys(
            [*once.split(), "tabulate_lattices", "tabulate_scores", "tabulate_costs"], 1
        ),
        **{"translate_split": 2, "score_split": 2},
    }


def test_search_graphs_from_moses_feed_the_oracle(folder):
    references = read_lines(folder / "results/tiny/corpus/valid.words.en")
    graphs = (search_graph(n, one_of(line, "the")) for n, line in enumerate(references))
    (folder / "graphs").write_text("".join(graphs))
    source = {"kind": "search-graphs", "train": ["graphs"], "valid": ["graphs"]}
    settings = "results/tiny/systems/mine/oracle.json"
    systems = {"mine": {"oracle": {"lattices": "moses"}}}
    run(folder, "--", settings, lattices={"moses": source}, systems=systems)
    assert read_json(folder / settings)["bleu"] > 95


def test_the_reference_oracle_needs_no_lattices(folder):
    jobs = planned(folder, lattices={}, systems={"reference": {"oracle": "reference"}})
    assert jobs["train_student"] == 1 and "tune_oracle" not in jobs


def test_a_teacher_of_spliced_text_and_the_manual_s_own_oracle_and_loss_train(folder):
    parts = [{"teacher": "pair"}, {"kind": "soft-lattice"}]
    systems = write_examples(folder) | {
        "imitation": {"oracle": parts[0], "loss": "cross-entropy", "spliced": True},
        "both": {"oracle": parts, "loss": "expected-advantage", "compare_with": ["imitation"]},
    }
    teachers = {"pair": {"members": 2, "spliced": True, "training": {"updates": 60}}}
    run(folder, "--", "validation", systems=systems, teachers=teachers, splicing={"pairs": 300})
    root = folder / "results/tiny"
    scored = [(row["system"], row["seed"]) for row in read_table(root / "validation.tsv")]
    assert scored[-1] == ("teacher-pair", "0") and len(scored) == 6
    pairs = [(r["system"], r["against"]) for r in read_table(root / "validation.differences.tsv")]
    assert set(pairs) == {("control", "baseline"), ("both", "imitation")} | {
        (name, "control") for name in systems
    }
    costs = {row["system"]: row for row in read_table(root / "costs.tsv")}
    assert costs["imitation"]["teachers_minutes"] == costs["teacher-pair"]["own_minutes"] != "0.0"
    assert "train1" in (root / "logs/train_student/imitation.seed1.log").read_text()
    runs = {run.info.run_name: run.data for run in tracked_runs(folder)[1]}
    assert runs["mine-seed1"].params["oracle2.name"] == "MissingWords"
    assert "while_training/valid_bleu" in runs["teacher-pair-seed1002"].metrics

    with (folder / "my_loss.py").open("a") as file:
        file.write("del margin_loss\n")
    result = snakemake(folder, "--", "validation", systems={"mine": systems["mine"]}, seeds=[2])
    assert "my_loss.py defines no margin_loss" in result.stdout
    assert not (root / "systems/baseline/seed2").exists()


def lattice_rows(folder, sources, **changes):
    table = "results/tiny/lattices.tsv"
    output = run(folder, "--", table, lattices=sources, systems={}, **changes)
    assert not list(folder.glob("results/tiny/lattices/*/parts/*"))
    return {row["lattices"]: row for row in read_table(folder / table)}, output


def test_shards_change_nothing_and_held_out_decoding_forgets(folder):
    plain = TINY["lattices"]["builtin"]
    sources = {"builtin": plain, "sharded": plain | {"shards": 3}, "folded": plain | {"folds": 2}}
    rows, _ = lattice_rows(folder, sources)
    stores = [folder / f"results/tiny/lattices/{name}/train.lattices" for name in sources]
    assert digest(stores[0]) == digest(stores[1]) != digest(stores[2])
    assert [rows[name]["decoding"] for name in sources] == ["plain", "plain", "held-out, 2 folds"]
    assert rows["folded"]["valid_oracle_bleu"] == rows["builtin"]["valid_oracle_bleu"]
    for score in ("train_best_bleu", "train_oracle_bleu"):
        assert float(rows["folded"][score]) < float(rows["builtin"][score]) - 3


def test_moses_trains_and_decodes_and_a_given_model_skips_training(moses, folder):
    search = {"kind": "moses", "beam_threshold": 0.001, "stack_size": 100}
    rows, _ = lattice_rows(folder, {"real": search | {"shards": 2, "folds": 2}}, moses=str(moses))
    assert float(rows["real"]["valid_oracle_bleu"]) > float(rows["real"]["valid_best_bleu"]) > 10

    shutil.copytree(folder / "results/tiny/phrase_based/all/moses", folder / "my model")
    given = search | {"model": "my model/moses.ini"}
    sources = {"theirs": given, "ours": given | {"kind": "builtin"}}
    again, output = lattice_rows(folder, sources, moses=str(moses))
    assert "extract_phrases" not in output
    assert again["theirs"]["valid_oracle_bleu"] == rows["real"]["valid_oracle_bleu"]
    assert again["ours"]["valid_best_bleu"] == rows["real"]["valid_best_bleu"]


def test_without_moses_a_run_that_needs_it_stops_before_any_job(tmp_path):
    write_corpus([20, 2, 2], tmp_path / "my data")
    result = snakemake(tmp_path, lattices={"builtin": {"kind": "moses"}})
    assert result.returncode != 0
    assert "Moses: none is configured" in result.stdout
    assert not (tmp_path / "results").exists()


def test_a_mistyped_key_stops_everything_without_a_traceback(tmp_path):
    result = snakemake(tmp_path, fine_tunning={})
    assert result.returncode != 0
    assert "'fine_tunning' was unexpected" in result.stdout
    assert "Traceback" not in result.stdout
    assert not (tmp_path / "results").exists()


@pytest.mark.parametrize(
    "path",
    sorted(set(PROJECT.glob("config/*.yaml")) - {PROJECT / LOCAL_OVERRIDES}),
    ids=lambda path: path.stem,
)
def test_each_shipped_experiment_plans_every_stage(path, tmp_path):
    result = snakemake(tmp_path, "--dry-run", "--configfile", path)
    assert result.returncode == 0, result.stdout
    assert ("download_file" in result.stdout) == (path.stem != "demo")
    for output in ("train.lattices", "paper/seed1/checkpoint.pt", "scores.mlflow.json"):
        assert output in result.stdout
