"""Writes and reads passages."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, select, update

from doggerel.core.model import Source
from doggerel.core.passage import Passage
from doggerel.core.store import ledger
from doggerel.core.store.database import Record, among, insert_rows, next_id
from doggerel.core.store.speakers import Roster, Speaker
from doggerel.core.store.tables import documents, files, passages, speakers

SAME_MOMENT = 2.0

_RESIZE = (
    update(speakers)
    .where(speakers.c.id == bindparam("speaker"))
    .values(size=speakers.c.size + bindparam("added"))
)
_TOUCH = _RESIZE.values(revision=bindparam("now"))


class Said(NamedTuple):
    speaker: Speaker
    passage: Passage


# The time of day leads, so that one log's lines lie together in the index and a commit writes few pages.
_MINUTES = {f"{minute // 60:02}:{minute % 60:02}": minute << 32 for minute in range(24 * 60)}


def fingerprint(passage: Passage) -> int:
    """Narrows the search for a second copy. Equal fingerprints prove nothing."""
    return _MINUTES.get(passage.stamp, 0) | zlib.crc32((passage.author + passage.text).encode())


def add(connection: Connection, roster: Roster, document: int | None, said: Sequence[Said]) -> None:
    """The roster must have been synced in this transaction, since the last `add`."""
    if not said:
        return
    revision = ledger.count(connection, ledger.STORE, "revision")
    sizes: dict[Speaker, int] = defaultdict(int)
    for speaker, passage in said:
        sizes[speaker] += len(passage.text)
    ids = {speaker: roster.ids[speaker] for speaker in sizes if speaker in roster.ids}
    if ids:
        connection.execute(_TOUCH, [{"speaker": ids[s], "added": sizes[s], "now": revision} for s in ids])
    if newcomers := [speaker for speaker in sizes if speaker not in ids]:
        ids.update((speaker, id_) for id_, speaker in enumerate(newcomers, next_id(connection, speakers)))
        insert_rows(connection, speakers, [(ids[s], *s, sizes[s], revision) for s in newcomers])
    rows = [
        # PostgreSQL's text can't hold a NUL.
        (id_, ids[speaker], document, p.author, p.text.replace("\0", " "), p.time, p.stamp, fingerprint(p))
        for id_, (speaker, p) in enumerate(said, next_id(connection, passages))
    ]
    insert_rows(connection, passages, rows)


def unheard(connection: Connection, roster: Roster, said: Sequence[Said]) -> list[Said]:
    """Leave out the live lines that are stored already, as two bots in one channel both hear each."""
    prints = among(connection, passages.c.fingerprint, (fingerprint(passage) for _, passage in said))
    since = min((passage.time or 0 for _, passage in said), default=0) - SAME_MOMENT
    stored = select(passages.c.speaker_id, passages.c.text, passages.c.time)
    times: dict[tuple[Speaker | None, str], list[float]] = defaultdict(list)
    for speaker_id, text, time in connection.execute(stored.where(prints, passages.c.time >= since)):
        times[roster.speakers.get(speaker_id), text].append(time)
    fresh = []
    for line in said:
        heard, now = times[line.speaker, line.passage.text], line.passage.time or 0
        if all(abs(now - time) > SAME_MOMENT for time in heard):
            heard.append(now)
            fresh.append(line)
    return fresh


def remove(connection: Connection, ids: Sequence[int]) -> None:
    connection.execute(delete(passages).where(among(connection, passages.c.id, ids)))


def discount(connection: Connection, rows: Sequence[Record]) -> None:
    """Take passages that are about to be stored again off their speakers' sizes."""
    sizes: dict[int, int] = defaultdict(int)
    for row in rows:
        sizes[row.speaker_id] -= len(row.text)
    if sizes:
        connection.execute(_RESIZE, [{"speaker": id_, "added": size} for id_, size in sizes.items()])


def sources(connection: Connection, corpus: str, speaker_ids: Collection[int]) -> Iterator[Source]:
    """These speakers' passages, by document. What was heard live is one more document."""
    columns = select(func.coalesce(passages.c.document_id, 0), passages.c.id, passages.c.text)
    theirs = among(connection, passages.c.speaker_id, speaker_ids)
    rows = sorted(map(tuple, connection.execute(columns.where(theirs)).all()))
    listed = select(documents.c.id, documents.c.title, documents.c.genre).join(files)
    known = {row.id: row[1:] for row in connection.execute(listed.where(files.c.corpus == corpus))}
    for document, group in groupby(rows, itemgetter(0)):
        title, genre = known.get(document, (corpus, "chat"))
        yield Source(title, genre, [text for _, _, text in group], corpus)


def total(connection: Connection, corpus: str) -> int:
    counted = select(func.count()).select_from(passages.join(speakers)).where(speakers.c.corpus == corpus)
    return connection.scalar(counted) or 0
