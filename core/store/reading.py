"""One reading of one file into the store. A work replaces its passages; a log only adds."""

import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from doggerel.core.passage import Document, Passage
from doggerel.core.store import passages, tables
from doggerel.core.store.consents import Consents
from doggerel.core.store.database import Record, insert_rows, next_id
from doggerel.core.store.optouts import follow_renames
from doggerel.core.store.overlap import Overlap
from doggerel.core.store.passages import Said
from doggerel.core.store.speakers import Origin, Roster, Speaker, note_removal
from doggerel.core.store.tables import documents, files

# Built once: these run for every file, and building a statement takes longer than running it.
_AT_PATH = (files.c.corpus == bindparam("within")) & (files.c.path == bindparam("at"))
_LISTED = select(files).where(_AT_PATH, files.c.state != "retired")
_REVISE = update(files).where(files.c.id == bindparam("file"))
_ADVANCE = _REVISE.where(files.c.reading == bindparam("ours"))
_DROP_WORKS = delete(documents).where(
    documents.c.file_id.in_(select(files.c.id).where(_AT_PATH)), documents.c.part == "work"
)
_DROP_TAIL = delete(documents).where(documents.c.file_id == bindparam("file"), documents.c.part == "tail")


class Version(NamedTuple):
    """A file as it was found."""

    path: str
    options: str
    size: int
    modified: int
    digest: str
    start: str
    """The digest of as much of it as there was last time."""

    def is_stored_as(self, file: Record) -> bool:
        return (file.digest, file.state, file.options) == (self.digest, "read", self.options)


class Reading:
    """Its steps may fall in different transactions, and a reading that is cut short between two resumes."""

    def __init__(
        self, roster: Roster, consents: Callable[[Connection], Consents], version: Version, now: float
    ) -> None:
        self._roster = roster
        self._corpus = roster.rules.name
        self._consents = consents
        self._version = version
        self._now = now
        self._modified = version.modified / 1e9
        self._file = 0
        self._overlap: Overlap
        self._token = secrets.token_hex(8)
        self._seen = self._done = 0
        """Chat lines of the file: those met so far, and those that an earlier reading stored."""
        self._is_outdated = False
        self.has_started_over = False
        """Its old lines were taken out, and the caller must `note_removal` in that transaction."""
        self.added = 0
        self.skipped: Counter[str] = Counter()

    def begin(self, connection: Connection) -> None:
        """Claim the file's row: the old one if the file only grew, else a new one."""
        version = self._version
        facts: dict[str, Any] = {"size": version.size, "modified": version.modified, "digest": version.digest}
        old = connection.execute(_LISTED, {"within": self._corpus, "at": version.path}).first()
        self._file = old.id if old else 0
        if old and (old.state == "dropped" or version.is_stored_as(old)):
            connection.execute(_REVISE, {"file": old.id, **facts})
            return
        facts |= {"reading": self._token, "state": "reading"}
        if old and old.digest in (version.start, version.digest):
            self._is_outdated = old.options != version.options
            if old.state == "stale":
                facts["state"] = "stale"
            elif not self._is_outdated:
                self._done = old.chat_lines
            connection.execute(_REVISE, {"file": old.id, **facts})
        else:
            if old:
                connection.execute(_REVISE, {"file": old.id, "state": "retired", "reading": ""})
            self._file = next_id(connection, files)
            new = {"corpus": self._corpus, "path": version.path, "options": "", "chat_lines": 0}
            connection.execute(insert(files), {"id": self._file, "withheld": False, **new, **facts})
        self._overlap = Overlap(connection, self._roster, self._file, from_the_top=facts["state"] == "stale")

    def add_log(self, document: Document, connection: Connection) -> None:
        """One stretch of chat."""
        lines = document.passages[max(self._done - self._seen, 0) :]
        self._seen += len(document.passages)
        is_new = lines or (document.renames and self._seen >= self._done)
        if not (is_new and self._advance(connection, chat_lines=self._seen - document.unfinished)):
            return
        self.added -= connection.execute(_DROP_TAIL, {"file": self._file}).rowcount
        rules = self._roster.rules
        network = rules.locate(document.network, document.channel).network
        consents = self._consents(connection)
        follow_renames(connection, consents, [rules], network, document.renames, self._modified)
        whole = len(lines) - document.unfinished
        for part, stretch in (("log", lines[:whole]), ("tail", lines[whole:])):
            if stretch and (said := self._admit(connection, "log", document, stretch)):
                id_ = self._add_document(connection, document, part)
                self._add(connection, id_, self._overlap.fresh(connection, id_, said))

    def end(self, works: Sequence[Document], connection: Connection) -> None:
        if self._advance(connection, state="read"):
            del self._overlap  # it may remember every line
            remove_works(connection, self._corpus, self._version.path)
            for work in works:
                said = self._admit(connection, "work", work, work.passages)
                self._add(connection, self._add_document(connection, work, "work"), said)

    def _advance(self, connection: Connection, **progress: Any) -> bool:
        """False where the file needs no reading, or another process has started on it and will finish it."""
        ours = {"file": self._file, "ours": self._token, "options": self._version.options}
        if not connection.execute(_ADVANCE, ours | progress).rowcount:
            return False
        if self._is_outdated:
            self._start_over(connection)
            self._is_outdated = False
        return True

    def _start_over(self, connection: Connection) -> None:
        """The file is now read differently. Lines that were also heard live go back to being that."""
        self._roster.sync(connection)
        own = documents.c.file_id == self._file
        rows = connection.execute(select(tables.passages).join(documents).where(own)).all()
        heard = []
        for row in rows:
            if (speaker := self._roster.speakers[row.speaker_id]).account:
                live = speaker._replace(origin="live", **self._roster.scope(speaker)._asdict())
                heard.append(Said(live, Passage(row.text, row.nick, row.time)))
        passages.add(connection, self._roster, None, heard)
        passages.discount(connection, rows)
        self.has_started_over = bool(connection.execute(delete(documents).where(own)).rowcount)

    def _admit(
        self, connection: Connection, origin: Origin, document: Document, lines: Sequence[Passage]
    ) -> list[Said]:
        """The lines that consent and retention let in, each with its speaker."""
        consents = self._consents(connection)
        self._roster.sync(connection)
        where = (document.network, document.channel) if origin == "log" else ("", "")

        @cache
        def speaker_of(author: str) -> Speaker | None:
            speaker = Speaker(self._corpus, origin, *where, author.lower(), "")
            return None if consents.wish_of(self._roster, speaker) == "out" else speaker

        if origin == "log" and (retention := self._roster.rules.retention):
            oldest = self._now - retention.total_seconds()
            recent = [line for line in lines if (line.time or self._modified) >= oldest]
            self.skipped["older than `retention`"] += len(lines) - len(recent)
            lines = recent
        said = [Said(speaker, line) for line in lines if (speaker := speaker_of(line.author))]
        if len(said) < len(lines):
            self.skipped["by people who opted out"] += len(lines) - len(said)
            connection.execute(_REVISE, {"file": self._file, "withheld": True})
        return said

    def _add_document(self, connection: Connection, document: Document, part: str) -> int:
        id_ = next_id(connection, documents)
        title = document.title.encode(errors="replace").decode()  # it may come from a file's name
        facts = (title, document.format, document.genre, document.rating, part, self._modified)
        insert_rows(connection, documents, [(id_, self._file, *facts)])
        return id_

    def _add(self, connection: Connection, document: int, said: Sequence[Said]) -> None:
        passages.add(connection, self._roster, document, said)
        self.added += len(said)


def remove_works(connection: Connection, corpus: str, *paths: str) -> None:
    """All but the chat of some of a corpus's files."""
    if sum(connection.execute(_DROP_WORKS, {"within": corpus, "at": path}).rowcount for path in paths):
        note_removal(connection, [corpus])
