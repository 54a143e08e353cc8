"""The store as a whole: opening it, and the work that spans its database, cache and backups."""

import threading
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from doggerel.core.errors import DoggerelError
from doggerel.core.people import Aliases
from doggerel.core.scope import CorpusRules
from doggerel.core.store import backups, ledger, locks, speakers, traces
from doggerel.core.store.cache import ModelCache
from doggerel.core.store.consents import ensure_key
from doggerel.core.store.database import Database, StoreError
from doggerel.core.store.schema import migrate


class BackupError(DoggerelError):
    """The store itself is in order."""


class Store:
    def __init__(self, url: str, cache: Path, cache_limit: int) -> None:
        self.database = Database(url)
        self.cache = ModelCache(cache, cache_limit)
        self._scrubbing = threading.Lock()
        migrate(self.database, self._back_up_format)
        with self.database.read() as connection:
            is_new = not ledger.recall(connection, ledger.STORE, "keys")
        if is_new:
            with self.database.write() as connection:
                ensure_key(connection)

    def _back_up_format(self, version: str) -> None:
        beside = self.database.path or self.cache.path.with_name("doggerel.db")
        backups.back_up(self.database, Path(f"{beside}.format-{version}.{datetime.now(UTC):%Y%m%dT%H%M%S}"))

    def close(self) -> None:
        self.database.engine.dispose()

    def epochs(self) -> dict[str, str]:
        with self.database.read() as connection:
            return speakers.epochs(connection)

    def scrub(self, corpora: Sequence[CorpusRules], aliases: Aliases, now: float) -> None:
        """Afterwards, what was deleted is gone from the database, its WAL, the cache and the backups."""
        with self._scrubbing:
            with self.database.read() as connection:
                deletions, paths = traces.unscrubbed(connection), backups.behind(connection)
            self.cache.purge(self.epochs)
            if deletions:
                self._scrub_database()
            unreached = []
            for path in paths:
                try:
                    backups.bring_in_line(self.database, path, corpora, aliases, now)
                except (StoreError, OSError) as error:
                    unreached.append(f"erasure can't reach the backup {path}; mend or delete it: {error}")
            if unreached:
                raise BackupError("\n".join(unreached))

    def _scrub_database(self) -> None:
        with locks.scrubbing(self.database):
            with self.database.read() as connection:
                deletions = traces.unscrubbed(connection)
            if deletions:
                self.database.scrub()
                with self.database.write() as connection:
                    traces.scrubbed(connection, deletions)
