"""Backups are SQLite files, whatever the store. The store keeps their paths, so that erasure reaches them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, MetaData, Table, delete, insert, select, update

from doggerel.core.errors import DoggerelError
from doggerel.core.people import Aliases
from doggerel.core.scope import CorpusRules
from doggerel.core.store import consents as consent_store
from doggerel.core.store import erasure, ledger, tables, traces
from doggerel.core.store.consents import Consent, Consents
from doggerel.core.store.database import Database, StoreError, create_private
from doggerel.core.store.schema import migrate, stored_version
from doggerel.core.store.speakers import epochs, every_roster, note_removal

_BACKUPS = "backups"
RESTORED = "restored"
"""The note of when a lost store was restored: what came before may have been answered already."""

_SPEECH = (tables.files, tables.documents, tables.speakers, tables.passages)
_POSTING = (tables.notes, tables.marks, tables.subscriptions, tables.states, tables.posts, tables.deliveries)


def back_up(database: Database, path: Path) -> None:
    """Copy one moment of the database, in whichever format it has, while others go on writing."""
    if path.exists():
        raise DoggerelError(f"{path} exists already; name a new file")
    with database.read() as connection:
        standing = traces.standing(connection)  # first, as someone may opt out during the copy
    partial = path.with_name(f"{path.name}.partial")
    partial.unlink(missing_ok=True)
    create_private(partial)
    try:
        snapshot(database, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    with database.write() as connection:
        ledger.remember(connection, _BACKUPS, str(path.resolve()), standing)


def snapshot(database: Database, path: Path) -> None:
    with database.read() as source:
        if database.path:
            source.exec_driver_sql("VACUUM INTO ?", (str(path),))
            return
        source.execution_options(isolation_level="REPEATABLE READ")
        layout = MetaData()
        layout.reflect(source, only=lambda name, _: name in (*tables.metadata.tables, "alembic_version"))
        for column in (column for table in layout.tables.values() for column in table.columns):
            column.type = column.type.as_generic()
        with Database.at(path) as copy, copy.write() as target:
            layout.create_all(target)
            _copy(source, target, layout.sorted_tables)


def _copy(source: Connection, target: Connection, copied: Iterable[Table]) -> None:
    for table in copied:
        for rows in source.execute(select(table)).mappings().partitions(5000):
            target.execute(insert(table), [dict(row) for row in rows])


def behind(connection: Connection) -> list[Path]:
    """Those that lack an opt-out or a deletion, and are still where they were made."""
    standing = traces.standing(connection)
    paths = (Path(path) for path, own in ledger.recall_all(connection, _BACKUPS).items() if own != standing)
    return [path for path in paths if path.is_file()]


def bring_in_line(
    database: Database, path: Path, corpora: Sequence[CorpusRules], aliases: Aliases, now: float
) -> None:
    """Give a backup the store's consents and retention, and scrub it of what those take out."""
    with Database.at(path) as backup:
        migrate(backup)
        with database.read() as source, backup.write() as target:
            standing, keys = traces.standing(source), Consents(source, aliases).keys
            before = Consents(target, aliases)
            if not set(before.keys).isdisjoint(keys):  # else some other store's file has taken its place
                target.execute(delete(tables.consents))
                _copy(source, target, [tables.consents])
                ledger.remember(target, ledger.STORE, "keys", keys)
                erasure.enforce(target, every_roster(target, corpora), before, Consents(target, aliases))
                erasure.age_out(target, corpora, now)
            deletions = traces.unscrubbed(target)
        if deletions:
            backup.scrub()
            with backup.write() as target:
                traces.scrubbed(target, deletions)
    with database.write() as connection:
        ledger.remember(connection, _BACKUPS, str(path), standing)


def restore(
    database: Database, path: Path, corpora: Sequence[CorpusRules], aliases: Aliases, now: float, keep: Path
) -> None:
    """Go back to a backup's passages, saving the present ones in `keep`. Opt-outs and posts stay."""
    if database.path and path.samefile(database.path):
        raise DoggerelError(f"{path} is the database itself, not a backup")
    with _upgraded(path) as backup:
        back_up(database, keep)
        _restore(database, backup, path, corpora, aliases, now)


def _restore(
    database: Database,
    backup: Database,
    path: Path,
    corpora: Sequence[CorpusRules],
    aliases: Aliases,
    now: float,
) -> None:
    with backup.read() as source, database.write() as target:
        theirs, ours = Consents(source, aliases), Consents(target, aliases)
        names = {*epochs(target), *(roster.rules.name for roster in every_roster(target, ()))}
        for table in reversed(_SPEECH):
            target.execute(delete(table))
        _copy(source, target, _SPEECH)
        ledger.count(target, ledger.STORE, "revision", ledger.total(source, "revision"))
        if set(theirs.keys).isdisjoint(ours.keys):
            _take_over(source, target, now)
            ledger.remember(target, ledger.STORE, "keys", [*ours.keys, *theirs.keys])
        ledger.remember(target, _BACKUPS, str(path.resolve()), [])
        ledger.count(target, ledger.STORE, "consents")
        rosters = every_roster(target, corpora)
        erasure.enforce(target, rosters, theirs, Consents(target, aliases))
        erasure.age_out(target, corpora, now)
        note_removal(target, names | {roster.rules.name for roster in rosters})
        traces.note(target)


def _take_over(source: Connection, target: Connection, now: float) -> None:
    """The store was lost, and with it the record of what was posted since the backup."""
    since = ledger.recall_all(target, _BACKUPS)
    for table in reversed(_POSTING):
        target.execute(delete(table))
    _copy(source, target, _POSTING)
    for path in since | ledger.recall_all(target, _BACKUPS):
        ledger.remember(target, _BACKUPS, path, [])
    traces.scrubbed(target, -1)
    for row in source.execute(select(tables.consents)):
        consent_store.save(target, Consent(*row))
    waiting = tables.deliveries.c.state.in_(("pending", "sending"))
    doubt = {
        "state": "unknown",
        "doubted": True,
        "due": None,
        "reason": "it was waiting when the backup was made",
    }
    target.execute(update(tables.deliveries).where(waiting).values(doubt))
    target.execute(
        update(tables.posts).where(tables.posts.c.verdict == "approved").values(verdict="candidate")
    )
    ledger.remember(target, ledger.STORE, RESTORED, now)


@contextmanager
def _upgraded(path: Path) -> Iterator[Database]:
    with Database.at(path) as backup:
        version = stored_version(backup)
        if version is None:
            raise StoreError(f"{path} is empty, and no backup")
        if version == tables.VERSION:
            yield backup
            return
        with TemporaryDirectory() as folder:
            snapshot(backup, Path(folder) / path.name)
            with Database.at(Path(folder) / path.name) as copy:
                migrate(copy)
                yield copy


def copy_cursors(database: Database, copy: Database) -> None:
    """Start an empty database from where the accounts and schedules stand, with nobody's words."""
    migrate(copy)
    with database.read() as source, copy.write() as target:
        _copy(source, target, (tables.notes, tables.marks))
