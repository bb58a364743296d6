"""Plain readers of Moses's model files."""

import math

from oraclemt.files import read_lines


def read_table(path):
    """The fields after the two phrases, by phrase pair."""
    rows = ([field.strip() for field in line.split("|||")] for line in read_lines(path))
    return {(source, target): rest for source, target, *rest in rows}


def numbers(field):
    return [float(word) for word in field.split() if not word.endswith("=")]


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
