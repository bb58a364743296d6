"""The lattice store: a folder with an index and memory-mapped shards. See docs/formats.md."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from oraclemt._lattices import FORMAT_VERSION, ShardInfo, ShardSet, ShardWriter
from oraclemt.errors import InputError
from oraclemt.files import atomic_path, read_json, write_json

if TYPE_CHECKING:
    import pynini

LATTICES_PER_SHARD = 5000
_FORMAT = "oraclemt lattice store"
_INDEX = "index.json"


class LatticeStore:
    """One lattice for each sentence of a text, in order.

    Attributes:
        vocabulary: The tokens, each at the index that is its id.
        codes: The lines of the BPE codes that segmented the lattices; None if they hold words.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        index = _read_index(self.path)
        self.vocabulary: list[str] = index["vocabulary"]
        self.codes: list[str] | None = index["codes"]
        shards = [
            ShardInfo(self.path / shard["file"], shard["lattices"], int(shard["checksum"], 16))
            for shard in index["shards"]
        ]
        self.shards = ShardSet(shards, len(self.vocabulary))

    def __len__(self) -> int:
        return len(self.shards)

    def __reduce__(self) -> tuple[type["LatticeStore"], tuple[Path]]:
        return LatticeStore, (self.path.absolute(),)

    def fst(self, sentence: int) -> "pynini.Fst":
        """The lattice as an unweighted acceptor. A label is its token's id plus one."""
        import pynini

        return pynini.Fst.read_from_string(self.shards.to_openfst(sentence))


class Tokens(Protocol):
    """Read after the last record, since the vocabulary may grow until then."""

    @property
    def vocabulary(self) -> list[str]: ...
    @property
    def codes(self) -> list[str] | None: ...


def write_store(path: Path, records: Iterable[bytes], tokens: Tokens) -> None:
    """Write the lattices, one in memory at a time."""
    _refuse_to_replace_other_files(path)
    with atomic_path(path) as folder:
        folder.mkdir()
        shards = [
            {
                "file": info.path.name,
                "lattices": info.lattices,
                "checksum": f"{info.table_checksum:016x}",
            }
            for info in _write_shards(folder, iter(records))
        ]
        index = {
            "format": _FORMAT,
            "version": FORMAT_VERSION,
            "shards": shards,
            "vocabulary": tokens.vocabulary,
            "codes": tokens.codes,
        }
        write_json(folder / _INDEX, {**index, "sha256": _digest(index)})


def _write_shards(folder: Path, records: Iterator[bytes]) -> Iterator[ShardInfo]:
    for number, first in enumerate(records):
        writer = ShardWriter(folder / f"shard-{number:05d}.bin")
        for record in chain([first], islice(records, LATTICES_PER_SHARD - 1)):
            writer.add(record)
        yield writer.finish()


def _refuse_to_replace_other_files(path: Path) -> None:
    for member in path.iterdir() if path.exists() else ():
        is_ours = member.match("shard-*.bin") or member.name == ".snakemake_timestamp"
        if not is_ours and not (member.name == _INDEX and _FORMAT.encode() in member.read_bytes()):
            raise InputError(f"{path} holds {member.name}, so it is no store. Write elsewhere.")


def _digest(index: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(index, sort_keys=True).encode()).hexdigest()


def _read_index(store: Path) -> dict[str, Any]:
    path = store / _INDEX
    if not path.is_file():
        raise InputError(
            f"{store} is not a lattice store: it has no {_INDEX}. Make one with "
            "`oraclemt lattices decode` or `oraclemt lattices import`."
        )
    damaged = InputError(f"{path} is damaged. Copy or build the store again.")
    try:
        index = read_json(path)
    except ValueError as error:
        raise damaged from error
    if not isinstance(index, dict) or index.get("format") != _FORMAT:
        raise damaged
    if index.get("version") != FORMAT_VERSION:
        raise InputError(
            f"{path} has format version {index.get('version')}, and this oraclemt reads version "
            f"{FORMAT_VERSION}. Upgrade oraclemt, or build the store again."
        )
    if index.pop("sha256", None) != _digest(index):
        raise damaged
    return index
