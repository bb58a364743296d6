import random

import pytest
from support.phrase_based import Arpa

from oraclemt.files import read_tokens, write_lines


def test_alignment_finds_the_links_of_a_word_for_word_translation(cli, tmp_path):
    generator = random.Random(1)
    sentences = [generator.sample(range(30), 5) for _ in range(300)]
    write_lines(tmp_path / "source", [*(" ".join(f"f{w}" for w in s) for s in sentences), ""])
    rotated = (" ".join(f"e{w}" for w in s[1:] + s[:1]) for s in sentences)
    write_lines(tmp_path / "target", [*rotated, "e1"])
    cli("lattices", "align", tmp_path / "source", tmp_path / "target", "--out", tmp_path / "links")
    assert read_tokens(tmp_path / "links") == [["0-4", "1-0", "2-1", "3-2", "4-3"]] * 300 + [[]]


@pytest.mark.parametrize("lines", [3, 400])
def test_the_language_model_is_a_distribution_with_an_unknown_word(lines, cli, corpus, tmp_path):
    sentences = read_tokens(corpus.target("train", "words"))[:lines]
    write_lines(tmp_path / "text", map(" ".join, sentences))
    cli("lattices", "language-model", tmp_path / "text", "--out", tmp_path / "lm.gz")
    model = Arpa(tmp_path / "lm.gz")
    words = [ngram[0] for ngram in model.ngrams if len(ngram) == 1]
    assert max(map(len, model.ngrams)) == 4
    for history in [(), ("<s>",), ("<s>", *sentences[0][:2]), ("the", "<unk>")]:
        total = sum(10 ** model.log10(history, word) for word in words)
        assert total == pytest.approx(1, abs=1e-3)
    assert model.sentence(sentences[0]) > model.sentence(sentences[0][::-1]) > -1000
    assert model.sentence(["unheard-of"]) > -30
