"""The files of a prepared corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from oraclemt.files import read_json

SPLITS = ("train", "valid", "test")
# The raw text, its tokens, and those after BPE: all three line for line.
FORMS = ("raw", "words", "subwords")


@dataclass(frozen=True)
class PreparedCorpus:
    folder: Path
    languages: Sequence[str]

    @classmethod
    def open(cls, folder: Path) -> "PreparedCorpus":
        return cls(folder, read_json(cls(folder, ()).manifest)["languages"])

    @property
    def manifest(self) -> Path:
        return self.folder / "manifest.json"

    @property
    def codes(self) -> Path:
        return self.folder / "bpe.codes"

    @property
    def dictionary(self) -> Path:
        return self.folder / "dictionary.txt"

    @property
    def dictionaries(self) -> tuple[Path, Path]:
        """The source's and the target's: the same, unless a user's model has two."""
        return self.folder / "source-dictionary.txt", self.dictionary

    def source(self, split: str, form: str) -> Path:
        return self.folder / f"{split}.{form}.{self.languages[0]}"

    def target(self, split: str, form: str) -> Path:
        return self.folder / f"{split}.{form}.{self.languages[1]}"

    def sides(self, split: str, form: str) -> tuple[Path, Path]:
        return self.source(split, form), self.target(split, form)

    def data_files(self) -> list[Path]:
        texts = [path for split in SPLITS for form in FORMS for path in self.sides(split, form)]
        return [*texts, self.codes, *self.dictionaries]
