import json
import subprocess
import sys
from copy import deepcopy

import pytest
import torch
from fairseq.models.transformer import TransformerModelBase
from support.systems import system

from oraclemt.corpus.dictionary import PAD
from oraclemt.environment.location import MODULE_SOURCES
from oraclemt.evaluation.candidates import choose
from oraclemt.fairseq_plugin.translation import TrainedModel
from oraclemt.fairseq_plugin.translator import FairseqTranslator
from oraclemt.files import read_lines, read_tokens
from oraclemt.oracles.decoding import decode, longest_translations
from oraclemt.oracles.sentences import history_of, lengths_of
from oraclemt.project import PACKAGE


def same_weights(first, second):
    first, second = (torch.load(path)["model"] for path in (first, second))
    names = [name for name in first if "_float_tensor" not in name]  # uninitialised, and unused
    return all(torch.equal(first[name], second[name]) for name in names)


def test_a_killed_training_resumes_to_the_weights_of_an_unbroken_one(student, tmp_path):
    command = [*student.command, "--out", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        next(line for line in process.stdout if "Saved checkpoint" in line and "@ 80 " in line)
        process.kill()
    assert not (tmp_path / "checkpoint.pt").exists()
    (last,) = tmp_path.glob("work-*/checkpoint_last.pt")
    last.write_bytes(last.read_bytes()[:1000])  # as if the kill had come during fairseq's copy

    assert "Loaded checkpoint" in subprocess.check_output(command, text=True)
    assert same_weights(tmp_path / "checkpoint.pt", student.checkpoint)
    subprocess.run(command, check=True)
    assert same_weights(tmp_path / "checkpoint.pt", student.checkpoint)

    changed = subprocess.check_output([*command, "--max-update=2"], text=True)
    assert "No existing checkpoint" in changed
    assert len(list(tmp_path.glob("work-*"))) == 1


def test_a_training_leaves_no_thread_that_could_abort_the_exit(student, tmp_path):
    program = (
        "import sys, threading; from oraclemt.cli import main;"
        "main(sys.argv[1:], standalone_mode=False); print(threading.active_count())"
    )
    arguments = [*student.command[3:], "--max-update=1", "--out", tmp_path]
    assert subprocess.check_output([sys.executable, "-c", program, *arguments]).endswith(b"\n1\n")


def test_one_beam_search_gives_fairseq_generate_s_choice_for_any_length_penalty(student, corpus):
    sentences = read_tokens(corpus.source("valid", "subwords"))
    candidates = TrainedModel([student.checkpoint], corpus.dictionaries).search(sentences, beam=5)
    options = [
        "--gen-subset=valid",
        "--remove-bpe",
        "--max-len-a=2",
        "--max-len-b=10",
        "--lenpen=3",
    ]
    command = ["fairseq-generate", student.data, "--path", student.checkpoint, *options]
    lines = [line.split("\t") for line in subprocess.check_output(command, text=True).splitlines()]
    theirs = {int(fields[0][2:]): fields[2] for fields in lines if fields[0].startswith("H-")}
    assert choose(candidates, 3) == [theirs[line] for line in range(len(sentences))]
    assert choose(candidates, 3) != choose(candidates, 0)


def test_the_roll_in_agrees_with_a_plain_forward_pass(loaded):
    student, source = FairseqTranslator(loaded.model.train()), loaded.batch.source
    limits = longest_translations(source)
    sentences = decode(student.read(source, dropout=False).decoder(), limits)
    assert loaded.model.training and loaded.model.decoder.training
    assert len(set(lengths_of(sentences).tolist())) > 2

    loaded.model.eval()
    best, positions = student.read(source).logits(sentences).argmax(1), sentences != PAD
    cut_short = (torch.arange(sentences.size(1)) == limits[:, None])[positions]
    assert ((best == sentences[positions]) | cut_short).all()


@pytest.mark.parametrize("normalize_before", [False, True])
@torch.no_grad()
def test_decoding_token_by_token_gives_fairseq_s_logits(normalize_before, loaded):
    settings = deepcopy(loaded.model.cfg)
    settings.decoder.layers, settings.decoder.normalize_before = 2, normalize_before
    torch.manual_seed(1)
    model = TransformerModelBase.build_model(settings, loaded.task).eval()
    reading = FairseqTranslator(model).read(loaded.batch.source)
    sentences = torch.randint(4, 99, (8, 3 * loaded.batch.source.size(1)))  # outgrows the cache
    expected = reading.logits(sentences).unflatten(0, sentences.shape)
    decoder, history, rows = reading.decoder(), history_of(sentences), torch.arange(8)
    for step in range(sentences.size(1)):
        if step == 4:
            rows = torch.tensor([1, 6, 7])
            decoder.keep(rows)
        found = decoder.next_logits(history[rows, : step + 1])
        torch.testing.assert_close(found, expected[rows, step], atol=1e-4, rtol=1e-4)


def test_aggrevate_trains_the_whole_student_as_a_user_dir_plugin(
    student, oracle_settings, tmp_path
):
    options = [f"--user-dir={PACKAGE / 'fairseq_plugin'}", *student.options, "--lr=0.001"]
    options += [
        "--criterion=imitation",
        f"--system={json.dumps(system(oracle_settings['lattice']))}",
    ]
    options += [f"--finetune-from-model={student.checkpoint}", f"--save-dir={tmp_path}"]
    options += [
        "--task=student_translation",
        f"--curves={tmp_path / 'curves'}",
        "--log-format=json",
    ]
    options += ["--max-update=8", "--validate-interval-updates=2"]
    subprocess.run(["fairseq-train", student.data, *options], check=True)
    lines = map(json.loads, read_lines(tmp_path / "curves"))
    validations = [line["metrics"] for line in lines if line["split"] == "valid"]
    assert len(validations) == 4
    # The loss need not fall, since its targets move with the student's own translations.
    for metrics in validations:
        assert metrics["corrected_bleu"] > metrics["student_bleu"] > 0
        assert 0 < metrics["loss"] < metrics["indicator"]
    paths = student.checkpoint, tmp_path / "checkpoint_last.pt"
    before, after = (torch.load(path)["model"] for path in paths)
    for name in ("encoder.layers.0.fc1.weight", "decoder.layers.0.fc1.weight"):
        # Adam moves a weight by about its rate an update, so these began as the baseline's.
        assert 0 < (after[name] - before[name]).abs().max() < 0.02


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine without a GPU")
def test_a_gpu_run_does_not_fall_back_to_the_cpu(student, cli_error, tmp_path):
    assert "No GPU is visible" in cli_error("student", "train", student.data, "--out", tmp_path)


def test_a_baseline_needs_no_compiled_module():
    missing = {f"oraclemt._{name}": None for name in MODULE_SOURCES}
    stages = ("binarization", "training", "examination")
    imports = ", ".join(f"oraclemt.fairseq_plugin.{stage}" for stage in stages)
    script = f"import sys; sys.modules.update({missing}); import {imports}"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
