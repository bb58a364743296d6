"""A prepared corpus in fairseq's memory-mapped format."""

from pathlib import Path

from fairseq.binarizer import FileBinarizer, VocabularyDatasetBinarizer
from fairseq.data import Dictionary

from oraclemt.corpus.layout import PreparedCorpus
from oraclemt.files import atomic_path, copy_file

_SIDES = ("source", "target")  # in place of language codes, which fairseq parses out of file names


def binarize(corpus: PreparedCorpus, out: Path) -> None:
    """Training and validation only: the test set is read as text, when it is translated."""
    binarizer = VocabularyDatasetBinarizer(Dictionary.load(str(corpus.dictionary)))
    with atomic_path(out) as folder:
        for side in _SIDES:
            copy_file(corpus.dictionary, folder / f"dict.{side}.txt")
        for split in ("train", "valid"):
            for side, text in zip(_SIDES, corpus.sides(split, "subwords"), strict=True):
                prefix = folder / f"{split}.source-target.{side}"
                FileBinarizer.multiprocess_dataset(
                    str(text), "mmap", binarizer, str(prefix), vocab_size=len(binarizer.dict)
                )
