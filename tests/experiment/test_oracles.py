"""The contract of every oracle in training, and each with each loss."""

import pytest
import torch
from support.lattices import make_store, one_of
from support.systems import system

from oraclemt.corpus.dictionary import END, PAD
from oraclemt.errors import InputError
from oraclemt.fairseq_plugin.assembly import assemble_step
from oraclemt.fairseq_plugin.oracles import bleu_oracle
from oraclemt.fairseq_plugin.translator import FairseqTranslator
from oraclemt.files import write_lines
from oraclemt.imitation.noise import Noise, corrupt
from oraclemt.imitation.teacher_forcing import smoothed_cross_entropy
from oraclemt.imitation.user_code import check_user_code
from oraclemt.oracles.sentences import cut, lengths_of

KINDS = ["lattice", "soft-lattice", "reference", "teacher", "combination", "file"]
LOSSES = ["aggrevate", "expected-advantage", "cross-entropy"]


@pytest.fixture
def make_step(loaded, oracle_settings):
    def make(kind, *arguments, **changes):
        settings = system(oracle_settings[kind], *arguments, **changes)
        return assemble_step(settings, Noise(), 0.1, loaded.task, torch.zeros(1))

    return make


@pytest.fixture
def hypotheses(loaded):
    """The references with mistakes, and of all lengths."""
    torch.manual_seed(1)
    reference = loaded.batch.reference
    lengths = lengths_of(reference) * torch.arange(len(reference)) // (len(reference) - 1)
    return cut(corrupt(reference, 0.3), lengths)


def padded(values, hypotheses):
    matrix = values.new_zeros(*hypotheses.shape, values.size(1))
    matrix[hypotheses != PAD] = values
    return matrix


@pytest.mark.parametrize("kind", KINDS)
@torch.no_grad()
def test_a_value_depends_only_on_its_sentence_and_its_prefix(kind, make_step, loaded, hypotheses):
    oracle, batch = make_step(kind).lesson.oracle, loaded.batch
    values = oracle.action_values(batch, hypotheses)
    assert values.shape == ((hypotheses != PAD).sum(), len(loaded.task.target_dictionary))
    assert values.isfinite().all() and (values.std(1) > 0).all()

    rows = torch.tensor([7, 3, 4])
    prefixes = cut(hypotheses[rows], lengths_of(hypotheses[rows]) // 2)
    expected = padded(values, hypotheses)[rows, : prefixes.size(1)][prefixes != PAD]
    found = oracle.action_values(batch.select(rows), prefixes)
    torch.testing.assert_close(found, expected, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("kind", KINDS)
@torch.no_grad()
def test_every_prefix_is_continued_to_a_sentence(kind, make_step, loaded, hypotheses):
    oracle, batch = make_step(kind).lesson.oracle, loaded.batch
    completed = oracle.complete(batch, hypotheses)
    assert torch.equal(cut(completed, lengths_of(hypotheses)), hypotheses)
    assert torch.equal(cut(completed, lengths_of(completed)), completed)
    bleu = bleu_oracle({"kind": "reference"}, loaded.task).bleu
    assert bleu(batch, completed).mean() > bleu(batch, hypotheses).mean()


@pytest.mark.parametrize("kind", ["lattice", "soft-lattice", "reference"])
def test_a_bleu_value_is_that_of_completing_the_action(kind, make_step, loaded, hypotheses):
    oracle, batch = make_step(kind).lesson.oracle, loaded.batch
    actions, ends = batch.reference[:, 1], lengths_of(hypotheses)
    candidates = actions[:, None].expand_as(hypotheses)[hypotheses != PAD][:, None]
    values = padded(oracle.action_values(batch, hypotheses, candidates), hypotheses)
    last, scale = values[torch.arange(len(ends)), ends], lengths_of(batch.reference)
    longer = cut(hypotheses.scatter(1, ends[:, None], actions[:, None]), ends + 1)
    expected = oracle.bleu(batch, oracle.complete(batch, longer)) * scale
    torch.testing.assert_close(last.gather(1, actions[:, None])[:, 0], expected.float())
    torch.testing.assert_close(last[:, END], (oracle.bleu(batch, hypotheses) * scale).float())


@torch.no_grad()
def test_a_teacher_gives_its_logits_and_a_combination_the_sum(make_step, loaded, hypotheses):
    teacher, reference, both = (
        make_step(kind).lesson.oracle.action_values(loaded.batch, hypotheses)
        for kind in ("teacher", "reference", "combination")
    )
    logits = FairseqTranslator(loaded.model.eval()).read(loaded.batch.source).logits(hypotheses)
    torch.testing.assert_close(teacher, logits)
    torch.testing.assert_close(both, teacher + 3 * reference)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("kind", KINDS)
def test_every_pairing_reaches_every_layer_in_mixed_precision(kind, loss, make_step, loaded):
    torch.manual_seed(1)
    model, step = loaded.model.train(), make_step(kind, loss, "sampled")
    model.zero_grad()
    with torch.autocast("cpu", torch.bfloat16):
        result = step(FairseqTranslator(model), loaded.batch, 0)
    result.loss.backward()
    for name, parameter in model.named_parameters():
        assert parameter.grad.isfinite().all(), name
        assert parameter.dim() == 1 or parameter.grad.any(), name


@pytest.mark.parametrize("roll_in", ["greedy", "reference"])
def test_teacher_forcing_is_mixed_in_by_weight(roll_in, make_step, loaded):
    student, batch = FairseqTranslator(loaded.model.eval()), loaded.batch
    alone = make_step("reference", "expected-advantage", roll_in)(student, batch, 0)
    mixed = make_step("reference", "expected-advantage", roll_in, 2, 0.5)(student, batch, 0)
    targets = batch.reference[batch.reference != PAD]
    logits = student.read(batch.source).logits(batch.reference)
    forced, _ = smoothed_cross_entropy(logits, targets, 0.1)
    torch.testing.assert_close(mixed.loss, 0.5 * alone.loss + 2 * forced)
    assert mixed.size == len(targets)


def test_files_made_for_another_vocabulary_are_refused(loaded, oracle_settings, tmp_path):
    write_lines(tmp_path / "dictionary", ["a 1"])
    others = {
        "lattice": {"valid": make_store(tmp_path, [one_of("a")]).path},
        "teacher": {"dictionary": tmp_path / "dictionary"},
    }
    for kind, files in others.items():
        (part,) = oracle_settings[kind]
        settings = system([part | {"files": part["files"] | files}])
        with pytest.raises(InputError, match=rf"{tmp_path}.* not .*(dictionary|that) of"):
            assemble_step(settings, Noise(), 0, loaded.task, torch.zeros(1))


@pytest.mark.parametrize(
    ("name", "loss", "settings", "message"),
    [
        ("Missing", "aggrevate", {}, "defines no Missing"),
        ("function", "aggrevate", {}, "must be a subclass"),
        ("Continues", "cross-entropy", {}, "gives no `action_values`"),
        ("Continues", "aggrevate", {"size": 1}, "unexpected keyword argument 'size'"),
    ],
)
def test_a_mistake_in_a_user_s_oracle_is_named(name, loss, settings, message, tmp_path):
    code = """
from oraclemt.oracles.interface import Oracle
def function(): ...
class Continues(Oracle):
    def __init__(self, vocabulary): ...
    def complete(self, batch, prefixes): return prefixes
"""
    (tmp_path / "mine.py").write_text(code)
    part = {"kind": "file", "file": str(tmp_path / "mine.py"), "name": "Continues", "settings": {}}
    check_user_code(system([part]))
    with pytest.raises(InputError, match=message):
        check_user_code(system([part | {"name": name, "settings": settings}], loss))
