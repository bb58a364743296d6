"""What a user brings: tokenised text, codes, a checkpoint, and new text to translate."""

import shutil
import subprocess

import pytest
from support.workflow import ORACLEMT, TINY, in_folder, run

from oraclemt.files import read_lines, write_lines
from oraclemt.report.table import read_table

SPLITS = ("train", "valid", "test")


def prepare_command(folder, lines, *options):
    write_lines(folder / "text.tsv", lines)
    splits = [f"--{split}={folder / 'text.tsv'}" for split in SPLITS]
    limits = ["--merges=20", "--max-length=99", "--max-ratio=9"]
    return [
        "corpus",
        "prepare",
        *splits,
        "--languages",
        "fr",
        "it",
        *limits,
        *options,
        "--out",
        folder,
    ]


def test_tokenised_text_keeps_its_tokens_and_is_escaped_once(cli, tmp_path):
    line = "It &apos;s e.g. a|b &#124; [c] <unk> @@ ."
    cli(*prepare_command(tmp_path, [f"{line}\t{line}"] * 2, "--tokenized"))
    expected = "It &apos;s e.g. a&#124;b &#124; &#91;c&#93; &lt;unk&gt; @ @ ."
    assert read_lines(tmp_path / "test.words.it") == [expected] * 2
    assert "&" not in read_lines(tmp_path / "test.raw.it")[0]


def test_segmented_text_and_a_dictionary_of_other_text_are_refused(cli_error, finished, tmp_path):
    message = cli_error(*prepare_command(tmp_path, ["a\tb", "un@@ done\tb"], "--tokenized"))
    assert "text.tsv:2: a word ends in @@" in message
    corpus = finished / "results/tiny/corpus"
    given = [f"--codes={corpus / 'bpe.codes'}", f"--dictionary={corpus / 'dictionary.txt'}"]
    message = cli_error(*prepare_command(tmp_path, ["ÉTÉ ÇA\tPERÒ"], "--tokenized", *given))
    assert "dictionary.txt lacks 100%" in message and not (tmp_path / "manifest.json").exists()


def test_a_checkpoint_with_its_codes_and_dictionary_is_not_trained_again(finished, tmp_path):
    theirs = finished / "results/tiny"
    shutil.copy(theirs / "systems/baseline/seed1/checkpoint.pt", tmp_path / "my model.pt")
    corpus = TINY["corpus"] | {
        **{split: [f"{split}.words.de", f"{split}.words.en"] for split in SPLITS},
        **{"location": str(theirs / "corpus"), "tokenized": True, "merges": 1},
        "codes": str(theirs / "corpus/bpe.codes"),
        "dictionary": str(theirs / "corpus/dictionary.txt"),
    }
    baseline = TINY["baseline"] | {"checkpoint": "my model.pt"}
    changes = {"model": {"dropout": 0}, "lattices": {}, "systems": {}, "analysis": {}}
    run(tmp_path, "--", "results/tiny/validation.tsv", corpus=corpus, baseline=baseline, **changes)
    assert not list(tmp_path.glob("results/tiny/systems/baseline/*/work-*"))
    ours = read_table(tmp_path / "results/tiny/validation.tsv")
    assert [r["bleu"] for r in ours] == [
        r["bleu"] for r in read_table(theirs / "validation.tsv")[:2]
    ]


@pytest.fixture
def translate(finished):
    def call(folder, text):
        options = in_folder(finished) | {"stderr": subprocess.PIPE}
        return subprocess.run([*ORACLEMT, "translate", folder], input=text, **options)

    return call


def test_raw_text_translates_as_the_workflow_translated_it(translate, finished):
    sources = [line.split("\t")[0] for line in read_lines(finished / "my data/test.tsv")]
    result = translate("results/tiny/systems/paper/seed1", "\ufeff" + "\r\n".join(sources))
    assert result.stdout == (finished / "results/tiny/systems/paper/seed1/test.txt").read_text()


def test_a_sentence_past_the_limit_is_named(translate):
    result = translate("results/tiny/systems/paper/seed1", "gut\n" + "sehr " * 1001)
    assert result.returncode == 1 and not result.stdout
    assert ":2: 1001 tokens" in result.stderr and "Traceback" not in result.stderr


def test_a_written_out_config_is_valid_and_overwrites_nothing(cli, cli_error, tmp_path):
    cli("config", "demo", "--out", tmp_path / "mine.yaml")
    assert "demo: the config is valid" in cli("doctor", "--configfile", tmp_path / "mine.yaml")
    assert "exists" in cli_error("config", "multi30k", "--out", tmp_path / "mine.yaml")
