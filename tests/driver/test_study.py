import pytest
import sacrebleu
from support.lattices import make_store, one_of

from oraclemt.evaluation.oracle_study import OracleStudy
from oraclemt.files import write_lines
from oraclemt.report.table import read_table

REFERENCES = ["a b c d e", "f g h i j"]
STUDENT = ["a b x y z", "f g h i j"]


def bleu(*lines):
    return round(sacrebleu.corpus_bleu(lines, [REFERENCES], tokenize="none").score, 2)


def study_command(folder, store, references, translations):
    write_lines(folder / "references", references)
    write_lines(folder / "translations", translations)
    texts = [f"--{name}={folder / name}" for name in ("references", "translations")]
    return ["study", "--lattices", store.path, *texts, "--out", folder / "out"]


def test_it_runs_alone_and_gives_the_figures_worked_out_by_hand(cli, tmp_path):
    store = make_store(tmp_path, [one_of("a b c d e", "a b x d q"), one_of("f g h i k")])
    write_lines(
        store.path.with_suffix(".nbest"), ["0 ||| a b x d q ||| ||| 0", "1 ||| f g h i k ||| ||| 0"]
    )
    assert "with no prefix" in cli(*study_command(tmp_path, store, REFERENCES, STUDENT))
    assert "Corrections by the length" in (tmp_path / "out/report.html").read_text()

    def column(table, name, **where):
        rows = read_table(tmp_path / f"out/report/{table}.tsv")
        return [float(row[name]) for row in rows if where.items() <= row.items()]

    assert column("prefixes", "in_lattice_%", oracle="lattice") == [100, 100, 100, 100, 50]
    ends = ["a b c d e"] * 3 + ["a b x d q", "a b x y d q"]
    expected = [bleu(first, "f g h i k") for first in ends]
    assert column("prefixes", "oracle_bleu", oracle="lattice") == expected
    assert column("prefixes", "indicator_%", oracle="lattice")[:4] == [50] * 4
    assert set(column("prefixes", "student_bleu")) == {bleu(*STUDENT)}
    assert column("prefixes", "oracle_bleu", oracle="reference")[:3] == [100] * 3
    assert column("pruning", "best_bleu") == [bleu("a b x d q", "f g h i k")]
    assert (column("pruning", "arcs"), column("orders", "order")) == ([6], [2, 4])
    for name, metric in (("ter", sacrebleu.corpus_ter), ("chrf", sacrebleu.corpus_chrf)):
        score = round(metric(STUDENT, [REFERENCES]).score, 2)
        assert column("continuations", name, oracle="student") == [score]


def test_the_log_probability_is_of_the_continuation_and_the_end_alone():
    class Student:
        def log_probabilities(self, lines, sentences):
            return [[-100, -100, -1, -2, -3, -6] for _ in lines]

    study = OracleStudy(
        *([s.split() for s in text] for text in (REFERENCES, STUDENT)), 9, Student()
    )
    assert study.of_student()["continuations"][0]["log_probability"] == -3


@pytest.mark.parametrize("fault", ["another text", "a folder of the user's"])
def test_a_fault_is_named_and_nothing_is_lost(fault, cli_error, tmp_path):
    lines = [f"the a{n} b{n} c{n} ." for n in range(120)]
    store = make_store(tmp_path, list(map(one_of, lines)))
    write_lines(tmp_path / "out/report/thesis.tex", ["mine"])
    references = lines[::-1] if fault == "another text" else lines
    message = cli_error(*study_command(tmp_path, store, references, lines))
    assert ("no better than they fit other" if fault == "another text" else "thesis.tex") in message
    assert [path.name for path in (tmp_path / "out").rglob("*.*")] == ["thesis.tex"]
