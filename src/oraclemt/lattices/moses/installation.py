"""The programs of a Moses installation, and the text that they can be trusted with."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from oraclemt.errors import InputError

DECODER, LMPLZ, TRAINER = "bin/moses", "bin/lmplz", "scripts/training/train-model.perl"
_FOR_TRAINING = (
    LMPLZ,
    TRAINER,
    "scripts/generic/extract-parallel.perl",
    "scripts/generic/score-parallel.perl",
    *(f"bin/{name}" for name in ("extract", "score", "consolidate", "lexical-reordering-score")),
)
_SYSTEM_PROGRAMS = ("perl", "sort", "split", "gzip")
_LOG_LINES_SHOWN = 12
_STEP_HEADING = re.compile(r"\(\d[.\d]*\) ")


class Moses:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.expanduser().resolve()

    def problems(self, for_training: bool) -> list[str]:
        if not self.folder.is_dir():
            return [f"{self.folder} is not a folder"]
        programs = [DECODER, *(_FOR_TRAINING if for_training else ())]
        lacking = [name for name in programs if not os.access(self.folder / name, os.X_OK)]
        problems = [f"{self.folder} has no runnable {', '.join(lacking)}"] if lacking else []
        if for_training:
            problems += [
                f"{name} is not on PATH" for name in _SYSTEM_PROGRAMS if not shutil.which(name)
            ]
            # Its scripts put both into shell commands, unquoted.
            problems += [
                f"Moses's scripts need {what} to be a plain path, without spaces: not {path}"
                for what, path in (("its folder", self.folder), ("TMPDIR", tempfile.gettempdir()))
                if not re.fullmatch(r"[\w/.+-]+", str(path))
            ]
        return problems

    def require(self, for_training: bool) -> None:
        if problems := self.problems(for_training):
            raise InputError(f"{'; '.join(problems)}. docs/moses.md says what Moses needs.")

    @contextmanager
    def running(self, program: str, options: Sequence[object], **place: Any) -> Iterator[None]:
        """Runs while the block does. If both fail, the program's failure is the one shown."""
        command = [str(part) for part in (self.folder / program, *options)]
        streams: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        process = subprocess.Popen(command, text=True, errors="replace", **streams, **place)
        last_lines: deque[str] = deque(maxlen=_LOG_LINES_SHOWN)
        relay = threading.Thread(target=_relay, args=(process.stderr, last_lines), daemon=True)
        relay.start()
        try:
            yield
            process.wait()
        except InputError:
            # A crash closes its output a moment before its status can be read.
            with suppress(subprocess.TimeoutExpired):
                process.wait(1)
            if not process.returncode:
                raise
        finally:
            process.kill()
            process.wait()
        relay.join(1)  # a child of the program may still hold the pipe
        if process.returncode:
            failure = f"{command[0]} ended with status {process.returncode}. Mend what it says:"
            raise InputError("\n  ".join([failure, *last_lines]))

    def run(self, program: str, options: Sequence[object], **place: Any) -> None:
        with self.running(program, options, **place):
            pass


def _relay(messages: IO[str], last_lines: deque[str]) -> None:
    """As with fairseq, all talk goes to standard output, and progress to standard error."""
    with messages:
        for line in map(str.rstrip, messages):
            last_lines.append(line)
            print(line, file=sys.stderr if _STEP_HEADING.match(line) else sys.stdout, flush=True)


def require_escaped(sentences: Iterable[str], path: Path, first_line: int = 1) -> None:
    """Moses silently cuts `a|b` to `a`, and crashes on `[x]` and `<s>`."""
    for number, sentence in enumerate(sentences, first_line):
        if found := re.search(r"[|<>[\]]", sentence):
            raise InputError(
                f"{path}:{number}: Moses cannot read {found[0]!r}. Escape the text, as "
                "`oraclemt corpus tokenize` does."
            )
