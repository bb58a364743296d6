"""`oraclemt oracle`, `oraclemt tune-oracle` and `oraclemt explain`"""

import json
from functools import partial
from pathlib import Path
from typing import Any

import click

from oraclemt.cli.parameters import COUNT, INPUT_FILE, INPUT_FOLDER, OUTPUT_FILE, threads_option
from oraclemt.oracles.kinds import KINDS, make_oracle, uses_lattices

POSITIVE = click.FloatRange(min=0, min_open=True)
references_option = click.option(
    "--references", type=INPUT_FILE, required=True, help="Tokenised, one for each sentence."
)
lattices_option = click.option("--lattices", type=INPUT_FOLDER, required=True, metavar="STORE")
p_option = click.option("-p", type=POSITIVE, default=0.25, help="Linear BLEU's unigram precision.")
r_option = click.option("-r", type=POSITIVE, default=0.3, help="Its decay from order to order.")
order_option = click.option(
    "-N", "--order", type=click.IntRange(1, 4), default=2, help="The longest n-gram that counts."
)


@click.command()
@references_option
@click.option("--prefixes", type=INPUT_FILE, help="One for each reference; by default all empty.")
@click.option("--lattices", type=INPUT_FOLDER, metavar="STORE", help="For the lattice kinds.")
@click.option("--kind", type=click.Choice(KINDS), default="lattice")
@p_option
@r_option
@order_option
@threads_option
def oracle(
    references: Path,
    prefixes: Path | None,
    lattices: Path | None,
    kind: str,
    threads: int,
    **weights: Any,
) -> None:
    """Continue each prefix, and print one JSON line a sentence."""
    from oraclemt import LatticeStore
    from oraclemt.corpus.limits import read_sentences
    from oraclemt.files import require_same_length
    from oraclemt.oracles.text_files import read_for_store

    if uses_lattices(kind) and not lattices:
        raise click.UsageError(
            f"--kind {kind} needs --lattices. Give a store, or --kind reference."
        )
    store = LatticeStore(lattices) if lattices else None
    read = read_sentences if store is None else partial(read_for_store, store=store)
    targets = read(references)
    starts = read(prefixes) if prefixes else [[]] * len(targets)
    require_same_length(prefixes, starts, references, targets)
    chosen = make_oracle(kind, targets, store, weights)
    for nearest, continuation, bleu in chosen.complete(range(len(targets)), starts, threads):
        line = {"nearest": " ".join(nearest), "continuation": " ".join(continuation), "bleu": bleu}
        click.echo(json.dumps(line, ensure_ascii=False))


@click.command()
@references_option
@lattices_option
@click.option("-p", type=POSITIVE, multiple=True, help="Repeat for each value; by default seven.")
@click.option("-r", type=POSITIVE, multiple=True, help="Repeat for each value; by default seven.")
@order_option
@click.option("--out", type=OUTPUT_FILE, required=True)
@threads_option
def tune_oracle(
    references: Path,
    lattices: Path,
    p: tuple[float, ...],
    r: tuple[float, ...],
    order: int,
    out: Path,
    threads: int,
) -> None:
    """Search a grid of p and r on validation data."""
    from oraclemt import LatticeStore
    from oraclemt.files import write_json
    from oraclemt.oracles.text_files import read_for_store
    from oraclemt.oracles.tuning import search_grid

    store = LatticeStore(lattices)
    result = search_grid(store, read_for_store(references, store), p, r, order, threads)
    write_json(out, result)
    click.echo("p = {p}, r = {r}: BLEU {bleu:.2f}".format(**result), err=True)


@click.command()
@lattices_option
@references_option
@click.option("--line", type=COUNT, default=1, help="The sentence's line in the files, from 1.")
@click.option("--source", type=INPUT_FILE, help="The source text, to show.")
@click.option("--translations", type=INPUT_FILE, help="The student's, one for each lattice.")
@click.option(
    "--keep", type=click.IntRange(min=0), help="Its tokens in the prefix; by default half."
)
@click.option("--prefix", help="A prefix of your own, in place of the student's.")
@p_option
@r_option
@order_option
@click.option("--picture", type=OUTPUT_FILE, default="lattice.svg", help="*.svg, *.pdf or *.png")
def explain(
    lattices: Path,
    references: Path,
    line: int,
    source: Path | None,
    translations: Path | None,
    keep: int | None,
    prefix: str | None,
    picture: Path,
    **weights: Any,
) -> None:
    """Show what the oracle does with one sentence, and draw its lattice."""
    from oraclemt import LatticeOracle, LatticeStore
    from oraclemt.evaluation.explanation import explain
    from oraclemt.oracles.text_files import as_store_tokens, read_for_store
    from oraclemt.report.lattice_picture import draw_lattice

    if keep is not None and (prefix is not None or not translations):
        raise click.UsageError(
            "--keep cuts one of the --translations. Give those, and no --prefix."
        )
    store, sentence = LatticeStore(lattices), line - 1
    if line > len(store):
        raise click.UsageError(f"{lattices} has {len(store)} lattices. Choose a lower --line.")
    all_references = read_for_store(references, store)
    student = read_for_store(translations, store)[sentence] if translations else None
    if prefix is not None:
        (start,) = as_store_tokens([prefix.split()], store)
    else:
        start = student[: len(student) // 2 if keep is None else keep] if student else []
    explanation = explain(
        LatticeOracle(store, all_references, **weights),
        sentence,
        read_for_store(source, store, segment=False)[sentence] if source else None,
        all_references[sentence],
        student,
        start,
    )
    draw_lattice(store, sentence, explanation.completion, explanation.unconstrained, picture)
    click.echo(f"{explanation}\n\nThe lattice is drawn in {picture}")
