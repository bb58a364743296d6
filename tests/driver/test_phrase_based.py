import math
import random
from collections import Counter
from itertools import combinations, product

import pytest
from support.lattices import contains, sentences_in
from support.phrase_based import Arpa, assert_same_tables, decode, numbers, random_corpus, train

from oraclemt import LatticeStore
from oraclemt.files import read_lines


def consistent_pairs(source, target, alignment):
    source, target = source.split(), target.split()
    links = [tuple(map(int, link.split("-"))) for link in alignment.split()]
    spans = (combinations(range(len(side) + 1), 2) for side in (source, target))
    for (i, j), (k, m) in product(*spans):
        inside = [(i <= f < j, k <= e < m) for f, e in links]
        if max(j - i, m - k) <= 7 and (True, True) in inside and all(a == b for a, b in inside):
            yield " ".join(source[i:j]), " ".join(target[k:m])


def derivations(options, uncovered, limit, last_end=0):
    """Every sequence of (begin, end, target, log scores) that Moses's reordering limit allows."""
    if not uncovered:
        yield []
    for option in options:
        begin, end, *_ = option
        span = set(range(begin, end))
        if not span <= uncovered or abs(begin - last_end) > limit:
            continue
        if begin == min(uncovered) or end - min(uncovered) <= limit:
            for rest in derivations(options, uncovered - span, limit, end):
                yield [option, *rest]


def words_and_score(derivation, language_model):
    words = [word for _, _, target, *_ in derivation for word in target.split()]
    score = len(words) + 0.2 * len(derivation) + 0.5 * language_model.sentence(words)
    last_begin, last_end, last_reordering = None, 0, [0] * 6
    for begin, end, _, translation, reordering in derivation:
        orientation = 0 if begin == last_end else 1 if end == last_begin else 2
        score += 0.2 * sum(translation) - 0.3 * abs(begin - last_end)
        score += 0.3 * (reordering[orientation] + last_reordering[3 + orientation])
        last_begin, last_end, last_reordering = begin, end, reordering
    return tuple(words), score


def test_scores_worked_out_by_hand(cli, tmp_path):
    corpus = [("a b", "y x", "0-1 1-0"), ("a", "x z", "0-0"), ("a", "y", "0-0")]
    phrases, reordering = train(cli, tmp_path, corpus)
    # `a` is extracted as x twice, y once, and "x z" once; it is linked to x twice and y once.
    assert numbers(phrases["a", "x"][0]) == pytest.approx([1, 1, 2 / 4, 2 / 3], rel=1e-5)
    assert numbers(phrases["a", "y"][0]) == pytest.approx([1 / 2, 1 / 2, 1 / 4, 1 / 3], rel=1e-5)
    assert phrases["a b", "y x"][1:3] == ["1-0 0-1", "1 1 1"]
    # Towards the previous phrase swapped once and monotone once; towards the next, neither.
    expected = [count / 3.5 for count in (1.5, 1.5, 0.5, 0.5, 0.5, 2.5)]
    assert numbers(reordering["a", "x"][0]) == pytest.approx(expected, rel=1e-5)


def test_extraction_matches_brute_force(cli, tmp_path):
    corpus = list(random_corpus(random.Random(6), 150, longest=10))
    phrases, reordering = train(cli, tmp_path, corpus)
    expected = Counter(pair for triple in corpus for pair in consistent_pairs(*triple))
    assert {pair: numbers(fields[2])[2] for pair, fields in phrases.items()} == expected
    assert reordering.keys() == phrases.keys()


@pytest.mark.parametrize("limit", [0, 2, 6])
def test_without_pruning_the_decoder_finds_every_translation_and_the_best(limit, cli, tmp_path):
    generator = random.Random(7)
    singles = [(source, target, "0-0") for source, target in ("ax", "by", "cz")]
    phrases, reordering = train(cli, tmp_path, [*singles, *random_corpus(generator, 14, longest=2)])
    ini = tmp_path / "moses.ini"
    ini.write_text(ini.read_text().replace("limit]\n6", f"limit]\n{limit}"))
    sentences = [generator.choices("aabbccq", k=generator.randint(1, 4)) for _ in range(25)]
    unpruned = ["--beam-threshold=0", "--stack-size=100000"]
    nbest = decode(cli, tmp_path, map(" ".join, sentences), *unpruned)
    store, language_model = LatticeStore(tmp_path / "store"), Arpa(tmp_path / "lm.arpa")

    def logs(fields):
        return list(map(math.log, numbers(fields[0])))

    for number, words in enumerate(sentences):
        options = [(i, i + 1, "q", [-100 / 0.2], [0] * 6) for i, w in enumerate(words) if w == "q"]
        options += [
            (begin, end, pair[1], logs(phrases[pair]), logs(reordering[pair]))
            for begin, end in combinations(range(len(words) + 1), 2)
            for pair in phrases
            if pair[0] == " ".join(words[begin:end])
        ]
        found = derivations(options, set(range(len(words))), limit)
        scored = [words_and_score(derivation, language_model) for derivation in found]
        assert sentences_in(store, number) == {translation for translation, _ in scored}
        assert float(nbest[number][3]) == pytest.approx(max(s for _, s in scored), abs=2e-3)


def test_empty_and_long_sentences_and_threads(cli, tmp_path):
    train(cli, tmp_path, list(random_corpus(random.Random(8), 40, longest=3)))
    sentences, options = ["", "a b c " * 100, *(["c a", "b"] * 10)], ["--stack-size=5"]
    nbest = decode(cli, tmp_path, sentences, *options)
    store = LatticeStore(tmp_path / "store")
    assert sentences_in(store, 0) == {()}
    assert contains(store, 1, nbest[1][1].split())
    index = (tmp_path / "store" / "index.json").read_text()
    assert decode(cli, tmp_path, sentences, *options, "--threads=2") == nbest
    assert (tmp_path / "store" / "index.json").read_text() == index


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        (
            "moses.ini",
            "Distortion\n",
            "OpSequenceModel\n",
            "ini:16: the built-in decoder has no feature OpSequenceModel",
        ),
        ("moses.ini", "wbe-msd", "hier-mslr", "no LexicalReordering with type=hier-mslr"),
        ("moses.ini", "[mapping]", "[search-algorithm]\n1\n[mapping]", "no [search-algorithm] 1"),
        ("moses.ini", "[mapping]", "[drop-unknown]\n[mapping]", "no [drop-unknown]"),
        ("moses.ini", "LM0= 0.5", "", "has no weight for LM0"),
        ("moses.ini", "0.2 0.2 0.2 0.2", "0.2", "TranslationModel0 needs 4 weights"),
        ("moses.ini", "lm.arpa", "gone.arpa", "gone.arpa is not a file"),
        ("moses.ini", "phrase-table.gz", "source", "source:1: expected SOURCE ||| TARGET"),
        ("lm.arpa", "\\end\\", "", "lm.arpa:24: found no \\end\\"),
        ("lm.arpa", "x y x", "y y x", "lm.arpa:22: the n-gram's history is not in the model"),
        ("source", "a", "a " * 1001, "source:1: 1001 tokens"),
    ],
)
def test_what_the_decoder_cannot_use_is_named(name, old, new, message, cli, cli_error, tmp_path):
    train(cli, tmp_path, [("a", "x", "0-0")])
    (tmp_path / name).write_text((tmp_path / name).read_text().replace(old, new))
    files = ["--model", tmp_path / "moses.ini", "--source", tmp_path / "source"]
    assert message in cli_error("lattices", "decode", *files, "--out", tmp_path / "store")


@pytest.mark.parametrize(
    ("triple", "message"),
    [(("a", "x", "0-1"), "links:2: a link lies outside"), (("a", "x|||y", "0-0"), "target:2: |||")],
)
def test_a_bad_training_line_is_named(triple, message, cli_error, tmp_path):
    def expect_error(*arguments):
        assert message in cli_error(*arguments)

    with pytest.raises(FileNotFoundError):
        train(expect_error, tmp_path, [("a", "x", "0-0"), triple])


def test_the_best_translations_need_no_store(cli, cli_error, tmp_path):
    train(cli, tmp_path, [("a b", "y x", "0-1 1-0"), ("a", "x z", "0-0")])
    command = ["lattices", "decode", "--model", tmp_path / "moses.ini"]
    command += ["--source", tmp_path / "source"]
    cli(*command, "--nbest", tmp_path / "beside", "--out", tmp_path / "store")
    cli(*command, "--nbest", tmp_path / "alone")
    assert read_lines(tmp_path / "alone") == read_lines(tmp_path / "beside") != []
    assert "Give --out, --nbest or both" in cli_error(*command)


def test_tables_equal_moses_s(cli, real_data, tmp_path):
    moses = real_data / "moses" / "model"
    models = ["--alignment", moses / "alignment.gz", "--language-model", moses / "lm.arpa.gz"]
    corpus = [moses / "corpus.de.gz", moses / "corpus.en.gz"]
    cli("lattices", "phrases", *corpus, *models, "--out", tmp_path)
    assert_same_tables(tmp_path, moses)


def test_translations_and_features_equal_moses_s(cli, real_data, tmp_path):
    moses = real_data / "moses" / "model"
    sentences = read_lines(real_data / "moses" / "pruned" / "source.txt")[:100]
    nbest = decode(cli, tmp_path, sentences, "--threads=2", model=moses / "moses.ini")
    for ours, line in zip(nbest, read_lines(moses / "best.nbest")[:100], strict=True):
        theirs = line.split("|||")
        assert ours[:2] == theirs[:2]
        assert numbers(ours[2] + ours[3]) == pytest.approx(numbers(theirs[2] + theirs[3]), abs=0.01)
