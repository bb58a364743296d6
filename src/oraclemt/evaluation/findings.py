"""What an analysis finds: named tables, which the report joins with those of other analyses."""

from collections.abc import Iterable, Mapping
from typing import Any

Row = dict[str, Any]
Tables = dict[str, list[Row]]


def join_tables(findings: Iterable[Tables]) -> Tables:
    joined: Tables = {}
    for tables in findings:
        for name, rows in tables.items():
            joined.setdefault(name, []).extend(rows)
    return joined


def labelled(labels: Mapping[str, object], tables: Tables) -> Tables:
    return {name: [{**labels, **row} for row in rows] for name, rows in tables.items()}


def grouped(rows: Iterable[Row], *columns: str) -> dict[tuple[Any, ...], list[Row]]:
    groups: dict[tuple[Any, ...], list[Row]] = {}
    for row in rows:
        groups.setdefault(tuple(row[column] for column in columns), []).append(row)
    return groups


def percent(cases: Iterable[bool]) -> float:
    counted = list(cases)
    return round(100 * sum(counted) / len(counted), 1)
