"""When a bot posts. A schedule keeps no state, so a restart can't shift or repeat a slot."""

import re
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta, tzinfo
from functools import cache, partial
from typing import Any

lazy from apscheduler.triggers.cron import CronTrigger
lazy from apscheduler.triggers.interval import IntervalTrigger

from doggerel.core.errors import DoggerelError
from doggerel.core.settings import parse_duration

_SECOND = timedelta(seconds=1)
_DAYS = ("sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH_LENGTHS = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_SHORTHANDS = {
    "hourly": "0 * * * *",
    "daily": "0 0 * * *",
    "midnight": "0 0 * * *",
    "weekly": "0 0 * * 0",
    "monthly": "0 0 1 * *",
    "yearly": "0 0 1 1 *",
    "annually": "0 0 1 1 *",
}
_DAY_SETS = {"daily": "*", "day": "*", "weekday": "1-5", "weekend": "6,0"}
_TIMES = {"noon": "12:00", "midnight": "0:00"}
_AND = re.compile(r", and |, ?| and ")
_FORMS = "write five-field cron, as in '0 9 * * 1-5', or a form such as 'every 4h' or 'daily at 09:00'"

Next = Callable[[datetime], datetime]
"""From a whole second to the first slot at or after it."""
Trigger = Callable[[], Any]
"""Gives APScheduler's trigger. Most commands only check a schedule, and need not import that."""


class Schedule:
    """The slots of one or more cron lines or plain forms."""

    def __init__(self, specs: Sequence[str], timezone: tzinfo) -> None:
        if not specs:
            raise DoggerelError(f"the schedule is empty; {_FORMS}")
        self._rules: list[Next] = []
        for spec in specs:
            try:
                self._rules += _parse(" ".join(spec.lower().split()), timezone)
            except ValueError as error:
                raise DoggerelError(f"can't use the schedule {spec[:80]!r}: {error}") from None
        self.specs = tuple(specs)

    def after(self, moment: datetime) -> datetime:
        """The first slot strictly after the moment, in UTC."""
        start = moment.astimezone(UTC).replace(microsecond=0) + _SECOND
        return min(rule(start) for rule in self._rules)

    def latest(self, after: datetime, until: datetime) -> datetime | None:
        """The last slot with `after < slot <= until`, found by bisection."""
        found = None
        low, high = after.astimezone(UTC), until.astimezone(UTC)
        while (slot := self.after(low)) <= high:
            middle = slot + (high - slot) / 2
            if (later := self.after(middle)) <= high:
                low = found = later
            else:
                low = found = slot
                high = middle
        return found


def _parse(spec: str, zone: tzinfo) -> list[Next]:
    if len(spec) > 500:
        raise ValueError("it is longer than 500 characters; use a list of schedules")
    spec = _SHORTHANDS.get(spec.removeprefix("@"), spec)
    if " at " in spec:
        days, _, times = spec.removeprefix("every ").removeprefix("on ").partition(" at ")
        weekdays = ",".join(map(_plain_day, _AND.split(days)))
        return [rule for time in _AND.split(times) for rule in _cron(f"{_time(time)} * * {weekdays}", zone)]
    if spec.startswith("every "):
        span = spec.removeprefix("every ")
        return [_interval(parse_duration(f"1 {span}" if span.isalpha() else span), zone)]
    return _cron(spec, zone)


def _plain_day(word: str) -> str:
    word = word.removesuffix("s")
    if word in _DAY_SETS:
        return _DAY_SETS[word]
    if len(word) >= 3 and any(day.startswith(word) for day in _DAYS):
        return word[:3]
    raise ValueError("before 'at', write daily, weekdays, weekends or the names of days")


def _time(text: str) -> str:
    """A time of day as cron's minute and hour."""
    found = re.fullmatch(r"(\d\d?)(?:[:.]([0-5]\d))? ?([ap]m)?", _TIMES.get(text, text))
    if not found or int(found[1]) not in (range(1, 13) if found[3] else range(24)):
        raise ValueError(f"{text!r} is not a time of day; write it as in 09:00 or 5:30pm")
    hour = int(found[1]) % 12 + 12 * (found[3] == "pm") if found[3] else int(found[1])
    return f"{found[2] or 0} {hour}"


def _interval(span: timedelta, zone: tzinfo) -> Next:
    if span < _SECOND or span % _SECOND:
        raise ValueError("the interval must be a whole number of seconds, and at least 1s")
    monday_midnight = datetime(2001, 1, 1, tzinfo=zone).astimezone(UTC)
    seconds = span // _SECOND
    return partial(
        _elapsed, cache(lambda: IntervalTrigger(seconds=seconds, start_date=monday_midnight, timezone=UTC))
    )


def _cron(spec: str, zone: tzinfo) -> list[Next]:
    """APScheduler numbers weekdays from Monday and wants both day fields to match; cron does neither."""
    if len(spec.split()) != 5:
        raise ValueError(_FORMS)
    minute, hour, day, month, weekday = spec.split()
    hours = _values(hour, "hour", 0, 23)
    days = _values(day, "day of the month", 1, 31)
    months = _values(month, "month", 1, 12, _MONTHS)
    weekdays = {(value - 1) % 7 for value in _values(weekday, "weekday", 0, 7, [name[:3] for name in _DAYS])}
    shared = {"minute": _values(minute, "minute", 0, 59), "hour": hours, "month": months}

    day_exists = min(days) <= max(_MONTH_LENGTHS[value - 1] for value in months)
    if day.startswith("*") or weekday.startswith("*"):
        if not day_exists:
            raise ValueError(f"it never fires, as that month has no day {min(days)}; choose an earlier day")
        choices = [{"day": days, "day_of_week": weekdays}]
    else:
        choices = [{"day_of_week": weekdays}, *([{"day": days}] if day_exists else [])]

    rules: list[Next] = []
    for choice in choices:
        fields = {name: ",".join(map(str, sorted(values))) for name, values in (shared | choice).items()}
        if len(hours) == 24:
            rules.append(partial(_elapsed, _cron_trigger(fields, zone)))
        else:
            rules.append(partial(_on_the_wall, _cron_trigger(fields, UTC), zone))
    return rules


def _cron_trigger(fields: dict[str, str], zone: tzinfo) -> Trigger:
    return cache(lambda: CronTrigger(**fields, timezone=zone))


def _values(field: str, what: str, low: int, high: int, names: Sequence[str] = ()) -> set[int]:
    def number(text: str) -> int:
        value = low + names.index(text) if text in names else int(text) if text.isdecimal() else -1
        if not low <= value <= high:
            raise ValueError(f"the {what} must be from {low} to {high}, not {text!r}")
        return value

    values: set[int] = set()
    for part in field.split(","):
        span, slash, step = part.partition("/")
        if slash and not (step.isdecimal() and 1 <= int(step) <= high + 1):
            raise ValueError(
                f"the {what}'s step must be from 1 to {high + 1}; or use a form like 'every 90m'"
            )
        start, dash, end = span.partition("-")
        first = low if span == "*" else number(start)
        last = number(end) if dash else high if slash or span == "*" else first
        if last == 0 < first and what == "weekday":
            last = 7  # Sunday stands at both ends of the week
        if last < first:
            raise ValueError(f"the range {span} runs backwards; write {first}-{high},{low}-{last}")
        values.update(range(first, last + 1, int(step or 1)))
    return values


def _elapsed(trigger: Trigger, start: datetime) -> datetime:
    """For slots that come every hour or at an interval: they keep their pace when the clocks change."""
    slot: datetime = trigger().get_next_fire_time(None, start)
    return slot.astimezone(UTC)


def _on_the_wall(trigger: Trigger, zone: tzinfo, start: datetime) -> datetime:
    """For slots at a time of day: one that the clocks repeat comes once, and one that they skip comes late.

    The trigger runs on wall times labelled as UTC, where each occurs exactly once.
    """
    offsets = [(start - back).astimezone(zone).utcoffset() for back in (timedelta(0), timedelta(hours=3))]
    wall = start + min(offset or timedelta(0) for offset in offsets)
    slots: list[datetime] = []
    while True:
        wall = trigger().get_next_fire_time(None, wall)
        slot = wall.replace(tzinfo=zone).astimezone(UTC)
        if slot >= start:
            slots.append(slot)
            # A skipped time is moved forward, so a later wall time may still come before it.
            if slot.astimezone(zone).replace(tzinfo=UTC) == wall:
                return min(slots)
        wall += _SECOND
