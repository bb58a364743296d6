"""The raw IWSLT14 archive, read as fairseq's standard preparation reads it."""

import re
import tarfile
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath

from oraclemt.corpus.parallel import ParallelText
from oraclemt.errors import InputError
from oraclemt.files import clean_text, require_same_length, split_lines

VALIDATION_STRIDE = 23
TEST_SETS = ("TED.dev2010", "TEDX.dev2012", "TED.tst2010", "TED.tst2011", "TED.tst2012")

_METADATA = re.compile(r"\s*</?(url|talkid|keywords|speaker|reviewer|translator|doc)\b")
_TEXT_TAGS = re.compile(r"</?(title|description)>")
_SEGMENT = re.compile(r'<seg id="\d*">(.*)</seg>')


def read_archive(path: Path, languages: Sequence[str]) -> dict[str, ParallelText]:
    """The training and test text. Validation is taken from training after cleaning."""
    members = _read_members(path)
    # An archive serves both directions, whichever one it is named for.
    pair = "-".join(languages)
    if f"train.tags.{pair}.{languages[0]}" not in members:
        pair = "-".join(reversed(languages))

    def lines(name: str) -> list[str]:
        if name not in members:
            raise InputError(
                f"{path} holds no {name}. Give the IWSLT14 archive for {' and '.join(languages)}."
            )
        return split_lines(clean_text(members[name], f"{path}/{name}"))

    def parallel(pattern: str, text_of: Callable[[list[str]], list[str]]) -> ParallelText:
        names = [pattern.format(language) for language in languages]
        source, target = (text_of(lines(name)) for name in names)
        require_same_length(f"{path}/{names[0]}", source, f"{path}/{names[1]}", target)
        return ParallelText(str(path), source, target)

    train = parallel(f"train.tags.{pair}.{{}}", _training_text)
    tests = [parallel(f"IWSLT14.{name}.{pair}.{{}}.xml", _segments) for name in TEST_SETS]
    source = [line for test in tests for line in test.source]
    target = [line for test in tests for line in test.target]
    return {"train": train, "test": ParallelText(str(path), source, target)}


def _read_members(path: Path) -> dict[str, bytes]:
    # Members stay in memory, so no name in an archive can make us write anywhere.
    try:
        with tarfile.open(path) as archive:
            return {
                PurePosixPath(member.name).name: file.read()
                for member in archive
                if member.isfile() and (file := archive.extractfile(member))
            }
    except (tarfile.TarError, EOFError, zlib.error) as error:
        raise InputError(f"{path} is not a whole tar archive. Get it again.") from error


def _training_text(lines: list[str]) -> list[str]:
    return [_TEXT_TAGS.sub("", line).strip() for line in lines if not _METADATA.match(line)]


def _segments(lines: list[str]) -> list[str]:
    matches = (_SEGMENT.search(line) for line in lines)
    return [match[1].strip().replace("\u2019", "'") for match in matches if match]
