"""Connections and transactions. Writers take turns, on SQLite and PostgreSQL alike."""

import json
import os
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, Self

from sqlalchemy import (
    ARRAY,
    BigInteger,
    ColumnElement,
    Connection,
    Row,
    Select,
    Table,
    any_,
    create_engine,
    event,
    exc,
    func,
    literal,
    make_url,
    select,
)

from doggerel.core.errors import DoggerelError

type Record = Row[*tuple[Any, ...]]

BUSY_SECONDS = 30
CHECKPOINT_PAUSE = 0.01
WRITER_LOCK = 0x646F6767
USUAL_KILOBYTES, BULK_KILOBYTES = 2_000, 40_000
"""Of SQLite's page cache."""


class StoreError(DoggerelError):
    """The database is locked, full, damaged or out of reach. The transaction changed nothing."""


class Database:
    def __init__(self, url: str) -> None:
        self.url = url
        self._writing = threading.Lock()
        try:
            parsed = make_url(url)
            backend = parsed.get_backend_name()
            if backend not in ("sqlite", "postgresql"):
                raise StoreError(f"the database must be SQLite or PostgreSQL, not {backend}")
            if backend == "sqlite" and parsed.database in (None, "", ":memory:"):
                raise StoreError("a SQLite database must be a file, or no post could be remembered")
            self.path = Path(str(parsed.database)) if backend == "sqlite" else None
            self.name = str(self.path or parsed.set(query={}).render_as_string(hide_password=True))
            self.engine = create_engine(
                parsed,
                hide_parameters=True,
                pool_size=4,
                max_overflow=-1,
                pool_pre_ping=self.path is None,
                connect_args={"timeout": BUSY_SECONDS} if self.path else {"connect_timeout": 10},
            )
        except exc.ArgumentError as error:
            raise StoreError("`database` is neither a file nor a SQLAlchemy URL") from error
        except ImportError as error:
            raise StoreError(f"PostgreSQL needs Doggerel's `postgres` extra: {error}") from error
        if self.path:
            create_private(self.path)
            event.listen(self.engine, "connect", _prepare_sqlite)

    @classmethod
    def at(cls, path: Path) -> Self:
        return cls(make_url("sqlite://").set(database=str(path)).render_as_string())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.engine.dispose()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except exc.IntegrityError, exc.ProgrammingError:
            raise  # our bug, not the operator's trouble
        except exc.DatabaseError as error:
            cause = str(error.orig).strip().partition("\n")[0]
            raise StoreError(f"can't use the database {self.name}: {cause}") from error

    @contextmanager
    def write(self, can_redo: bool = False) -> Iterator[Connection]:
        """With `can_redo`, a power cut may undo the transaction, which saves waiting for the disk."""
        # Threads queue here, as SQLite's own waiting is by sleeping and retrying.
        with self._writing, self.read() as connection:
            if self.path:
                connection.exec_driver_sql(f"PRAGMA synchronous = {'NORMAL' if can_redo else 'FULL'}")
            self.begin(connection)
            yield connection
            connection.commit()

    @contextmanager
    def write_in_bulk(self) -> Iterator[Connection]:
        """For what can be done again. SQLite gets the memory to write each changed page only once."""
        with self.write(can_redo=True) as connection:
            if self.path:
                connection.exec_driver_sql(f"PRAGMA cache_size = -{BULK_KILOBYTES}")
            yield connection
            connection.commit()
            if self.path:
                connection.exec_driver_sql(f"PRAGMA cache_size = -{USUAL_KILOBYTES}")

    def begin(self, connection: Connection) -> None:
        if self.path:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{BUSY_SECONDS}s'")
            connection.execute(select(func.pg_advisory_xact_lock(WRITER_LOCK)))

    def scrub(self) -> None:
        """Leave no trace of deleted rows in the database's own files."""
        with self._writing, self.read() as connection:
            if not self.path:
                connection.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql("VACUUM")
                return
            # Secure delete misses the copies that a row leaves when it moves between pages.
            connection.exec_driver_sql("VACUUM")
        if not self.empty_wal(BUSY_SECONDS):
            raise StoreError(f"another program is reading {self.name}, so its WAL can't be emptied yet")

    def empty_wal(self, seconds: float) -> bool:
        """False if readers kept it in use for that long."""
        if not self.path:
            return True
        deadline = time.monotonic() + seconds
        # SQLite waits for readers, but not for another's checkpoint, which any commit after VACUUM starts.
        while not self._truncate_wal(max(deadline - time.monotonic(), 0)):
            if time.monotonic() >= deadline:
                return False
            time.sleep(CHECKPOINT_PAUSE)
        return True

    def _truncate_wal(self, seconds: float) -> bool:
        with self._writing, self.read() as connection:
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")
            is_busy = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()[0]
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")
        return not is_busy


def _prepare_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None  # `begin` starts transactions, not the driver
    for pragma in ("foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")


def create_private(path: Path) -> None:
    """Make the file, if it is missing, so that only its owner can read it."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))


@cache
def _last_id(table: Table) -> Select[int]:
    return select(func.max(table.c.id))


def next_id(connection: Connection, table: Table) -> int:
    return (connection.scalar(_last_id(table)) or 0) + 1


def insert_rows(connection: Connection, table: Table, rows: Sequence[tuple[Any, ...]]) -> None:
    """Insert whole rows in column order, several times faster than with named parameters."""
    if rows:
        mark = "?" if connection.dialect.name == "sqlite" else "%s"
        names = ", ".join(f'"{column.name}"' for column in table.columns)
        marks = ", ".join([mark] * len(table.columns))
        connection.exec_driver_sql(f"INSERT INTO {table.name} ({names}) VALUES ({marks})", list(rows))


def among(connection: Connection, column: ColumnElement[int], numbers: Iterable[int]) -> ColumnElement[bool]:
    """`IN` with one parameter for the whole list, which is quicker and has no limit."""
    if connection.dialect.name == "sqlite":
        return column.in_(select(func.json_each(json.dumps(list(numbers))).table_valued("value")))
    return column == any_(literal(list(numbers), ARRAY(BigInteger)))
