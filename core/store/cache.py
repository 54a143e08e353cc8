"""Trained models in a SQLite file of their own, which has a size limit and can be deleted at any time."""

import io
import json
import logging
import sqlite3
import time
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from doggerel.core.model import Arrays
from doggerel.core.store.database import BUSY_SECONDS, StoreError, create_private

log = logging.getLogger(__name__)

_TABLE = """
CREATE TABLE IF NOT EXISTS models (
    key TEXT PRIMARY KEY, epochs TEXT NOT NULL, revision TEXT NOT NULL,
    saved REAL NOT NULL, arrays BLOB NOT NULL
)"""
_OVER_LIMIT = """
DELETE FROM models WHERE key IN (
    SELECT key FROM (SELECT key, sum(length(arrays)) OVER (ORDER BY saved DESC) AS total FROM models)
    WHERE total > ?
)"""
_LARGEST_BLOB = 900_000_000


class Stamp(NamedTuple):
    """What a model was trained on."""

    epochs: Mapping[str, str]
    """By corpus. Where one differs something was removed, and the model may not be used."""
    revision: str
    """Where it differs something was added."""

    def is_usable(self, epochs: Mapping[str, str]) -> bool:
        return all(epochs.get(corpus, "") == epoch for corpus, epoch in self.epochs.items())


class _BlobFile:
    """Lets NumPy read a large model in place, which saves copying it twice."""

    def __init__(self, blob: sqlite3.Blob) -> None:
        self.read, self.seek, self.tell = blob.read, blob.seek, blob.tell

    def seekable(self) -> bool:
        return True


class ModelCache:
    """It opens the file for each use and keeps no WAL, so that deleting it is always safe."""

    def __init__(self, path: Path, limit: int) -> None:
        self.path = path
        self._limit = limit

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        create_private(self.path)
        with closing(sqlite3.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None)) as connection:
            connection.execute("PRAGMA secure_delete = ON")
            if not self.path.stat().st_size:  # later it would make each reader a writer
                connection.execute("PRAGMA auto_vacuum = FULL")
            connection.execute(_TABLE)
            yield connection

    def load(self, key: str) -> tuple[Stamp, Arrays] | None:
        try:
            with self._open() as connection:
                connection.execute("BEGIN")
                rows = connection.execute("SELECT rowid, epochs, revision FROM models WHERE key = ?", [key])
                if (found := rows.fetchone()) is None:
                    return None
                row, epochs, revision = found
                with (
                    connection.blobopen("models", "arrays", row, readonly=True) as blob,
                    np.load(_BlobFile(blob), allow_pickle=False) as arrays,
                ):
                    return Stamp(json.loads(epochs), revision), dict(arrays)
        except (sqlite3.Error, zipfile.BadZipFile, ValueError, OSError, EOFError) as error:
            self._give_up(error)
            return None

    def save(self, key: str, stamp: Stamp, arrays: Arrays, epochs: Callable[[], Mapping[str, str]]) -> None:
        packed = io.BytesIO()
        np.savez(packed, allow_pickle=False, **arrays)
        if packed.tell() > min(self._limit, _LARGEST_BLOB):
            return
        row = (key, json.dumps(stamp.epochs), stamp.revision, time.time(), packed.getbuffer())
        try:
            with self._open() as connection:
                connection.execute("BEGIN IMMEDIATE")
                # Asked under the lock: an erasure either shows here, or purges after us.
                if stamp.is_usable(epochs()):
                    connection.execute("INSERT OR REPLACE INTO models VALUES (?, ?, ?, ?, ?)", row)
                    connection.execute(_OVER_LIMIT, [self._limit])
                connection.execute("COMMIT")
        except (sqlite3.Error, OSError) as error:
            self._give_up(error)

    def purge(self, epochs: Callable[[], Mapping[str, str]]) -> None:
        """Leave no trace of the models from which something was removed."""
        if not self.path.exists():
            return
        try:
            with self._open() as connection:
                # Readers wait for this, and the pages that FAST leaves alone are cut off the file anyway.
                connection.execute("PRAGMA secure_delete = FAST")
                connection.execute("BEGIN IMMEDIATE")
                current = epochs()
                rows = connection.execute("SELECT key, epochs FROM models").fetchall()
                outdated = [[key] for key, old in rows if not Stamp(json.loads(old), "").is_usable(current)]
                connection.executemany("DELETE FROM models WHERE key = ?", outdated)
                connection.execute("COMMIT")
                if outdated:
                    connection.execute("VACUUM")
        except sqlite3.Error, ValueError:
            self._delete()

    def _give_up(self, error: Exception) -> None:
        """A model can always be trained again, so trouble here never fails a request."""
        log.warning("the model cache %s can't be used (%s); models will be trained again", self.path, error)
        if not isinstance(error, (sqlite3.OperationalError, OSError)):
            self._delete()

    def _delete(self) -> None:
        try:
            for suffix in ("", "-journal"):
                Path(f"{self.path}{suffix}").unlink(missing_ok=True)
        except OSError as error:
            raise StoreError(f"can't delete the model cache {self.path}: {error.strerror}") from error
