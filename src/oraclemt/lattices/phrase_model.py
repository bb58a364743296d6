"""The built-in system's phrase table and reordering table."""

from pathlib import Path

from oraclemt._phrase_based import write_tables
from oraclemt.files import create_bytes
from oraclemt.lattices.model_folder import PHRASE_TABLE, REORDERING_TABLE


def train_tables(source: Path, target: Path, alignment: Path, folder: Path) -> None:
    with (
        create_bytes(folder / PHRASE_TABLE) as phrase_table,
        create_bytes(folder / REORDERING_TABLE) as reordering_table,
    ):
        write_tables(source, target, alignment, phrase_table, reordering_table)
