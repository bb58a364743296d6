import codecs
import gzip
import unicodedata

import pytest

from oraclemt.corpus.subwords import Segmenter, join_subwords, learn_codes
from oraclemt.corpus.tokenizer import detokenize, tokenize
from oraclemt.files import read_lines

GERMAN = "Grüße, Welt!\n\nDas E-Auto fährt.\n"
ENGLISH = "Greetings, world!\n\nIt's running.\n"
EXPECTED = (
    "grüße , welt !\n\ndas e-auto fährt .\n",
    "greetings , world !\n\nit &apos;s running .\n",
)
AS_SAVED = {
    "clean": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "no final newline": lambda text: text[:-1].encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "packed.gz": lambda text: gzip.compress(text.encode()),
    **{
        f"inner {ord(blank):x}": lambda text, blank=blank: text.replace(" ", blank).encode()
        for blank in "\r\u2028\x85\f\t"
    },
}


def command(folder, name, *contents):
    paths = [folder / f"{side} {name}" for side in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content)
    return ["corpus", "tokenize", *paths, "--languages", "de", "en", "--out", folder / "out"]


def outputs(folder):
    return tuple((folder / f"out.{language}").read_bytes().decode() for language in ("de", "en"))


@pytest.mark.parametrize("name", AS_SAVED)
def test_a_file_as_people_save_it_gives_the_clean_result(name, cli, tmp_path):
    cli(*command(tmp_path, name, AS_SAVED[name](GERMAN), AS_SAVED[name](ENGLISH)))
    assert outputs(tmp_path) == EXPECTED


def test_one_tab_separated_file_serves_for_two(cli, tmp_path):
    pairs = zip(GERMAN.splitlines(), ENGLISH.splitlines(), strict=True)
    cli(*command(tmp_path, "tsv", "".join(f"{de}\t{en}\n" for de, en in pairs).encode()))
    assert outputs(tmp_path) == EXPECTED


@pytest.mark.parametrize(
    ("name", "contents", "message"),
    [
        ("x", [b"a\n" * 100, b"b\n" * 99], "0 x has 100 sentences but {}/1 x has 99"),
        ("x", [b"a\n" * 300_000 + "ä\n".encode("latin-1"), b""], "0 x:300001: not UTF-8"),
        ("x", [b"a\tb\na\tb\tc\n"], "0 x:2: found 2 tabs"),
        ("x.gz", [gzip.compress(b"a\n" * 99)[:-9], b""], "0 x.gz is not a whole gzip file"),
    ],
    ids=["lengths", "encoding", "tabs", "gzip"],
)
def test_bad_input_is_named_and_nothing_is_written(name, contents, message, cli_error, tmp_path):
    assert message.format(tmp_path) in cli_error(*command(tmp_path, name, *contents))
    assert not list(tmp_path.glob("out*"))


def test_the_input_is_never_overwritten(cli_error, tmp_path):
    paths = [tmp_path / "text.de", tmp_path / "text.en"]
    for path in paths:
        path.write_text("Raw.\n")
    options = ["--languages", "de", "en", "--out", tmp_path / "text"]
    assert "overwrite" in cli_error("corpus", "tokenize", *paths, *options)
    assert read_lines(paths[0]) == ["Raw."]


def test_special_characters_are_escaped_once_and_unescaped_once():
    words = tokenize(["a | b [c] <d> & e"], "en")
    assert words == ["a &#124; b &#91; c &#93; &lt; d &gt; &amp; e"]
    assert detokenize(words, "en") == ["a | b [c] < d > & e"]


def test_text_that_looks_like_markup_survives_segmentation():
    (words,) = tokenize(["one @@ two@@ <unk> </s> three"], "en")
    subwords = Segmenter(learn_codes([words] * 2, 8)).segment(words.split())
    assert not {"<unk>", "</s>"} & set(subwords)
    assert join_subwords(subwords) == words
    assert words.replace(" ", "") == "one@@two@@&lt;unk&gt;&lt;/s&gt;three"


def test_threads_do_not_change_the_result():
    lines = [f"Line {number}, again." for number in range(4500)]
    assert tokenize(lines, "en", threads=2) == tokenize(lines, "en")
