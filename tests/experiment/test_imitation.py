import math

import pytest
import torch
from fairseq.criterions.label_smoothed_cross_entropy import label_smoothed_nll_loss
from support.lattices import make_store, one_of

from oraclemt import LatticeOracle
from oraclemt.corpus.dictionary import END, PAD, UNK
from oraclemt.files import write_lines
from oraclemt.imitation.aggrevate import Rewards, aggrevate_loss, ask_oracle
from oraclemt.imitation.exploration import Exploration, draw_positions
from oraclemt.imitation.losses import cross_entropy, expected_advantage
from oraclemt.imitation.noise import corrupt
from oraclemt.imitation.roll_in import RollIn
from oraclemt.imitation.teacher_forcing import smoothed_cross_entropy
from oraclemt.oracles.bleu import BleuOracle
from oraclemt.oracles.decoding import decode
from oraclemt.oracles.sentences import Batch

A, B, C, X = range(4, 8)


class Reciter:
    """Says its script whatever it is shown, though it likes padding best."""

    def __init__(self, scripts):
        self.scripts = torch.tensor(scripts)

    def decoder(self):
        return self

    def next_logits(self, history):
        logits = torch.nn.functional.one_hot(self.scripts[:, history.size(1) - 1], 8).float()
        return logits.index_fill(1, torch.tensor([PAD]), 9)

    def keep(self, rows):
        self.scripts = self.scripts[rows]


def test_the_roll_in_stops_each_sentence_at_its_end_or_its_limit():
    scripts = [[A, END, X, X], [END, X, X, X], [A, B, C, END], [B, B, B, B], [C, C, C, END]]
    assert RollIn().translate(Reciter(scripts), torch.tensor([9, 9, 9, 2, 9])).tolist() == [
        [A, END, PAD, PAD],
        [END, PAD, PAD, PAD],
        [A, B, C, END],
        [B, B, END, PAD],
        [C, C, C, END],
    ]


def test_a_prefix_is_kept_whole_even_past_the_limit():
    prefixes = torch.tensor([[X, END, PAD], [X, X, END], [END, PAD, PAD]])
    found = decode(Reciter([[END, B, END]] * 3), torch.tensor([9, 1, 9]), prefixes=prefixes)
    assert found.tolist() == [[X, B, END], [X, X, END], [END, PAD, PAD]]


def test_a_sampled_roll_in_follows_the_student_s_distribution():
    generator, limits = torch.Generator().manual_seed(1), torch.ones(9000, dtype=torch.long)
    first = RollIn("sampled").translate(Reciter([[B, END]] * 9000), limits, generator)[:, 0]
    other = 1 / (math.e + 5)
    shares = [0, 0, other, other, other, math.e * other, other, other]
    assert (first.bincount() / 9000).tolist() == pytest.approx(shares, abs=0.015)


def test_the_share_of_references_follows_its_schedule():
    torch.manual_seed(1)
    roll_in = RollIn("greedy", (1, 0.2))
    shares = [
        sum(roll_in.takes_reference(p) for _ in range(9000)) / 9000 for p in (0, 0.5, 1, None)
    ]
    assert shares == pytest.approx([1, 0.6, 0.2, 0], abs=0.03)
    assert RollIn("reference").takes_reference(None)


def test_noise_changes_its_share_of_the_words_and_nothing_else():
    torch.manual_seed(1)
    sentences = torch.tensor([[PAD, A, B, END]] * 10000)
    noisy = corrupt(sentences, 0.4)
    assert (noisy[:, [0, 3]] == sentences[:, [0, 3]]).all()
    assert (noisy[:, 1].bincount() / 10000)[UNK:].tolist() == pytest.approx(
        [0.2, 0.7, 0.1], abs=0.02
    )


def test_positions_are_uniform_and_include_the_end():
    positions = draw_positions(torch.full((8000,), 3), torch.Generator().manual_seed(1))
    assert (positions.bincount() / 8000).tolist() == pytest.approx([0.25] * 4, abs=0.02)


@pytest.mark.parametrize(
    ("exploration", "shares"),
    [
        (Exploration("best", 0.1), [0, 0, 0.025, 0.025, 0.925, 0.025]),
        (Exploration("uniform", 0.1), [0, 0, 0.25, 0.25, 0.25, 0.25]),
        (Exploration("sampled", 0), [0, 0, 0.1, 0.2, 0.3, 0.4]),
    ],
)
def test_exploration_draws_actions_in_the_stated_shares(exploration, shares):
    logits = torch.tensor([9.0, 9, 1, 2, 3, 4]).log().expand(20000, 6)
    actions = exploration.choose(torch.full((20000,), 4), logits, torch.Generator().manual_seed(1))
    assert (actions.bincount() / 20000).tolist() == pytest.approx(shares, abs=0.01)


def test_rewards_worked_out_by_hand(tmp_path):
    write_lines(tmp_path / "dictionary", [f"{word} 1" for word in "abcx"])
    store = make_store(tmp_path, [one_of("a b c")], dictionary=tmp_path / "dictionary")
    oracle = BleuOracle(lambda _: LatticeOracle(store, [["a", "b", "c"]], p=0.2))
    batch = Batch("train", torch.tensor([0] * 3), None, None)
    hypotheses = torch.tensor([[A, X, X, END]] * 3)
    positions, actions = torch.tensor([1, 1, 1]), torch.tensor([B, X, END])
    rewards = ask_oracle(oracle, oracle.bleu, batch, hypotheses, positions, actions)

    assert rewards.student.tolist() == pytest.approx([(1 / 3 * 1 / 3 * 1 / 2) ** 0.25] * 3)
    two_short, one_short = math.exp(1 - 3 / 1), math.exp(1 - 3 / 2)
    explored = [one_short, one_short * (1 / 2 * 1 / 2) ** 0.25, two_short]
    assert rewards.explored.tolist() == pytest.approx(explored)
    # "a b" + "c"; "a x" + "b c", which continues the nearest prefix "a"; "a" has ended.
    corrected = [1, (3 / 4 * 2 / 4 * 1 / 3 * 1 / 2) ** 0.25, two_short]
    assert rewards.corrected.tolist() == pytest.approx(corrected)
    assert rewards.indicator.tolist() == [True, True, False]


def test_the_paper_s_loss_and_its_gradient_worked_out_by_hand():
    logits = torch.tensor([[-2.0, 4], [6, 0]], requires_grad=True)  # centre 2, slope 1/2
    student, explored, corrected = torch.tensor([[0.2, 0.5], [0.1, 0.1], [0.4, 0.5]])
    loss = aggrevate_loss(logits, torch.tensor([1, 0]), Rewards(student, explored, corrected))
    loss.backward()
    predicted = 1 / (1 + math.exp(-1))
    assert loss.item() == pytest.approx((predicted - 0.3) ** 2)  # the tied row does not count
    gradient = 2 * (predicted - 0.3) * predicted * (1 - predicted) / 2
    assert logits.grad.flatten().tolist() == pytest.approx([0, gradient, 0, 0])


def test_the_expected_advantage_and_its_gradient_worked_out_by_hand():
    logits = torch.tensor([[1.0, 1, 2]]).log().requires_grad_()  # 1/4, 1/4, 1/2
    loss = expected_advantage(logits, torch.tensor([[7.0, 3, 5]]))  # short by 0, 4, 2
    (3 * loss).backward()
    assert loss.item() == pytest.approx(2)
    assert logits.grad[0].tolist() == pytest.approx([3 * -2 / 4, 3 * 2 / 4, 0], abs=1e-6)


def test_the_cross_entropy_and_its_gradient_worked_out_by_hand():
    logits = (torch.tensor([[1.0, 1, 2]]).log() + 5).requires_grad_()  # 1/4, 1/4, 1/2
    values = torch.tensor([[9.0, 1, 0]]).log()  # at temperature 2: 3/4, 1/4, 0
    loss = cross_entropy(logits, values, temperature=2)
    loss.backward()
    assert loss.item() == pytest.approx(math.log(4), rel=1e-5)
    assert logits.grad[0].tolist() == pytest.approx([-1 / 2, 0, 1 / 2], abs=1e-6)


@pytest.mark.parametrize("smoothing", [0, 0.1])
def test_teacher_forcing_equals_fairseq_s_loss_and_gradient(smoothing):
    torch.manual_seed(1)
    logits, targets = torch.randn(20, 11, requires_grad=True), torch.randint(11, (20,))
    ours = smoothed_cross_entropy(logits, targets, smoothing)
    theirs = label_smoothed_nll_loss(logits.log_softmax(1), targets, smoothing)
    torch.testing.assert_close(ours, theirs)
    torch.testing.assert_close(
        *(torch.autograd.grad(3 * loss, logits) for loss, _ in (ours, theirs))
    )
