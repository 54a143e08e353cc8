"""CSV and TSV, as spreadsheets save them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice
from typing import Any

from doggerel.adapters.readers import limits
from doggerel.adapters.readers.source import Source
from doggerel.adapters.readers.tables.table import COLUMNS, Table, column_key

_DELIMITERS = "\t;,|"
_QUOTED_CELL = re.compile(r'(?:^|\t)"((?:[^"]|"")*+"(?=\t|$))?', re.MULTILINE)
"""A cell that opens with a quotation mark, and the rest of it if that is closed as spreadsheets do."""
_PREAMBLE = 30
"""The header is among this many rows."""


def _find_header(text: str, known: Collection[str]) -> tuple[str, int] | None:
    """The delimiter and row of a header that has one of the known names."""
    samples = {delimiter: _sample(text, delimiter) for delimiter in _DELIMITERS}
    for index in range(_PREAMBLE):
        for delimiter, rows in samples.items():
            cells = [column_key(cell) for row in rows[index : index + 1] for cell in row]
            if len(cells) > 1 and any(cell in known or cell.replace(" ", "_") in known for cell in cells):
                return delimiter, index
    return None


def starts_with_header(text: str, text_column: str | None) -> bool:
    """Whether a file of plain text is a table."""
    header = _find_header(text[:20_000], [column_key(text_column)] if text_column else COLUMNS["text"])
    if not header or header[1] > 3:
        return False
    first, *rows = _sample(text, header[0])[header[1] :][:20]
    return all(_is_name(cell) for cell in first if cell) and {len(row) for row in rows} == {len(first)}


def parse_delimited(source: Source, text: str, wanted: Collection[str] = ()) -> Table:
    csv.field_size_limit(limits.LINE)
    known = {*COLUMNS["text"], *COLUMNS["author"], *wanted}
    text = re.sub(r'\A"?sep=."?\n', "\n", text)
    if header := _find_header(text, known):
        delimiter, start = header
    else:
        delimiter, start = _shape(text, known)
    records = _records(source, text, delimiter)
    rows = list(islice(records, start, limits.PARAGRAPHS + 1))
    if next(records, None):
        raise source.error(f"holds more than the limit of {limits.PARAGRAPHS:,} rows")
    if not rows:
        return Table([], [])
    names = [column_key(cell) for cell in rows[0][1]]
    if header or names[0] in known or _stands_out([cells for _, cells in rows[:200]]):
        del rows[0]
    else:
        names = [""] * len(names)
    columns = [name or str(number) for number, name in enumerate(names, 1)]
    for name, count in Counter(columns).items():
        if count > 1 and name in known:
            raise source.error(f"two columns are called {name!r}")
    table = []
    for line, cells in rows:
        if len(cells) > len(columns) and any(cells[len(columns) :]):
            raise source.error(
                f"has {len(cells)} cells under {len(columns)} columns; quote text that holds {delimiter!r}",
                line,
            )
        if cells[0].lower() != names[0] or list(map(column_key, cells)) != names:  # the header again
            table.append(dict(zip(columns, cells + [""] * len(columns), strict=False)))
    return Table(columns, table)


def _stands_out(rows: list[list[str]]) -> bool:
    """Whether the first row is a header, though none of its names is known."""
    first, *rest = rows
    if not all(_is_name(cell) for cell in first if cell):
        return False
    if len(first) == 1:
        return 2 * sum(_is_name(row[0] or "?") for row in rest) < len(rest)
    return not any(row[0] == first[0] and row != first for row in rest if row[0])


def _is_name(cell: str) -> bool:
    return len(cell) < 40 and cell.count(" ") < 3 and cell[0].isalpha() and cell[-1] not in ".!?"


def _sample(text: str, delimiter: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text[:100_000]), delimiter=delimiter, skipinitialspace=True)
    return list(islice((row for row in reader if any(map(str.strip, row))), 200))


def _shape(text: str, known: Collection[str]) -> tuple[str, int]:
    """The delimiter that gives the most rows of one width, and the first full row."""
    single = [column_key(row[0]) for row in _sample(text, "\0")[:5]]
    if named := [index for index, cell in enumerate(single) if cell in known]:
        return "\0", named[0]
    best, shape = 0.7, ("\0", 0)
    for delimiter in _DELIMITERS:
        rows = _sample(text, delimiter)
        for width, count in Counter(map(len, rows)).most_common(1):
            filled = [sum(map(bool, row)) if len(row) == width else 0 for row in rows]
            start = next((index for index, cells in enumerate(filled) if cells > 1), 0)
            if width > 1 and count / (len(rows) - min(start, 3)) > best:
                best, shape = count / (len(rows) - min(start, 3)), (delimiter, start)
    return shape


def _records(source: Source, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that isn't empty, with its line."""
    quoting: Any = csv.QUOTE_MINIMAL
    if delimiter in "\t\0" and not all(cell[1] for cell in _QUOTED_CELL.finditer(text)):
        quoting = csv.QUOTE_NONE  # its quotation marks belong to the text
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True, quoting=quoting
    )
    line = 1
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise source.error(
            f"a quotation mark is not closed, or stands inside a cell ({error})", line
        ) from error
