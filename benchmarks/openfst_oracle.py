"""The lattice oracle the usual way: OpenFst composition and shortest path, twice a query.

It is the benchmark's baseline, and the tests' second opinion. The minimal lattice and the
reference's scorer are built in advance; with `precompose`, so is their composition.
"""

from collections.abc import Iterable, Sequence

import pynini


class OpenFstOracle:
    """For one sentence. Tokens are OpenFst labels; 0 stands for one that no lattice holds."""

    def __init__(
        self,
        lattice: pynini.Fst,
        reference: Sequence[int],
        p: float = 0.25,
        r: float = 0.3,
        order: int = 2,
        precompose: bool = False,
    ) -> None:
        self._gains = [1 / (4 * p * r**n) for n in range(order)]
        self._lattice = lattice.copy().optimize().arcsort("olabel")
        self._starts = self._lattice.copy()
        labels: set[int] = set()
        for state in self._starts.states():
            self._starts.set_final(state)
            labels.update(arc.olabel for arc in self._starts.arcs(state))
        self._length_cost, self._anything = _loop_over(labels, 1), _loop_over(labels, 0)
        self._rewards, self._weighted = self._scorer(reference), None
        if precompose:
            self._weighted = pynini.compose(self._lattice, self._rewards).arcsort("ilabel")

    def complete(self, prefix: Sequence[int]) -> tuple[list[int], list[int]]:
        """The nearest prefix and the continuation."""
        nearest = list(prefix)
        if 0 in prefix or pynini.compose(_chain(prefix), self._starts).num_states() == 0:
            nearest = _best_labels(pynini.compose(self._starts, self._scorer(prefix)))
        allowed = _chain(nearest).concat(self._anything)
        if self._weighted is None:
            paths = pynini.compose(pynini.compose(allowed, self._lattice), self._rewards)
        else:
            paths = pynini.compose(allowed, self._weighted)
        return nearest, _best_labels(paths)[len(nearest) :]

    def _scorer(self, reference: Sequence[int]) -> pynini.Fst:
        """A state for each n-gram of the reference; backing off is free, and never pays."""
        fst, order = self._length_cost.copy(), len(self._gains)
        states: dict[tuple[int, ...], int] = {(): 0}
        for n in range(1, order + 1):
            weight = 1 - sum(self._gains[:n])
            for ngram in set(zip(*(reference[i:] for i in range(n)), strict=False)):
                if 0 in ngram:
                    continue
                if n < order:
                    states[ngram] = fst.add_state()
                    fst.set_final(states[ngram])
                    fst.add_arc(states[ngram], pynini.Arc(0, 0, 0, states[ngram[1:]]))
                target = states[ngram if n < order else ngram[1:]]
                fst.add_arc(states[ngram[:-1]], pynini.Arc(ngram[-1], ngram[-1], weight, target))
        return fst.arcsort("ilabel")


def labels_of(vocabulary: Sequence[str], sentences: Iterable[Sequence[str]]) -> list[list[int]]:
    labels = {token: label for label, token in enumerate(vocabulary, 1)}
    return [[labels.get(token, 0) for token in sentence] for sentence in sentences]


def _loop_over(labels: Iterable[int], weight: float) -> pynini.Fst:
    fst = _chain([])
    for label in sorted(labels):
        fst.add_arc(0, pynini.Arc(label, label, weight, 0))
    return fst


def _chain(labels: Iterable[int]) -> pynini.Fst:
    return pynini.accep("".join(f"[{label}]" for label in labels))


def _best_labels(fst: pynini.Fst) -> list[int]:
    return [label for label in pynini.shortestpath(fst).paths().olabels() if label]
