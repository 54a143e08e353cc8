"""From a table to a document: which column holds the text, and which the author."""

import html
import re
from collections import Counter

from doggerel.adapters.post_text import one_line, own_words
from doggerel.adapters.readers.options import ReadOptions
from doggerel.adapters.readers.source import Source
from doggerel.adapters.readers.tables.table import COLUMNS, Table, column_key
from doggerel.core.passage import Document, Passage

_NOT_PUBLIC = ("private", "direct", "followers", "specified", "limited")
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|nbsp|#\d{2,6});")


def read_table(
    source: Source, table: Table, format: str, options: ReadOptions, skipped: Counter[str]
) -> Document:
    text = _asked(source, table, options.text_column, "text_column") or _text_column(source, table)
    author = _asked(source, table, options.author_column, "author_column")
    author = author or next((name for name in _named(table, "author") if name != text), "")
    reposts, warnings = _named(table, "repost"), _named(table, "warning")
    passages = []
    for row in table.rows:
        said = row.get(text, "")
        if row.get("visibility", "").lower() in _NOT_PUBLIC:
            skipped["private and direct posts"] += 1
        elif said.startswith("RT @") or (reposts and any(row.get(name) for name in reposts)):
            skipped["boosts and reposts"] += 1
        elif warnings and any(row.get(name) for name in warnings):
            skipped["posts behind a content warning"] += 1
        elif (said := _plain(said)).strip("`-= "):
            passages.append(Passage(said, one_line(row.get(author, ""))))
        else:
            skipped["rows without text"] += 1
    return Document(source.path.stem, format, "posts" if author else "list", passages)


def _plain(cell: str) -> str:
    if cell.startswith("<p>"):
        return one_line(own_words(cell))
    return one_line(_ENTITY.sub(lambda entity: html.unescape(entity[0]), cell) if "&" in cell else cell)


def _named(table: Table, role: str) -> list[str]:
    spellings = {column.replace(" ", "_"): column for column in table.columns}
    return [spellings[name] for name in COLUMNS[role] if name in spellings]


def _listed(table: Table) -> str:
    return ", ".join(repr(column[:40]) for column in table.columns[:20])


def _asked(source: Source, table: Table, name: str | None, option: str) -> str:
    if not name or not table.rows:
        return ""
    if column_key(name) not in table.columns:
        raise source.error(f"`{option}` is {name!r}, but the columns are {_listed(table)}")
    return column_key(name)


def _text_column(source: Source, table: Table) -> str:
    named = _named(table, "text")
    if "text" in named or len(table.columns) < 2 or not table.rows:
        return next(iter(named or table.columns), "")
    spaces: Counter[str] = Counter()
    for row in table.rows[:500]:
        spaces.update({column: cell.count(" ") for column, cell in row.items() if not _is_date(cell)})
    wordy = [column for column, count in spaces.items() if count >= 2 * len(table.rows[:500])]
    # A column called `line` or `post` may hold only a number.
    for candidates in ([column for column in named if column in wordy], wordy, named):
        if len(candidates) == 1:
            return candidates[0]
        if candidates:
            break
    raise source.error(
        f"it is not evident which column holds the text; set `text_column` to one of {_listed(table)}"
    )


def _is_date(cell: str) -> bool:
    return len(cell) < 40 and sum(map(str.isdigit, cell)) >= 5
