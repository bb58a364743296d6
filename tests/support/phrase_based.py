"""Small phrase-based models, and plain readers of their files."""

import math
from itertools import product

from oraclemt.files import read_lines, write_lines

ARPA = """\\data\\
ngram 1=6
ngram 2=4
ngram 3=2

\\1-grams:
-2\t<unk>
-99\t<s>\t-0.4
-0.9\t</s>
-0.5\tx\t-0.3
-0.7\ty\t-0.2
-0.8\tz

\\2-grams:
-0.2\t<s> y\t-0.1
-0.3\tx y\t-0.25
-0.4\ty z
-0.1\tz </s>

\\3-grams:
-0.1\t<s> y z
-0.05\tx y x

\\end\\
"""


def train(cli, folder, triples, *options):
    for name, lines in zip(("source", "target", "links"), zip(*triples, strict=True), strict=True):
        write_lines(folder / name, lines)
    (folder / "lm.arpa").write_text(ARPA)
    models = ["--alignment", folder / "links", "--language-model", folder / "lm.arpa"]
    text = [folder / "source", folder / "target"]
    cli("lattices", "phrases", *text, *models, "--out", folder, *options)
    return read_table(folder / "phrase-table.gz"), read_table(folder / "reordering-table.gz")


def decode(cli, folder, sentences, *options, model=None):
    write_lines(folder / "input", sentences)
    files = ["--model", model or folder / "moses.ini", "--source", folder / "input"]
    outputs = ["--out", folder / "store", "--nbest", folder / "nbest"]
    cli("lattices", "decode", *files, *outputs, *options)
    return [line.split("|||") for line in read_lines(folder / "nbest")]


def random_corpus(generator, size, longest):
    for _ in range(size):
        source, target = (
            generator.choices(side, k=generator.randint(1, longest)) for side in ("abc", "xyz")
        )
        pairs = product(range(len(source)), range(len(target)))
        links = [f"{f}-{e}" for f, e in pairs if generator.random() < 1 / max(len(source), 2)]
        yield " ".join(source), " ".join(target), " ".join(links)


def read_table(path):
    """The fields after the two phrases, by phrase pair."""
    rows = ([field.strip() for field in line.split("|||")] for line in read_lines(path))
    return {(source, target): rest for source, target, *rest in rows}


def numbers(field):
    return [float(word) for word in field.split() if not word.endswith("=")]


def assert_same_tables(our_folder, their_folder):
    for name in ("phrase-table.gz", "reordering-table.gz"):
        ours, theirs = read_table(our_folder / name), read_table(their_folder / name)
        assert ours.keys() == theirs.keys()
        for pair, (scores, *rest) in ours.items():
            assert rest == theirs[pair][1:]
            both = zip(numbers(scores), numbers(theirs[pair][0]), strict=True)
            assert all(math.isclose(*scores, rel_tol=1e-3) for scores in both)


class Arpa:
    def __init__(self, path):
        self.ngrams = {}
        for line in read_lines(path):
            if "\t" in line:
                probability, words, *backoff = line.split("\t")
                self.ngrams[tuple(words.split())] = float(probability), float(*backoff or [0])

    def log10(self, history, word):
        if (*history, word) in self.ngrams:
            return self.ngrams[(*history, word)][0]
        return self.ngrams.get(history, (0, 0))[1] + self.log10(history[1:], word)

    def sentence(self, words):
        known = [word if (word,) in self.ngrams else "<unk>" for word in ["<s>", *words, "</s>"]]
        log10 = sum(self.log10(tuple(known[:i]), known[i]) for i in range(1, len(known)))
        return log10 * math.log(10)
