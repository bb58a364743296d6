import random

import pynini
import pytest
from support.lattices import make_store, random_arcs, sentences_in

from oraclemt import LatticeOracle, LatticeStore, store_from_fsts, symbol_table
from oraclemt.errors import InputError
from oraclemt.files import write_lines

WORDS = pynini.SymbolTable()
for label, word in [(0, "<eps>"), (7, "we"), (3, "agree"), (900, "slow")]:
    WORDS.add_symbol(word, label)


def words(text, weight=None):
    return pynini.accep(text, weight, token_type=WORDS)


def test_a_weighted_transducer_with_epsilons_gives_its_output_sentences(tmp_path):
    fst = pynini.union(pynini.cross("input", words("we agree", 3)), words("slow", -1))
    fst.add_arc(fst.start(), pynini.Arc(7, 7, 0, fst.add_state()))  # a dead end
    in_log_semiring = pynini.arcmap(fst, map_type="to_log").set_output_symbols(WORDS)
    store = store_from_fsts(tmp_path / "store", [in_log_semiring])
    assert sentences_in(store, 0) == {("we", "agree"), ("slow",)}
    assert LatticeOracle(store, [["we", "agree"]]).complete([0], [["we"]])[0].bleu == 1
    assert fst.weight_type() == "tropical" and in_log_semiring.output_symbols() is not None


def test_words_are_segmented_and_come_back_with_their_symbols(tmp_path):
    write_lines(tmp_path / "codes", ["#version: 0.2", "l o", "lo w</w>"])
    store = store_from_fsts(str(tmp_path / "store"), [words("slow")], WORDS, tmp_path / "codes")
    assert store.fst(0).string(symbol_table(store)) == "s@@ low"


def test_an_exported_archive_imports_to_the_same_lattices(cli, tmp_path):
    generator = random.Random(12)
    store = make_store(tmp_path, [[], *(random_arcs(generator, "abcü") for _ in range(30))])
    symbols, one = ["--symbols", tmp_path / "symbols"], tmp_path / "one.fst"
    cli("lattices", "export", store.path, "--out", tmp_path / "all.far", *symbols)
    store.fst(3).write(one)
    cli("lattices", "import-fst", tmp_path / "all.far", one, *symbols, "--out", tmp_path / "copy")
    copy = LatticeStore(tmp_path / "copy")
    assert [sentences_in(copy, n) for n in range(len(copy))] == [
        sentences_in(store, n) for n in [*range(31), 3]
    ]


@pytest.mark.parametrize(
    ("fst", "symbols", "message"),
    [
        (words("we").closure(), WORDS, "FST 1 has a cycle"),
        (pynini.Fst(), WORDS, "FST 1 has no path"),
        (pynini.accep("x"), WORDS, "FST 1: label 120 is not one word"),
        (words("we"), None, "FST 0 has no output symbols"),
    ],
)
def test_what_is_no_lattice_is_named(fst, symbols, message, tmp_path):
    with pytest.raises(InputError, match=message):
        store_from_fsts(tmp_path / "store", [words("we"), fst], symbols)
    assert not (tmp_path / "store").exists()


def test_bad_files_are_named(cli, cli_error, tmp_path):
    generator = random.Random(13)
    store = make_store(tmp_path, [random_arcs(generator, "abc") for _ in range(5)])
    archive, symbols = tmp_path / "all.far", tmp_path / "symbols"
    cli("lattices", "export", store.path, "--out", archive, "--symbols", symbols)
    command = ["lattices", "import-fst", archive, "--symbols", symbols, "--out", tmp_path / "copy"]
    for content in (archive.read_bytes()[:-30], archive.read_bytes()[:200], b"text", b""):
        archive.write_bytes(content)
        assert "all.far is not a whole OpenFst file" in cli_error(*command)
    write_lines(symbols, ["a 1", "b 1"])
    assert "symbols:2: expected a symbol and a new label" in cli_error(*command)
