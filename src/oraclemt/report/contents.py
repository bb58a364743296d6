"""What a report says: its finding, its tables and its provenance."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, stdev
from typing import Any

from oraclemt.corpus.layout import SPLITS
from oraclemt.evaluation.findings import Row, Tables, grouped, join_tables
from oraclemt.experiment.layout import ExperimentFiles
from oraclemt.experiment.recipes import control_of
from oraclemt.files import read_json
from oraclemt.report import provenance
from oraclemt.report.curves import fine_tuning_rows
from oraclemt.report.sentences import differing_sentences
from oraclemt.report.table import read_table

_NAMES = ("system", "against", "split", "lattices", "kind", "decoding")
_NOT_SHOWN = ("note", "checkpoint", "bleu_signature", "bleu_detokenized_signature")


@dataclass(frozen=True)
class Report:
    title: str
    finding: str
    tables: Tables
    provenance: dict[str, Any]
    note: str = ""
    sentences: dict[str, Any] | None = None


def experiment_report(config: Mapping[str, Any], analyses: Sequence[Path]) -> Report:
    files = ExperimentFiles(config)
    runs, differences = (_read(files.root / f"scores{end}.tsv") for end in ("", ".differences"))
    tables = {
        "differences": differences,
        "systems": list(_over_seeds(runs)),
        "runs": runs,
        "costs": _read(files.root / "costs.tsv"),
        "corpus": _corpus(read_json(files.corpus.manifest)),
        "lattices": _read(files.root / "lattices.tsv") if config["lattices"] else [],
        "curves": list(fine_tuning_rows(config)),
        **join_tables(map(read_json, analyses)),
    }
    first = read_table(files.root / "scores.tsv")[0]
    signatures = {name: first[name] for name in first if name.endswith("signature")}
    headline = _headline(config, differences)
    return Report(
        config["experiment"],
        f"On the test set, {'; '.join(map(_describe, headline))}.",
        tables,
        signatures | provenance.of_experiment(config),
        config["note"],
        differing_sentences(config) | {"shown": [headline[0]["system"], headline[0]["against"]]},
    )


def study_report(tables: Tables, inputs: list[Path], settings: Mapping[str, Any]) -> Report:
    rows = grouped((r for r in tables["prefixes"] if r["oracle"] == "lattice"), "lattices")
    first, *_, last = max(rows.values(), key=lambda own: own[0]["oracle_bleu"])
    finding = (
        f"Where the student scores {first['student_bleu']:.1f} BLEU, the oracle in "
        f"{first['lattices']} reaches {first['oracle_bleu']:.1f} with no prefix, and "
        f"{last['oracle_bleu']:.1f} after {last['prefix_%']}% of the student's translation."
    )
    return Report("Oracle study", finding, tables, provenance.of_files(inputs, settings))


def _read(path: Path) -> list[Row]:
    def value(name: str, text: str) -> object:
        if name in _NAMES:
            return text
        if not text:
            return None
        return int(text) if text.isdigit() else float(text)

    return [{n: value(n, row[n]) for n in row if n not in _NOT_SHOWN} for row in read_table(path)]


def _over_seeds(runs: list[Row]) -> Iterator[Row]:
    for (system,), own in grouped(runs, "system").items():
        valid, test = ([row for row in own if row["split"] == s] for s in ("valid", "test"))
        yield {
            "system": system,
            "seeds": len(test),
            "valid_bleu": round(mean(row["bleu"] for row in valid), 2),
            "test_bleu": round(mean(row["bleu"] for row in test), 2),
            "test_sd": round(stdev(row["bleu"] for row in test), 2) if len(test) > 1 else None,
            "test_bleu_detokenized": round(mean(row["bleu_detokenized"] for row in test), 2),
            "test_length_ratio": round(mean(row["length_ratio"] for row in test), 3),
        }


def _corpus(manifest: Mapping[str, Any]) -> list[Row]:
    seen = manifest["sources_also_in_training"]
    return [
        {"split": split, "pairs": manifest["pairs"][split], "also_in_training": seen.get(split)}
        for split in SPLITS
    ]


def _headline(config: Mapping[str, Any], differences: list[Row]) -> list[Row]:
    """The system that is best on validation data, and the two that we ship, however they fare."""
    pairs = [(name, control_of(config, name)) for name in config["systems"]]
    pairs = pairs or [("control", "baseline")]
    rows = {(row["system"], row["against"], row["split"]): row for row in differences}
    best = max(pairs, key=lambda pair: rows[pair[0], pair[1], "valid"]["bleu"])
    chosen = dict.fromkeys([best, *(pair for pair in pairs if pair[0] in ("imitation", "paper"))])
    return [rows[system, control, "test"] for system, control in chosen]


def _describe(row: Row) -> str:
    if row["low"] > 0:
        verb = "beats"
    elif row["high"] < 0:
        verb = "falls behind"
    else:
        verb = "shows no clear difference from"
    seeds = "one seed" if row["seeds"] == 1 else f"{row['seeds']} seeds"
    return (
        f"{row['system']} {verb} {row['against']} ({row['delta']:+z.2f} BLEU, 95% interval "
        f"{row['low']:+z.2f} to {row['high']:+z.2f}, {seeds})"
    )
