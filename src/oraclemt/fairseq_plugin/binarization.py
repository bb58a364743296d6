"""A prepared corpus in fairseq's memory-mapped format."""

from pathlib import Path

from fairseq.binarizer import Binarizer, BinarizeSummary, FileBinarizer
from fairseq.data import Dictionary
from torch import Tensor

from oraclemt.corpus.layout import PreparedCorpus
from oraclemt.corpus.subwords import Segmenter, read_codes
from oraclemt.fairseq_plugin.translation import encode
from oraclemt.files import atomic_path, copy_file, read_tokens, require_same_length, write_lines
from oraclemt.lattices.nbest import read_best

_SIDES = ("source", "target")  # in place of language codes, which fairseq parses out of file names


class _LineBinarizer(Binarizer):
    """fairseq's own writes each id into a tensor separately, which is most of its time."""

    def __init__(self, dictionary: Path) -> None:
        self.symbols = Dictionary.load(str(dictionary))

    def binarize_line(self, line: str, summary: BinarizeSummary) -> Tensor:
        return encode(line.split(), self.symbols)


def binarize(corpus: PreparedCorpus, out: Path, spliced: tuple[Path, Path] | None = None) -> None:
    """Training and validation only: the test set is read as text, when it is translated.

    `spliced` names more sources and their 1-best list. fairseq adds `train1` to `train`.
    """
    with atomic_path(out) as folder:
        texts = {split: corpus.sides(split, "subwords") for split in ("train", "valid")}
        if spliced:
            texts["train1"] = _segment(corpus, *spliced, folder.parent)
        for number, (side, dictionary) in enumerate(zip(_SIDES, corpus.dictionaries, strict=True)):
            copy_file(dictionary, folder / f"dict.{side}.txt")
            binarizer = _LineBinarizer(dictionary)
            for split, sides in texts.items():
                text, prefix = sides[number], folder / f"{split}.source-target.{side}"
                FileBinarizer.multiprocess_dataset(
                    str(text), "mmap", binarizer, str(prefix), vocab_size=len(binarizer.symbols)
                )


def _segment(corpus: PreparedCorpus, source: Path, nbest: Path, scratch: Path) -> tuple[Path, Path]:
    sources, targets = read_tokens(source), [line.split() for line in read_best(nbest)]
    require_same_length(source, sources, nbest, targets)
    segment = Segmenter(read_codes(corpus.codes)).segment
    # No longer than the real ones, so that any batch size that holds those holds these.
    real = [line for path in corpus.sides("train", "subwords") for line in read_tokens(path)]
    longest = max(map(len, real))
    pairs = zip(map(segment, sources), map(segment, targets), strict=True)
    kept = [pair for pair in pairs if all(0 < len(side) <= longest for side in pair)]
    paths = scratch / "source", scratch / "target"
    for number, path in enumerate(paths):
        write_lines(path, (" ".join(pair[number]) for pair in kept))
    return paths
