"""Takes the opt-outs that release 0.1.0 stored to the spellings of a name that it left in use."""

from collections.abc import Iterable, Sequence

from doggerel.core.people import Aliases, loosely
from doggerel.core.scope import CorpusRules
from doggerel.core.store import erasure, ledger
from doggerel.core.store.consents import Consent, Consents, exact_hashes
from doggerel.core.store.database import Database
from doggerel.core.store.speakers import Roster, every_roster

_DONE = "spellings joined"


def catch_up(database: Database, corpora: Sequence[CorpusRules], aliases: Aliases) -> None:
    """Once for a database. Looking consent up stops new use, but not what was stored, trained or queued."""
    with database.read() as connection:
        if ledger.recall(connection, ledger.STORE, _DONE):
            return
    with database.write() as connection:
        consents = Consents(connection, aliases)
        if consents.version:
            rosters = every_roster(connection, corpora)
            erasure.enforce(connection, rosters, consents.without(_widened(consents, rosters)), consents)
            ledger.count(connection, ledger.STORE, "consents")  # so that the backups follow
        ledger.remember(connection, ledger.STORE, _DONE, True)


def _widened(consents: Consents, rosters: Iterable[Roster]) -> set[Consent]:
    """The opt-outs that cover a speaker whose own spelling was never recorded."""
    widened = set()
    for roster in rosters:
        for speaker in roster.speakers.values():
            if rows := {row for row in consents.rows_of(roster, speaker) if row.wish != "in"}:
                own = exact_hashes(consents.keys, f"nick {loosely(speaker.nick)}")  # as it was hashed then
                if not any(row.subject in own for row in rows):
                    widened |= rows
    return widened
