"""One process at a time holds an account, or scrubs. The system frees a lock when its holder dies."""

import getpass
import hashlib
import os
import tempfile
from contextlib import AbstractContextManager, ExitStack, nullcontext
from pathlib import Path
from typing import Self

from sqlalchemy import Connection, exc, func, select
lazy from filelock import FileLock, Timeout

from doggerel.core.errors import DoggerelError
from doggerel.core.store.database import Database


class AccountBusy(DoggerelError):
    def __init__(self, name: str) -> None:
        super().__init__(f"another Doggerel process is already running the account {name!r}")


class AccountLock:
    """An account needs both kinds: one guards its outbox, the other catches a copy with its own database."""

    def __init__(self) -> None:
        self._held = ExitStack()
        self._session: Connection | None = None

    @classmethod
    def in_database(cls, database: Database, name: str) -> Self:
        if database.path:
            return cls._in_folder(_beside(database), name, name)
        lock = cls()
        session = lock._session = lock._held.enter_context(database.read())
        lock._held.callback(session.invalidate)
        session.execution_options(isolation_level="AUTOCOMMIT")
        if not session.scalar(select(func.pg_try_advisory_lock(int(_digest(name)[:15], 16)))):
            lock.release()
            raise AccountBusy(name)
        return lock

    @classmethod
    def on_machine(cls, name: str, identity: str) -> Self:
        user = os.getuid() if hasattr(os, "getuid") else getpass.getuser()
        return cls._in_folder(Path(tempfile.gettempdir()) / f"doggerel-{user}", name, identity)

    @classmethod
    def _in_folder(cls, folder: Path, name: str, subject: str) -> Self:
        lock = cls()
        try:
            lock._held.enter_context(_file_lock(folder / f"{_digest(subject)}.lock", seconds=0))
        except Timeout:
            raise AccountBusy(name) from None
        return lock

    def is_held(self) -> bool:
        """False once the session that held a database's lock was lost."""
        session = self._session
        try:
            return session is None or (not session.invalidated and session.scalar(select(1)) == 1)
        except exc.DBAPIError:
            return False

    def release(self) -> None:
        self._held.close()


def scrubbing(database: Database) -> AbstractContextManager[object]:
    """A scrub stops all writing to SQLite, so a service must not repeat the one that `forget` is doing."""
    return _file_lock(_beside(database) / "scrub.lock", seconds=-1) if database.path else nullcontext()


def _beside(database: Database) -> Path:
    return Path(f"{database.path}.locks")


def _file_lock(path: Path, seconds: float) -> AbstractContextManager[object]:
    path.parent.mkdir(mode=0o700, exist_ok=True)
    return FileLock(path, timeout=seconds, mode=0o600, thread_local=False)


def _digest(subject: str) -> str:
    return hashlib.sha256(subject.encode()).hexdigest()[:24]
