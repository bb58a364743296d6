"""Moses as a decoder. Its search graphs stream through a pipe, and never reach the disk as text."""

import os
import tempfile
from pathlib import Path

from oraclemt._lattices import SearchGraphReader
from oraclemt.errors import InputError
from oraclemt.files import read_lines, write_lines
from oraclemt.lattices.decoding import Decoding, Job
from oraclemt.lattices.moses.installation import DECODER, Moses, require_escaped

_OPTION_OF = {"beam_threshold": "-beam-threshold", "stack_size": "-stack"}


class MosesDecoder:
    def __init__(self, moses: Moses, ini: Path, **search: float | None) -> None:
        moses.require(for_training=False)
        if ini.is_dir():
            raise InputError(f"{ini} is a folder. Give Moses a moses.ini.")
        self._moses, self._ini = moses, ini.absolute()
        self._options: list[object] = ["-f", self._ini.name, "-v", 0]
        for name, value in search.items():
            self._options += [] if value is None else [_OPTION_OF[name], value]

    def decode(self, job: Job) -> Decoding:
        lines = list(map(" ".join, job.sentences))
        require_escaped(lines, job.source, job.first + 1)
        if not lines:
            return []
        read_end, write_end = os.pipe()
        with (
            tempfile.TemporaryDirectory() as folder,
            os.fdopen(read_end),
            os.fdopen(write_end, "w") as their_end,
        ):
            text, nbest = Path(folder, "input"), Path(folder, "nbest")
            write_lines(text, lines)
            options = [
                *self._options,
                *("-i", text, "-threads", job.workers.threads),
                *("-n-best-list", nbest, 1, "-output-search-graph", f"/dev/fd/{write_end}"),
            ]
            # Relative paths in the ini start at its folder, as for the built-in decoder.
            with self._moses.running(DECODER, options, cwd=self._ini.parent, pass_fds=[write_end]):
                their_end.close()
                reader = SearchGraphReader(Path(f"/dev/fd/{read_end}"), 0)
                for number in range(job.first + 1, job.first + len(lines) + 1):
                    if (graph := reader.next()) is None:
                        raise InputError(
                            f"{job.source}:{number}: Moses wrote no graph. Check {self._ini}."
                        )
                    yield graph
            # Moses's own -start-translation-id makes it write no graphs at all.
            numbered = enumerate(read_lines(nbest), job.first)
            return [f"{number} {line.partition(' ')[2]}" for number, line in numbered]
