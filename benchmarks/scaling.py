"""The corpus and lattice stages on Multi30k, and on ten times as much."""

import tempfile
from pathlib import Path

from benchmarks.measuring import real_data, show
from benchmarks.processes import ORACLEMT, Usage, measure
from oraclemt.files import read_lines, write_lines

_COPIES = (1, 10)
_LANGUAGES = ("de", "en")
# Run in the folder of the raw text.
_STAGES = {
    "corpus": "corpus prepare --train train.de --train train.en --valid few.de --valid few.en "
    "--test few.de --test few.en --languages de en --merges 5000 --max-length 175 --max-ratio 9 "
    "--out .",
    "alignment": "lattices align train.words.de train.words.en --out alignment.gz",
    "language model": "lattices language-model train.words.en --out lm.arpa.gz",
    "phrases": "lattices phrases train.words.de train.words.en --alignment alignment.gz "
    "--language-model lm.arpa.gz --out .",
    "compiling": "lattices compile moses.ini --out compiled",
    "decoding": "lattices decode --model compiled --source train.words.de --beam-threshold 0.1 "
    "--codes bpe.codes --dictionary dictionary.txt --out train.lattices",
}


def run() -> None:
    small, large = map(_measure_stages, _COPIES)
    rows = [
        {
            "stage": stage,
            "CPU s": small[stage].cpu_seconds,
            "CPU s, 10 times": large[stage].cpu_seconds,
            "time grew": large[stage].cpu_seconds / small[stage].cpu_seconds,
            "MB": round(small[stage].megabytes),
            "MB, 10 times": round(large[stage].megabytes),
            "memory grew": large[stage].megabytes / small[stage].megabytes,
        }
        for stage in _STAGES
    ]
    show("Multi30k, and ten times as much", rows)


def _measure_stages(copies: int) -> dict[str, Usage]:
    """Each copy has words of its own, so no phrase repeats: the worst case for memory."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for language in _LANGUAGES:
            lines = read_lines(real_data() / "multi30k" / f"train.{language}.gz")
            marks = "abcdefghij"[:copies]
            marked = (" ".join(mark + w for w in line.split()) for mark in marks for line in lines)
            write_lines(folder / f"train.{language}", marked)
            write_lines(folder / f"few.{language}", lines[:10])
        return {s: measure([*ORACLEMT, *line.split()], folder) for s, line in _STAGES.items()}
