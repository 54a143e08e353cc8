"""Small facts by owner and name: counters, notes, and marks for what must happen only once."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, bindparam, delete, func, insert, select, update

from doggerel.core.store.tables import counters, marks, notes

STORE = "store"
"""The owner of the store's own counters and notes."""


def _row(table: Table) -> ColumnElement[bool]:
    return (table.c.owner == bindparam("whose")) & (table.c.name == bindparam("which"))


# Built once: these run for every reply, and building a statement takes longer than running it.
_COUNTS = select(counters.c.name, counters.c.value).where(counters.c.owner == bindparam("owner"))
_RAISE = update(counters).where(_row(counters)).values(value=counters.c.value + bindparam("by"))
_COUNT = _RAISE.returning(counters.c.value)
_RECALL = select(notes.c.value).where(_row(notes))
_MARKED = select(marks.c.time).where(_row(marks))


def count(connection: Connection, owner: str, name: str, by: int = 1) -> int:
    """Add to a counter and return its new value."""
    value = connection.scalar(_COUNT, {"whose": owner, "which": name, "by": by})
    if value is None:
        connection.execute(insert(counters).values(owner=owner, name=name, value=by))
    return by if value is None else int(value)


def counts(connection: Connection, owner: str) -> dict[str, int]:
    return dict(connection.execute(_COUNTS, {"owner": owner}).all())


def total(connection: Connection, name: str) -> int:
    """One of the store's own counters."""
    return counts(connection, STORE).get(name, 0)


def recall(connection: Connection, owner: str, name: str) -> Any:
    return connection.scalar(_RECALL, {"whose": owner, "which": name})


def recall_all(connection: Connection, owner: str) -> dict[str, Any]:
    rows = connection.execute(select(notes.c.name, notes.c.value).where(notes.c.owner == owner))
    return dict(rows.all())


def remember(connection: Connection, owner: str, name: str, value: Any) -> None:
    """None deletes the note."""
    connection.execute(delete(notes).where(_row(notes)), {"whose": owner, "which": name})
    if value is not None:
        connection.execute(insert(notes).values(owner=owner, name=name, value=value))


def is_marked(connection: Connection, owner: str, name: str) -> bool:
    return connection.scalar(_MARKED, {"whose": owner, "which": name}) is not None


def mark(connection: Connection, owner: str, name: str, time: float) -> bool:
    """False if it was marked before."""
    if is_marked(connection, owner, name):
        return False
    connection.execute(insert(marks).values(owner=owner, name=name, time=time))
    return True


def last_mark(connection: Connection, owner: str) -> float | None:
    latest: float | None = connection.scalar(select(func.max(marks.c.time)).where(marks.c.owner == owner))
    return latest


def prune_marks(connection: Connection, owner: str, before: float) -> None:
    """The latest one always stays."""
    cutoff = min(before, last_mark(connection, owner) or before)
    connection.execute(delete(marks).where(marks.c.owner == owner, marks.c.time < cutoff))
