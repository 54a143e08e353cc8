"""The loop of the adapters that poll for mentions."""

import logging
from collections.abc import Callable
from concurrent.futures import wait
from datetime import datetime, timedelta
from threading import Event as Flag

from doggerel.adapters.troubles import Troubles
from doggerel.adapters.web import Failure
from doggerel.core.adapter import Inbox
from doggerel.core.errors import DoggerelError
from doggerel.core.events import Message

log = logging.getLogger(__name__)

FAILURES_BEFORE_REPORT = 3
LONGEST_BACK_OFF = 300.0


def hand_over(inbox: Inbox, message: Message, stop: Flag) -> None:
    """Return once the core has stored any answer. If it raises instead, the cursor must stay."""
    future = inbox.hear(message)
    while not future.done() and not stop.is_set():
        wait([future], timeout=0.25)
    if not future.done() or future.cancelled() or future.exception():
        raise DoggerelError("a mention could not be handled, and will be read again")


def keep_polling(
    poll: Callable[[datetime | None], None], inbox: Inbox, every: timedelta, troubles: Troubles, stop: Flag
) -> None:
    """`poll` is given the time of the first poll, or None if it is the first.

    A new account's mentions are old if they came before that time, even if the server was down then.
    """
    started = None
    period = every.total_seconds()
    failures = 0
    while not stop.is_set():
        pause = period
        waiting_since, started = started, started or inbox.now()
        try:
            poll(waiting_since)
        except DoggerelError as error:
            if stop.is_set():
                return
            pause = max(period, min(period * 2 ** min(failures, 3), LONGEST_BACK_OFF))
            failures += 1
            lasting = failures >= FAILURES_BEFORE_REPORT or not isinstance(error, Failure)
            if isinstance(error, Failure):
                pause = max(period, error.wait) if error.wait else pause
                lasting = lasting or error.needs_operator or error.status == 403
            log.info("can't read mentions: %s; trying again in %.0f s", error, pause)
            if lasting:
                troubles.note("reading", f"can't read mentions: {error}")
        else:
            failures = 0
            troubles.clear("reading")
        stop.wait(pause)


def id_order(post_id: str) -> tuple[int, str]:
    """Ids are text, and sort by length first, so that 10 follows 9."""
    return len(post_id), post_id
