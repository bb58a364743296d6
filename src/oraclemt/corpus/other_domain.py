"""A test set of another corpus, in a prepared corpus's subwords."""

from pathlib import Path

from oraclemt.corpus.conversion import Conversion
from oraclemt.corpus.layout import PreparedCorpus
from oraclemt.corpus.parallel import ParallelText
from oraclemt.errors import InputError
from oraclemt.files import write_json, write_lines


def prepare_other_domain(text: ParallelText, like: PreparedCorpus, out: Path) -> None:
    if not any(a.strip() and b.strip() for a, b in zip(text.source, text.target, strict=True)):
        raise InputError(f"{text.origin}: no usable test pairs. Give more text.")
    conversion, corpus = Conversion.of(like), PreparedCorpus(out, like.languages)
    sides = zip(
        corpus.sides("test", "subwords"), (text.source, text.target), like.languages, strict=True
    )
    for path, lines, language in sides:
        write_lines(path, map(" ".join, conversion.to_subwords(lines, language, text.origin)))
    write_json(corpus.manifest, {"languages": list(like.languages), "pairs": {"test": len(text)}})
