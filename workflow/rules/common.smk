import json
import re
import shlex
import sys
import time

from oraclemt.environment.location import MODULE_SOURCES, ExperimentEnvironment
from oraclemt.errors import InputError
from oraclemt.experiment.code_versions import code_version
from oraclemt.experiment.config import DEFAULT_CONFIG, TEACHER_FORCED_SYSTEMS, resolve
from oraclemt.experiment.fairseq_options import training_inputs, training_options
from oraclemt.experiment.layout import ExperimentFiles
from oraclemt.experiment.raw_corpus import preparation_options, raw_files
from oraclemt.report.table import summarize

# Not underneath another config, which would inherit the demo's settings.
if not workflow.overwrite_configfiles:

    configfile: str(DEFAULT_CONFIG)


try:
    SETTINGS = resolve(
        config, workflow.config_settings.config, ", ".join(map(str, workflow.configfiles))
    )
except InputError as error:
    raise WorkflowError(str(error)) from None

STARTED = time.time()
FILES = ExperimentFiles(SETTINGS)
CORPUS = FILES.corpus
SYSTEMS = [*TEACHER_FORCED_SYSTEMS, *SETTINGS["systems"]]
ENVIRONMENT = ExperimentEnvironment(SETTINGS["device"])
# Half the cores, so that the baseline can train meanwhile.
SHARED_CORES = max(1, workflow.cores // 2)

DRIVER = shlex.join([sys.executable, "-m", "oraclemt"])
ORACLEMT = f"{DRIVER} environment exec --device={ENVIRONMENT.device} python -m oraclemt"
# All output goes to the log; progress and errors are also shown.
LOGGED = " 2>&1 >>{log:q} | tee -a {log:q}"


wildcard_constraints:
    split="train|valid|test",
    seed=r"\d+",
    system=r"[\w-]+",


def one_of(names):
    return "|".join(re.escape(str(name)) for name in names) or "(?!)"


def tools(*modules):
    """Ancient, since a rule's `code` parameter says when its tools have really changed."""
    return ancient([ENVIRONMENT.installed_marker, *map(ENVIRONMENT.module, modules)])


def repeated(option, values):
    return [
        f"{option}={value}" if option.startswith("--") else f"{option}{value}" for value in values
    ]


def print_new_tables():
    for table in sorted(FILES.root.glob("*.tsv")):
        if table.stat().st_mtime >= STARTED:
            print(f"\n{summarize(table)}\n")
