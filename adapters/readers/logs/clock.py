"""Timestamps as clients write them, and the date that a log has reached."""

import re
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from functools import lru_cache

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WORD = r"[^\W\d_]{3,9}\.?"
_DATE = (
    r"\d{1,4}[-/.]\d\d?(?:[-/.]\d{1,4})?|\d{8}"
    rf"|(?:{_WORD},? )?(?:{_WORD} {{1,2}}\d\d?|\d\d?\.?[ /-]?{_WORD})(?:,?[ /-]?\d{{4}})?"
)
STAMP = re.compile(
    rf"[\[(<@]?(?:(?:(?!\d\d:)(?P<date>{_DATE})(?:[\])] ?[\[(]|, | - | at |(?<=\d{{4}}):|[ T_@|-] ?))?"
    r"(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?::(?P<second>[0-6]\d)(?:[.,]\d{1,9})?)?"
    r"(?:[ \u202f]?(?P<half>[AaPp])\.?[Mm]\.?)?"
    r"(?P<zone>Z| ?[+-][01]\d:?[0-5]\d| (?:UTC|GMT|[A-Z]{1,2}[SDE]T))?"
    r"(?: (?P<late>\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d{4}))?|(?P<epoch>1\d{9})(?:\.\d{1,6}|\d{3})?)"
    r"(?:[\])>]:?[ \t]?| [|-] (?=[<*])|:?[ \t]|(?=<[^-])|$)"
)
"""A line's timestamp and one space after it."""

_ISO = re.compile(r"(?<!\d)((?:19|20)\d\d)([-/._]?)(\d\d)\2(\d\d)(?!\d)")
_NUMERIC = re.compile(r"(?<![\d:])(\d\d?)([-/.])(\d\d?)(?:\2(\d{4}|\d\d))?(?![\d:])")
_MONTH = f"({'|'.join(_MONTHS)})[a-z]{{0,6}}"
_SPELLED = re.compile(rf"(?<!\d)(\d\d?)\.?[ /-]?{_MONTH}|\b{_MONTH}\.? +(\d\d?)\b", re.IGNORECASE | re.ASCII)
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_DAY = 24 * 60


def find_date(text: str, near: date | None = None) -> date | None:
    """The date in a header, a stamp or a name. Without a year it is the next such day from `near`."""
    if iso := _ISO.search(text):
        return _date(int(iso[1]), int(iso[3]), int(iso[4]))
    written = _YEAR.search(text)
    year = int(written[0]) if written else None
    if spelled := _SPELLED.search(text):
        orders = [(_MONTHS.index((spelled[2] or spelled[3]).lower()) + 1, int(spelled[1] or spelled[4]))]
    elif numeric := _NUMERIC.search(text):
        first, second = int(numeric[1]), int(numeric[3])
        orders = [(second, first)] if numeric[2] == "." else [(first, second), (second, first)]
        if numeric[4] and not year:
            return None  # 21/04/22 has three readings
    else:
        return None
    readings = set()
    for month, day in orders:
        if year:
            readings.add(_date(year, month, day))
        elif near:
            readings.add(_date(near.year + (month < near.month - 1), month, day))
    days = [day for day in readings if day]
    if len(days) > 1 and near:
        days = [day for day in days if 0 <= (day - near).days <= 7]
    return days[0] if len(days) == 1 else None  # 01/02/2024 is never guessed


def _date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if 1970 < year < 2200 else None
    except ValueError:
        return None


@lru_cache(maxsize=64)
def _zone(name: str) -> tzinfo | None:
    if name in ("Z", "UTC", "GMT"):
        return UTC
    if name[0] not in "+-":
        return None  # letters such as IST name several zones
    offset = timedelta(hours=int(name[1:3]), minutes=int(name[-2:]))
    return timezone(-offset if name[0] == "-" else offset)


class Clock:
    """Follows a log through its days, with or without a line to say that the day changed."""

    def __init__(self, zone: tzinfo, day: date | None) -> None:
        self._zone = zone
        self._day = day
        self._written: str | None = None
        self._lost = False
        self._minutes = 0
        self._afternoon = 0
        self._minute: tuple[str | None, ...] = ()
        self._reading: tuple[float | None, str] = (None, "")

    def turn_to(self, header: str) -> None:
        if day := find_date(header, self._day):
            self._day, self._minutes, self._afternoon, self._minute = day, 0, 0, ()

    def read(self, stamp: re.Match[str]) -> tuple[float | None, str]:
        """The time, where the date is known, and the time of day as `HH:MM`."""
        written, hour, minute, second, half, zone, late, epoch = stamp.groups()
        if epoch:
            return float(epoch), self._local(float(epoch))
        key = (minute, hour, half, written, zone)
        if key != self._minute:
            self._minute = key
            hours = int(hour) % 12 + 12 * (half in "Pp") if half else int(hour)
            dated = f"{written or ''} {late or ''}" if written or late else None
            time = self._advance(dated, hours * 60 + int(minute), zone)
            # Another client's log of the same chat has local times.
            self._reading = time, self._local(time) if zone and time else f"{hours:02}:{minute}"
        time, of_day = self._reading
        return (time + int(second), of_day) if second and time else self._reading

    def _local(self, time: float) -> str:
        moment = datetime.fromtimestamp(time, self._zone)
        return f"{moment.hour:02}:{moment.minute:02}"

    def _advance(self, written: str | None, minutes: int, zone: str | None) -> float | None:
        if written:
            if written != self._written:
                day = find_date(written, self._day)
                self._written, self._day, self._lost = written, day or self._day, not day
        elif self._day and minutes < self._minutes - 120:  # a smaller step back is the end of summer time
            if self._minutes // 60 == 12 and minutes // 60 == 1 and not self._afternoon:
                self._afternoon = _DAY // 2  # a twelve-hour clock that doesn't say so
            else:
                self._day, self._afternoon = self._day + timedelta(days=1), 0
        self._minutes = minutes
        day = self._day
        if not day or (written and self._lost):
            return None
        hour, minute = divmod(minutes, 60)
        within = (zone and _zone(zone.strip())) or self._zone
        return (
            datetime(day.year, day.month, day.day, hour, minute, 0, 0, within).timestamp()
            + self._afternoon * 60
        )
