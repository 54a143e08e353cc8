"""One connection's life after its login. It sleeps until a line, a post or a timer wakes it."""

import logging
from threading import Event as Flag
from time import monotonic

from doggerel.adapters.irc.account import IrcAccount
from doggerel.adapters.irc.hearing import Hearing
from doggerel.adapters.irc.joiner import Joiner
from doggerel.adapters.irc.link import Link, LinkDown
from doggerel.adapters.irc.login import Login
from doggerel.adapters.irc.nick import NickKeeper
from doggerel.adapters.irc.replay import Replay
from doggerel.adapters.irc.roster import Roster
from doggerel.adapters.irc.sending import SendQueue
from doggerel.adapters.irc.wire import Line
from doggerel.adapters.troubles import Troubles
from doggerel.core.adapter import Inbox
from doggerel.core.events import Joined, Renamed

log = logging.getLogger(__name__)

FINISH_SECONDS = 2.0


class Session:
    def __init__(
        self,
        link: Link,
        login: Login,
        welcome: Line,
        account: IrcAccount,
        inbox: Inbox,
        troubles: Troubles,
        kicked: set[str],
    ) -> None:
        self._link = link
        self._inbox = inbox
        self._timeout = account.timeout.total_seconds()
        self._pinged_at = 0.0
        self.roster = roster = Roster(welcome.param(0), account.channel_names, link.features)
        self.queue = SendQueue(link, account, roster, echoes="echo-message" in login.capabilities)
        self._joiner = Joiner(link, account, roster, troubles, kicked)
        self._nick = NickKeeper(link, account.nick, login.nick_refusal, roster, troubles)
        self._replay = Replay(roster, welcome.time or inbox.now())
        self._hearing = Hearing(account, roster, trusts_account_tag="account-tag" in login.capabilities)

    def run(self, stop: Flag) -> None:
        """Returns once stopped. Raises `LinkDown`."""
        if isinstance(letter := getattr(self._link.features, "bot", None), str):
            self._link.write(f"MODE {self.roster.nick} +{letter}")
        while not stop.is_set():
            now = monotonic()
            self._wait(
                min(tick(now) for tick in (self._watch, self._nick.tick, self._joiner.tick, self.queue.tick))
            )
        until = monotonic() + FINISH_SECONDS
        while self.queue.is_mid_post and (now := monotonic()) < until:
            self._wait(min(until, self.queue.tick(now)))

    def _watch(self, now: float) -> float:
        """Notices a dead link. Returns when to look again."""
        heard = self._link.last_heard
        if self._pinged_at <= heard:
            if now < heard + self._timeout / 2:
                return heard + self._timeout / 2
            self._pinged_at = now
            self._link.write("PING :alive")
        if now >= self._pinged_at + self._timeout / 2:
            raise LinkDown(f"the server has been silent for {self._timeout:g} s")
        return self._pinged_at + self._timeout / 2

    def _wait(self, until: float) -> None:
        if line := self._link.read(until):
            try:
                self._handle(line)
            except Exception:  # one line must never cost the connection
                log.exception("a %s line could not be handled", line.command)

    def _handle(self, line: Line) -> None:
        nick = line.source.nick
        own = self.roster.is_me(nick)
        self._replay.handle(line, self._inbox.now())
        if line.command == "PRIVMSG" and not own:
            self._hear(line)
        elif not self._replay.is_batched(line):
            for part in (self.roster, self._joiner, self._nick, self.queue):
                part.handle(line)
            if line.command == "NICK" and not own:
                self._inbox.hear(Renamed(nick, line.text))
            elif line.command == "JOIN" and own and (channel := self.roster.channel(line.param(0))):
                log.info("joined %s as %s", channel, nick)
                self._inbox.hear(Joined(channel))

    def _hear(self, line: Line) -> None:
        replayed = self._replay.is_history(line, self.roster.channel(line.param(0)), self._joiner.joining)
        # Live speech is timed by our clock: by a slow server's, every request would be too old.
        time = line.time if replayed and line.time else self._inbox.now()
        if message := self._hearing.message(line, time, replayed):
            self._inbox.hear(message)
