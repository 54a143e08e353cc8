"""Finds the lines of a log that are stored already: from another copy of it, or heard live."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Connection, select, update

from doggerel.core.store import passages as passage_store
from doggerel.core.store.database import Record, among, next_id
from doggerel.core.store.passages import Said, fingerprint
from doggerel.core.store.speakers import Roster, Speaker
from doggerel.core.store.tables import documents, passages

HOUR = 3600
SAME_DAY = 12 * HOUR
ANY_TIME_ZONE = 27 * HOUR


class Overlap:
    """For one reading of one file. Each stored line stands for one of the file's at most."""

    def __init__(self, connection: Connection, roster: Roster, file: int, from_the_top: bool) -> None:
        self._roster = roster
        self._file = file
        self._from_the_top = from_the_top
        self._first_new = next_id(connection, passages)
        self._used: set[int] = set()

    def fresh(self, connection: Connection, document: int, said: Sequence[Said]) -> list[Said]:
        """The lines that remain to be stored."""
        return self._take_over_live(connection, self._skip_logged(connection, document, said))

    def _skip_logged(self, connection: Connection, document: int, said: Sequence[Said]) -> Sequence[Said]:
        prints = [fingerprint(passage) for _, passage in said]
        query = select(passages, documents.c.file_id).join(documents).where(passages.c.id < self._first_new)
        if not self._from_the_top:
            query = query.where(documents.c.file_id != self._file)
        stored: dict[int, list[Record]] = defaultdict(list)
        for row in connection.execute(query.where(among(connection, passages.c.fingerprint, prints))):
            if row.id not in self._used and row.speaker_id in self._roster.speakers:
                stored[row.fingerprint].append(row)
        if not stored:
            return said
        fresh, moved = [], []
        for line, print_ in zip(said, prints, strict=True):
            twin = self._pop_twin(stored.get(print_, []), line, SAME_DAY)
            if twin is None:
                fresh.append(line)
                continue
            self._used.add(twin.id)
            if twin.file_id != self._file:
                moved.append(twin.id)
        # They now belong to this file, so that dropping a renamed log finds them.
        theirs = among(connection, passages.c.id, moved)
        connection.execute(update(passages).where(theirs).values(document_id=document))
        return fresh

    def _take_over_live(self, connection: Connection, said: Sequence[Said]) -> list[Said]:
        """A line heard live becomes the log's, which `public` may free, and keeps its services account."""
        nicks = {speaker.nick for speaker, _ in said} if self._roster.live else set()
        live = [id_ for id_ in self._roster.live if self._roster.speakers[id_].nick in nicks]
        if not live:
            return list(said)
        query = select(passages)
        times = [passage.time for _, passage in said if passage.time is not None]
        if times and len(times) == len(said):
            query = query.where(
                passages.c.time.between(min(times) - ANY_TIME_ZONE, max(times) + ANY_TIME_ZONE)
            )
        heard: dict[tuple[str, str], list[Record]] = defaultdict(list)
        for row in connection.execute(query.where(among(connection, passages.c.speaker_id, live))):
            heard[row.nick, row.text].append(row)
        fresh, replaced = [], []
        for line in said:
            speaker, passage = line
            twin = self._pop_twin(heard.get((passage.author, passage.text), []), line, ANY_TIME_ZONE)
            if twin is not None:
                replaced.append(twin.id)
                account = self._roster.speakers[twin.speaker_id].account
                line = Said(
                    speaker._replace(account=account), passage._replace(time=passage.time or twin.time)
                )
            fresh.append(line)
        passage_store.remove(connection, replaced)
        return fresh

    def _pop_twin(self, rows: list[Record], line: Said, within: float) -> Record | None:
        speaker, passage = line
        for position in reversed(range(len(rows))):
            row = rows[position]
            if (
                row.text == passage.text
                and (row.time is None or passage.time is None or abs(row.time - passage.time) < within)
                and self._may_share_a_channel(self._roster.speakers[row.speaker_id], speaker)
            ):
                return rows.pop(position)
        return None

    def _may_share_a_channel(self, stored: Speaker, new: Speaker) -> bool:
        # A copy that says where it was written is worth more than one that doesn't, but not the reverse.
        pairs = zip(self._roster.scope(stored), self._roster.scope(new), strict=True)
        return all(old == given or (not given and stored.origin == "log") for old, given in pairs)
