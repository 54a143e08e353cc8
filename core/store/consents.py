"""Who opted out or in. People are known only by keyed hashes."""

import copy
import hashlib
import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from sqlalchemy import Connection, delete, insert, select

from doggerel.core.people import Aliases, Strength, loosely, spellings, unranked
from doggerel.core.store import ledger
from doggerel.core.store.speakers import Roster, Speaker
from doggerel.core.store.tables import consents

Wish = Literal["in", "out", "erase"]
EVERYWHERE = "*"


class Consent(NamedTuple):
    subject: str
    network: str
    wish: Wish
    strength: Strength
    asker: str
    time: float


def nick_subject(nick: str) -> str:
    """Opting out is generous: it covers every spelling that some network takes for this nick."""
    return f"nick {loosely(unranked(nick))}"


def spelling_subject(nick: str) -> str:
    """Erasing is exact, so that it takes no stranger's words."""
    return f"spelling {nick.lower()}"


def account_subject(account: str) -> str:
    return f"account {account.lower()}"


def ensure_key(connection: Connection) -> None:
    if not ledger.recall(connection, ledger.STORE, "keys"):
        ledger.remember(connection, ledger.STORE, "keys", [secrets.token_hex(32)])


def exact_hashes(keys: tuple[str, ...], subject: str) -> tuple[str, ...]:
    data = subject.encode(errors="replace")
    return tuple(hashlib.blake2b(data, key=bytes.fromhex(key), digest_size=16).hexdigest() for key in keys)


@lru_cache(maxsize=50_000)
def _hashes(keys: tuple[str, ...], subject: str) -> tuple[str, ...]:
    """Release 0.1.0 hashed a name as it was spelled, and a hash can't be respelled: so each is tried."""
    kind, _, name = subject.partition(" ")
    if kind not in ("nick", "spelling") or name.isalnum():  # most nicks, and an opt-out goes through all
        return exact_hashes(keys, subject)
    names = spellings(name) if kind == "nick" else dict.fromkeys(spellings(unranked(name)) + spellings(name))
    return tuple(hashed for each in names for hashed in exact_hashes(keys, f"{kind} {each}"))


class Consents:
    """A snapshot of the table."""

    def __init__(self, connection: Connection, aliases: Aliases) -> None:
        self.aliases = aliases
        self.version = ledger.total(connection, "consents")
        # A restore into a new database brings the backup's key along.
        self.keys = tuple(ledger.recall(connection, ledger.STORE, "keys"))
        self._rows: dict[str, list[Consent]] = defaultdict(list)
        for row in connection.execute(select(consents)):
            self._rows[row.subject].append(Consent(*row))

    def current(self, connection: Connection) -> Consents:
        is_current = ledger.total(connection, "consents") == self.version
        return self if is_current else Consents(connection, self.aliases)

    def without(self, rows: Collection[Consent]) -> Consents:
        rest = copy.copy(self)
        rest._rows = {hashed: [row for row in own if row not in rows] for hashed, own in self._rows.items()}
        return rest

    def hashes(self, subject: str) -> tuple[str, ...]:
        """New rows take the first."""
        return _hashes(self.keys, subject)

    def rows(self, subjects: Collection[str], networks: Collection[str] | None) -> Iterator[Consent]:
        """With `networks` None, those on any network."""
        for subject in subjects if self._rows else ():
            for hashed in self.hashes(subject):
                for row in self._rows.get(hashed, ()):
                    if networks is None or row.network == EVERYWHERE or row.network in networks:
                        yield row

    def subjects(self, nick: str, account: str) -> list[str]:
        names = [nick_subject(alias) for alias in self.aliases.of(nick)] if nick else []
        return [*names, account_subject(account)] if account else names

    def wish(self, networks: Collection[str] | None, nick: str, account: str = "") -> Wish | None:
        return _prevailing(self.covering(networks, nick, account)) if self._rows else None

    def wish_of(self, roster: Roster, speaker: Speaker) -> Wish | None:
        return _prevailing(self.rows_of(roster, speaker)) if self._rows else None

    def covering(self, networks: Collection[str] | None, nick: str, account: str) -> Iterable[Consent]:
        return self.rows([*self.subjects(nick, account), spelling_subject(nick)], networks)

    def rows_of(self, roster: Roster, speaker: Speaker) -> Iterable[Consent]:
        if roster.rules.is_sample:
            return ()
        networks = _home(roster, speaker)
        if networks is not None and roster.audience(speaker) is None:
            networks |= roster.rules.offered_on
        return self.covering(networks, speaker.nick, speaker.account)

    def erases(self, roster: Roster, speaker: Speaker) -> bool:
        if not speaker.nick or roster.rules.is_sample:
            return False
        subjects = [spelling_subject(speaker.nick), account_subject(speaker.account)]
        return any(row.wish == "erase" for row in self.rows(subjects, _home(roster, speaker)))

    def hashes_wishing(self, wish: Wish) -> set[str]:
        return {hashed for hashed, rows in self._rows.items() if any(row.wish == wish for row in rows)}

    def __contains__(self, word: object) -> bool:
        """Whether a word is the nick of someone who opted out; others may still name them."""
        return any(
            row.wish != "in"
            for row in self.rows([nick_subject(str(word)), spelling_subject(str(word))], None)
        )


def _prevailing(rows: Iterable[Consent]) -> Wish | None:
    """`out` wins over `in`."""
    wishes = {row.wish for row in rows}
    return "out" if wishes - {"in"} else "in" if wishes else None


def _home(roster: Roster, speaker: Speaker) -> frozenset[str] | None:
    """The networks on which a nick is this speaker's; None, for any, where a log doesn't say."""
    if speaker.origin == "work":
        return roster.rules.offered_on
    network = roster.scope(speaker).network
    return frozenset([network]) if network else None


def save(connection: Connection, consent: Consent) -> None:
    withdraw(connection, consent)
    connection.execute(insert(consents).values(consent._asdict()))


def withdraw(connection: Connection, consent: Consent) -> None:
    same = (consents.c.subject == consent.subject) & (consents.c.network == consent.network)
    connection.execute(delete(consents).where(same))
    ledger.count(connection, ledger.STORE, "consents")
