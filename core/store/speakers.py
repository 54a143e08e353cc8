"""Who speaks in a corpus, and where. Every passage belongs to one speaker; a book's has no nick."""

import secrets
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Literal, NamedTuple

from sqlalchemy import Connection, bindparam, delete, exists, select

from doggerel.core.people import joined
from doggerel.core.scope import CorpusRules, Scope
from doggerel.core.store import ledger
from doggerel.core.store.tables import documents, passages, speakers

Origin = Literal["log", "live", "work"]

_EPOCHS = "epochs"
_COLUMNS = ("id", "size", "revision", "nick", "account", "origin", "network", "channel")
_CHANGED = select(*(speakers.c[name] for name in _COLUMNS)).where(
    speakers.c.corpus == bindparam("corpus"), speakers.c.revision > bindparam("since")
)


class Speaker(NamedTuple):
    corpus: str
    origin: Origin
    network: str
    channel: str
    nick: str
    account: str


class Roster:
    """One corpus's speakers in memory, kept current by reading only those that changed."""

    def __init__(self, rules: CorpusRules) -> None:
        self.rules = rules
        self._locate = cache(rules.locate)
        self._reset("")

    def _reset(self, epoch: str) -> None:
        self.epoch = epoch
        """Changes whenever anything is taken out of the corpus."""
        self._revision = 0
        self.speakers: dict[int, Speaker] = {}
        self.ids: dict[Speaker, int] = {}
        self.revisions: dict[int, int] = {}
        self.sizes: dict[int, int] = {}
        self.nicks: set[str] = set()
        """A name with spaces is here both as written and joined."""
        self.live: list[int] = []
        self.by_scope: dict[Scope | None, list[int]] = defaultdict(list)
        """Under None, those who may be repeated anywhere."""

    def sync(self, connection: Connection) -> None:
        if (epoch := self._stored_epoch(connection)) != self.epoch:
            self._reset(epoch)
        self._read_changes(connection)

    def synced(self, connection: Connection) -> Roster:
        """Like `sync`, but after a removal a new roster, so that views of this one keep their old epoch."""
        roster = self
        if (epoch := self._stored_epoch(connection)) != self.epoch:
            roster = Roster(self.rules)
            roster.epoch = epoch
        roster._read_changes(connection)
        return roster

    def _stored_epoch(self, connection: Connection) -> str:
        return ledger.recall(connection, _EPOCHS, self.rules.name) or ""

    def _read_changes(self, connection: Connection) -> None:
        # A channel has tens of thousands of speakers, and every command that writes starts here.
        rows = connection.execute(_CHANGED, {"corpus": self.rules.name, "since": self._revision}).all()
        if not rows:
            return
        ids, sizes, revisions, nicks, accounts, *place = zip(*rows, strict=True)
        self.sizes.update(zip(ids, sizes, strict=True))
        self.revisions.update(zip(ids, revisions, strict=True))
        self._revision = max(revisions)
        people = zip(zip(*place, strict=True), ids, nicks, accounts, strict=True)
        for where, group in groupby(people, itemgetter(0)):
            first = (self.rules.name, *where)
            self._add({i: Speaker._make((*first, n, a)) for _, i, n, a in group if i not in self.speakers})

    def _add(self, new: dict[int, Speaker]) -> None:
        """Speakers of one origin, network and channel."""
        if (one := next(iter(new.values()), None)) is None:
            return
        self.speakers |= new
        self.ids.update(zip(new.values(), new, strict=True))
        self.by_scope[self.audience(one)] += new
        if one.origin == "live":
            self.live += new
        nicks = [speaker.nick for speaker in new.values() if speaker.nick]
        self.nicks.update(nicks, map(joined, nicks))

    def scope(self, speaker: Speaker) -> Scope:
        """Where it was said."""
        if speaker.origin == "log":
            return self._locate(speaker.network, speaker.channel)
        return Scope(speaker.network, speaker.channel)

    def audience(self, speaker: Speaker) -> Scope | None:
        """Where it may be repeated; None for anywhere."""
        is_free = speaker.origin == "work" or (speaker.origin == "log" and self.rules.public)
        return None if is_free else self.scope(speaker)


def every_roster(connection: Connection, configured: Iterable[CorpusRules]) -> list[Roster]:
    """Also of corpora that the config no longer names, as erasure must reach those."""
    rules = {corpus.name: corpus for corpus in configured}
    names = connection.scalars(select(speakers.c.corpus).distinct()).all()
    rosters = [Roster(rules.get(name) or CorpusRules(name)) for name in names]
    for roster in rosters:
        roster.sync(connection)
    return rosters


def epochs(connection: Connection) -> dict[str, str]:
    return ledger.recall_all(connection, _EPOCHS)


def note_removal(connection: Connection, corpora: Iterable[str]) -> None:
    """Outdate every model of these corpora, and all work under way on any."""
    for corpus in corpora:
        is_silent = ~exists().where(passages.c.speaker_id == speakers.c.id)
        connection.execute(delete(speakers).where(speakers.c.corpus == corpus, is_silent))
        # Random, so that no restored or recreated database meets a model of another's.
        ledger.remember(connection, _EPOCHS, corpus, secrets.token_hex(8))
    connection.execute(delete(documents).where(~exists().where(passages.c.document_id == documents.c.id)))
    ledger.count(connection, ledger.STORE, "revision")
    ledger.count(connection, ledger.STORE, "erasures")
