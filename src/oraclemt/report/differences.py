"""Each system of an experiment against its control."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from oraclemt.evaluation.scoring import tokenized_bleu
from oraclemt.evaluation.significance import Comparer
from oraclemt.experiment.layout import ExperimentFiles
from oraclemt.experiment.recipes import control_of, recipes
from oraclemt.files import read_lines


def difference_rows(
    config: Mapping[str, Any], splits: Sequence[str]
) -> Iterator[dict[str, object]]:
    files, all_recipes = ExperimentFiles(config), recipes(config)
    pairs = [("control", "baseline")] + [
        (name, other)
        for name, system in config["systems"].items()
        for other in (control_of(config, name), *system["compare_with"])
    ]
    for split in splits:
        references = read_lines(files.corpus.target(split, "words"))
        comparer = Comparer(tokenized_bleu(), references)
        for pair in pairs:
            seeds = min((all_recipes[name].seeds for name in pair), key=len)
            runs = ([read_lines(files.words(name, seed, split)) for seed in seeds] for name in pair)
            found = comparer.compare(*runs)
            yield {
                "system": pair[0],
                "against": pair[1],
                "split": split,
                "seeds": len(seeds),
                "bleu": round(found.bleu, 2),
                "delta": round(found.delta, 2),
                "low": round(found.interval[0], 2),
                "high": round(found.interval[1], 2),
                "p": round(found.p, 4),
                "changed": found.changed,
                "sentences": len(references),
            }
