"""Keeps track of a corpus's files: which have changed, which have gone, and which were dropped."""

import hashlib
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import partial
from pathlib import Path

from sqlalchemy import ColumnElement, Connection, delete, exists, func, select, update

from doggerel.core.passage import Document
from doggerel.core.people import Aliases
from doggerel.core.scope import CorpusRules
from doggerel.core.store import posts, traces
from doggerel.core.store.consents import Consents
from doggerel.core.store.database import Database, among
from doggerel.core.store.reading import Reading, Version, remove_works
from doggerel.core.store.speakers import Roster, note_removal
from doggerel.core.store.tables import documents, files

BATCH = 25_000
"""Passages to a transaction. Each commit writes index pages all over the file, so the fewer the quicker."""
SHORT_BATCH = 2_000
"""The same where replies wait for the write lock."""
FILE_WEIGHT = 100
"""A file's own rows cost as much as this many passages."""


class Importer:
    """`name` is a file's absolute path or its URL; `options` stands for all that changes how it is read.

    Files are read while others may write, and what they held is stored a batch at a time.
    """

    def __init__(
        self, database: Database, rules: CorpusRules, aliases: Aliases, now: float, in_service: bool
    ) -> None:
        self._database = database
        self._roster = Roster(rules)
        self._corpus = rules.name
        self._now = now
        self._batch = SHORT_BATCH if in_service else BATCH
        self._steps: list[Callable[[Connection], None]] = []
        self._weight = 0
        self._readings: list[Reading] = []
        listed = select(files).where(files.c.corpus == rules.name, files.c.state != "retired")
        with database.read() as connection:
            self._consents = Consents(connection, aliases)
            self._known = {row.path: row for row in connection.execute(listed)}

    def is_current(self, name: str, options: str, path: Path | None) -> bool:
        row = self._known.get(name)
        if row is None or row.state == "dropped":
            return row is not None
        if row.state != "read" or row.options != options:
            return False
        try:
            return path is None or (row.size, row.modified) == (
                (stat := path.stat()).st_size,
                stat.st_mtime_ns,
            )
        except OSError:
            return False  # `take` will say what is wrong with it

    def take(self, name: str, options: str, path: Path, read: Callable[[], Iterable[Document]]) -> None:
        """Some of it may wait for `finish`."""
        stat, old = path.stat(), self._known.get(name)
        start, digest = _digests(path, old.size if old else 0, stat.st_size)
        version = Version(name, options, stat.st_size, stat.st_mtime_ns, digest, start)
        reading = Reading(self._roster, self._current_consents, version, self._now)
        self._readings.append(reading)
        self._do(reading.begin, FILE_WEIGHT)
        if old and version.is_stored_as(old):
            return
        works = []
        for document in read():
            if document.genre == "chat" and not self._roster.rules.is_sample:
                self._do(partial(reading.add_log, document), len(document.passages))
            else:
                works.append(document)
        self._do(partial(reading.end, works), sum(len(work.passages) for work in works))

    def finish(self) -> tuple[int, Counter[str]]:
        """Store the rest. Return how many passages were added, and how many left out, by reason."""
        self._commit()
        skipped = sum((reading.skipped for reading in self._readings), Counter[str]())
        return sum(max(reading.added, 0) for reading in self._readings), skipped

    def _current_consents(self, connection: Connection) -> Consents:
        self._consents = self._consents.current(connection)
        return self._consents

    def _do(self, step: Callable[[Connection], None], weight: int) -> None:
        if self._weight + weight > self._batch:
            self._commit()
        self._steps.append(step)
        self._weight += weight

    def _commit(self) -> None:
        steps, self._steps, self._weight = self._steps, [], 0
        if steps:
            with self._database.write_in_bulk() as connection:
                for step in steps:
                    step(connection)
                # Once for all, as it goes through every speaker, and a new release may read every log anew.
                if emptied := [reading for reading in self._readings if reading.has_started_over]:
                    note_removal(connection, [self._corpus])
                for reading in emptied:
                    reading.has_started_over = False

    def keep_only(self, names: Collection[str]) -> None:
        """Forget the files that are no longer part of the corpus. Their chat stays."""
        if gone := [row for row in self._known.values() if row.path not in names and row.state != "dropped"]:
            with self._database.write() as connection:
                remove_works(connection, self._corpus, *(row.path for row in gone))
                theirs = among(connection, files.c.id, (row.id for row in gone))
                connection.execute(update(files).where(theirs).values(state="retired"))
                is_empty = ~exists().where(documents.c.file_id == files.c.id)
                connection.execute(delete(files).where(files.c.state == "retired", is_empty))


def drop(database: Database, name: str) -> int:
    """Take a file, or all under a folder, out of every corpus and keep it out. Return how many files."""
    with database.write() as connection:
        rows = connection.execute(select(files).where(_at(name), files.c.state != "dropped")).all()
        theirs = among(connection, documents.c.file_id, (row.id for row in rows))
        connection.execute(delete(documents).where(theirs))
        connection.execute(update(files).where(_at(name)).values(state="dropped", reading=""))
        corpora = {row.corpus for row in rows}
        note_removal(connection, corpora)
        # Once the lines are gone, no erasure could tell whose words these posts hold.
        made = [post.id for post in posts.uncleared(connection) if not corpora.isdisjoint(post.speech)]
        posts.cancel(connection, made, "a file whose words it may hold was dropped")
        posts.clear(connection, made)
        traces.note(connection)
        # Another log may hold some of the same lines.
        others = files.c.corpus.in_(corpora) & (files.c.state == "read") & (files.c.chat_lines > 0)
        connection.execute(update(files).where(others).values(state="stale"))
    return len({row.path for row in rows})


def undrop(database: Database, name: str) -> int:
    with database.write() as connection:
        return connection.execute(delete(files).where(_at(name), files.c.state == "dropped")).rowcount


def dropped(connection: Connection, corpus: str) -> list[str]:
    query = select(files.c.path).where(files.c.corpus == corpus, files.c.state == "dropped")
    return list(connection.scalars(query.distinct()))


def formats(connection: Connection, corpus: str) -> set[str]:
    return set(connection.scalars(select(documents.c.format).join(files).where(files.c.corpus == corpus)))


def _at(name: str) -> ColumnElement[bool]:
    folder = name.rstrip("/") + "/"
    return (files.c.path == name) | (func.substr(files.c.path, 1, len(folder)) == folder)


def _digests(path: Path, *sizes: int) -> list[str]:
    """Of the file's first so many bytes, for each of the sizes."""
    digest = hashlib.sha256()
    found = {}
    with path.open("rb") as stream:
        for size in sorted(sizes):
            while stream.tell() < size and (block := stream.read(min(size - stream.tell(), 1 << 20))):
                digest.update(block)
            found[size] = digest.hexdigest()
    return [found[size] for size in sizes]
