"""The report's tables and figures: their order, titles and captions."""

from collections.abc import Callable
from typing import NamedTuple

from matplotlib.figure import Figure

from oraclemt.evaluation.findings import Row
from oraclemt.report import figures


class Exhibit(NamedTuple):
    name: str  # of its table, and of its files
    title: str
    caption: str
    draw: Callable[[list[Row]], Figure] | None = None


SECTIONS = {
    "Scores": [
        Exhibit(
            "differences",
            "Differences in BLEU",
            "Each run is paired with the one that began from the same baseline. Low and high bound "
            "a 95% interval over sentences and, where there are several, seeds. p is from "
            "approximate randomisation of the sentences, with ties counted.",
            figures.differences,
        ),
        Exhibit(
            "systems",
            "Systems",
            "Means over the seeds, for the last checkpoint of every run, with its length penalty "
            "chosen on validation data. BLEU is on tokenised, lower-cased text unless it is called "
            "detokenized. The provenance gives both signatures.",
        ),
        Exhibit("runs", "Each run", "The same for each seed. Seed 0 of a teacher is its ensemble."),
        Exhibit(
            "costs", "Cost of training", "For one seed, in CPU minutes. A teacher counts in full."
        ),
        Exhibit(
            "corpus", "The corpus", "Sentence pairs, and how many sources also occur in training."
        ),
    ],
    "The oracle": [
        Exhibit(
            "prefixes",
            "Corrections by the length of the prefix",
            "The oracle continues the first part of the student's translation. The student's own "
            "continuation is the rest of that translation. The indicator fires where the oracle's "
            "sentence BLEU is the higher.",
            figures.prefixes,
        ),
        Exhibit(
            "continuations",
            "How idiosyncratic the corrections are",
            "BLEU, chrF and TER of prefix plus continuation. The log-probability is the student's "
            "of the continuation, in nats a token.",
        ),
        Exhibit(
            "pruning",
            "Lattices by pruning",
            "Means for a sentence. An oracle maps a lattice's kilobytes into memory. Best "
            "BLEU is the decoder's own. Decoding's time and peak memory include loading its model.",
        ),
        Exhibit(
            "orders",
            "The oracle with no prefix, at N = 2 and N = 4",
            "Each order has its own p and r, chosen on these same sentences, which flatters the "
            "oracle a little. The time is for a query with a prefix, filling the cache included.",
        ),
        Exhibit("grid", "The grid of p and r", "BLEU of the oracle with no prefix.", figures.grid),
        Exhibit(
            "lattices",
            "Training lattices beside validation lattices",
            "A system that decodes its own training sentences remembers them.",
        ),
    ],
    "Fine-tuning": [
        Exhibit(
            "curves",
            "Losses against BLEU",
            "Each system's own loss, and greedy BLEU on validation data. At update 0 stands the "
            "baseline that it began from.",
            figures.curves,
        ),
        Exhibit(
            "logits",
            "What changed in the logits",
            "The root mean square change along the test references, and the share of its square "
            "that is a shift common to the vocabulary, which softmax ignores.",
        ),
    ],
    "Exposure bias": [
        Exhibit(
            "recovery",
            "BLEU lost after a forced wrong token",
            "A word from another sentence replaces a token a third of the way into the greedy "
            "translation. Part of the loss is that token's own; the rest comes after it. The "
            "other domain is a test set from another corpus.",
        ),
        Exhibit(
            "beams",
            "BLEU against beam size",
            "On fewer sentences than the other tables, with each run's own length penalty and "
            "with none.",
            figures.beams,
        ),
        Exhibit(
            "faults",
            "Repetition and hallucination",
            "A translation is repeating if a word trigram occurs in it more often than any does in "
            "the reference. It is detached, our proxy for hallucination, if its chrF is below what "
            "one unrelated reference in ten reaches.",
        ),
        Exhibit(
            "lengths", "BLEU by length", "By quartile of the source's length.", figures.lengths
        ),
    ],
}
