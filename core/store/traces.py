"""Whether deleted words may linger in a database's free space, or in its backups."""

from sqlalchemy import Connection

from doggerel.core.store import ledger


def note(connection: Connection) -> None:
    ledger.count(connection, ledger.STORE, "deletions")


def unscrubbed(connection: Connection) -> int:
    """The count of deletions so far, or zero if all have been scrubbed."""
    deletions = ledger.total(connection, "deletions")
    return 0 if deletions == (ledger.recall(connection, ledger.STORE, "scrubbed") or 0) else deletions


def scrubbed(connection: Connection, deletions: int) -> None:
    ledger.remember(connection, ledger.STORE, "scrubbed", deletions)


def standing(connection: Connection) -> list[int]:
    """A backup is in line with the store for as long as this stays the same."""
    counts = ledger.counts(connection, ledger.STORE)
    return [counts.get("deletions", 0), counts.get("consents", 0)]
