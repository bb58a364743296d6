"""Oracles for the data of a fairseq task, from their settings and the `files` that those name."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from torch import Tensor

import oraclemt
from oraclemt.corpus.dictionary import UNK, read_dictionary
from oraclemt.errors import InputError
from oraclemt.fairseq_plugin.checkpoints import load_model
from oraclemt.fairseq_plugin.translator import FairseqTranslator
from oraclemt.files import read_json
from oraclemt.oracles.bleu import BleuOracle
from oraclemt.oracles.compiled import CompiledOracle
from oraclemt.oracles.kinds import make_oracle, uses_lattices
from oraclemt.oracles.teacher import TeacherOracle
from oraclemt.oracles.text_files import require_own_lattices


def bleu_oracle(settings: Mapping[str, Any], task: Any) -> BleuOracle:
    kind, symbols = settings["kind"], task.target_dictionary.symbols
    stores, weights = {}, {}
    if uses_lattices(kind):
        files = settings["files"]
        stores = {split: oraclemt.LatticeStore(files[split]) for split in ("train", "valid")}
        tuned = read_json(Path(files["tuning"]))
        weights = {key: tuned[key] for key in ("p", "r", "order")}
    for store in stores.values():
        if store.vocabulary != symbols:
            raise InputError(
                f"{store.path} was not made with the dictionary of {task.cfg.data}. "
                "Cache the lattices again, with this corpus's --codes and --dictionary."
            )

    @cache
    def of_split(split: str) -> CompiledOracle:
        references, store = _references(task, split), stores.get(split)
        if store is not None:
            require_own_lattices(store, references, f"the {split} set of {task.cfg.data}")
        return make_oracle(kind, references, store, weights, symbols)

    return BleuOracle(of_split, settings.get("candidates", 0))


def teacher_oracle(settings: Mapping[str, Any], task: Any, like: Tensor) -> TeacherOracle:
    files = dict(settings["files"])
    dictionary = Path(files.pop("dictionary"))
    if read_dictionary(dictionary) != task.target_dictionary.symbols:
        raise InputError(
            f"The teacher's dictionary, {dictionary}, is not that of {task.cfg.data}. "
            "Give a teacher that was trained with this corpus's dictionary."
        )
    members = [load_model(Path(path), task).to(like) for path in files.values()]
    return TeacherOracle(list(map(FairseqTranslator, members)))


def _references(task: Any, split: str) -> list[list[str]]:
    symbols, targets = list(task.target_dictionary.symbols), task.dataset(split).tgt
    symbols[UNK] = "<unk in reference>"  # no <unk> of the student's may match it
    return [[symbols[i] for i in targets[line][:-1].tolist()] for line in range(len(targets))]
