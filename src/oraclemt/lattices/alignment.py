"""Word alignment by sil-thot: fast_align both ways, symmetrised by grow-diag-final-and."""

from pathlib import Path
from typing import Any

from thot.alignment import FastAlignModel, SymmetrizationHeuristic, SymmetrizedAligner

from oraclemt.files import read_tokens, require_same_length, write_lines
from oraclemt.progress import progress

_ITERATIONS = 5


def align(source_path: Path, target_path: Path, out: Path) -> None:
    """Write each pair's links as SOURCE-TARGET positions, from 0."""
    source, target = read_tokens(source_path), read_tokens(target_path)
    require_same_length(source_path, source, target_path, target)
    direct, inverse = _train(source, target), _train(target, source)
    aligner = SymmetrizedAligner(direct, inverse)
    aligner.heuristic = SymmetrizationHeuristic.GROW_DIAG_FINAL_AND

    def links(pair: tuple[list[str], list[str]]) -> str:
        if not all(pair):
            return ""
        _, matrix = aligner.get_best_alignment(*pair)
        return " ".join(f"{f}-{e}" for f, e in zip(*matrix.to_numpy().nonzero(), strict=True))

    pairs = zip(source, target, strict=True)
    write_lines(out, map(links, progress(pairs, "align", len(source))))


def _train(source: list[list[str]], target: list[list[str]]) -> Any:
    model = FastAlignModel()
    for pair in zip(source, target, strict=True):
        model.add_sentence_pair(*pair)
    model.start_training()
    for _ in progress(range(_ITERATIONS), "train the aligner"):
        model.train()
    model.end_training()
    return model
