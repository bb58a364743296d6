import math

import pytest
import torch
from fairseq.criterions.label_smoothed_cross_entropy import label_smoothed_nll_loss
from support.lattices import make_store, one_of

from oraclemt import LatticeOracle
from oraclemt.files import write_lines
from oraclemt.imitation.aggrevate import Rewards, aggrevate_loss, ask_oracle
from oraclemt.imitation.exploration import Exploration, draw_positions
from oraclemt.imitation.roll_in import RollIn, greedy_roll_in
from oraclemt.imitation.symbols import END, PAD
from oraclemt.imitation.teacher_forcing import smoothed_cross_entropy

A, B, C, X = range(4, 8)


class Reciter:
    """Says its script whatever it is shown, though it likes padding best."""

    def __init__(self, scripts):
        self.scripts = torch.tensor(scripts)

    def next_logits(self, history):
        logits = torch.nn.functional.one_hot(self.scripts[:, history.size(1) - 1], 8).float()
        return logits.index_fill(1, torch.tensor([PAD]), 9)

    def keep(self, rows):
        self.scripts = self.scripts[rows]


def test_the_roll_in_stops_each_sentence_at_its_end_or_its_limit():
    scripts = [[A, END, X, X], [END, X, X, X], [A, B, C, END], [B, B, B, B], [C, C, C, END]]
    tokens, lengths = greedy_roll_in(Reciter(scripts), torch.tensor([9, 9, 9, 2, 9]))
    assert lengths.tolist() == [1, 0, 3, 2, 3]
    assert tokens.tolist() == [
        [A, END, PAD, PAD],
        [END, PAD, PAD, PAD],
        [A, B, C, END],
        [B, B, END, PAD],
        [C, C, C, END],
    ]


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
    oracle = LatticeOracle(store, [["a", "b", "c"]], p=0.2)
    roll_in = RollIn(torch.tensor([[A, X, X, END]] * 3), torch.tensor([3] * 3))
    positions, actions = torch.tensor([1, 1, 1]), torch.tensor([B, X, END])
    rewards = ask_oracle(oracle, [0] * 3, roll_in, positions, actions)

    assert rewards.student.tolist() == pytest.approx([(1 / 3 * 1 / 3 * 1 / 2) ** 0.25] * 3)
    two_short, one_short = math.exp(1 - 3 / 1), math.exp(1 - 3 / 2)
    explored = [one_short, one_short * (1 / 2 * 1 / 2) ** 0.25, two_short]
    assert rewards.explored.tolist() == pytest.approx(explored)
    # "a b" + "c"; "a x" + "b c", which continues the nearest prefix "a"; "a" has ended.
    corrected = [1, (3 / 4 * 2 / 4 * 1 / 3 * 1 / 2) ** 0.25, two_short]
    assert rewards.corrected.tolist() == pytest.approx(corrected)
    assert rewards.indicator.tolist() == [True, True, False]


def test_the_loss_and_its_gradient_worked_out_by_hand():
    logits = torch.tensor([[-2.0, 4], [6, 0]], requires_grad=True)  # centre 2, slope 1/2
    student, explored, corrected = torch.tensor([[0.2, 0.5], [0.1, 0.1], [0.4, 0.5]])
    loss = aggrevate_loss(logits, torch.tensor([1, 0]), Rewards(student, explored, corrected))
    loss.backward()
    predicted = 1 / (1 + math.exp(-1))
    assert loss.item() == pytest.approx((predicted - 0.3) ** 2)  # the tied row does not count
    gradient = 2 * (predicted - 0.3) * predicted * (1 - predicted) / 2
    assert logits.grad.flatten().tolist() == pytest.approx([0, gradient, 0, 0])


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
