"""The IRC adapter: it keeps a session going, and says where posts can go."""

import logging
import random
import re
from collections import deque
from collections.abc import Sequence
from contextlib import closing
from threading import Event as Flag
from threading import Thread
from time import monotonic

from doggerel.adapters.irc import wire
from doggerel.adapters.irc.account import IrcAccount
from doggerel.adapters.irc.link import Link, LinkDown
from doggerel.adapters.irc.login import Login, LoginRefused
from doggerel.adapters.irc.nick import wrong_nick
from doggerel.adapters.irc.roster import DEFAULT_CASEMAPPING, fold
from doggerel.adapters.irc.sending import Parcel
from doggerel.adapters.irc.session import Session
from doggerel.adapters.troubles import Troubles
from doggerel.core.adapter import Adapter, Inbox, NotSent, Outgoing, Rejected, Style, Target
from doggerel.core.events import Message
from doggerel.core.kind import Limit

log = logging.getLogger(__name__)

FIRST_RETRY = 1.0
RETRY_AFTER_REFUSAL = 15.0
LONGEST_RETRY = 300.0
STEADY_SECONDS = 60.0
STOP_SECONDS = 4.0

_ONE_NICK = re.compile(r"(?![#&+!@%~$:=])[^\s,\x00-\x1f\x7f-\x9f]{1,64}")


class IrcAdapter(Adapter):
    def __init__(self, account: IrcAccount, inbox: Inbox) -> None:
        self._account = account
        self._inbox = inbox
        self._troubles = Troubles(inbox, account.quotable)
        self._casemapping: str = inbox.recall("casemapping") or DEFAULT_CASEMAPPING
        self._kicked: set[str] = set()
        self._link: Link | None = None
        # The last session outlives its link: its roster is the best guess at who is there.
        self._session: Session | None = None

    def listen(self, stop: Flag) -> None:
        # A name look-up or a connect can't be interrupted, so it runs on a thread that we can leave.
        worker = Thread(target=self._stay_connected, args=(stop,), name=self._account.identity, daemon=True)
        worker.start()
        stop.wait()
        if self._link:
            self._link.wake()
        worker.join(STOP_SECONDS)

    def _stay_connected(self, stop: Flag) -> None:
        pause = FIRST_RETRY
        while not stop.is_set():
            started = monotonic()
            try:
                refused = self._connect_once(stop)
            except Exception:  # the bot must outlive a bug, or a store that fails for a while
                log.exception("the connection to %s failed", self._account.host)
                refused = False
            if self._link and self._link.last_heard - started > STEADY_SECONDS:
                pause = FIRST_RETRY
            if refused:
                pause = max(pause, RETRY_AFTER_REFUSAL)
            stop.wait(pause * random.uniform(0.75, 1))
            pause = min(2 * pause, LONGEST_RETRY)

    def _connect_once(self, stop: Flag) -> bool:
        """Returns whether the server refused the login."""
        try:
            with closing(Link(self._account)) as self._link:
                login, welcome = self._log_in(self._link, stop)
                session = Session(
                    self._link, login, welcome, self._account, self._inbox, self._troubles, self._kicked
                )
                with closing(session.queue):
                    self._session = session
                    self._adopt(session.roster.casemapping)
                    self._troubles.clear("link")
                    log.info("connected to %s as %s", self._account.host, session.roster.nick)
                    session.run(stop)
                self._link.quit()
        except LinkDown as error:
            if not stop.is_set():
                self._troubles.note("link", str(error))
            return isinstance(error, LoginRefused)
        return False

    def _log_in(self, link: Link, stop: Flag) -> tuple[Login, wire.Line]:
        operator = self._inbox.operator
        link.connect(self._account.realname or f"Doggerel bot{f' run by {operator}' if operator else ''}")
        login = Login(link, self._account)
        return login, login.run(stop)

    def _adopt(self, casemapping: str) -> None:
        if casemapping != self._casemapping:
            self._casemapping = casemapping
            self._inbox.remember("casemapping", casemapping)

    def fold(self, nick: str) -> str:
        return fold(nick, self._casemapping)

    def targets(self, style: Style) -> Sequence[Target]:
        return [self._channel_target(channel) for channel in self._account.channel_names]

    def reply_target(self, message: Message, style: Style) -> Target:
        if message.private or not message.channel:
            return Target(self._limit(message.sender.nick), {"nick": message.sender.nick})
        return self._channel_target(message.channel)

    def _channel_target(self, channel: str) -> Target:
        present = self._session.roster.present(channel) if self._session else frozenset()
        return Target(self._limit(channel), {"channel": channel}, channel, present)

    def _limit(self, target: str) -> Limit:
        nicks, userhost = self._account.own_nicks, ""
        if self._session:
            nicks, userhost = (*nicks, self._session.roster.nick), self._session.roster.userhost
        return Limit(wire.room(max(nicks, key=wire.size), userhost, target), wire.size, wire.LINE_BREAK)

    def send(self, post: Outgoing) -> str:
        target = post.route.get("channel") or post.route["nick"]
        if "channel" not in post.route:
            if not _ONE_NICK.fullmatch(target):
                raise Rejected("the addressee is not a nick")
        elif target not in self._account.channel_names:
            raise Rejected(f"{target} is no longer one of the account's channels")
        elif target in self._kicked:
            raise Rejected(f"the bot was kicked from {target}")
        lines = wire.split(wire.inert(post.text), self._limit(target).size)
        if not lines:
            raise Rejected("the text is empty")
        if self._session is None:
            raise NotSent("not connected")
        command = "NOTICE" if post.route.get("notice") else "PRIVMSG"
        return self._session.queue.submit(Parcel(command, target, deque(lines)))

    def check(self) -> Sequence[str]:
        account = self._account
        try:
            with closing(Link(account)) as link:
                login, welcome = self._log_in(link, Flag())
                link.quit()
        except LinkDown as error:
            return [account.quotable(str(error))]
        # A nick that is only in use is no fault: the service itself may be holding it.
        if welcome.param(0).lower() != account.nick.lower() and not login.nick_is_taken:
            return [account.quotable(wrong_nick(account.nick, welcome.param(0), login.nick_refusal))]
        return []
