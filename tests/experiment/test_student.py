import json
import subprocess

import pytest
import torch
from fairseq import checkpoint_utils
from fairseq.data import data_utils
from support.lattices import make_store, one_of

from oraclemt.evaluation.candidates import choose
from oraclemt.fairseq_plugin.aggrevate_criterion import _logits_at
from oraclemt.fairseq_plugin.decoder import translate_greedily
from oraclemt.fairseq_plugin.translation import translate
from oraclemt.files import read_lines, read_tokens, write_json
from oraclemt.imitation.symbols import PAD
from oraclemt.project import PACKAGE


def same_weights(first, second):
    first, second = (torch.load(path)["model"] for path in (first, second))
    names = [name for name in first if "_float_tensor" not in name]  # uninitialised, and unused
    return all(torch.equal(first[name], second[name]) for name in names)


def aggrevate(student, corpus, folder, **spelling):
    """Plain `fairseq-train`, on lattices that hold the reference."""
    options = [f"--user-dir={PACKAGE / 'fairseq_plugin'}", *student.options, "--lr=0.001"]
    for split in ("train", "valid"):
        (folder / split).mkdir()
        lattices = [one_of(line, "the") for line in read_lines(corpus.target(split, "words"))]
        options.append(
            f"--{split}-lattices={make_store(folder / split, lattices, **spelling).path}"
        )
    write_json(folder / "oracle.json", {"p": 0.25, "r": 0.3, "order": 2})
    options += ["--criterion=aggrevate", f"--oracle-settings={folder / 'oracle.json'}"]
    options += [f"--finetune-from-model={student.checkpoint}", f"--save-dir={folder}"]
    options += ["--task=student_translation", f"--curves={folder / 'curves'}", "--log-format=json"]
    options += ["--max-update=8", "--validate-interval-updates=2"]
    return subprocess.run(["fairseq-train", student.data, *options], capture_output=True, text=True)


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


def test_one_beam_search_gives_fairseq_generate_s_choice_for_any_length_penalty(student, corpus):
    sentences = read_tokens(corpus.source("valid", "subwords"))
    candidates = translate(student.checkpoint, corpus.dictionary, sentences, beam=5)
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


def test_the_roll_in_and_its_logits_agree_with_a_plain_forward_pass(student, corpus):
    (model,), _, task = checkpoint_utils.load_model_ensemble_and_task([str(student.checkpoint)])
    lines = read_lines(corpus.source("valid", "subwords"))
    ids = [
        task.source_dictionary.encode_line(line, add_if_not_exist=False).long() for line in lines
    ]
    source = data_utils.collate_tokens(ids, PAD, left_pad=True), torch.tensor(list(map(len, ids)))
    tokens, lengths = translate_greedily(model.train(), *source)
    assert model.training
    assert len(set(lengths.tolist())) > 3

    model.eval()
    unfinished = lengths == 2 * source[1] + 10
    for step in range(tokens.size(1)):
        positions = lengths.clamp(max=step)
        best = _logits_at(model, source, tokens, positions).argmax(1)
        assert ((best == tokens.gather(1, positions[:, None])[:, 0]) | unfinished).all()


def test_aggrevate_trains_the_whole_student_as_a_user_dir_plugin(student, corpus, tmp_path):
    result = aggrevate(student, corpus, tmp_path, codes=corpus.codes, dictionary=corpus.dictionary)
    assert result.returncode == 0, result.stderr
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


def test_lattices_in_another_vocabulary_are_refused(student, corpus, tmp_path):
    assert "was not made with the dictionary" in aggrevate(student, corpus, tmp_path).stderr


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine without a GPU")
def test_a_gpu_run_does_not_fall_back_to_the_cpu(student, cli_error, tmp_path):
    assert "No GPU is visible" in cli_error("student", "train", student.data, "--out", tmp_path)
