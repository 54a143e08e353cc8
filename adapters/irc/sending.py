"""The paced send queue. IRC has no receipts, so it makes them out of echoes and PINGs."""

from collections import deque
from concurrent.futures import Future
from dataclasses import dataclass, field
from math import inf
from threading import Lock

from doggerel.adapters.irc.account import IrcAccount
from doggerel.adapters.irc.link import Link, LinkDown
from doggerel.adapters.irc.roster import Roster
from doggerel.adapters.irc.wire import Line
from doggerel.core.adapter import Doubtful, NotReady, NotSent, Rejected

ECHO_SECONDS = 2.0


@dataclass
class Parcel:
    """One post, as the lines that carry it."""

    command: str
    target: str
    """A nick, or a channel in lower case."""
    lines: deque[str]
    started: bool = False
    id: str = ""
    outcome: Future[str] = field(default_factory=Future)


class SendQueue:
    """One line is in flight at a time. Only `submit` may be called from another thread.

    A server answers commands in order, so if the PONG to a PING behind a line comes with no error before it,
    the line was accepted. Where the server echoes lines, the echo says so sooner and spares the PING.
    """

    def __init__(self, link: Link, account: IrcAccount, roster: Roster, echoes: bool) -> None:
        self._link = link
        self._account = account
        self._roster = roster
        self._echoes = echoes
        self._lock = Lock()
        self._closed = False
        self._parcels: deque[Parcel] = deque()
        self._rested_at = 0.0  # when the whole burst is on offer again
        self._written_at: float | None = None  # of the line in flight
        self._ping_at = inf
        self._lines_written = 0

    @property
    def is_mid_post(self) -> bool:
        return bool(self._parcels) and self._parcels[0].started

    @property
    def _receipt(self) -> str:
        return f"sent-{self._lines_written}"

    def submit(self, parcel: Parcel) -> str:
        with self._lock:
            if self._closed:
                raise NotSent("not connected")
            self._parcels.append(parcel)
        self._link.wake()
        return parcel.outcome.result()

    def tick(self, now: float) -> float:
        """Does what is due, and returns when more will be."""
        while self._parcels and self._written_at is None:
            parcel = self._parcels[0]
            channel = self._roster.channel(parcel.target)
            if channel and not self._roster.is_in(channel):
                self._fail((Rejected if parcel.started else NotReady)(f"not in {channel}"))
                continue
            pace = self._account.pace.total_seconds()
            turn = self._rested_at - pace * (self._account.burst - 1)
            if now < turn:
                return turn
            self._rested_at = max(self._rested_at, now) + pace
            self._write(parcel, now)
        return inf if self._written_at is None else self._chase_receipt(self._written_at, now)

    def _write(self, parcel: Parcel, now: float) -> None:
        parcel.started = True
        self._lines_written += 1
        self._written_at = now
        line = f"{parcel.command} {parcel.target} :{parcel.lines.popleft()}"
        if self._echoes:
            self._ping_at = now + ECHO_SECONDS
            self._link.write(line)
        else:
            self._link.write(line, f"PING :{self._receipt}")

    def _chase_receipt(self, written_at: float, now: float) -> float:
        give_up = written_at + self._account.timeout.total_seconds()
        if now >= give_up:
            raise LinkDown("the server has stopped answering")
        if now >= self._ping_at:
            self._ping_at = inf
            self._link.write(f"PING :{self._receipt}")
        return min(self._ping_at, give_up)

    def handle(self, line: Line) -> None:
        if self._written_at is None:
            return
        parcel = self._parcels[0]
        if line.command == "PONG" and line.text == self._receipt:
            self._confirm(parcel, "")
        elif line.command == parcel.command and self._roster.is_me(line.source.nick):
            if self._is_target(line.param(0), parcel):
                self._confirm(parcel, line.tags.get("msgid", ""))
        elif (line.is_error and self._is_target(line.param(1), parcel)) or (
            line.command == "FAIL" and line.param(0) == parcel.command
        ):
            # The reason may hold the asker's nick, so it is not stored for a private message.
            reason = (
                self._account.quotable(line.text) if self._roster.channel(parcel.target) else line.command
            )
            self._fail(Rejected(f"the server refused the message: {reason}"))

    def _is_target(self, name: str, parcel: Parcel) -> bool:
        return self._roster.fold(name.lower()) == self._roster.fold(parcel.target.lower())

    def _confirm(self, parcel: Parcel, message_id: str) -> None:
        self._written_at = None
        parcel.id = parcel.id or message_id
        if not parcel.lines:
            self._parcels.popleft().outcome.set_result(parcel.id)

    def _fail(self, error: Exception) -> None:
        self._written_at = None
        self._parcels.popleft().outcome.set_exception(error)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        if self.is_mid_post:
            self._fail(Doubtful("the connection ended before the server confirmed the message"))
        while self._parcels:
            self._fail(NotSent("not connected"))
