"""The core as one account's adapter sees it."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from datetime import datetime
from typing import Any

from doggerel.core.bot import Clock, Setup
from doggerel.core.store import ledger
from doggerel.core.store.database import Database, StoreError
lazy from doggerel.core.events import Event
lazy from doggerel.core.slots import count_slots

log = logging.getLogger(__name__)

ACCOUNT_TROUBLE = "account trouble"


def _deaf(event: Event) -> Future[None]:
    done: Future[None] = Future()
    done.set_result(None)
    return done


class AccountInbox:
    def __init__(
        self,
        name: str,
        server: str,
        setup: Callable[[], Setup],
        clock: Clock,
        outbox: Database,
        lasting: Database,
    ) -> None:
        """`outbox` and `lasting` differ only in a dry run."""
        self._name = name
        # A cursor means nothing on another server.
        self._owner = f"account {name} {server}"
        self._setup = setup
        self.now = clock
        self._outbox = outbox
        self._lasting = lasting
        self._trouble: str | None = None
        self.hear: Callable[[Event], Future[None]] = _deaf

    @property
    def operator(self) -> str:
        return self._setup().operator

    def _database(self, key: str) -> Database:
        return self._lasting if key.startswith("spent:") else self._outbox

    def recall(self, key: str) -> Any:
        with self._database(key).read() as connection:
            return ledger.recall(connection, self._owner, key)

    def remember(self, key: str, value: Any) -> None:
        with self._database(key).write() as connection:
            ledger.remember(connection, self._owner, key, value)

    def report(self, trouble: str) -> None:
        if trouble == self._trouble:
            return
        if trouble:
            log.warning("%s: %s", self._name, trouble)
        try:
            with self._outbox.write() as connection:
                ledger.remember(connection, ACCOUNT_TROUBLE, self._name, trouble or None)
            self._trouble = trouble
        except StoreError as error:
            log.error("%s", error)

    def scheduled_posts(self, until: datetime) -> int:
        bots = [(bot, bot.schedule) for bot in self._setup().bots_on(self._name) if bot.schedule]
        return sum(
            bot.kind.posts_per_slot * count_slots(schedule, self.now(), until) for bot, schedule in bots
        )
