"""An oracle for each split of a fairseq task."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import oraclemt
from oraclemt.errors import InputError
from oraclemt.files import read_json
from oraclemt.oracles.interface import Oracle
from oraclemt.oracles.kinds import make_oracle, uses_lattices


class SplitOracles:
    """Each is built when first asked for, since fairseq loads its data after its criterion."""

    def __init__(self, task: Any, kind: str, stores: Mapping[str, Path], settings: Path) -> None:
        """`stores` and `settings` are read only for a kind that uses lattices."""
        self._task, self._kind = task, kind
        self._stores: dict[str, oraclemt.LatticeStore] = {}
        self._weights: dict[str, Any] = {}
        if uses_lattices(kind):
            self._stores = {split: oraclemt.LatticeStore(path) for split, path in stores.items()}
            tuned = read_json(settings)
            self._weights = {key: tuned[key] for key in ("p", "r", "order")}
        self._oracles: dict[str, Oracle] = {}
        for store in self._stores.values():
            if store.vocabulary != task.target_dictionary.symbols:
                raise InputError(
                    f"{store.path} was not made with the dictionary of {task.cfg.data}. "
                    "Cache the lattices again, with this corpus's --codes and --dictionary."
                )

    def __getitem__(self, split: str) -> Oracle:
        if split not in self._oracles:
            references, symbols = self._references(split), self._task.target_dictionary.symbols
            self._oracles[split] = make_oracle(
                self._kind, references, self._stores.get(split), self._weights, symbols
            )
        return self._oracles[split]

    def _references(self, split: str) -> list[list[str]]:
        dictionary, targets = self._task.target_dictionary, self._task.dataset(split).tgt
        symbols = list(dictionary.symbols)
        symbols[dictionary.unk()] = "<unk in reference>"  # no <unk> of the student's may match it
        return [[symbols[i] for i in targets[line][:-1].tolist()] for line in range(len(targets))]
