import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from selenium import webdriver
from selenium.webdriver.support.ui import Select
from support.workflow import TINY, run

from oraclemt.environment.location import lock_path
from oraclemt.files import digest, read_json, read_lines
from oraclemt.report.contents import Report
from oraclemt.report.exhibits import SECTIONS
from oraclemt.report.exports import as_latex, as_markdown, cells_of
from oraclemt.report.page import write_report
from oraclemt.report.table import read_table

HOSTILE = '</script><img src=x onerror="document.title=1"> &amp;'


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromedriver"):
        pytest.skip("no browser: install chromium and chromium-driver")
    options = webdriver.ChromeOptions()
    for option in ("headless", "no-sandbox", "host-resolver-rules=MAP * ~NOTFOUND"):
        options.add_argument(f"--{option}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


def test_every_exhibit_comes_in_every_format_with_the_note(finished):
    folder = finished / "results/tiny/report"
    commit = read_json(folder / "provenance.json")["commit"]
    for exhibit in (each for exhibits in SECTIONS.values() for each in exhibits):
        stem = folder / exhibit.name
        assert {row["note"] for row in read_table(stem.with_suffix(".tsv"))} == {TINY["note"]}
        assert commit in stem.with_suffix(".md").read_text()
        assert r"\toprule" in stem.with_suffix(".tex").read_text()
        if exhibit.draw:
            assert stem.with_suffix(".pdf").read_bytes().startswith(b"%PDF")
            assert TINY["note"] in ElementTree.parse(stem.with_suffix(".svg")).getroot().itertext()


def test_the_analyses_cover_every_system_and_agree_with_the_scores(finished):
    root = finished / "results/tiny"
    scores = {(r["system"], r["split"]): r["bleu"] for r in read_table(root / "scores.tsv")}
    faults = {(r["system"], r["domain"]): r["bleu"] for r in read_table(root / "report/faults.tsv")}
    for system in ("baseline", "control", "paper"):
        assert faults[system, "own"] == scores[system, "test"] != faults[system, "other"]
    pruning = read_table(root / "report/pruning.tsv")
    assert {row["student_bleu"] for row in pruning} == {scores["baseline", "valid"]}
    assert float(pruning[0]["arcs"]) < float(pruning[1]["arcs"])
    assert all(20 < float(row["decoding_megabytes"]) < 500 for row in pruning)
    assert pruning[1]["best_bleu"] == read_table(root / "lattices.tsv")[0]["valid_best_bleu"]
    assert [row["system"] for row in read_table(root / "report/logits.tsv")] == ["control", "paper"]


def test_the_provenance_names_the_lock_the_data_and_the_config(finished):
    origin = read_json(finished / "results/tiny/report/provenance.json")
    assert origin["locks"]["cpu.lock.yaml"] == digest(lock_path("cpu"))
    assert origin["data"]["my data/train.tsv"] == digest(finished / "my data/train.tsv")
    assert origin["config"]["baseline"]["label_smoothing"] == 0.1


def test_snakemake_s_own_report_holds_ours(finished, tmp_path):
    run(finished, "--report", tmp_path / "snakemake.html")
    page = (tmp_path / "snakemake.html").read_text()
    assert "prefixes.svg" in page and "The whole report" in page


def test_text_stays_text_in_markdown_and_latex():
    cells = cells_of([{"system": "[a]_b | 5%", "bleu": 1.5}, {"system": "1e5", "bleu": -0.25}])
    assert cells.lines == [["[a]_b | 5%", "1.50"], ["1e5", "-0.25"]]
    markdown, latex = (export(cells, r"<b> \input{x} $") for export in (as_markdown, as_latex))
    assert r"\[a\]\_b \| 5%" in markdown and markdown.endswith(r"\<b\> \\input{x} \$")
    assert r"{}[a]\_b" in latex and r"5\%" in latex and r"\textbackslash{}input\{x\} \$}" in latex


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="no pdflatex")
@pytest.mark.parametrize("layout", ["onecolumn", "twocolumn"])
def test_a_long_and_wide_table_fits_latex_s_pages(layout, tmp_path):
    rows = [{f"column_{c}": f"[row_{r}]" for c in range(12)} for r in range(80)]
    latex = as_latex(cells_of(rows), "5% & more")
    assert [latex.count(rf"row\_{r}]") for r in range(80)] == [12] * 80
    preamble = rf"\documentclass[{layout}]{{article}}\usepackage{{booktabs,graphicx}}"
    (tmp_path / "paper.tex").write_text(rf"{preamble}\begin{{document}}{latex}\end{{document}}")
    log = subprocess.check_output(["pdflatex", "-interaction=nonstopmode", "paper"], cwd=tmp_path)
    assert b"Output written" in log and b"Overfull" not in log and b"too large" not in log


def test_the_page_alone_shows_the_finding_the_figures_and_the_sentences(
    browser, finished, tmp_path
):
    root = finished / "results/tiny"
    shutil.copy(root / "report.html", tmp_path)
    browser.get((tmp_path / "report.html").as_uri())
    delta = float(read_table(root / "scores.differences.tsv")[-1]["delta"])
    assert f"control ({delta:+z.2f} BLEU" in browser.find_element("id", "finding").text
    assert browser.find_element("id", "note").text == TINY["note"]
    widths = browser.execute_script("return [...document.images].map((i) => i.naturalWidth)")
    assert len(widths) == 6 and all(widths)
    outputs = (read_lines(root / f"systems/{s}/seed1/test.words.txt") for s in ("paper", "control"))
    changed = sum(a != b for a, b in zip(*outputs, strict=True))
    assert len(browser.find_elements("css selector", "#found table")) == changed > 0
    assert browser.get_log("browser") == []


def test_the_search_finds_sentences_and_runs_none(browser, tmp_path):
    sentences = [
        {"line": n, "source": f"Quelle {n}", "reference": "r", "texts": ["a b", HOSTILE]}
        | {"bleu": [n, 0], "ofSystem": [0, 1, 0]}
        for n in range(1, 41)
    ]
    data = {"systems": ["x", "y", "z"], "shown": ["y", "x"], "sentences": sentences}
    write_report(Report("title", HOSTILE, {}, {"commit": HOSTILE}, "", data), tmp_path)
    browser.get((tmp_path / "report.html").as_uri())

    def shown():
        return [table.text for table in browser.find_elements("css selector", "#found table")]

    assert len(shown()) == 25 and "Quelle 40" in shown()[0] and HOSTILE in shown()[0]
    browser.find_element("id", "more").click()
    assert len(shown()) == 40
    browser.find_element("id", "query").send_keys("QUELLE 3")
    assert browser.find_element("id", "count").text == "11 sentences"
    Select(browser.find_element("id", "system")).select_by_visible_text("z")
    assert shown() == []
    assert browser.title.startswith("title") and not browser.find_elements("tag name", "img")
