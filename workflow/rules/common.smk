import json
import re
import shlex
import subprocess
import sys
import time

from oraclemt.environment.location import MODULE_SOURCES, ExperimentEnvironment
from oraclemt.errors import InputError
from oraclemt.experiment.analysis_plan import further_oracles, probed_runs
from oraclemt.experiment.checkup import check_moses
from oraclemt.experiment.code_versions import code_version
from oraclemt.experiment.config import DEFAULT_CONFIG, resolve
from oraclemt.experiment.fairseq_options import training_inputs, training_options
from oraclemt.experiment.lattice_plan import (
    ALL_TEXT,
    describe_decoding,
    parts_of,
    search_options,
    training_text,
)
from oraclemt.experiment.layout import ExperimentFiles
from oraclemt.experiment.raw_corpus import (
    file_options,
    given_files,
    other_domain_files,
    preparation_options,
    raw_files,
)
from oraclemt.experiment.recipes import (
    ensembles,
    files_named,
    lattice_oracles,
    recipes,
    scored_runs,
    user_files,
)
from oraclemt.experiment.stale_lock import release_stale_lock
from oraclemt.lattices.model_folder import INI, PHRASE_TABLE, REORDERING_TABLE
from oraclemt.lattices.parts import Part
from oraclemt.report.table import summarize_differences, summarize_lattices, summarize_scores

# Not underneath another config, which would inherit the demo's settings.
if not workflow.overwrite_configfiles:

    configfile: str(DEFAULT_CONFIG)


try:
    SETTINGS = resolve(
        config, workflow.config_settings.config, ", ".join(map(str, workflow.configfiles))
    )
except InputError as error:
    raise WorkflowError(str(error)) from None

if workflow.is_main_process:
    release_stale_lock()

STARTED = time.time()
FILES = ExperimentFiles(SETTINGS)
CORPUS = FILES.corpus
RECIPES = recipes(SETTINGS)
ENVIRONMENT = ExperimentEnvironment(SETTINGS["device"])
# Half the cores, so that the baseline can train meanwhile.
SHARED_CORES = max(1, workflow.cores // 2)
GPU = int(SETTINGS["device"] == "cuda")
FOLLOWERS = []

DRIVER = shlex.join([sys.executable, "-m", "oraclemt"])
ORACLEMT = f"{DRIVER} environment exec --device={ENVIRONMENT.device} python -m oraclemt"
# All output goes to the log; progress and errors are also shown.
LOGGED = " 2>&1 >>{log:q} | tee -a {log:q}"
RESOLVED = lambda _: json.dumps(SETTINGS)
NOTE_COLUMN = lambda _: shlex.join(["--column", "note", SETTINGS["note"]])


wildcard_constraints:
    split="train|valid|test",
    seed=r"\d+",
    system=r"[\w-]+",
    source=r"[\w-]+",
    kind="builtin|moses",
    text=r"[\w-]+",


def one_of(names):
    return "|".join(re.escape(str(name)) for name in names) or "(?!)"


def tools(*modules):
    """Empty files, so one that is merely newer repeats nothing.

    Not `ancient`: when such a file is remade, Snakemake skips all that comes after it.
    """
    markers = [ENVIRONMENT.compiled_marker(m, code_version(f"compile_{m}")) for m in modules]
    return [ENVIRONMENT.installed_marker, *markers]


def needs(gigabytes, hours, gpus=0):
    """What a cluster is asked for, enough for IWSLT14. Each retry asks for as much again."""
    return {
        "mem_mb": lambda _, attempt: 1000 * gigabytes * attempt,
        "runtime": lambda _, attempt: 60 * hours * attempt,
        **({"gpu": gpus} if gpus else {}),
    }


SMALL = needs(gigabytes=4, hours=1)


def repeated(option, values):
    return [
        f"{option}={value}" if option.startswith("--") else f"{option}{value}" for value in values
    ]


def require_moses():
    """Before any job rather than hours later; but a dry run needs no Moses."""
    if any(job.params.get("moses") for job in workflow.dag.needrun_jobs()):
        for finding in check_moses(SETTINGS):
            if not finding.is_fine:
                raise WorkflowError(f"Moses: {finding.detail}.")


def follow_curves():
    """The follower ends with its standard input, which stays open while it is in this list."""
    log = FILES.log("follow_curves")
    log.parent.mkdir(parents=True, exist_ok=True)
    command = [*shlex.split(DRIVER), "report", "follow", "--config", json.dumps(SETTINGS)]
    with log.open("a") as file:
        FOLLOWERS.append(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=file, stderr=file))


def print_new_tables():
    summaries = {"lattices": summarize_lattices}
    for name in ("validation", "scores"):
        summaries |= {name: summarize_scores, f"{name}.differences": summarize_differences}
    for name, summarize in summaries.items():
        table = FILES.root / f"{name}.tsv"
        if table.exists() and table.stat().st_mtime >= STARTED:
            print(f"\n{summarize(table)}\n")
    page = FILES.root / "report.html"
    if page.exists() and page.stat().st_mtime >= STARTED:
        print(f"The report is {page}")
