"""Translates between the core and one Mastodon account."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import partial
from itertools import chain, islice
from threading import Event as Flag

from doggerel.adapters.mastodon.account import MastodonAccount
from doggerel.adapters.mastodon.checkup import problems
from doggerel.adapters.mastodon.client import GONE, Client
from doggerel.adapters.mastodon.entities import Profile, Status
from doggerel.adapters.mastodon.instance import InstanceFacts
from doggerel.adapters.mastodon.mentions import Mentions
from doggerel.adapters.polling import hand_over, keep_polling
from doggerel.adapters.post_text import own_words
from doggerel.adapters.posts import (
    dressed,
    handle_of,
    hashtag_line,
    is_copy,
    parent_of,
    request_text,
    without_addressees,
)
from doggerel.adapters.troubles import Troubles
from doggerel.adapters.web import CLOCK_SLACK, Failure
from doggerel.core.adapter import Adapter, Inbox, Outgoing, Style, Target
from doggerel.core.events import Message, Sender, Timeline
from doggerel.core.passage import Passage

VISIBILITIES = ("direct", "private", "unlisted", "public")
WARNINGS_KEPT = 1000


class MastodonAdapter(Adapter):
    def __init__(self, account: MastodonAccount, inbox: Inbox) -> None:
        self._account = account
        self._inbox = inbox
        connect = partial(Client, account.url, account.token.get_secret_value(), now=inbox.now)
        self._client = connect(account.timeout)
        self._instance = InstanceFacts(connect(timedelta(seconds=3)), inbox, account.server)
        self._troubles = Troubles(inbox)
        # A private post's content warning is its author's words, so it is kept here and never stored.
        self._private_warnings: dict[str, str] = {}

    def listen(self, stop: Flag) -> None:
        def hear(status: Status) -> None:
            if status.account.id != self._client.me.id:
                hand_over(self._inbox, self._message(status), stop)

        mentions = Mentions(self._client, self._inbox, self._account.server, hear)

        def poll(waiting_since: datetime | None) -> None:
            self._instance.refresh(self._client)
            mentions.poll(waiting_since)

        keep_polling(poll, self._inbox, self._account.poll, self._troubles, stop)

    def _sender(self, profile: Profile) -> Sender:
        handle = profile.acct if "@" in profile.acct else f"{profile.acct}@{self._instance.domain}"
        # A group repeats whatever mentions it to all its members.
        is_bot = profile.bot or profile.group
        return Sender(
            nick=handle, account=profile.id, mask=profile.acct, is_bot=is_bot, objects=profile.objects
        )

    def _message(self, status: Status) -> Message:
        return Message(
            sender=self._sender(status.account),
            text=request_text(status.text, self._client.me.acct),
            time=status.created_at,
            id=status.id,
            parent=status.in_reply_to_id,
            addressed=True,
            private=not status.is_open,
            origin={
                "acct": status.account.acct,
                # A followers-only answer would reach our followers, who could not see the question.
                "visibility": status.visibility if status.is_open else "direct",
                "warning": status.spoiler_text,
            },
        )

    def _style(self, bot: Style) -> Style:
        chosen = {name: getattr(bot, name) for name in Style.model_fields}
        inherited = {name: getattr(self._account, name) for name, value in chosen.items() if value is None}
        return Style.model_construct(**chosen | inherited)

    def targets(self, style: Style) -> Sequence[Target]:
        style = self._style(style)
        route = {
            "visibility": style.visibility or "unlisted",
            "warning": style.content_warning or "",
            "language": style.language or "",
            "after": hashtag_line(style.hashtags),
        }
        return [Target(self._instance.limit(route["after"], route["warning"]), route)]

    def reply_target(self, message: Message, style: Style) -> Target:
        style = self._style(style)
        asked = message.origin["visibility"]
        route = {
            "visibility": min(asked, style.visibility or "unlisted", key=VISIBILITIES.index),
            "warning": style.content_warning or "",
            "language": style.language or "",
            "before": f"@{message.origin['acct']} ",
            "parent": message.id,
        }
        warning = self._joined(message.origin["warning"], route["warning"])
        if message.private and message.origin["warning"]:
            self._private_warnings[message.id] = warning
            for oldest in list(self._private_warnings)[:-WARNINGS_KEPT]:
                self._private_warnings.pop(oldest, None)
            route["inherits_warning"] = "yes"
        else:
            route["warning"] = warning
        return Target(self._instance.limit(route["before"], warning), route)

    def _joined(self, theirs: str, ours: str) -> str:
        room = self._instance.max_characters // 2
        if len(theirs) > room:
            theirs = theirs[: room - 1] + "…"
        return theirs if ours.casefold() in theirs.casefold() else "; ".join(filter(None, (theirs, ours)))

    def _warning(self, post: Outgoing) -> str:
        if "inherits_warning" not in post.route:
            return post.route["warning"]
        if warning := self._private_warnings.get(post.route["parent"]):
            return warning
        try:
            return self._joined(self._client.status(post.route["parent"]).spoiler_text, post.route["warning"])
        except Failure as failure:
            raise (failure.of_post() if failure.status in GONE else failure.not_sent()) from None

    def send(self, post: Outgoing) -> str:
        try:
            post_id = self._client.post(
                dressed(post),
                in_reply_to_id=parent_of(post) or None,
                visibility=post.route["visibility"],
                spoiler_text=self._warning(post) or None,
                language=post.route["language"] or None,
                idempotency_key=post.key,
            )
        except Failure as failure:
            if failure.needs_operator:
                self._troubles.note("posting", f"can't post: {failure}")
            if failure.status == 422:
                self._instance.expire()  # the length limit may have been lowered
            raise failure.of_post() from None
        self._troubles.clear("posting")
        return post_id

    def find(self, post: Outgoing, taken: frozenset[str]) -> str | None:
        try:
            for status in self._own_posts_since(post):
                if status.id not in taken and is_copy(post, status.text, status.in_reply_to_id):
                    return status.id
        except Failure as failure:
            raise failure.of_search() from None
        return None

    def _own_posts_since(self, post: Outgoing) -> Iterator[Status]:
        def is_recent(status: Status) -> bool:
            return status.created_at >= self._client.session.server_time(post.first_try) - CLOCK_SLACK

        me = self._client.me.id
        for page in self._client.pages(me):
            yield from filter(is_recent, page)
            if not is_recent(page[-1]):
                break
        if parent := parent_of(post):  # some servers list only an account's public posts
            yield from (
                reply for reply in self._client.replies(parent) if reply.account.id == me and is_recent(reply)
            )

    def delete(self, post_id: str) -> None:
        try:
            self._client.delete(post_id)
        except Failure as failure:
            if failure.status not in GONE:
                raise failure.of_deletion() from None

    def timeline(self, sender: Sender) -> Timeline:
        try:
            profile = self._client.profile(sender.account)
            if profile.suspended or profile.objects:
                return Timeline(self._sender(profile), ())
            latest = islice(chain.from_iterable(self._client.pages(profile.id)), self._account.timeline_posts)
            posts = [
                Passage(text, sender.nick, status.created_at.timestamp(), status.id)
                for status in latest
                if self._may_learn(status, profile)
                and (text := without_addressees(own_words(status.content)))
            ]
        except Failure as failure:
            if failure.status in GONE:
                return Timeline(sender, ())
            raise failure.not_sent() from None
        return Timeline(self._sender(profile), posts[::-1])

    def _may_learn(self, status: Status, author: Profile) -> bool:
        own = self.fold(self._client.me.acct)
        is_request = any(self.fold(mention.acct) == own for mention in status.mentions)
        if not status.mentions:  # not every server lists them
            is_request = handle_of(self._client.me.acct).search(status.text) is not None
        is_theirs = status.account.id == author.id and status.reblog is None
        return is_theirs and status.is_open and not status.spoiler_text and not is_request

    def check(self) -> Sequence[str]:
        return problems(self._client)

    def fold(self, nick: str) -> str:
        handle = nick.removeprefix("@").casefold()
        return handle if "@" in handle else f"{handle}@{self._instance.domain}"
