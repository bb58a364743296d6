import gzip
import random

import pytest
from support.lattices import (
    contains,
    make_store,
    one_of,
    random_arcs,
    search_graph,
    sentences_in,
    sentences_of_arcs,
)

from oraclemt import LatticeStore
from oraclemt.files import read_tokens, write_lines

GRAPH = """\
0 hyp=0 stack=0
0 hyp=7 stack=1 back=0 score=-1 transition=-1 forward=3 fscore=-2 covered=0-0 out=a out=b
0 hyp=8 stack=1 back=0 score=-1 transition=-1 recombined=7 forward=3 fscore=-2 covered=0-0 out=
0 hyp=3 stack=2 back=7 score=-1 transition=-1 forward=-1 fscore=0 covered=1-1 out=süß
1 hyp=0 stack=0
"""
SENTENCES = [{("a", "out=b", "süß"), ("süß",)}, {()}]


def all_sentences(path):
    store = LatticeStore(path)
    return [sentences_in(store, number) for number in range(len(store))]


def test_random_graphs_keep_exactly_their_sentences(tmp_path):
    generator = random.Random(1)
    lattices = [random_arcs(generator, "abc") for _ in range(200)]
    store = make_store(tmp_path, lattices)
    assert all_sentences(store.path) == list(map(sentences_of_arcs, lattices))


def test_plain_gzip_windows_and_piped_files_follow_each_other(cli, tmp_path):
    files = {
        "plain": GRAPH.encode(),
        "packed.gz": gzip.compress(GRAPH.encode()),
        "windows": GRAPH.rstrip().replace("\n", "\r\n").encode("utf-8-sig"),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    paths = [tmp_path / name for name in files]
    cli("lattices", "import", *paths, "-", "--out", tmp_path / "store", stdin=GRAPH.encode())
    assert all_sentences(tmp_path / "store") == SENTENCES * 4


def test_the_extended_format_gives_the_target_side(cli, tmp_path):
    arc = '0 hyp=1 stack=1 back=0 forward=-1 covered=0-0 scores="core=(0,1) " out="x " y|a " b"'
    write_lines(tmp_path / "graph", ["0 hyp=0 stack=0 forward=1 fscore=-4", arc])
    cli("lattices", "import", tmp_path / "graph", "--out", tmp_path / "store")
    assert all_sentences(tmp_path / "store") == [{("a", '"', "b")}]


def test_words_become_the_student_s_subwords_and_ids(tmp_path):
    write_lines(tmp_path / "codes", ["#version: 0.2", "l o", "lo w</w>"])
    write_lines(tmp_path / "dictionary", ["low 5", "s@@ 2"])
    files = {"codes": tmp_path / "codes", "dictionary": tmp_path / "dictionary"}
    store = make_store(tmp_path, [one_of("slow low", "z")], **files)
    assert store.vocabulary == ["<s>", "<pad>", "</s>", "<unk>", "low", "s@@"]
    assert sentences_in(store, 0) == {("s@@", "low", "low"), ("<unk>",)}


def test_a_lattice_that_determinisation_would_blow_up_loses_no_path(tmp_path):
    # Sentences whose 31st token from the end is `a`: a deterministic acceptor needs 2^30 states.
    arcs = []
    for state in range(40):
        arcs += [(state, state + 1, word) for word in "ab"] + [(state, 40, "a")]
    arcs += [(state, state + 1, word) for state in range(40, 70) for word in "ab"]
    store = make_store(tmp_path, [arcs])
    assert store.fst(0).num_states() <= 71
    generator = random.Random(2)
    for length in range(31, 70):
        tokens = generator.choices("ab", k=length)
        assert contains(store, 0, tokens) == (tokens[-31] == "a")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "graph:0: the file is empty"),
        ("just some text\n", "graph:1: not a line of a search graph"),
        ("".join(GRAPH.splitlines(True)[:3]), "graph:3: the graph of sentence 0 is cut short"),
        (GRAPH[:60], "graph:2: the line lacks"),
        (GRAPH.replace("back=7", "back=9"), "graph:4: 'back' names no earlier hypothesis"),
        (GRAPH.replace("back=7", "back=x"), "graph:4: found 'x' where a number belongs"),
        (GRAPH.replace("hyp=3 ", "hyp=7 "), "graph:4: the arc covers no source word"),
        (GRAPH + search_graph(5, []), "graph:6: found sentence 5, expected 2"),
    ],
)
def test_a_bad_graph_is_named_and_the_old_store_stays(text, message, cli_error, tmp_path):
    store = make_store(tmp_path, [one_of("old")])
    (tmp_path / "graph").write_text(text)
    assert message in cli_error("lattices", "import", tmp_path / "graph", "--out", store.path)
    assert all_sentences(store.path) == [{("old",)}]
    assert not list(tmp_path.glob(".*"))


def test_moses_s_awkward_graphs(cli, real_data, tmp_path):
    folder = real_data / "moses" / "awkward"
    best = read_tokens(folder / "best.txt")
    for name in ("search-graph.gz", "search-graph.extended.gz", "search-graph.drop-unknown.gz"):
        cli("lattices", "import", folder / name, "--out", tmp_path / name)
        store = LatticeStore(tmp_path / name)
        assert len(store) == len(best)
        assert sentences_in(store, 1) == {()}
        if "drop-unknown" in name:
            assert sentences_in(store, 3) == {()}
        else:
            assert all(contains(store, number, words) for number, words in enumerate(best))
