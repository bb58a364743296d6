"""Moses tokenisation: escaped, lower-cased, and without hyphen splitting."""

from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

from sacremoses import MosesDetokenizer, MosesTokenizer

from oraclemt.corpus.parallel import ParallelText
from oraclemt.corpus.subwords import JOINER
from oraclemt.errors import InputError
from oraclemt.progress import progress

_LINES_PER_TASK = 1000
_RESERVED = str.maketrans({"|": "&#124;", "[": "&#91;", "]": "&#93;", "<": "&lt;", ">": "&gt;"})


def tokenize(lines: Sequence[str], language: str, threads: int = 1) -> list[str]:
    tokenize_line = partial(_tokenize_line, language)
    task = f"tokenise {language}"
    if threads == 1 or len(lines) < 4 * _LINES_PER_TASK:
        return list(progress(map(tokenize_line, lines), task, len(lines)))
    with ProcessPoolExecutor(threads) as pool:
        tokenized = pool.map(tokenize_line, lines, chunksize=_LINES_PER_TASK)
        return list(progress(tokenized, task, len(lines)))


def tokenize_parallel(text: ParallelText, languages: Sequence[str], threads: int) -> ParallelText:
    source = tokenize(text.source, languages[0], threads)
    return ParallelText(text.origin, source, tokenize(text.target, languages[1], threads))


def keep_tokens(lines: Sequence[str], name: object) -> list[str]:
    """For text that came tokenised, escaped or not: only what Moses or fairseq would misread."""
    for number, line in enumerate(lines, 1):
        if JOINER in line and any(
            word.endswith(JOINER) and word != JOINER for word in line.split()
        ):
            raise InputError(
                f"{name}:{number}: a word ends in {JOINER}, as if segmented. Give whole words "
                "(sed 's/@@ //g'), and the BPE codes as `codes`."
            )
    return [" ".join(line.translate(_RESERVED).split()) for line in map(_split_joiners, lines)]


def detokenize(lines: Sequence[str], language: str) -> list[str]:
    """Rejoin punctuation and undo the escaping, once."""
    detokenizer = MosesDetokenizer(language)
    return [detokenizer.detokenize(line.split()) for line in lines]


def _split_joiners(line: str) -> str:
    return " ".join("@ @" if word == JOINER else word for word in line.split())


@cache
def _tokenizer(language: str) -> MosesTokenizer:
    return MosesTokenizer(language)


def _tokenize_line(language: str, line: str) -> str:
    return " ".join(_tokenizer(language).tokenize(line, escape=True)).lower()
