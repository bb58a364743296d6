import hashlib
import io
import tarfile

import pytest

from oraclemt.corpus.dictionary import read_dictionary
from oraclemt.corpus.download import checksum_of
from oraclemt.corpus.iwslt import TEST_SETS
from oraclemt.corpus.layout import PreparedCorpus
from oraclemt.corpus.subwords import Segmenter, join_subwords, read_codes
from oraclemt.files import read_json, read_lines, read_tokens, write_lines

SETTINGS = ["--languages", "de", "en", "--merges=500", "--max-length=8", "--max-ratio=1.5"]
GOOD = ["Ein Haus.\tA house.", "Ein Hund.\tA dog.", "Eine Maus.\tA mouse."]


def from_files(folder, train, test=("Ein Haus.\tA house.",)):
    options = []
    for split, lines in {"train": train, "valid": ["Ein Huhn.\tA hen."], "test": test}.items():
        write_lines(folder / f"{split}.tsv", lines)
        options += [f"--{split}", folder / f"{split}.tsv"]
    return ["corpus", "prepare", *options, *SETTINGS, "--out", folder / "corpus"]


def from_archive(folder, extra_members=()):
    members = dict(extra_members)
    for language, word in (("de", "Satz"), ("en", "Line")):
        tags = [
            "<url>x</url>",
            "<keywords>y</keywords>",
            "<talkid>1</talkid>",
            "<speaker>z</speaker>",
        ]
        tags += [f"<title>{word} 1</title>", f"<description>{word} 2</description>", ""]
        lines = [*tags, *(f"{word} {number}" for number in range(3, 51))]
        members[f"de-en/train.tags.de-en.{language}"] = "\n".join(lines)
        for name in sorted(TEST_SETS):
            xml = f'<doc>\n<title>no</title>\n<seg id="1"> {name[-7:]} it\u2019s </seg>\n</doc>'
            members[f"de-en/IWSLT14.{name}.de-en.{language}.xml"] = xml
    path = folder / "de-en.tgz"
    with tarfile.open(path, "w:gz") as archive:
        for name, text in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return ["corpus", "prepare", "--archive", path, *SETTINGS, "--out", folder / "corpus"]


def test_the_manifest_counts_what_was_dropped_and_why(cli, tmp_path):
    bad = ["\t", "Leer.\t", "a b c d e f g h i\ta b c d e f g h i", "a b\ta b c d"]
    cli(*from_files(tmp_path, GOOD + bad))
    corpus = PreparedCorpus.open(tmp_path / "corpus")
    manifest = read_json(corpus.manifest)
    assert manifest["pairs"] == {"train": 3, "valid": 1, "test": 1}
    assert manifest["training_pairs_dropped"] == {
        "empty": 2,
        "too_long": 1,
        "length_ratio": 1,
        "beyond_max_training_pairs": 0,
    }
    assert manifest["sources_also_in_training"] == {"valid": 0, "test": 1}
    assert 0 < manifest["merges"]["learned"] == len(read_lines(corpus.codes)) - 1 < 500
    assert manifest["files"] == {
        path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in corpus.data_files()
    }


def test_both_languages_share_codes_and_dictionary(cli, tmp_path):
    cli(*from_files(tmp_path, GOOD))
    corpus = PreparedCorpus.open(tmp_path / "corpus")
    symbols = read_dictionary(corpus.dictionary)
    for side in (corpus.source, corpus.target):
        subwords = read_tokens(side("train", "subwords"))
        assert list(map(join_subwords, subwords)) == read_lines(side("train", "words"))
        assert {token for line in subwords for token in line} < set(symbols)
    assert len(symbols) % 8 == 0


def test_test_data_is_never_filtered(cli, tmp_path):
    cli(*from_files(tmp_path, GOOD, test=["\t", "a\ta b c d e f g h i j"]))
    corpus = PreparedCorpus.open(tmp_path / "corpus")
    assert read_lines(corpus.source("test", "words")) == ["", "a"]


@pytest.mark.parametrize(
    ("train", "test", "message"),
    [
        (["a\tb"], GOOD, "too small to learn one BPE merge"),
        (["ab\tcd"], GOOD, "too small to learn one BPE merge"),
        (["\t"], GOOD, "train.tsv: no usable train pairs"),
        (GOOD, [GOOD[0], "a " * 1001 + "\tb"], "test.tsv, sentence 2: 1001 tokens"),
    ],
)
def test_an_unusable_corpus_leaves_no_manifest(train, test, message, cli_error, tmp_path):
    assert message in cli_error(*from_files(tmp_path, train, test))
    assert not (tmp_path / "corpus" / "manifest.json").exists()


def test_iwslt_follows_the_standard_preparation(cli, tmp_path):
    cli(*from_archive(tmp_path))
    corpus = PreparedCorpus.open(tmp_path / "corpus")
    assert read_lines(corpus.target("valid", "words")) == ["line 23", "line 46"]
    kept = [f"satz {number}" for number in range(1, 51) if number % 23]
    assert read_lines(corpus.source("train", "words")) == kept
    years = ["dev2010", "dev2012", "tst2010", "tst2011", "tst2012"]
    assert read_lines(corpus.target("test", "words")) == [f"{year} it &apos;s" for year in years]


def test_a_subset_is_spread_over_the_corpus(cli, tmp_path):
    cli(*from_archive(tmp_path), "--max-training-pairs=3")
    assert read_lines(tmp_path / "corpus" / "train.raw.de") == ["Satz 1", "Satz 17", "Satz 34"]


def test_an_archive_member_cannot_escape(cli, tmp_path):
    inner = tmp_path / "inner"
    inner.mkdir()
    cli(*from_archive(inner, {"../x": "outside", "../../x": "outside"}))
    assert not list(tmp_path.rglob("x"))


def test_an_archive_must_be_whole_and_the_right_one(cli, cli_error, tmp_path):
    command, archive = from_archive(tmp_path), tmp_path / "de-en.tgz"
    verified = [*command, "--verify", archive, checksum_of(archive, "git-blob")]
    cli(*verified)
    archive.write_bytes(archive.read_bytes()[:300])
    assert "de-en.tgz has the checksum git-blob:" in cli_error(*verified)
    assert "de-en.tgz is not a whole tar archive" in cli_error(*command)


def test_the_synthetic_corpus_repeats_itself_but_no_sentence(cli, tmp_path):
    for name in ("first", "second"):
        cli("corpus", "generate", "--pairs", 300, 20, 20, "--out", tmp_path / name)
    first, second = (
        [line for path in sorted((tmp_path / name).iterdir()) for line in read_lines(path)]
        for name in ("first", "second")
    )
    assert first == second
    assert len({line.split("\t")[0] for line in first}) == 340


def test_the_real_test_set_differs_from_perl_s_on_31_lines(cli, real_data, tmp_path):
    folder = real_data / "iwslt14"
    settings = ["--merges=10", "--max-length=175", "--max-ratio=1.5", "--max-training-pairs=50"]
    archive = ["--archive", folder / "de-en.stand-in.tgz", "--languages", "de", "en"]
    cli("corpus", "prepare", *archive, *settings, "--threads=2", "--out", tmp_path)
    segmenter = Segmenter(read_codes(folder / "expected" / "bpe10k.codes"))
    for language, known_differences in (("de", 16), ("en", 15)):
        ours = read_tokens(tmp_path / f"test.words.{language}")
        perl = read_tokens(folder / "expected" / f"test.tok.{language}.gz")
        assert sum(a != b for a, b in zip(ours, perl, strict=True)) == known_differences
        subwords = read_tokens(folder / "expected" / f"test.bpe.{language}.gz")
        assert list(map(segmenter.segment, perl)) == subwords
