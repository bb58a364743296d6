"""Reading and writing files: UTF-8, optionally gzipped, and never half written."""

import fcntl
import gzip
import hashlib
import json
import os
import shutil
import sys
import tempfile
import unicodedata
import zlib
from collections.abc import Iterable, Iterator, Sequence, Sized
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, Any, cast

from oraclemt.errors import NO_SPACE, InputError

Sentences = Sequence[Sequence[str]]  # each a sequence of tokens

STANDARD_INPUT = Path("-")
_BLOCK_BYTES = 1 << 18


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """Open for reading; `*.gz` is decompressed, and `-` is standard input."""
    opener: Any = gzip.open if path.suffix == ".gz" else open
    try:
        with (
            nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else opener(path, "rb") as file
        ):
            yield file
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path} is not a whole gzip file ({error}). Get it again.") from error


def clean_text(content: bytes, name: object, first_line: int = 1) -> str:
    """Decode whole lines: no BOM, composed accents, and LF after each. Only LF ends a line."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = first_line + error.object.count(b"\n", 0, error.start)
        raise InputError(f"{name}:{line}: not UTF-8. Save the file as UTF-8.") from error
    if text and not text.endswith("\n"):
        text += "\n"
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n")


def split_lines(text: str) -> list[str]:
    return text.split("\n")[:-1]


def read_blocks(path: Path) -> Iterator[str]:
    """The clean text, some whole lines at a time."""
    with open_bytes(path) as file:
        line = 1
        while content := file.read(_BLOCK_BYTES) + file.readline():
            yield clean_text(content, path, line)
            line += content.count(b"\n")


def read_lines(path: Path) -> list[str]:
    return [line for block in read_blocks(path) for line in split_lines(block)]


def read_tokens(path: Path) -> list[list[str]]:
    return [line.split() for line in read_lines(path)]


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def require_same_length(
    first_name: object, first: Sized, second_name: object, second: Sized
) -> None:
    if len(first) != len(second):
        raise InputError(
            f"{first_name} has {len(first)} sentences but {second_name} has {len(second)}. "
            "They must match line for line."
        )


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """Give a scratch path for a file or a folder, and move it to `path` if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{path.name}.", dir=path.parent) as scratch:
        new = Path(scratch, "new")
        try:
            yield new
        except OSError as error:
            if error.errno in NO_SPACE:
                error.filename = str(path)  # a failed write names no file
            raise
        if new.is_dir() and path.is_dir():
            path.rename(Path(scratch, "old"))
        new.replace(path)


@contextmanager
def create_bytes(path: Path) -> Iterator[IO[bytes]]:
    """Open for atomic writing; `*.gz` is compressed, to the same bytes every time."""
    with atomic_path(path) as new, new.open("wb") as file:
        if path.suffix == ".gz":
            with gzip.GzipFile("", "wb", compresslevel=1, fileobj=file, mtime=0) as compressed:
                yield cast(IO[bytes], compressed)
        else:
            yield file


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with create_bytes(path) as file:
        file.write("".join(f"{line}\n" for line in lines).encode())


def write_json(path: Path, value: object) -> None:
    write_lines(path, [json.dumps(value, indent=2, ensure_ascii=False)])


def copy_file(source: Path, target: Path) -> None:
    with atomic_path(target) as new:
        shutil.copyfile(source, new)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait until no other process holds this file. The kernel releases it, even after a kill."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as file:
        fcntl.lockf(file, fcntl.LOCK_EX)
        yield


def digest(*paths: Path) -> str:
    """SHA-256 of the files' contents, in order. A folder stands for the files in it."""
    sha256 = hashlib.sha256()
    for path in paths:
        for member in _files_in(path):
            with member.open("rb") as file:
                while block := file.read(_BLOCK_BYTES):
                    sha256.update(block)
    return sha256.hexdigest()


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(
        Path(folder, name)
        for folder, _, names in os.walk(path)
        for name in names
        if not name.startswith(".") and "__pycache__" not in folder
    )
