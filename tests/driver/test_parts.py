import random

import pytest
from support.lattices import make_store, one_of
from support.phrase_based import decode, random_corpus, train

from oraclemt.experiment.lattice_plan import parts_of, training_text
from oraclemt.files import digest, read_lines, write_lines
from oraclemt.lattices import store as store_module


@pytest.mark.parametrize("with_dictionary", [False, True])
def test_parts_of_a_compiled_model_merge_to_the_store_of_one_run(
    with_dictionary, cli, tmp_path, monkeypatch
):
    monkeypatch.setattr(store_module, "LATTICES_PER_SHARD", 4)
    generator = random.Random(17)
    train(cli, tmp_path, list(random_corpus(generator, 40, longest=3)))
    sentences = [" ".join(generator.choices("abcabcqrst", k=n % 7)) for n in range(11)]
    write_lines(tmp_path / "dictionary", ["z 3", "y 2", "x 1"])
    options = ["--stack-size=9", *(["--dictionary", tmp_path / "dictionary"] * with_dictionary)]
    cli("lattices", "compile", tmp_path / "moses.ini", "--out", tmp_path / "compiled")

    lines, parts = [], [tmp_path / f"{number}-of-13" for number in range(1, 14)]  # some are empty
    for part in parts:
        own = ["--part", part.name, "--threads=2"]
        lines += decode(cli, tmp_path, sentences, *options, *own, model=tmp_path / "compiled")
        (tmp_path / "store").rename(part)
    cli("lattices", "merge", *parts, "--out", tmp_path / "merged")
    assert decode(cli, tmp_path, sentences, *options) == lines
    assert digest(tmp_path / "merged") == digest(tmp_path / "store")


def test_stores_of_different_subwords_are_not_merged(cli_error, tmp_path):
    write_lines(tmp_path / "codes", ["#version: 0.2", "l o"])
    words = make_store(tmp_path, [one_of("low")]).path.rename(tmp_path / "words")
    subwords = make_store(tmp_path, [one_of("low")], codes=tmp_path / "codes").path
    command = ["lattices", "merge", words, subwords, "--out", tmp_path / "merged"]
    assert "segmented differently" in cli_error(*command)


def test_compiling_replaces_no_other_files(cli, cli_error, tmp_path):
    train(cli, tmp_path, [("a", "x", "0-0")])
    assert "a folder of its own" in cli_error(
        "lattices", "compile", tmp_path / "moses.ini", "--out", tmp_path
    )
    assert (tmp_path / "moses.ini").exists()


@pytest.mark.parametrize(("folds", "shards", "lines"), [(2, 1, 7), (3, 8, 100), (5, 5, 3)])
def test_no_sentence_is_decoded_by_a_model_that_saw_it(folds, shards, lines, cli, tmp_path):
    text, source, decoded = list(map(str, range(lines))), {"folds": folds, "shards": shards}, []
    write_lines(tmp_path / "text", text)
    outputs = [tmp_path / name for name in ("source", "target", "alignment")]
    for part in parts_of(source, "train"):
        fold = training_text(source, "train", part).removeprefix("without-")
        cli("lattices", "hold-out", *[tmp_path / "text"] * 3, "--fold", fold, "--out", *outputs)
        (seen,) = {tuple(read_lines(path)) for path in outputs}
        assert not set(seen) & set(text[part.lines(lines)])
        assert len(seen) >= lines - lines // folds - 1
        decoded += text[part.lines(lines)]
    assert decoded == text
