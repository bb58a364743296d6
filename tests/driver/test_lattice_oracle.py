import json
import random
import subprocess
import sys

import numpy as np
import pytest
from support.lattices import linear_cost, make_store, one_of, random_arcs, sentences_of_arcs
from support.scores import sacrebleu

from benchmarks.openfst_oracle import OpenFstOracle, labels_of
from oraclemt import LatticeOracle, LatticeStore
from oraclemt.errors import InputError
from oraclemt.files import read_json, read_tokens, write_lines


@pytest.mark.parametrize(
    "weights",
    [(0.25, 0.3, 2), (0.8, 0.3, 2), (0.1, 0.9, 2), (0.2, 0.5, 1), (0.5, 0.5, 3), (0.3, 0.7, 4)],
)
def test_both_steps_match_brute_force(weights, tmp_path):
    generator = random.Random(4)
    lattices = [random_arcs(generator, "abcd") for _ in range(200)]
    references, prefixes = (
        [generator.choices("abcdxy", k=generator.randrange(longest)) for _ in lattices]
        for longest in (9, 6)
    )
    oracle = LatticeOracle(make_store(tmp_path, lattices), references, *weights)
    completions = oracle.complete(range(len(lattices)), prefixes, threads=2)

    for arcs, reference, prefix, (nearest, continuation, bleu) in zip(
        lattices, references, prefixes, completions, strict=True
    ):
        paths = [list(path) for path in sentences_of_arcs(arcs)]
        starts = [path[:end] for path in paths for end in range(len(path) + 1)]
        allowed = [prefix] if prefix in starts else starts
        assert nearest in allowed
        least = min(linear_cost(start, prefix, *weights) for start in allowed)
        assert linear_cost(nearest, prefix, *weights) == pytest.approx(least)

        allowed = [path for path in paths if path[: len(nearest)] == nearest]
        assert nearest + continuation in allowed
        least = min(linear_cost(path, reference, *weights) for path in allowed)
        assert linear_cost(nearest + continuation, reference, *weights) == pytest.approx(least)
        assert bleu == pytest.approx(sacrebleu(prefix + continuation, reference))


def assert_agrees_with_pynini(store, references, prefixes, order):
    weights = 0.25, 0.3, order
    ours = LatticeOracle(store, references, *weights).complete(range(len(store)), prefixes)
    for number, (nearest, continuation, _) in enumerate(ours):
        reference, prefix, start, path = labels_of(
            store.vocabulary,
            [references[number], prefixes[number], nearest, nearest + continuation],
        )
        theirs = OpenFstOracle(store.fst(number), reference, *weights, precompose=number % 2)
        # Ties may fall differently, so costs are compared, and the second step starts from ours.
        assert linear_cost(start, prefix, *weights) == pytest.approx(
            linear_cost(theirs.complete(prefix)[0], prefix, *weights), abs=1e-3
        )
        their_start, their_continuation = theirs.complete(start)
        assert their_start == start
        assert theirs.complete(path)[0] == path
        assert linear_cost(path, reference, *weights) == pytest.approx(
            linear_cost(start + their_continuation, reference, *weights), abs=1e-3
        )


@pytest.mark.parametrize("order", [1, 2, 3, 4])
def test_long_sentences_agree_with_pynini(order, tmp_path):
    generator = random.Random(order)
    store = make_store(tmp_path, [random_arcs(generator, "abcdefgh", 150) for _ in range(12)])
    references, prefixes = (
        [generator.choices("abcdefghx", k=generator.randrange(200)) for _ in range(12)]
        for _ in range(2)
    )
    assert_agrees_with_pynini(store, references, prefixes, order)


@pytest.mark.parametrize(("name", "order"), [("pruned", 2), ("pruned", 4), ("default", 2)])
def test_a_real_student_s_prefixes_agree_with_pynini(name, order, cli, real_data, tmp_path):
    folder, generator = real_data / "moses" / name, random.Random(9)
    cli("lattices", "import", folder / "search-graph.gz", "--out", tmp_path / "store")
    prefixes = [y[: generator.randint(0, len(y))] for y in read_tokens(folder / "student.txt")]
    references = read_tokens(folder / "reference.txt")
    assert_agrees_with_pynini(LatticeStore(tmp_path / "store"), references, prefixes, order)


def test_all_prefixes_at_once_equal_each_alone(tmp_path):
    generator = random.Random(10)
    store = make_store(tmp_path, [random_arcs(generator, "abcd", 30) for _ in range(40)])
    references, hypotheses = (
        [generator.choices("abcdx", k=generator.randrange(80)) for _ in range(40)] for _ in range(2)
    )
    together = LatticeOracle(store, references).complete_prefixes(range(40), hypotheses, threads=2)
    alone = LatticeOracle(store, references, cache_bytes=0)
    for number, hypothesis in enumerate(hypotheses):
        prefixes = [hypothesis[:length] for length in range(len(hypothesis) + 1)]
        assert together[number] == alone.complete([number] * len(prefixes), prefixes)


def test_sentence_bleu_is_sacrebleu_s_up_to_the_longest_sentence(tmp_path):
    generator, lengths = random.Random(11), [0, 1, 3, 20, 61, 62, 63, 64, 65, 130, 4096]
    references, hypotheses = zip(
        *((generator.choices("abcd", k=m), generator.choices("abcde", k=n))
          for m in lengths for n in lengths),
        strict=True,
    )  # fmt: skip
    oracle = LatticeOracle(make_store(tmp_path, [one_of("a")] * len(references)), references)
    assert oracle.score(range(len(references)), hypotheses) == pytest.approx(
        list(map(sacrebleu, hypotheses, references))
    )


def test_arrays_of_ids_reach_the_same_core(tmp_path):
    generator = random.Random(5)
    store = make_store(tmp_path, [random_arcs(generator, "abc") for _ in range(300)])
    references = [generator.choices("abcx", k=generator.randrange(12)) for _ in range(300)]
    oracle, numbers = LatticeOracle(store, references), range(300)
    arrays = np.random.default_rng(5)
    ids, lengths = arrays.integers(3, size=(300, 14)), arrays.integers(15, size=300)
    rows = [[store.vocabulary[i] for i in row[:n]] for row, n in zip(ids, lengths, strict=True)]

    assert list(oracle.bleu(numbers, ids, lengths)) == pytest.approx(
        list(map(sacrebleu, rows, references))
    )
    continued = oracle.continuations(numbers, ids, lengths)
    assert [[store.vocabulary[i] for i in row if i >= 0] for row in continued] == [
        completion.continuation for completion in oracle.complete(numbers, rows)
    ]


def test_misuse_is_named(tmp_path):
    store = make_store(tmp_path, [one_of("a")])
    oracle = LatticeOracle(store, [["a"]])
    for call, message in [
        (lambda: LatticeOracle(store, []), "has 1 sentences but the list of references has 0"),
        (lambda: LatticeOracle(store, ["a b"]), "list of tokens"),
        (lambda: LatticeOracle(store, [["a"]], p=0), "must be positive"),
        (lambda: LatticeOracle(store, [["a"]], order=5), "must be 1, 2, 3 or 4"),
        (lambda: oracle.complete([0], ["a b"]), "list of tokens"),
        (lambda: oracle.complete([0, 0], [[]]), "one prefix for each"),
        (lambda: oracle.complete([0], [["a"] * 5000]), "the limit is 4096"),
        (lambda: oracle.bleu([0], [[0]], [2]), "outside the matrix"),
    ]:
        with pytest.raises(InputError, match=message):
            call()
    with pytest.raises(IndexError, match="no sentence 1"):
        oracle.complete([0, 1], [[], []], threads=2)


def test_the_command_prints_a_line_a_sentence(cli, tmp_path):
    store = make_store(tmp_path, [one_of("we all agree", "they agree not"), []])
    write_lines(tmp_path / "references", ["we all agree", ""])
    write_lines(tmp_path / "prefixes", ["oh we all", ""])
    files = ["--references", tmp_path / "references", "--prefixes", tmp_path / "prefixes"]
    output = cli("oracle", *files, "--lattices", store.path, "--kind=lattice", "-p", 0.2)
    bleu = pytest.approx((3 / 4 * 3 / 4 * 2 / 3 * 1 / 2) ** 0.25)
    assert list(map(json.loads, output.splitlines())) == [
        {"nearest": "we all", "continuation": "agree", "bleu": bleu},
        {"nearest": "", "continuation": "", "bleu": 0},
    ]


@pytest.mark.parametrize(("order", "best"), [(2, "b c b c"), (3, "a b c x")])
def test_the_command_takes_the_order(order, best, cli, tmp_path):
    store = make_store(tmp_path, [one_of("a b c x", "b c b c")])
    write_lines(tmp_path / "references", ["a b c"])
    files = ["--references", tmp_path / "references", "--lattices", store.path]
    assert json.loads(cli("oracle", *files, "-p0.2", "-N", order))["continuation"] == best


@pytest.mark.parametrize("reference", ["slow", "s@@ low"])
def test_the_command_segments_words_as_the_store_was(reference, cli, tmp_path):
    write_lines(tmp_path / "codes", ["#version: 0.2", "l o", "lo w</w>"])
    store = make_store(tmp_path, [one_of("slow", "a")], codes=tmp_path / "codes")
    write_lines(tmp_path / "references", [reference])
    line = json.loads(
        cli("oracle", "--references", tmp_path / "references", "--lattices", store.path)
    )
    assert (line["continuation"], line["bleu"]) == ("s@@ low", 1)


def test_the_grid_search_keeps_the_pair_with_the_best_corpus_bleu(cli, tmp_path):
    # Only a high gain for matches pays for the long path's wrong words.
    store = make_store(tmp_path, [one_of("a", "a b c d x y z")])
    write_lines(tmp_path / "references", ["a b c d e"])
    files = ["--references", tmp_path / "references", "--lattices", store.path]
    cli("tune-oracle", *files, "-p0.9", "-p0.1", "-r0.9", "--out", tmp_path / "tuned.json")
    tuned = read_json(tmp_path / "tuned.json")
    assert (tuned["p"], tuned["r"]) == (0.1, 0.9)
    expected = 100 * (4 / 7 * 3 / 6 * 2 / 5 * 1 / 4) ** 0.25
    assert [point["bleu"] for point in tuned["grid"]] == pytest.approx([0, expected])


def test_the_library_loads_no_heavy_package():
    program = (
        "import sys; from oraclemt import LatticeOracle, LatticeStore;"
        "print({'torch', 'fairseq', 'mlflow', 'snakemake'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


@pytest.mark.parametrize("name", ["default", "pruned", "unordered", "train"])
def test_costs_on_moses_s_lattices_are_the_known_ones(name, cli, real_data, tmp_path):
    folder = real_data / "moses" / name
    cli("lattices", "import", folder / "search-graph.gz", "--out", tmp_path / "store")
    store, references = LatticeStore(tmp_path / "store"), read_tokens(folder / "reference.txt")
    completions = LatticeOracle(store, references).complete(range(len(store)), [[]] * len(store))
    costs = [
        linear_cost(completion.continuation, reference, 0.25, 0.3)
        for completion, reference in zip(completions, references, strict=True)
    ]
    expected = [float(cost) for _, cost in read_tokens(folder / "expected.tsv")[1:]]
    assert costs == pytest.approx(expected, abs=1e-4)
