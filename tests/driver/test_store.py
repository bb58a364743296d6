import pickle
import random
from concurrent.futures import ProcessPoolExecutor

import pytest
from support.lattices import make_store, one_of, random_arcs, sentences_in

from oraclemt import LatticeStore
from oraclemt.errors import InputError
from oraclemt.files import read_json, write_json
from oraclemt.lattices import store as store_module


def test_lattices_are_sharded_and_keep_their_order(tmp_path, monkeypatch):
    monkeypatch.setattr(store_module, "LATTICES_PER_SHARD", 4)
    store = make_store(tmp_path, [one_of(str(number)) for number in range(10)])
    assert len(list(store.path.glob("shard-*"))) == 3
    copy = pickle.loads(pickle.dumps(store))
    assert [sentences_in(copy, number) for number in range(10)] == [{(n,)} for n in "0123456789"]
    for number in (-1, 10):
        with pytest.raises(IndexError, match="the store has 10"):
            store.fst(number)


def test_other_processes_read_the_same_store(tmp_path):
    store = make_store(tmp_path, [one_of("a"), one_of("b c", "d")])
    with ProcessPoolExecutor(2) as pool:
        assert list(pool.map(sentences_in, [store] * 2, [0, 1])) == [{("a",)}, {("b", "c"), ("d",)}]


def test_a_lattice_too_large_for_16_bits(tmp_path):
    words = [f"w{number}" for number in range(70_000)]
    assert sentences_in(make_store(tmp_path, [one_of(*words)]), 0) == {(word,) for word in words}


def test_any_damage_is_an_error_or_changes_nothing(tmp_path):
    generator = random.Random(3)
    store = make_store(tmp_path, [random_arcs(generator, "abc") for _ in range(5)])

    def content():
        opened = LatticeStore(store.path)
        return [sentences_in(opened, number) for number in range(len(opened))]

    intact, errors = content(), 0
    for path in sorted(store.path.iterdir()):
        original = path.read_bytes()
        for _ in range(300):
            at = generator.randrange(len(original))
            flipped = bytes([original[at] ^ 1 << generator.randrange(8)])
            ending = generator.choice([b"", flipped + original[at + 1 :], b"x" + original[at:]])
            path.write_bytes(original[:at] + ending)
            try:
                assert content() == intact
            except InputError as error:
                assert path.name in str(error)
                errors += 1
        path.write_bytes(original)
    assert errors > 590  # all but changes to the index's white space


def test_a_shard_from_another_store_or_none_is_refused(tmp_path):
    first = make_store(tmp_path, [one_of("a b")]).path.rename(tmp_path / "first")
    second = make_store(tmp_path, [one_of("a")]).path
    (first / "shard-00000.bin").replace(second / "shard-00000.bin")
    with pytest.raises(InputError, match="from another store"):
        LatticeStore(second)
    with pytest.raises(InputError, match=r"shard-00000\.bin: it is missing"):
        LatticeStore(first)


def test_a_later_format_is_refused_by_its_version(tmp_path):
    index = make_store(tmp_path, [one_of("a")]).path / "index.json"
    write_json(index, read_json(index) | {"version": 99})
    with pytest.raises(InputError, match="format version 99"):
        LatticeStore(index.parent)


def test_a_store_replaces_a_store_but_no_other_folder(tmp_path):
    make_store(tmp_path, [one_of("old")])
    assert sentences_in(make_store(tmp_path, [one_of("new")]), 0) == {("new",)}
    (tmp_path / "store" / "thesis.tex").write_text("years of work")
    with pytest.raises(InputError, match=r"holds thesis\.tex"):
        make_store(tmp_path, [one_of("newer")])
    assert (tmp_path / "store" / "thesis.tex").exists()
