"""The built-in decoder, from a `moses.ini` or from the compiled form of one."""

from dataclasses import asdict
from functools import partial
from pathlib import Path

from oraclemt._phrase_based import Model, SearchSettings
from oraclemt.errors import InputError
from oraclemt.files import atomic_path, read_json, write_json
from oraclemt.lattices.decoding import Decoding, Job
from oraclemt.lattices.moses_ini import Search, describe_features, read_moses_ini

_ARRAYS, _SETTINGS = "model.bin", "model.json"


class BuiltinDecoder:
    def __init__(self, model: Path, **search: float | None) -> None:
        """`model` is a moses.ini, or a folder from `save`. Its search settings are the defaults."""
        if model.is_dir():
            self._model = Model.map(model / _ARRAYS)
            settings = read_json(model / _SETTINGS)
            self._names, own = settings["features"], settings["search"]
        else:
            ini = read_moses_ini(model)
            tables = ini.files["PhraseDictionaryMemory"], ini.files.get("LexicalReordering")
            self._model = Model(ini.files["KENLM"], *tables, ini.weights, ini.table_limit)
            self._names, own = ini.names, asdict(ini.search)
        given = {name: value for name, value in search.items() if value is not None}
        self._search = Search(**own | given)

    def save(self, folder: Path) -> None:
        ours = (_ARRAYS, _SETTINGS, ".snakemake_timestamp")
        if others := [path.name for path in folder.glob("*") if path.name not in ours]:
            raise InputError(f"{folder} holds {others[0]}. Compile into a folder of its own.")
        with atomic_path(folder) as new:
            write_json(new / _SETTINGS, {"features": self._names, "search": asdict(self._search)})
            with (new / _ARRAYS).open("wb") as file:
                self._model.write(file)

    def decode(self, job: Job) -> Decoding:
        settings = SearchSettings(**asdict(self._search))
        tasks = (partial(self._model.decode, sentence, settings) for sentence in job.sentences)
        best_lines = []
        for number, translation in enumerate(job.workers.run(tasks), job.first):
            words = "".join(f"{word} " for word in translation.best)
            scores = describe_features(self._names, translation.features)
            best_lines.append(f"{number} ||| {words} ||| {scores} ||| {translation.score:g}")
            yield translation.graph
        return best_lines
