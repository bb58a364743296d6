import json
import random
from itertools import product

import numpy as np
import pytest
from sacrebleu.metrics import BLEU

from oraclemt.evaluation.scoring import tokenized_bleu
from oraclemt.evaluation.significance import Comparer
from oraclemt.files import write_lines

GENERATOR = random.Random(7)
REFERENCES = [" ".join(GENERATOR.choices("abcdefghijkl", k=12)) + " ." for _ in range(200)]


def with_mistakes(share, seed, references=REFERENCES):
    generator = random.Random(seed)
    return [
        " ".join("x" if generator.random() < share else word for word in line.split())
        for line in references
    ]


def bleu(lines, references=REFERENCES):
    return BLEU(tokenize="none", force=True).corpus_score(lines, [references]).score


@pytest.fixture
def compare(cli, tmp_path):
    def run(*texts, options=()):
        paths = [tmp_path / f"text {number}" for number in range(len(texts))]
        for path, lines in zip(paths, texts, strict=True):
            write_lines(path, lines)
        return json.loads(cli("compare", *paths, "--json", *options))

    return run


def test_identical_output_is_no_difference(compare):
    lines = with_mistakes(0.2, 1)
    (found,) = compare(REFERENCES, lines, lines)["systems"]
    assert (found["delta"], found["interval"], found["p"], found["changed"]) == (0, [0, 0], 1, 0)


def test_one_changed_sentence_is_not_significant_and_a_real_gain_is(compare):
    baseline, better = with_mistakes(0.2, 1), with_mistakes(0.1, 2)
    one, real = compare(REFERENCES, baseline, REFERENCES[:1] + baseline[1:], better)["systems"]
    assert (one["changed"], one["p"]) == (1, 1)
    assert real["bleu"] == pytest.approx(bleu(better))
    assert real["delta"] == pytest.approx(bleu(better) - bleu(baseline))
    assert 0 < real["interval"][0] < real["delta"] < real["interval"][1]
    assert real["p"] < 0.001


def test_p_is_that_of_trying_every_swap():
    references = REFERENCES[:8]
    pairs = list(
        zip(with_mistakes(0.27, 3, references), with_mistakes(0.3, 4, references), strict=True)
    )

    def difference(swaps):
        sides = ([pair[s ^ side] for pair, s in zip(pairs, swaps, strict=True)] for side in (0, 1))
        return abs(np.diff([bleu(lines, references) for lines in sides])[0])

    every = np.array(list(map(difference, product((0, 1), repeat=8))))
    ours, theirs = zip(*pairs, strict=True)
    found = Comparer(tokenized_bleu(), references).compare([ours], [theirs])
    assert 0.02 < found.p == pytest.approx((every >= every[0] - 1e-9).mean(), abs=0.015)


def test_the_interval_is_as_wide_as_new_test_sets_vary():
    pool = REFERENCES[:50]
    runs = [(with_mistakes(0.1, s, pool), with_mistakes(0.2, -s, pool)) for s in range(1, 101)]
    spread = np.std([bleu(ours, pool) - bleu(theirs, pool) for ours, theirs in runs])
    low, high = Comparer(tokenized_bleu(), pool).compare([runs[0][0]], [runs[0][1]]).interval
    assert high - low == pytest.approx(2 * 1.96 * spread, rel=0.3)


def test_one_lucky_seed_does_not_make_a_gain():
    comparer, controls = Comparer(tokenized_bleu(), REFERENCES), [with_mistakes(0.2, 1)] * 3
    steady = comparer.compare([with_mistakes(0.15, 1)] * 3, controls)
    lucky = comparer.compare([with_mistakes(0.06, 1), *controls[1:]], controls)
    assert lucky.delta == pytest.approx(steady.delta, rel=0.3)
    assert lucky.interval[0] < 0 < steady.interval[0]


def test_where_sentences_do_not_vary_the_interval_is_student_s():
    references = REFERENCES[:1] * 5
    runs = [["x " * n + references[0][2 * n :]] * 5 for n in (1, 2, 5)]
    deltas = [bleu(run, references) - 100 for run in runs]
    reach = 4.303 * np.std(deltas, ddof=1) / 3**0.5  # t at 97.5%, two degrees of freedom
    found = Comparer(tokenized_bleu(), references).compare(runs, [references] * 3)
    assert np.array(found.interval) - np.mean(deltas) == pytest.approx([-reach, reach], rel=0.04)


def test_raw_text_is_tokenised_and_escaped_text_is_not(compare):
    escaped = ["it &apos;s a small dog that barks ."], ["it &apos;s a big dog that barks ."]
    found = compare(*escaped, escaped[0])
    assert found["baseline"]["bleu"] == pytest.approx(bleu(escaped[1], escaped[0]))
    assert "tok:none" in found["signature"]
    raw = ["Well, it is a small dog."], ["well, it is a big dog."]
    expected = BLEU(lowercase=True).corpus_score(raw[1], [raw[0]]).score
    found = compare(*raw, raw[0], options=["--lowercase"])
    assert found["baseline"]["bleu"] == pytest.approx(expected)


def test_the_table_and_the_errors_name_the_files(cli, cli_error, tmp_path):
    for name, lines in {"all": REFERENCES, "short": REFERENCES[1:], "empty": []}.items():
        write_lines(tmp_path / name, lines)
    whole, short, empty = (tmp_path / name for name in ("all", "short", "empty"))
    assert f"{whole}  100.00" in cli("compare", whole, whole, whole)
    assert f"{short} has 199 sentences" in cli_error("compare", whole, whole, short)
    assert f"{empty} is empty" in cli_error("compare", empty, empty, empty)
