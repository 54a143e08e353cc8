"""What a platform is: an account's settings, and an adapter that only translates."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from threading import Event as Flag
from typing import Any, ClassVar, Literal, Protocol
lazy from concurrent.futures import Future

from doggerel.core.errors import DoggerelError
from doggerel.core.kind import Limit
from doggerel.core.settings import Duration, Settings, Strings
lazy from doggerel.core.events import Event, Message, Sender, Timeline


class Style(Settings):
    """How posts are dressed, where the platform has such things. A bot's values override its account's."""

    visibility: Literal["public", "unlisted", "private"] | None = None
    """Who sees posts; `unlisted` unless set. A reply is never more visible than its question."""
    content_warning: str | None = None
    """A content warning for every post."""
    language: str | None = None
    """The ISO 639 code of the posts' language."""
    hashtags: Strings | None = None
    """Tags added to scheduled posts."""


@dataclass(frozen=True)
class Target:
    """One place that a post can go to."""

    limit: Limit
    """What is left for the text after all that the adapter will add."""
    route: Mapping[str, str] = field(default_factory=dict)
    """Whatever `send` needs. It is stored until the post is sent."""
    channel: str = ""
    """The channel whose speech may be repeated there, in lower case."""
    present: frozenset[str] = frozenset()
    """The nicks, in lower case, that a word would ping there."""


@dataclass(frozen=True)
class Outgoing:
    """One post on its way to one target."""

    text: str
    route: Mapping[str, str]
    key: str
    """The same on every try: an idempotency key."""
    is_reply: bool
    first_try: datetime
    follows: str = ""
    """In a thread, the id of the post before."""


class NotSent(DoggerelError):
    """Nothing went out, and a later try may work."""

    def __init__(self, reason: str, wait: float | None = None) -> None:
        super().__init__(reason)
        self.wait = wait
        """Seconds for which the server asked the whole account to wait."""


class NotReady(NotSent):
    """This target can't be reached just now, though the account's others may."""


class Rejected(DoggerelError):
    """Nothing went out, and trying again won't help."""


class Doubtful(DoggerelError):
    """The post may or may not have gone out, and there is no telling."""


class Inbox(Protocol):
    """The core, as one account's adapter sees it."""

    def hear(self, event: Event) -> Future[None]:
        """Returns at once. The future ends when any answer is stored: wait for it before moving a cursor."""

    def recall(self, key: str) -> Any:
        """A stored JSON value, or None."""

    def remember(self, key: str, value: Any) -> None:
        """Store a JSON value for this account. Nobody's words or name belong here.

        A dry run keeps only keys that start with `spent:`, as its reading costs real money.
        """

    def report(self, trouble: str) -> None:
        """Show the operator what is wrong with the account, in `status`. An empty string clears it."""

    def now(self) -> datetime: ...

    def scheduled_posts(self, until: datetime) -> int:
        """How many scheduled posts are still due on this account before then."""

    @property
    def operator(self) -> str:
        """Who answers for the bot."""


class Account(Settings, ABC):
    """Subclass it, and name the subclass in the `doggerel.platforms` entry points.

    Its module is imported whenever a config is read, so import the client library in `open`.
    """

    patience: ClassVar[timedelta] = timedelta(hours=6)
    """How long a post may wait in the outbox before it is marked as failed."""
    reply_patience: ClassVar[timedelta] = timedelta(hours=6)
    is_chat: ClassVar[bool] = False
    """Whether anyone can take a nick there, and requests are limited by the minute."""
    has_timelines: ClassVar[bool] = False
    """Whether `learn me` lets the bot read the asker's own posts."""

    platform: str
    """Which service the account is on."""
    network: str | None = None
    """The name by which corpora and opt-outs know this network. Unless set, the account's name on IRC, and
    the server's on Mastodon and X."""
    max_age: Duration = timedelta(hours=24)
    """Older mentions are counted and get no answer."""

    @abstractmethod
    def open(self, inbox: Inbox) -> Adapter:
        """Make the adapter, without touching the network."""

    @property
    @abstractmethod
    def server(self) -> str:
        """Accounts with the same server are on one network."""

    @property
    @abstractmethod
    def identity(self) -> str:
        """The same for two configs of one account, and free of secrets. One process holds it at a time."""

    @property
    def channel_names(self) -> tuple[str, ...]:
        """The channels that it joins, in lower case."""
        return ()

    @property
    def own_nicks(self) -> tuple[str, ...]:
        """Names under which the bot may appear in logs."""
        return ()

    def estimate(self, scheduled_per_month: float) -> str:
        """What that many posts would cost, for `check`; empty where they are free."""
        return ""


class Adapter(ABC):
    """`listen` runs on one thread; the other methods are called from others."""

    @abstractmethod
    def listen(self, stop: Flag) -> None:
        """Pass events to the inbox until `stop` is set, reconnecting as needed."""

    @abstractmethod
    def targets(self, style: Style) -> Sequence[Target]:
        """Where scheduled posts go. It must answer while the server is down, and before `listen`."""

    @abstractmethod
    def reply_target(self, message: Message, style: Style) -> Target:
        """Where an answer goes: never to more people than saw the message."""

    @abstractmethod
    def send(self, post: Outgoing) -> str:
        """Return the post's id, if it has one. Raise `NotSent`, `Rejected` or `Doubtful`."""

    def find(self, post: Outgoing, taken: frozenset[str]) -> str | None:
        """The id of a doubtful post among the account's own, or None if it surely isn't there.

        `taken` holds the ids of other deliveries. Raise `NotSent` to be asked again later.
        """
        raise Doubtful("this platform has no way to look for a post")

    def delete(self, post_id: str) -> None:
        raise Rejected("this platform can't delete a post")

    def timeline(self, sender: Sender) -> Timeline:
        """Read the posts of someone who said `learn me`. Raise `NotSent` to be asked again later."""
        raise Rejected("this platform has no timelines")

    def check(self) -> Sequence[str]:
        """Try the credentials, post nothing, and return what the operator should mend."""
        return ()

    def spending(self) -> str:
        """This month's cost so far, for `status`, without touching the network."""
        return ""

    def fold(self, nick: str) -> str:
        """Two nicks are the same on this network if they fold alike."""
        return nick.casefold()
