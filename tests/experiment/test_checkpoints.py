import json
import re
import resource
import subprocess
import sys

import pytest
import torch
from support.systems import system

from oraclemt.corpus.layout import PreparedCorpus
from oraclemt.errors import InputError
from oraclemt.fairseq_plugin.checkpoints import load_model, task_for
from oraclemt.fairseq_plugin.examination import ExaminedStudent
from oraclemt.fairseq_plugin.task import StudentConfig, StudentTask
from oraclemt.fairseq_plugin.translation import TrainedModel
from oraclemt.files import read_lines, read_tokens, write_lines

TRAIN = [sys.executable, "-m", "oraclemt", "student", "train"]


def weights(folder):
    model = torch.load(folder / "checkpoint.pt")["model"]
    return torch.cat([model[name].flatten() for name in model if "_float_tensor" not in name])


def test_another_dictionary_and_half_a_file_are_refused(student, corpus, tmp_path):
    first, second, *rest = read_lines(corpus.dictionary)
    for lines, message in (([second, first, *rest], "of the same size"), (rest, "source and")):
        write_lines(tmp_path / "dictionary", lines)
        with pytest.raises(InputError, match=message):
            TrainedModel([student.checkpoint], [tmp_path / "dictionary"] * 2)
    (tmp_path / "half.pt").write_bytes(student.checkpoint.read_bytes()[:9999])
    with pytest.raises(InputError, match=r"half\.pt is not a whole"):
        TrainedModel([tmp_path / "half.pt"], corpus.dictionaries)


def test_validation_still_translates_with_the_student_once_a_teacher_is_loaded(student, corpus):
    dictionary = task_for(*corpus.dictionaries).target_dictionary
    task = StudentTask(StudentConfig(eval_bleu=True), dictionary, dictionary)
    task.sequence_generator = of_the_student = object()
    load_model(student.checkpoint, task)
    assert task.sequence_generator is of_the_student


def test_plain_fairseq_s_model_with_two_dictionaries_is_fine_tuned(cli, student, corpus, tmp_path):
    texts = [f"--{split}pref={corpus.folder / split}.subwords" for split in ("train", "valid")]
    subprocess.run(
        ["fairseq-preprocess", "-s=de", "-t=en", *texts, f"--destdir={tmp_path}"], check=True
    )
    own = [option for option in student.options if option != "--share-all-embeddings"]
    own += ["--max-update=1", "--decoder-layers=2", "--encoder-learned-pos", "--activation-fn=gelu"]
    subprocess.run(["fairseq-train", tmp_path, *own, f"--save-dir={tmp_path}"], check=True)

    options = [f"--{split}={corpus.folder / split}.tsv" for split in ("train", "valid", "test")]
    options += ["--languages", "de", "en", "--merges=1", "--max-length=99", "--max-ratio=9"]
    options += [f"--codes={corpus.codes}", f"--dictionary={tmp_path / 'dict.en.txt'}"]
    options += [f"--source-dictionary={tmp_path / 'dict.de.txt'}", f"--out={tmp_path / 'corpus'}"]
    cli("corpus", "prepare", *options)
    cli("student", "binarize", tmp_path / "corpus", "--out", tmp_path / "data")
    for ours, plain in (("source", "de"), ("target", "en")):
        ids = tmp_path / "data" / f"valid.source-target.{ours}.bin"
        assert ids.read_bytes() == (tmp_path / f"valid.de-en.{plain}.bin").read_bytes()
    theirs = tmp_path / "checkpoint_last.pt"
    cli(
        "student", "import", theirs, "--corpus", tmp_path / "corpus", "--out", tmp_path / "baseline"
    )
    options = "--cpu --arch=transformer_iwslt_de_en --optimizer=adam --lr=1e-6 --max-tokens=500"
    options += f" --max-update=1 --criterion=teacher_forcing --finetune-from-model={theirs}"
    subprocess.run([*TRAIN, tmp_path / "data", *options.split(), "--out", tmp_path], check=True)
    assert 0 < (weights(tmp_path) - weights(tmp_path / "baseline")).abs().max() < 1e-5
    dictionaries = PreparedCorpus.open(tmp_path / "corpus").dictionaries
    (model,) = TrainedModel([tmp_path / "checkpoint.pt"], dictionaries).members
    assert model.cfg.activation_fn == "gelu"


def test_two_processes_imitate_as_one_does_on_both_batches(
    student, oracle_settings, tmp_path, monkeypatch
):
    of_a_cluster = {"SLURM_NTASKS": 4, "SLURM_JOB_NODELIST": "n[1-4]", "WORLD_SIZE": 4, "RANK": 3}
    for name, value in of_a_cluster.items():
        monkeypatch.setenv(name, str(value))
    imitation = system(oracle_settings["reference"]) | {
        "loss": {"kind": "expected-advantage", "weight": 1}
    }
    options = "--cpu --num-workers=0 --arch=transformer --dropout=0 --optimizer=sgd --lr=0.05"
    options += " --max-tokens=500 --max-update=3 --criterion=imitation"
    command = [*TRAIN, student.data, *options.split(), f"--system={json.dumps(imitation)}"]
    command += [f"--finetune-from-model={student.checkpoint}"]
    for name, option in {"two": "--processes=2", "one": "--update-freq=2"}.items():
        subprocess.run([*command, option, "--out", tmp_path / name], check=True)
    start = weights(student.checkpoint.parent)
    two, one = (weights(tmp_path / name) - start for name in ("two", "one"))
    assert (two - one).norm() < 1e-3 * one.norm()
    assert len(read_lines(tmp_path / "two/curves.jsonl")) == len(
        read_lines(tmp_path / "one/curves.jsonl")
    )


def test_fine_tuning_resumes_its_own_checkpoint_and_has_one_writer(student, tmp_path):
    command = [*student.command, f"--finetune-from-model={student.checkpoint}", "--max-update=30"]
    command += ["--save-interval-updates=10", "--out"]
    output = {"stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, tmp_path / "killed"], **output) as process:
        next(line for line in process.stdout if "Saved checkpoint" in line)
        process.kill()
    attempts = [subprocess.Popen([*command, tmp_path / "killed"], **output) for _ in range(2)]
    logs = "".join(attempt.communicate()[0] for attempt in attempts)
    assert [attempt.returncode for attempt in attempts] == [0, 0]
    assert len(re.findall(r"Loaded checkpoint \S+/killed/work-", logs)) == 1
    subprocess.run([*command, tmp_path / "unbroken"], check=True)
    assert torch.equal(weights(tmp_path / "killed"), weights(tmp_path / "unbroken"))


def test_a_full_disk_stops_a_training_with_a_plain_message(student, tmp_path):
    result = subprocess.run(
        [*student.command, "--max-update=1", "--out", tmp_path],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (99999, 99999)),
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1 and "Free some space" in result.stderr
    assert "Traceback" not in result.stderr and not (tmp_path / "checkpoint.pt").exists()


def test_an_examined_student_agrees_with_beam_search_and_sees_a_common_shift(student, corpus):
    sources, references = map(read_tokens, corpus.sides("valid", "subwords"))
    model, before = (TrainedModel([student.checkpoint], corpus.dictionaries) for _ in range(2))
    examined = ExaminedStudent(model, sources, references)
    endings = examined.continue_greedily(range(30), [[]] * 30)
    # fairseq cuts an endless translation at a length that depends on its batch.
    lines = [n for n in range(30) if len(endings[n]) < 2 * len(sources[n])][::-3]
    greedy = [endings[n] for n in lines]
    assert len(lines) > 3
    assert examined.continue_greedily(lines, [g[:2] for g in greedy]) == [g[2:] for g in greedy]
    searched = [best.log_probability for (best,) in examined.search(lines, 1)]
    assert list(map(sum, examined.log_probabilities(lines, greedy))) == pytest.approx(
        searched, abs=1e-3
    )

    shift = torch.zeros(len(model.task.tgt_dict))
    model.members[0].decoder.output_projection.register_forward_hook(lambda _, __, out: out + shift)
    shift += 2
    assert examined.logit_change(lines, before) == {"logit_change": 2, "common_shift_%": 100}
    shift[::2] = 0
    assert examined.logit_change(lines, before)["common_shift_%"] == 50
