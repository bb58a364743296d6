"""Lattices to and from OpenFst, so that other decoders can feed the oracle."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

import pynini

from oraclemt._lattices import PhraseGraph
from oraclemt.errors import InputError
from oraclemt.files import atomic_path, read_lines, write_lines
from oraclemt.lattices.caching import cache_lattices
from oraclemt.lattices.spelling import Spelling
from oraclemt.lattices.store import LatticeStore
from oraclemt.progress import progress

_EPSILON = "<epsilon>"


def store_from_fsts(
    path: str | os.PathLike[str],
    fsts: Iterable[pynini.Fst],
    symbols: pynini.SymbolTableView | None = None,
    codes: str | os.PathLike[str] | None = None,
    dictionary: str | os.PathLike[str] | None = None,
) -> LatticeStore:
    """Write a store of acyclic FSTs, whose output labels are words. Weights are dropped.

    Args:
        symbols: The word of each label; by default each FST's own output symbols.
        codes: BPE codes, to store subwords.
        dictionary: A fairseq dictionary, to store its ids.
    """
    graphs = (_graph_of(fst, symbols, f"FST {number}") for number, fst in enumerate(fsts))
    spelling = Spelling(*(Path(file) if file else None for file in (codes, dictionary)))
    cache_lattices(graphs, spelling, Path(path))
    return LatticeStore(path)


def import_files(
    paths: Iterable[Path], symbols: Path | None, store: Path, spelling: Spelling
) -> None:
    table = _read_symbols(symbols) if symbols else None
    graphs = (_graph_of(fst, table, name) for path in paths for name, fst in _read_fsts(path))
    cache_lattices(graphs, spelling, store)


def symbol_table(store: LatticeStore) -> pynini.SymbolTable:
    """The token of each label of `store.fst`."""
    if _EPSILON in store.vocabulary:
        raise InputError(f"{store.path} has the token {_EPSILON}. Store escaped text instead.")
    table = pynini.SymbolTable("tokens")
    for symbol in (_EPSILON, *store.vocabulary):
        table.add_symbol(symbol)
    return table


def export_archive(store: LatticeStore, archive: Path, symbols: Path) -> None:
    """A key is the sentence's number, padded because an archive sorts its keys as text."""
    table = symbol_table(store)
    with atomic_path(archive) as new, pynini.Far(new, "w") as writer:
        for sentence in progress(range(len(store)), "export"):
            writer[f"{sentence:09d}"] = store.fst(sentence)
    write_lines(symbols, (f"{symbol}\t{label}" for label, symbol in table))


def _read_symbols(path: Path) -> pynini.SymbolTable:
    table = pynini.SymbolTable()
    for number, line in enumerate(read_lines(path), 1):
        match line.split():
            case []:
                pass
            case [symbol, label] if label.isdecimal() and not table.member(int(label)):
                table.add_symbol(symbol, int(label))
            case _:
                raise InputError(
                    f"{path}:{number}: expected a symbol and a new label. Give an OpenFst symbol "
                    "table as text."
                )
    return table


def _read_fsts(path: Path) -> Iterator[tuple[str, pynini.Fst]]:
    try:
        # OpenFst reads a single FST as an archive of one.
        with pynini.Far(path) as archive:
            while not archive.done():
                yield f"{path}: FST {archive.get_key()}", archive.get_fst()
                archive.next()
            if archive.error():
                raise pynini.FstIOError
    except pynini.FstIOError as error:
        raise InputError(
            f"{path} is not a whole OpenFst file or archive. Write it again."
        ) from error


def _graph_of(fst: pynini.Fst, symbols: pynini.SymbolTableView | None, name: str) -> PhraseGraph:
    table = fst.output_symbols() if symbols is None else symbols
    if table is None:
        raise InputError(f"{name} has no output symbols. Give a symbol table.")

    def word_of(label: int) -> str:
        word: str = table.find(label) if table.member(label) else ""
        if word.split() != [word]:
            raise InputError(f"label {label} is not one word. Give the FSTs' own symbols.")
        return word

    paths = pynini.arcmap(fst, map_type="rmweight").connect()
    if paths.arc_type() != "standard":
        paths = pynini.arcmap(paths, map_type="to_std")
    if paths.num_states() == 0:
        raise InputError(f"{name} has no path. Give an empty sentence a final start state.")
    if paths.properties(pynini.CYCLIC, True) == pynini.CYCLIC:
        raise InputError(f"{name} has a cycle. Give lattices, which hold finitely many paths.")
    paths.set_input_symbols(None).set_output_symbols(None).topsort()
    try:
        return PhraseGraph.from_openfst(paths.write_to_string(), word_of)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
