"""Rows under named columns, and the names that mean something to us."""

from typing import NamedTuple

from doggerel.adapters.readers.vocabulary import entries

COLUMNS = {role: names.split() for role, names in (line.split(": ") for line in entries("columns"))}
"""By role."""


class Table(NamedTuple):
    columns: list[str]
    rows: list[dict[str, str]]


def column_key(header: str) -> str:
    return " ".join(header.split()).lower()
