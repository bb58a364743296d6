"""A Kneser-Ney language model in ARPA format, estimated by OpenGrm."""

import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from oraclemt.corpus.dictionary import UNKNOWN
from oraclemt.files import create_bytes, read_tokens, write_lines


def estimate_language_model(text: Path, order: int, out: Path) -> None:
    # OpenGrm gives no probability to a word that it has not seen, so it sees <unk> once.
    sentences = [*filter(None, read_tokens(text)), [UNKNOWN]]
    # For each context, ngrammake scans the words up to the last that follows it: common ones first.
    counts = Counter(word for sentence in sentences for word in sentence)
    symbols = ["<epsilon>", *(word for word, _ in counts.most_common())]
    with tempfile.TemporaryDirectory() as folder:
        write_lines(Path(folder, "text"), map(" ".join, sentences))
        write_lines(Path(folder, "symbols"), (f"{word} {i}" for i, word in enumerate(symbols)))
        for command in (
            "farcompilestrings --fst_type=compact --symbols=symbols --keep_symbols text far",
            f"ngramcount --order={order:d} far counts",
            "ngrammake --method=kneser_ney --bins=3 counts model",
            "ngramprint --ARPA model arpa",
        ):
            subprocess.run(command.split(), cwd=folder, check=True)
        with create_bytes(out) as file:
            file.write(Path(folder, "arpa").read_bytes())
