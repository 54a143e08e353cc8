"""Fills each slot of a bot's schedule once."""

import hashlib
import logging
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import islice

from doggerel.core.bot import Bot
from doggerel.core.composer import Composer, Destination, Entry, Mark
from doggerel.core.errors import DoggerelError
from doggerel.core.kind import Request
from doggerel.core.schedule import Schedule
from doggerel.core.store import backups, ledger, posts
from doggerel.core.store.database import Database, Record, StoreError
from doggerel.core.store.posts import Post

log = logging.getLogger(__name__)

COUNTED = 10_000
NONE_APPROVED = "the review queue is empty"


def slots_between(schedule: Schedule, after: datetime, until: datetime) -> Iterator[datetime]:
    while (after := schedule.after(after)) <= until:
        yield after


def count_slots(schedule: Schedule, after: datetime, until: datetime) -> int:
    """Past the first few thousand, it is an estimate from their pace."""
    slots = list(islice(slots_between(schedule, after, until), COUNTED))
    return len(slots) if len(slots) < COUNTED else round(COUNTED * ((until - after) / (slots[-1] - after)))


def due_time(bot: Bot, slot: datetime) -> datetime:
    """The jitter follows from the slot, so that a restart doesn't draw it again."""
    digest = hashlib.sha256(f"{bot.name} {slot.timestamp()}".encode()).digest()
    return slot + bot.jitter * (int.from_bytes(digest[:4]) / 2**32)


def last_slot(database: Database, bot: Bot, now: datetime) -> datetime:
    """A new or changed schedule starts now: it has missed nothing."""
    with database.read() as connection:
        text, since = ledger.recall(connection, "schedules", bot.name) or ("", 0)
        filled = ledger.last_mark(connection, f"slots {bot.name}") or 0
        restored = ledger.recall(connection, ledger.STORE, backups.RESTORED) or 0
    if text != bot.schedule_text:
        since = now.timestamp()
        with database.write() as connection:
            ledger.remember(connection, "schedules", bot.name, (bot.schedule_text, since))
    return datetime.fromtimestamp(max(since, filled, restored), UTC)


def fill(
    composer: Composer, bot: Bot, schedule: Schedule, destinations: Callable[[], Sequence[Destination] | None]
) -> datetime:
    """Post for the last slot that is due, if there is one. Return when the next is."""
    now = composer.clock()
    last = last_slot(composer.database, bot, now)
    first = schedule.after(last)
    if due_time(bot, first) > now:
        return due_time(bot, first)
    slot = schedule.latest(last, now - bot.jitter) or first
    mark = Mark(f"slots {bot.name}", slot.isoformat(), slot.timestamp())
    is_too_late = now - due_time(bot, slot) > max(bot.grace, timedelta(seconds=30))
    to = [] if is_too_late else destinations()
    if to is None:
        return now + bot.grace  # a reload has replaced the bot, and its successor takes the slot
    if is_too_late or slot != first:
        log.warning("%s missed slots between %s and %s", bot.name, first, slot)
        composer.reports.count("refused", bot.name, "missed slots")
    try:
        composer.publish(lambda: entries(composer, bot, to) if to else [], mark)
    except StoreError:
        raise  # the slot stays open
    except DoggerelError as error:
        composer.reports.trouble(bot.name, str(error))
        composer.publish(list, mark)
    return due_time(bot, schedule.after(slot))


def entries(composer: Composer, bot: Bot, to: Sequence[Destination]) -> list[Entry]:
    """A slot's post: written now or, for a bot under review, the next that was approved."""
    if not bot.review:
        return composer.pieces(bot, Request("slot"), to)
    found, missing = [], []
    with composer.database.read() as connection:
        approved = posts.in_review(connection, bot.name, "approved")
    for scope, group in composer.by_scope(bot, to).items():
        row = next(iter(composer.usable_in(bot, scope, approved)), None)
        if row is None:
            missing.append(f"{NONE_APPROVED}, so a slot was skipped")
            continue
        entry = _from_review(composer, row, group)
        if not all(parcel.texts for parcel in entry.parcels):
            missing.append(f"approved piece {row.id} no longer fits every account")
        found.append(entry)
    composer.reports.trouble(bot.name, "; ".join(dict.fromkeys(missing)))
    return found


def _from_review(composer: Composer, row: Record, to: Sequence[Destination]) -> Entry:
    post = Post(row.bot, "slot", composer.clock().timestamp(), posts.unpack(row.draft), row.speech, row.scope)
    return Entry(post, [composer.parcel(post, destination) for destination in to], replaces=row.id)
