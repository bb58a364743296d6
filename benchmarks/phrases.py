"""Phrase extraction and scoring beside Moses's, and up to IWSLT14's size."""

import tempfile
from pathlib import Path

from benchmarks.aligned_corpus import FOLDER, PAIRS, AlignedCorpus, aligned_corpus, moses, train
from benchmarks.measuring import show
from benchmarks.processes import ORACLEMT, measure
from oraclemt.files import read_lines, read_tokens, write_lines


def run() -> None:
    moses()
    corpus = aligned_corpus()
    theirs, ours = train(corpus, FOLDER / "moses", True), train(corpus, FOLDER / "builtin", False)
    row = {"Moses": theirs.cpu_seconds, "ours": ours.cpu_seconds}
    show(
        "Phrase tables, in CPU seconds",
        [{"pairs": PAIRS, **row, "ratio": row["Moses"] / row["ours"]}],
    )
    show("The built-in system as the corpus grows", [_grow(corpus, n) for n in (1, 2, 4)])


def _grow(corpus: AlignedCorpus, copies: int) -> dict[str, object]:
    """Each copy has words of its own, so no phrase repeats: the worst case for memory."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        larger = AlignedCorpus(*(folder / field for field in corpus._fields))
        for path, out in zip(corpus[:2], larger[:2], strict=True):
            lines = read_tokens(path)
            write_lines(
                out, (" ".join(f"{w}{n}" for w in line) for n in range(copies) for line in lines)
            )
        write_lines(larger.alignment, read_lines(corpus.alignment) * copies)
        tables = train(larger, folder, False)
        lattices, compiled = [*ORACLEMT, "lattices"], folder / "compiled"
        compiling = measure([*lattices, "compile", folder / "moses.ini", "--out", compiled])
        write_lines(folder / "one", read_lines(larger.source)[:1])
        files = ["--model", compiled, "--source", folder / "one", "--out", folder / "store"]
        return {
            "pairs": copies * PAIRS,
            "tables, s": tables.seconds,
            "tables, MB": round(tables.megabytes),
            "compiling, s": compiling.seconds,
            "compiling, MB": round(compiling.megabytes),
            "decoding one sentence, s": measure([*lattices, "decode", *files]).seconds,
        }
