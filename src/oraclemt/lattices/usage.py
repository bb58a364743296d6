"""What a decoding cost. Snakemake's benchmarks sample the memory, and miss a short job's."""

import resource
from pathlib import Path

from oraclemt.files import write_json


def write_usage(path: Path) -> None:
    """Of this process so far, and of the programs that it has waited for."""
    both = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    seconds = sum(usage.ru_utime + usage.ru_stime for usage in both)
    megabytes = round(max(usage.ru_maxrss for usage in both) / 1024)
    write_json(path, {"cpu_seconds": seconds, "megabytes": megabytes})
