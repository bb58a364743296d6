"""Joining the stores of a text's parts into the store that one run would have written."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from oraclemt.errors import InputError
from oraclemt.lattices.store import LatticeStore, write_store
from oraclemt.progress import progress


def merge_stores(paths: Sequence[Path], out: Path) -> None:
    stores = list(map(LatticeStore, paths))
    ids: dict[str, int] = {}
    for store in stores:
        if store.codes != stores[0].codes:
            raise InputError(
                f"{store.path} and {stores[0].path} were segmented differently. Build both with "
                "the same --codes."
            )
        for token in store.vocabulary:
            ids.setdefault(token, len(ids))

    def records() -> Iterator[bytes]:
        for store in stores:
            tokens = np.array([ids[token] for token in store.vocabulary], np.int32)
            yield from (store.shards.relabelled_record(i, tokens) for i in range(len(store)))

    tokens = SimpleNamespace(vocabulary=list(ids), codes=stores[0].codes)
    write_store(out, progress(records(), "merge", sum(map(len, stores))), tokens)
