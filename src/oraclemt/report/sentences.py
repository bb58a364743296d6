"""The test sentences that systems translate differently, for the page's search."""

import html
from collections.abc import Mapping
from typing import Any

from oraclemt.experiment.layout import ExperimentFiles
from oraclemt.experiment.recipes import scored_runs
from oraclemt.files import read_tokens
from oraclemt.oracles.reference import ReferenceOracle


def differing_sentences(config: Mapping[str, Any]) -> dict[str, Any]:
    """Of each system's first seed. A sentence lists each distinct translation once."""
    files, first_seeds = ExperimentFiles(config), dict(reversed(scored_runs(config)))
    systems = list(dict(scored_runs(config)))
    outputs = [read_tokens(files.words(name, first_seeds[name], "test")) for name in systems]
    sources, references = map(read_tokens, files.corpus.sides("test", "words"))
    scorer, sentences = ReferenceOracle(references), []
    for line, translations in enumerate(zip(*outputs, strict=True)):
        distinct = list(dict.fromkeys(map(tuple, translations)))
        if len(distinct) > 1:
            sentences.append(
                {
                    "line": line + 1,
                    "source": _shown(sources[line]),
                    "reference": _shown(references[line]),
                    "texts": list(map(_shown, distinct)),
                    "bleu": [
                        round(100 * b) for b in scorer.score([line] * len(distinct), distinct)
                    ],
                    "ofSystem": [distinct.index(tuple(tokens)) for tokens in translations],
                }
            )
    return {"systems": systems, "sentences": sentences}


def _shown(tokens: list[str] | tuple[str, ...]) -> str:
    return html.unescape(" ".join(tokens))
