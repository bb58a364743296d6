"""Training by `lmplz` and `train-model.perl`, on our word alignment in place of GIZA++'s."""

import shutil
import tempfile
from pathlib import Path

from oraclemt.files import copy_file, create_bytes, read_lines, require_same_length, write_lines
from oraclemt.lattices.model_folder import PHRASE_TABLE, REORDERING_TABLE
from oraclemt.lattices.moses.installation import LMPLZ, TRAINER, Moses, require_escaped

_REORDERING = "wbe-msd-bidirectional-fe"


def estimate_language_model(moses: Moses, text: Path, order: int, out: Path) -> None:
    moses.require(for_training=True)
    with tempfile.TemporaryDirectory() as folder:
        clean, arpa = Path(folder, "text"), Path(folder, "arpa")
        write_lines(clean, filter(None, _escaped_lines(text)))
        # Unasked, it takes 80% of the machine's memory, and gives up on a small corpus.
        options = ["--memory=1G", "--discount_fallback", f"--temp_prefix={folder}/"]
        moses.run(LMPLZ, [*options, "-o", order, "--text", clean, "--arpa", arpa])
        with create_bytes(out) as file, arpa.open("rb") as model:
            shutil.copyfileobj(model, file)


def train_tables(moses: Moses, source: Path, target: Path, alignment: Path, out: Path) -> None:
    moses.require(for_training=True)
    sources, targets, links = _escaped_lines(source), _escaped_lines(target), read_lines(alignment)
    require_same_length(source, sources, target, targets)
    require_same_length(source, sources, alignment, links)
    # Away from the project, whose path the scripts would put into shell commands unquoted.
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "model")
        write_lines(Path(folder, "corpus.f"), sources)
        write_lines(Path(folder, "corpus.e"), targets)
        write_lines(model / "aligned.given", links)
        options = [
            *("--first-step=4", "--last-step=7", "--alignment=given", "--f=f", "--e=e"),
            *(f"--root-dir={folder}", f"--corpus={folder}/corpus", "--cores=1"),
            f"--reordering={_REORDERING}",
        ]
        moses.run(TRAINER, options, cwd=folder)
        copy_file(model / "phrase-table.gz", out / PHRASE_TABLE)
        copy_file(model / f"reordering-table.{_REORDERING}.gz", out / REORDERING_TABLE)


def _escaped_lines(path: Path) -> list[str]:
    lines = [" ".join(line.split()) for line in read_lines(path)]
    require_escaped(lines, path)
    return lines
