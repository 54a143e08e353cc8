"""Wins back the configured nick while the bot goes by another."""

from math import inf

from doggerel.adapters.irc.link import Link
from doggerel.adapters.irc.roster import Roster
from doggerel.adapters.irc.wire import Line
from doggerel.adapters.troubles import Troubles

FIRST_RETRY = 15.0
LONGEST_RETRY = 900.0


class NickKeeper:
    def __init__(self, link: Link, wanted: str, refusal: str, roster: Roster, troubles: Troubles) -> None:
        self._link = link
        self._wanted = wanted
        self._refusal = refusal
        self._roster = roster
        self._troubles = troubles
        self._nick = ""
        self._next_try = inf
        # It never shrinks, so that the bot doesn't fight services that keep renaming it.
        self._pause = FIRST_RETRY

    def handle(self, line: Line) -> None:
        freed = line.command in ("QUIT", "NICK") and line.source.nick
        if freed and self._next_try < inf and self._roster.fold(freed) == self._roster.fold(self._wanted):
            self._next_try = 0.0

    def tick(self, now: float) -> float:
        """Does what is due, and returns when more will be."""
        if self._roster.nick != self._nick:
            self._nick = self._roster.nick
            self._take_stock(now)
        if now >= self._next_try:
            self._pause = min(2 * self._pause, LONGEST_RETRY)
            self._next_try = now + self._pause
            self._link.write(f"NICK {self._wanted}")
        return self._next_try

    def _take_stock(self, now: float) -> None:
        if self._roster.is_me(self._wanted):
            self._next_try = inf
            self._troubles.clear("nick")
        else:
            self._next_try = now + self._pause
            self._troubles.note("nick", wrong_nick(self._wanted, self._nick, self._refusal))
        self._refusal = ""


def wrong_nick(wanted: str, nick: str, refusal: str) -> str:
    return f"the bot is {nick} instead of {wanted}: {refusal or 'the server renamed it'}"
