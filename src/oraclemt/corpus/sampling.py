"""Samples of a text. Corpora are sorted by document, so the first lines would not do."""


def evenly_spaced(lines: list[int], count: int | None) -> list[int]:
    if count is None or count >= len(lines):
        return lines
    return [lines[index * len(lines) // count] for index in range(count)]
