"""`oraclemt study`, and the analyses of a trained student"""

import json
from functools import partial
from pathlib import Path

import click

from oraclemt.cli.environment import in_experiment_environment
from oraclemt.cli.parameters import COUNT, INPUT_FILE, INPUT_FOLDER, OUTPUT_FILE, OUTPUT_FOLDER

lattices_option = partial(
    click.option,
    "--lattices",
    type=INPUT_FOLDER,
    multiple=True,
    metavar="STORE",
    help="Repeat for each pruning. NAME.nbest beside NAME.lattices gives the decoder's BLEU.",
)
translations_option = click.option(
    "--translations", type=INPUT_FILE, required=True, help="The student's, tokenised."
)
sentences_option = click.option(
    "--sentences", type=COUNT, default=1000, help="At most so many, evenly spaced."
)
corpus_option = click.option("--corpus", type=INPUT_FOLDER, required=True, help="A prepared one.")
checkpoint_option = click.option(
    "--checkpoint", type=INPUT_FILE, required=True, help="A pickle: trust its author."
)


@click.command()
@lattices_option(required=True)
@click.option("--references", type=INPUT_FILE, required=True, help="Tokenised.")
@translations_option
@sentences_option
@click.option("--out", type=OUTPUT_FOLDER, required=True, help="Gets report.html and report/.")
def study(
    lattices: tuple[Path, ...], references: Path, translations: Path, sentences: int, out: Path
) -> None:
    """Study how well the oracles correct your translations, with no training."""
    from oraclemt.evaluation.findings import join_tables
    from oraclemt.evaluation.lattice_study import open_lattices, study_compiled_oracles
    from oraclemt.evaluation.oracle_study import OracleStudy
    from oraclemt.oracles.text_files import read_for_store, require_own_lattices
    from oraclemt.report.contents import study_report
    from oraclemt.report.page import write_report

    sources = open_lattices(lattices)
    targets, student = (read_for_store(p, sources[0].store) for p in (references, translations))
    for source in sources:
        require_own_lattices(source.store, targets, references)
    tables = join_tables(study_compiled_oracles(OracleStudy(targets, student, sentences), sources))
    report = study_report(tables, [references, translations, *lattices], {"sentences": sentences})
    write_report(report, out)
    click.echo(f"{report.finding}\n\nThe report is {out / 'report.html'}")


@click.command("study")
@corpus_option
@checkpoint_option
@translations_option
@lattices_option()
@click.option("--oracle", type=(str, str), multiple=True, help="A name, and its system as JSON.")
@sentences_option
@click.option("--out", type=OUTPUT_FILE, required=True)
@in_experiment_environment
def study_with_student(
    corpus: Path,
    checkpoint: Path,
    translations: Path,
    lattices: tuple[Path, ...],
    oracle: tuple[tuple[str, str], ...],
    sentences: int,
    out: Path,
) -> None:
    """The oracle study on validation data, with the student's opinion and any oracle."""
    from oraclemt.corpus.layout import PreparedCorpus
    from oraclemt.corpus.subwords import Segmenter, read_codes
    from oraclemt.evaluation.findings import join_tables
    from oraclemt.evaluation.lattice_study import open_lattices, study_compiled_oracles
    from oraclemt.evaluation.oracle_study import OracleStudy
    from oraclemt.fairseq_plugin.assembly import assemble_oracle
    from oraclemt.fairseq_plugin.examination import ExaminedStudent
    from oraclemt.fairseq_plugin.translation import TrainedModel
    from oraclemt.files import read_tokens, write_json

    prepared = PreparedCorpus.open(corpus)
    sources, references = map(read_tokens, prepared.sides("valid", "subwords"))
    model = TrainedModel([checkpoint], prepared.dictionaries)
    student = ExaminedStudent(model, sources, references)
    own = list(map(Segmenter(read_codes(prepared.codes)).segment, read_tokens(translations)))
    study = OracleStudy(references, own, sentences, student)
    findings = list(study_compiled_oracles(study, open_lattices(lattices)))
    for name, system in oracle:
        assembled = assemble_oracle(
            json.loads(system), model.task, next(model.members[0].parameters())
        )
        findings.append(study.of_oracle(name, partial(student.continue_with, assembled)))
    write_json(out, join_tables(findings))


@click.command()
@corpus_option
@checkpoint_option
@click.option("--score", type=INPUT_FILE, required=True, help="Gives its name and length penalty.")
@click.option("--before", type=INPUT_FILE, help="The checkpoint that it was fine-tuned from.")
@click.option("--other-domain", type=INPUT_FOLDER, help="From `corpus other-domain`.")
@sentences_option
@click.option("--beam", type=COUNT, default=5)
@click.option("--sweep", type=COUNT, multiple=True, help="Repeat for each beam size to compare.")
@click.option("--sweep-sentences", type=COUNT, default=300)
@click.option("--out", type=OUTPUT_FILE, required=True)
@in_experiment_environment
def probe(
    corpus: Path,
    checkpoint: Path,
    score: Path,
    before: Path | None,
    other_domain: Path | None,
    sentences: int,
    beam: int,
    sweep: tuple[int, ...],
    sweep_sentences: int,
    out: Path,
) -> None:
    """Measure a student's symptoms of exposure bias, on test data."""
    from oraclemt.corpus.layout import PreparedCorpus
    from oraclemt.evaluation.candidates import choose
    from oraclemt.evaluation.exposure import ExposureProbe
    from oraclemt.evaluation.findings import join_tables, labelled
    from oraclemt.fairseq_plugin.examination import ExaminedStudent
    from oraclemt.fairseq_plugin.translation import TrainedModel
    from oraclemt.files import read_json, read_tokens, write_json

    prepared, run, findings = PreparedCorpus.open(corpus), read_json(score), []
    model = TrainedModel([checkpoint], prepared.dictionaries)
    for domain, folder in {"own": corpus, "other": other_domain}.items():
        if folder is None:
            continue
        texts = list(map(read_tokens, PreparedCorpus.open(folder).sides("test", "subwords")))
        student = ExaminedStudent(model, *texts)
        probe = ExposureProbe(student, texts[0], texts[1], sentences)
        translations = choose(student.search(probe.lines, beam), run["length_penalty"])
        tables = {
            "recovery": [probe.recovery()],
            "beams": list(probe.beams(sweep, sweep_sentences, run["length_penalty"])),
            "faults": [probe.faults(translations)],
            "lengths": list(probe.lengths(translations)),
        }
        findings.append(labelled({"domain": domain}, tables))
        if before and domain == "own":
            start = TrainedModel([before], prepared.dictionaries)
            findings.append({"logits": [student.logit_change(probe.lines, start)]})
    write_json(out, labelled({key: run[key] for key in ("system", "seed")}, join_tables(findings)))
