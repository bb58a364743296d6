import random
from xml.etree import ElementTree

import pytest
from support.lattices import make_store, one_of, random_arcs

from oraclemt.files import write_lines

SVG = "{http://www.w3.org/2000/svg}"
NEAREST, CONTINUATION, OTHER = "#d55e00", "#0072b2", "#777777"


@pytest.fixture
def explain(cli, tmp_path):
    def run(arcs, reference, *options, command=cli):
        store = make_store(tmp_path, [[], arcs])
        write_lines(tmp_path / "references", ["", reference])
        files = ["--lattices", store.path, "--references", tmp_path / "references"]
        return command("explain", *files, "--line=2", "--picture", tmp_path / "a.svg", *options)

    return run


def drawn_tokens(folder):
    edges = ElementTree.parse(folder / "a.svg").iterfind(f".//{SVG}g[@class='edge']/{SVG}text")
    return [(text.text.strip(), text.get("fill")) for text in edges if text.text.strip()]


def test_one_sentence_is_laid_out_and_drawn(explain, tmp_path):
    write_lines(tmp_path / "source", ["", "wir stimmen alle zu"])
    write_lines(tmp_path / "student", ["", "oh we all do"])
    texts = ["--source", tmp_path / "source", "--translations", tmp_path / "student"]
    output = explain(one_of("we all agree", "no"), "we all agree", *texts, "--keep=3", "-p0.2")
    lines = {" ".join(line.split()) for line in output.splitlines()}
    # (3/4 * 3/4 * 2/3 * 1/2) ** (1/4) and (2/3 * 2/3 * 1/2 * 1) ** (1/4)
    assert lines >= {
        "source wir stimmen alle zu",
        "reference we all agree",
        "prefix oh we all",
        "nearest prefix we all",
        "continuation agree",
        "corrected 0.658 prefix + continuation",
        "prefix 0.687",
        "reward-to-go -0.029 corrected - prefix",
        "indicator 1 the correction beats the student",
    }
    expected = {"we": NEAREST, "all": NEAREST, "agree": CONTINUATION, "no": OTHER}
    assert dict(drawn_tokens(tmp_path)) == expected


def test_tokens_stay_text_in_the_picture(explain, tmp_path):
    tokens = ["<b>", "&amp;", '"', "\\N", "a\\", "\\\\", "'", "]]>", "größe"]
    escaped = " ".join(tokens).replace("&", "&amp;")
    assert " ".join(tokens) in explain(one_of(escaped), "a", "--prefix", "<b>")
    assert sorted(token for token, _ in drawn_tokens(tmp_path)) == sorted(tokens)


def test_a_large_lattice_is_cut_down_to_a_readable_part(explain, tmp_path):
    generator = random.Random(14)
    arcs = [(i, i + 1, f"w{i}.{j}") for i in range(20) for j in range(300)]
    explain(sorted(arcs + random_arcs(generator, "abc", 19)), "w3.1 w4.7", "--prefix=w0.5 x")
    assert 40 < len(drawn_tokens(tmp_path)) < 130


@pytest.mark.parametrize(
    ("option", "message"),
    [("--line=3", "has 2 lattices"), ("--keep=1", "--translations"), ("--picture=a.doc", ".svg")],
)
def test_a_wrong_option_is_named(option, message, explain, cli_error):
    assert message in explain(one_of("a"), "a", option, command=cli_error)
