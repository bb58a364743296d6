"""Against a real Moses where ORACLEMT_MOSES names one; its failures, against a scripted one."""

import random

import pytest
from support.lattices import contains, one_of, search_graph, sentences_in
from support.phrase_based import assert_same_tables, decode, numbers, random_corpus, train

from oraclemt import LatticeStore
from oraclemt.files import read_lines, read_tokens, write_lines
from oraclemt.oracles.tuning import search_grid


@pytest.fixture
def scripted(tmp_path):
    """A command that decodes two lines with a `moses` which writes `graphs` and then does `end`."""

    def make(graphs, end="exit 0", source=("a", "b")):
        write_lines(tmp_path / "source", source)
        (tmp_path / "moses.ini").touch()
        (tmp_path / "graphs").write_text(graphs)
        script = ["#!/bin/bash", 'touch "${@: -4:1}"', 'cat graphs >"${@: -1}"', end]
        write_lines(tmp_path / "bin" / "moses", script)
        (tmp_path / "bin" / "moses").chmod(0o755)
        files = ["--model", tmp_path / "moses.ini", "--source", tmp_path / "source"]
        return ["lattices", "decode", *files, "--moses", tmp_path, "--out", tmp_path / "store"]

    return make


FIRST, SECOND = search_graph(0, one_of("x")), search_graph(1, one_of("y", "z"))


def test_graphs_stream_from_the_decoder_into_the_store(scripted, cli, tmp_path):
    cli(*scripted(FIRST + SECOND))
    assert sentences_in(LatticeStore(tmp_path / "store"), 1) == {("y",), ("z",)}


@pytest.mark.parametrize(
    ("graphs", "end", "message"),
    [
        ("", "echo no table >&2; exit 1", "status 1. Mend what it says:\n  no table"),
        (FIRST + SECOND[:40], "kill -KILL $$", "status -9"),
        (FIRST + SECOND, "exit 3", "status 3"),
        (FIRST, "exit 0", "source:2: Moses wrote no graph"),
        ("nonsense\n" * 50_000, "exec sleep 600", "not a line of a search graph"),
    ],
    ids=["refusal", "crash", "late failure", "too few", "nonsense"],
)
def test_a_failure_of_moses_is_shown_and_leaves_no_store(
    graphs, end, message, scripted, cli_error, tmp_path
):
    assert message in cli_error(*scripted(graphs, end))
    assert not list(tmp_path.glob("*store*"))


def test_text_that_moses_would_damage_is_refused(scripted, cli_error):
    assert "source:2: Moses cannot read '|'" in cli_error(*scripted(FIRST, source=["a", "b|c"]))


def test_missing_programs_are_named(scripted, cli_error, tmp_path):
    scripted(FIRST)
    command = ["lattices", "language-model", tmp_path / "source", "--out", tmp_path / "lm"]
    message = cli_error(*command, "--moses", tmp_path)
    assert "no runnable bin/lmplz, scripts/training/train-model.perl" in message


def test_both_systems_train_the_same_tables_and_translate_alike(moses, cli, tmp_path):
    generator = random.Random(15)
    corpus = [triple for triple in random_corpus(generator, 200, longest=6) if triple[2]]
    ours, theirs = tmp_path / "ours", tmp_path / "it's theirs"
    train(cli, ours, corpus)
    train(cli, theirs, corpus, "--moses", moses)
    assert_same_tables(ours, theirs)

    sentences = ["", *(" ".join(generator.choices("aabbccq", k=n)) for n in range(1, 12))]
    cli(
        "lattices", "language-model", ours / "target", "--moses", moses, "--out", theirs / "lm.arpa"
    )
    best = decode(cli, ours, sentences, model=theirs / "moses.ini")
    their_best = decode(cli, theirs, sentences, "--moses", moses, "--threads=2")
    store = LatticeStore(theirs / "store")
    assert sentences_in(store, 0) == {()}
    for number, (line, their_line) in enumerate(zip(best, their_best, strict=True)):
        assert line[0] == their_line[0]
        assert numbers(line[3]) == pytest.approx(numbers(their_line[3]), abs=0.01)
        assert contains(store, number, their_line[1].split())


def test_parts_decoded_by_moses_merge_to_the_store_of_one_run(moses, cli, tmp_path):
    train(cli, tmp_path, list(random_corpus(random.Random(16), 40, longest=3)))
    cli(
        "lattices",
        "language-model",
        tmp_path / "target",
        "--moses",
        moses,
        "--out",
        tmp_path / "lm.arpa",
    )
    sentences, options = ["a b", "", "c a b", "b", "q a"], ["--moses", moses]
    lines = []
    for part in "123":
        lines += decode(cli, tmp_path, sentences, *options, f"--part={part}-of-3")
        (tmp_path / "store").rename(tmp_path / part)
    cli("lattices", "merge", *(tmp_path / part for part in "123"), "--out", tmp_path / "merged")
    assert decode(cli, tmp_path, sentences, *options) == lines
    assert read_lines(tmp_path / "merged/index.json") == read_lines(tmp_path / "store/index.json")


def test_our_lattices_give_the_oracle_as_much_as_moses_s(moses, cli, real_data, tmp_path):
    folder, scores = real_data / "moses", []
    sentences = read_lines(folder / "pruned" / "source.txt")[:40]
    references = read_tokens(folder / "pruned" / "reference.txt")[:40]
    for options in ([], ["--moses", moses]):
        decode(cli, tmp_path, sentences, "--threads=2", *options, model=folder / "model/moses.ini")
        scores.append(search_grid(LatticeStore(tmp_path / "store"), references)["bleu"])
    assert scores[0] >= scores[1] - 0.5
