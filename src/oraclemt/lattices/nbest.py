"""Moses's n-best format, with one line a sentence."""

from pathlib import Path

from oraclemt.errors import InputError
from oraclemt.files import read_lines


def read_best(path: Path) -> list[str]:
    translations = []
    for number, line in enumerate(read_lines(path), 1):
        fields = line.split("|||")
        if len(fields) < 4:
            raise InputError(f"{path}:{number}: not an n-best line. Give the file of --nbest.")
        translations.append(fields[1].strip())
    return translations
