"""Gets the bot into its channels, tries again where it is refused, and stays out where it was kicked."""

from math import inf

from doggerel.adapters.irc.account import Channel, IrcAccount
from doggerel.adapters.irc.link import Link
from doggerel.adapters.irc.roster import Roster
from doggerel.adapters.irc.wire import LINE_BYTES, Line, size
from doggerel.adapters.troubles import Troubles

FIRST_RETRY = 2.0
LONGEST_RETRY = 600.0
CHANNELS_PER_LINE = 25
# Flood control charges a JOIN and its PING as much as this many messages.
JOIN_COST = 3
RECEIPT = "joined"


def _join_line(channels: list[Channel]) -> str:
    """Keys pair up with the first names, so channels that have one must come first."""
    keys = ",".join(channel.key.get_secret_value() for channel in channels if channel.key)
    return f"JOIN {','.join(channel.name for channel in channels)} {keys}".rstrip()


class Joiner:
    """Each JOIN is followed by a PING, whose PONG marks the end of the server's answer."""

    def __init__(
        self, link: Link, account: IrcAccount, roster: Roster, troubles: Troubles, kicked: set[str]
    ) -> None:
        self._link = link
        self._roster = roster
        self._troubles = troubles
        self._kicked = kicked
        keyed_first = sorted(account.channels, key=lambda channel: channel.key is None)
        self._channels = {channel.name.lower(): channel for channel in keyed_first}
        self._next_try = {name: 0.0 for name in self._channels if name not in kicked}
        self._pause = dict.fromkeys(self._channels, FIRST_RETRY)
        self._gap = JOIN_COST * account.pace.total_seconds()
        self._next_turn = 0.0
        self.joining: set[str] = set()
        """The channels whose JOIN the server has not finished answering."""

    def tick(self, now: float) -> float:
        """Does what is due, and returns when more will be."""
        if not self.joining and now >= self._next_turn:
            self._join([channel for name, channel in self._channels.items() if self._is_due(name, now)], now)
        return inf if self.joining else max(self._next_turn, min(self._next_try.values(), default=inf))

    def _is_due(self, name: str, now: float) -> bool:
        return self._next_try.get(name, inf) <= now

    def _join(self, channels: list[Channel], now: float) -> None:
        del channels[CHANNELS_PER_LINE:]
        while len(channels) > 1 and size(_join_line(channels)) > LINE_BYTES:
            channels.pop()
        if not channels:
            return
        self._next_turn = now + self._gap
        self.joining = {channel.name.lower() for channel in channels}
        for name in self.joining:
            self._next_try[name] = now + self._pause[name]
            self._pause[name] = min(2 * self._pause[name], LONGEST_RETRY)
        self._link.write(_join_line(channels), f"PING :{RECEIPT}")

    def handle(self, line: Line) -> None:
        is_me, channel_of = self._roster.is_me, self._roster.channel
        match line.command:
            case "PONG" if line.text == RECEIPT:
                self.joining = set()
            case "JOIN" if is_me(line.source.nick) and (channel := channel_of(line.param(0))):
                self._next_try.pop(channel, None)
                self._kicked.discard(channel)
                self._troubles.clear(channel)
            case "KICK" if is_me(line.param(1)):
                self._stay_out(channel_of(line.param(0)))
            case "PART" if is_me(line.source.nick):  # the bot never parts, so it was removed
                self._stay_out(channel_of(line.param(0)))
            case "INVITE" if is_me(line.param(0)) and (channel := channel_of(line.param(1))):
                if not self._roster.is_in(channel):
                    self._next_try[channel] = 0.0
            case _ if line.is_error and (channel := channel_of(line.param(1))) in self._next_try:
                self._troubles.note(channel, f"can't join {channel}: {line.text}")

    def _stay_out(self, channel: str) -> None:
        if channel:
            self._kicked.add(channel)
            self._troubles.note(channel, f"kicked from {channel}; it stays out until invited or restarted")
