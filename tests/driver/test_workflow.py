"""The real workflow, on a tiny corpus, in a folder whose name has a space."""

import shutil

import pytest
import yaml
from support.lattices import one_of, search_graph
from support.manual import write_examples
from support.workflow import TINY, planned, run, snakemake, tracked_runs, write_data

from oraclemt import LatticeStore
from oraclemt.experiment.config import LOCAL_OVERRIDES
from oraclemt.experiment.finished_run import FinishedRun
from oraclemt.files import digest, read_json, read_lines, write_lines
from oraclemt.project import PROJECT
from oraclemt.report.table import read_table

TABLES = dict.fromkeys(
    ["tabulate_scores", "compare_systems", "tabulate_costs", "track_runs", "write_report"], 1
)


@pytest.fixture(scope="module")
def folder(finished, tmp_path_factory):
    return shutil.copytree(finished, tmp_path_factory.mktemp("workflow") / "a copy")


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
    assert paper.data.params["training.learning_rate"] == "0.002"
    tuned = read_json(folder / "results/tiny/systems/paper/oracle.json")
    assert paper.data.params["oracle.p"] == str(tuned["p"])
    assert paper.data.tags["note"] == TINY["note"]
    artifacts = {file.path for file in client.list_artifacts(paper.info.run_id)}
    assert artifacts == {"valid.txt", "test.txt", "provenance.json"}
    for metric, updates in (("while_training/valid_bleu", [4, 8]), ("valid_bleu", [0])):
        assert [m.step for m in client.get_metric_history(paper.info.run_id, metric)] == updates


def test_a_change_repeats_only_what_depends_on_it(folder):
    assert planned(folder) == {}
    new_seed = {"train_student": 3, "translate_split": 6, "score_split": 6, **TABLES}
    assert planned(folder, seeds=[1, 2]) == new_seed
    paper = {
        "tune_oracle": 1,
        "train_student": 1,
        "translate_split": 2,
        "score_split": 2,
        "probe_student": 1,
        **TABLES,
    }
    assert planned(folder, systems={"paper": {"oracle": {"p": [0.8]}}}) == paper
    wider = planned(folder, lattices={"builtin": {"beam_threshold": 0.05}})
    assert (wider["decode_part"], wider["train_student"]) == (2, 1)
    assert "extract_phrases" not in wider


def planned_after_edit(folder, statement, scratch, monkeypatch):
    """One more source file stands for a real edit, which would change the checkout."""
    write_lines(scratch / "edit", ["an edit"])
    write_lines(scratch / "sitecustomize.py", [f"EDIT = {str(scratch / 'edit')!r}", statement])
    monkeypatch.setenv("PYTHONPATH", str(scratch))
    return planned(folder)


def test_editing_the_oracle_repeats_what_used_it_and_no_decoding(folder, tmp_path, monkeypatch):
    edit = "from oraclemt.environment.location import MODULE_SOURCES as S; S['oracles'] += (EDIT,)"
    once = "compile_module tune_oracle train_student score_lattices tabulate_lattices"
    assert planned_after_edit(folder, edit, tmp_path, monkeypatch) == {
        **dict.fromkeys([*once.split(), "study_oracles", "probe_student"], 1),
        **{"translate_split": 2, "score_split": 2, **TABLES},
    }


def test_editing_a_plot_repeats_only_the_report(folder, tmp_path, monkeypatch):
    edit = "from oraclemt.experiment.code_versions import _SOURCES as S; S['page'].append(EDIT)"
    assert planned_after_edit(folder, edit, tmp_path, monkeypatch) == {"write_report": 1}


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
    teacher = folder / "results/tiny/systems/teacher-pair"
    dropped = shutil.copytree(teacher / "seed1001", teacher / "seed1003")
    members = FinishedRun(teacher / "seed0").checkpoints
    assert members == [teacher / f"seed{seed}/checkpoint.pt" for seed in (1001, 1002)]
    shutil.rmtree(dropped)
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

    study = "results/tiny/analysis/oracles.json"
    changes = {
        "teachers": teachers,
        "splicing": {"pairs": 300},
        "analysis": {"sentences": 4, "beam_thresholds": [0.5]},
    }
    run(folder, "--", study, systems=systems, **changes)
    studied = {row["oracle"] for row in read_json(folder / study)["prefixes"]}
    assert {"teacher-pair", "teacher-pair + soft-lattice", "lattice", "reference"} < studied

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
    write_data(tmp_path)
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
    systems = yaml.safe_load(path.read_text())["systems"]
    checkpoints = [f"{name}/seed1/checkpoint.pt" for name in systems]
    for output in ("train.lattices", *checkpoints, "scores.mlflow.json", "report.html"):
        assert output in result.stdout
