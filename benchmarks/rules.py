"""Where the time of each experiment in this folder went, from Snakemake's own records."""

from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.measuring import UnavailableError, show
from oraclemt.files import read_json


def run() -> None:
    # A job has a record for each of its outputs, and its log names its experiment.
    records = map(read_json, filter(Path.is_file, Path(".snakemake", "metadata").rglob("*")))
    jobs = {job["log"][0]: job for job in records if job.get("log") and job.get("starttime")}
    seconds: dict[str, Counter[str]] = defaultdict(Counter)
    for log, job in jobs.items():
        if log.startswith("results/"):
            seconds[job["rule"]][Path(log).parts[1]] += job["endtime"] - job["starttime"]
    if not seconds:
        raise UnavailableError("it needs a finished experiment. Run one, such as `./run`.")
    slowest_first = sorted(seconds, key=lambda rule: -seconds[rule].total())
    rows = [{"rule": rule, **seconds[rule]} for rule in slowest_first]
    show("Rules, in seconds of all their jobs", rows)
