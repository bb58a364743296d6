from collections import Counter

from oraclemt.corpus.splicing import splice
from oraclemt.files import read_lines, write_lines

TEXT = ["the dog runs in the park .", "the cat sits in a box .", "", "yes"]


def test_spliced_sentences_are_mostly_new_and_always_the_same(cli, tmp_path):
    write_lines(tmp_path / "text", TEXT)
    cli("corpus", "splice", tmp_path / "text", "--count=900", "--out", tmp_path / "out")
    lines = read_lines(tmp_path / "out")
    assert lines == list(map(" ".join, splice([line.split() for line in TEXT], 900)))
    counts = Counter(lines)
    assert len(lines) == 900 and counts["yes"] == 300
    assert counts["the dog runs in a box ."] > 10 and counts["the cat sits in the park ."] > 10
    assert counts["the cat runs in the park ."] > 0  # no cut gives this: a word was replaced
    assert max(len(line.split()) for line in lines) == 7
