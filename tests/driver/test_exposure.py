import pytest

from oraclemt.evaluation.candidates import Candidate
from oraclemt.evaluation.exposure import ExposureProbe

REFERENCES = [
    [letter * size for size in range(1, 7 + n // 2)] for n, letter in enumerate("abcdefgh")
]
WORDS = list(map(" ".join, REFERENCES))


class Student:
    """It knows the references. After a wrong word it goes on with them, or gives up."""

    def __init__(self, recovers=True):
        self.recovers, self.prefixes = recovers, []

    def continue_greedily(self, lines, prefixes):
        self.prefixes = prefixes
        pairs = zip(lines, prefixes, strict=True)
        return [REFERENCES[n][len(p) :] if self.recovers or not p else [] for n, p in pairs]

    def search(self, lines, beam):
        return [[Candidate(WORDS[n], -6, 12), Candidate("", -2, 1)][:beam] for n in lines]


def probe_of(student):
    return ExposureProbe(student, REFERENCES, REFERENCES, 100)


@pytest.mark.parametrize("recovers", [True, False])
def test_the_loss_after_a_wrong_token_is_told_from_that_of_the_token(recovers):
    student = Student(recovers)
    row = probe_of(student).recovery()
    for (*right, wrong), reference in zip(student.prefixes, REFERENCES, strict=True):
        assert right == reference[: len(reference) // 3] and wrong not in reference
    assert row["greedy_bleu"] == 100 and 20 < row["lost_to_the_token"] < 60
    assert row["lost_after_it"] == 0 if recovers else row["lost_after_it"] > 30
    assert row["lost"] == pytest.approx(row["lost_to_the_token"] + row["lost_after_it"])


def test_a_wider_beam_finds_the_empty_translation_unless_length_is_normalised():
    rows = probe_of(Student()).beams([1, 2], 4, length_penalty=1)
    assert [list(row.values()) for row in rows] == [[1, 100, 100], [2, 100, 0]]


def test_repeating_and_detached_translations_are_counted():
    references = [f"the {word} is here today".split() for word in ("dog", "cat", "elephant", "ox")]
    probe = ExposureProbe(Student(), references, references, 100)
    right = list(map(" ".join, references))
    assert list(probe.faults(right).values()) == [4, 100, 1, 0, 0]
    row = probe.faults([f"{right[0]} is here today", "zzz", "qqq", right[3]])
    assert (row["repeating_%"], row["detached_%"]) == (25, 50)


def test_lengths_share_out_every_pair_that_is_not_empty():
    probe = ExposureProbe(Student(), [*REFERENCES, []], [*REFERENCES, ["a"]], 100)
    rows = [list(row.values()) for row in probe.lengths([*WORDS[:6], "", ""])]
    assert rows == [["1-6", 2, 100], ["7-7", 2, 100], ["8-8", 2, 100], ["9-9", 2, 0]]
