import pytest

from oraclemt.corpus.layout import PreparedCorpus
from oraclemt.evaluation.candidates import Candidate, write_candidates
from oraclemt.files import read_json, read_lines, write_json, write_lines
from oraclemt.report.table import read_table

SHORT, LONG = "it &apos;s a dog", "it &apos;s a dog , i think ."


@pytest.fixture
def score(cli, tmp_path):
    corpus = PreparedCorpus(tmp_path, ["de", "en"])
    write_json(corpus.manifest, {"languages": corpus.languages})
    # The long one wins from a length penalty of 1.5.
    write_candidates(tmp_path / "candidates", [[Candidate(SHORT, -2, 5), Candidate(LONG, -4, 9)]])

    def run(valid_words, test_words, test_raw):
        write_lines(corpus.target("valid", "words"), [valid_words])
        write_lines(corpus.target("test", "words"), [test_words])
        write_lines(corpus.target("test", "raw"), [test_raw])
        files = [
            tmp_path / "candidates",
            "--tune-on",
            tmp_path / "candidates",
            "--corpus",
            tmp_path,
        ]
        penalties = [f"--length-penalty={penalty}" for penalty in (0.5, 1, 1.5, 2)]
        labels = ["--split=test", "--system=s", "--seed=3", "--out", tmp_path / "score.json"]
        cli("score", *files, *penalties, *labels)
        return read_json(tmp_path / "score.json")

    return run


def test_the_length_penalty_is_chosen_on_validation_even_if_test_suffers(score, tmp_path):
    result = score(LONG, SHORT, "It's a dog")
    assert (result["length_penalty"], result["length_ratio"]) == (1.5, 2)
    assert read_lines(tmp_path / "test.txt") == ["it's a dog, i think."]
    # Escaped text is not tokenised again: `&apos;s` counts once.
    assert result["bleu"] == round(100 * (4 / 8 * 3 / 7 * 2 / 6 * 1 / 5) ** 0.25, 2)


def test_both_kinds_of_bleu_reach_the_table_with_their_signatures(score, cli, tmp_path):
    score(LONG, LONG, "It's a dog, I think.")
    note = 'a "quoted"\tnote'
    columns = ["--column", "checkpoint", "last", "--column", "note", note]
    cli("report", "table", tmp_path / "score.json", *columns, "--out", tmp_path / "table")
    (row,) = read_table(tmp_path / "table")
    assert (row["system"], row["seed"], row["split"]) == ("s", "3", "test")
    assert (row["bleu"], row["bleu_detokenized"], row["checkpoint"]) == ("100.0", "100.0", "last")
    assert "tok:none" in row["bleu_signature"]
    assert "tok:13a" in row["bleu_detokenized_signature"]
    assert row["note"] == 'a "quoted" note'
