"""What every oracle promises, and what is particular to those beside the paper's."""

import gc
import json
import random

import numpy as np
import pytest
from sacrebleu.metrics import BLEU
from support.lattices import make_store, one_of, random_arcs
from support.scores import sacrebleu

from oraclemt import LatticeOracle, ReferenceOracle, SoftLatticeOracle
from oraclemt.errors import InputError
from oraclemt.files import read_lines, read_tokens, write_lines
from oraclemt.oracles.kinds import KINDS, make_oracle

SENTENCES, LONGEST = range(60), 7
GENERATOR, ARRAYS = random.Random(18), np.random.default_rng(18)
LATTICES = [random_arcs(GENERATOR, "abcd") for _ in SENTENCES]
REFERENCES = [GENERATOR.choices("abcx", k=GENERATOR.randrange(9)) for _ in SENTENCES]
IDS, LENGTHS = ARRAYS.integers(4, size=(60, LONGEST)), ARRAYS.integers(LONGEST + 1, size=60)


@pytest.fixture(params=KINDS)
def oracle(request, tmp_path):
    store = make_store(tmp_path, LATTICES)
    oracle = make_oracle(request.param, REFERENCES, store, {}, store.vocabulary)
    del store
    gc.collect()  # the oracle must keep its lattices alive by itself
    return oracle


def hypotheses(oracle):
    return [[oracle.vocabulary[i] for i in row[:n]] for row, n in zip(IDS, LENGTHS, strict=True)]


def completed_with_each_token(oracle):
    """(B, T + 1, V), by one query for each."""
    expected = np.full((len(IDS), LONGEST + 1, 4), np.nan)
    for number, hypothesis in enumerate(hypotheses(oracle)):
        for length in range(len(hypothesis) + 1):
            prefixes = [[*hypothesis[:length], token] for token in oracle.vocabulary]
            expected[number, length] = [c.bleu for c in oracle.complete([number] * 4, prefixes)]
    return expected


def test_a_reward_is_scored_on_the_prefix_itself(oracle):
    prefixes = hypotheses(oracle)
    completions = oracle.complete(SENTENCES, prefixes, threads=2)
    corrected = [y + c.continuation for y, c in zip(prefixes, completions, strict=True)]
    rewards = [completion.bleu for completion in completions]
    assert rewards == pytest.approx(list(map(sacrebleu, corrected, REFERENCES)))
    assert oracle.score(SENTENCES, corrected) == rewards
    tokens = [*oracle.vocabulary, "x"]
    rows = oracle.continuations(SENTENCES, IDS, LENGTHS)
    assert [[tokens[i] for i in row if i >= 0] for row in rows] == [c[1] for c in completions]


def test_all_prefixes_at_once_equal_each_alone(oracle):
    together = oracle.complete_prefixes(SENTENCES, hypotheses(oracle))
    for number, hypothesis in enumerate(hypotheses(oracle)):
        prefixes = [hypothesis[:length] for length in range(len(hypothesis) + 1)]
        assert together[number] == oracle.complete([number] * len(prefixes), prefixes)


def test_the_value_of_a_candidate_is_the_bleu_of_completing_it(oracle):
    candidates = ARRAYS.integers(-1, 4, size=(60, LONGEST + 1, 3))
    found = oracle.action_values(SENTENCES, IDS, LENGTHS, candidates, threads=2)
    expected = np.take_along_axis(completed_with_each_token(oracle), candidates, 2)
    np.testing.assert_allclose(found.values, np.where(candidates < 0, np.nan, expected), rtol=1e-6)
    for length in range(LONGEST + 1):
        stopped = oracle.bleu(SENTENCES, IDS, np.full(60, length))
        stopped[length > LENGTHS] = np.nan
        np.testing.assert_allclose(found.end[:, length], stopped, rtol=1e-6)


def test_all_actions_are_valued_in_one_call_or_that_is_refused(oracle):
    if isinstance(oracle, LatticeOracle):
        with pytest.raises(InputError, match="Give candidates"):
            oracle.action_values(SENTENCES, IDS, LENGTHS)
        return
    tokens, values, unlisted, _ = oracle.action_values(SENTENCES, IDS, LENGTHS, threads=2)
    assert tokens.max() < len(oracle.vocabulary)  # `x` is no action
    dense = np.repeat(unlisted[..., None], 5, 2)
    np.put_along_axis(dense, tokens, values, 2)  # -1 lands in the spare column
    np.testing.assert_allclose(dense[..., :4], completed_with_each_token(oracle), rtol=1e-6)


def test_misuse_is_named(oracle):
    for number in (-1, 60):
        with pytest.raises(IndexError, match=f"no sentence {number}"):
            oracle.complete([number], [[]])
    with pytest.raises(InputError, match="the limit is 4096"):
        oracle.complete_prefixes([0], [["a"] * 5000])
    with pytest.raises(InputError, match=r"shape \(B, T \+ 1, K\)"):
        oracle.action_values(SENTENCES, IDS, LENGTHS, np.zeros((60, LONGEST, 2)))
    assert oracle.complete([], []) == []


def test_the_reference_oracle_takes_the_best_suffix():
    prefixes = [GENERATOR.choices("abcy", k=n) for n in LENGTHS]
    completions = ReferenceOracle(REFERENCES).complete(SENTENCES, prefixes)
    for prefix, reference, found in zip(prefixes, REFERENCES, completions, strict=True):
        scores = [sacrebleu(prefix + reference[i:], reference) for i in range(len(reference) + 1)]
        assert found.bleu == pytest.approx(max(scores))
        assert found.nearest + found.continuation == reference


def test_the_soft_lattice_oracle_follows_the_student_or_the_reference(tmp_path):
    store = make_store(tmp_path, [one_of("all of us here do agree on this")])
    oracle = SoftLatticeOracle(store, [["we", "agree", "on", "this"]])
    along, mistaken = oracle.complete([0, 0], [["all", "of", "us", "here"], ["oh", "we"]])
    assert along[:2] == (["all", "of", "us", "here"], ["do", "agree", "on", "this"])
    assert mistaken[:2] == (["we"], ["agree", "on", "this"])


def test_the_command_needs_lattices_only_for_their_kinds(cli, cli_error, tmp_path):
    write_lines(tmp_path / "references", ["we all agree"])
    write_lines(tmp_path / "prefixes", ["they"])
    files = ["--references", tmp_path / "references", "--prefixes", tmp_path / "prefixes"]
    line = json.loads(cli("oracle", *files, "--kind=reference"))
    assert (line["nearest"], line["continuation"]) == ("we", "all agree")
    assert "needs --lattices" in cli_error("oracle", *files, "--kind=soft-lattice")
    write_lines(tmp_path / "prefixes", ["a", "b"])
    assert "prefixes has 2 sentences" in cli_error("oracle", *files, "--kind=reference")


def test_on_a_real_student_both_beat_the_paper_s_oracle(cli, real_data, tmp_path):
    folder = real_data / "moses" / "pruned"
    cli("lattices", "import", folder / "search-graph.gz", "--out", tmp_path / "store")
    prefixes = [" ".join(y[: len(y) // 2]) for y in read_tokens(folder / "student.txt")]
    write_lines(tmp_path / "prefixes", prefixes)
    files = ["--references", folder / "reference.txt", "--prefixes", tmp_path / "prefixes"]
    metric = BLEU(tokenize="none", force=True, references=[read_lines(folder / "reference.txt")])
    scores = {}
    for kind in KINDS:
        lines = cli("oracle", *files, "--lattices", tmp_path / "store", "--kind", kind).splitlines()
        continuations = (json.loads(line)["continuation"] for line in lines)
        corrected = list(map(" ".join, zip(prefixes, continuations, strict=True)))
        scores[kind] = metric.corpus_score(corrected, None).score
    assert scores["lattice"] + 20 < scores["soft-lattice"] < scores["reference"]
