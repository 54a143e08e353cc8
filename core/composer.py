"""Writes posts and queues them, together with the state they leave and the mark that they were made."""

import logging
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection

from doggerel.core.adapter import Target
from doggerel.core.bot import Bot, Clock, Link
from doggerel.core.errors import Refusal, TooLittle, UnknownWord
from doggerel.core.gate import Gate
from doggerel.core.kind import Context, Draft, Limit, Request
from doggerel.core.reports import Reports
from doggerel.core.scope import NOWHERE, TERMINAL, Scope
from doggerel.core.store import ledger, outbox, posts
from doggerel.core.store.database import Database, Record
from doggerel.core.store.outbox import Parcel
from doggerel.core.store.posts import Post
from doggerel.core.view import Catalogue, View
from doggerel.core.writer import lay_out, write

log = logging.getLogger(__name__)

RACES = 50
"""How often a post is written again because the store changed under it."""


class Destination(NamedTuple):
    link: Link
    target: Target

    @property
    def scope(self) -> Scope:
        return TERMINAL if self.link.is_terminal else Scope(self.link.network, self.target.channel)


def destinations(bot: Bot, links: Iterable[Link]) -> list[Destination]:
    """Where its scheduled posts go on these accounts."""
    return [Destination(link, target) for link in links for target in link.adapter.targets(bot.style)]


class Mark(NamedTuple):
    """What a post is the one answer to."""

    owner: str
    name: str
    time: float


@dataclass(frozen=True)
class Entry:
    """A post that is ready for the outbox."""

    post: Post
    parcels: Sequence[Parcel]
    state_scope: str = ""
    state_version: int = 0
    replaces: int | None = None
    """The approved piece that it was made from."""


class Composer:
    def __init__(
        self, database: Database, catalogue: Catalogue, clock: Clock, rng: np.random.Generator
    ) -> None:
        """`database` holds the outbox; in a dry run it is a throwaway."""
        self.database = database
        self.reports = Reports(database)
        self.catalogue = catalogue
        self.clock = clock
        self.queued: Callable[[str], None] = lambda account: None
        self._rng = rng
        self._lock = threading.Lock()

    def context(self, bot: Bot, view: View, to: Sequence[Destination] = ()) -> tuple[Context, str, int]:
        """With the scope and version of the state in it."""
        is_terminal = any(destination.link.is_terminal for destination in to)
        scope = str(TERMINAL) if is_terminal else view.scope
        with self.database.read() as connection:
            history = posts.history(connection, bot.name)
            state = posts.state(connection, bot.name, scope)
        with self._lock:
            rng = self._rng.spawn(1)[0]
        gate = bot.gate(view, _present(to))
        now = self.clock().astimezone(bot.timezone)
        return Context(bot.name, view, rng, now, gate, history, state.value), scope, state.version

    def view(self, bot: Bot, destination: Destination) -> View:
        return self.catalogue.view(bot, destination.scope, destination.link.adapter.fold)

    def piece(
        self, bot: Bot, view: View, request: Request, to: Sequence[Destination], label: str = ""
    ) -> Entry:
        """`label` goes before the first post."""
        context, scope, version = self.context(bot, view, to)
        if bot.kind.echoes and request.text:
            # The words are the asker's own, and a refusal would tell them that a nick is known elsewhere.
            context = replace(context, gate=bot.gate(present=_present(to)))
        limits = [_after(label, destination.target.limit) for destination in to]
        request = replace(request, limits=tuple(limits))

        def rejected(reason: str) -> None:
            self.reports.count("rejected", bot.name, reason)

        trainer = self.catalogue.trainer
        try:
            with trainer.turns.taken():
                draft = write(bot.kind, request, context, rejected)
        except TooLittle, UnknownWord:
            # The model may have been one that lacks the newest lines.
            trainer.finish_small_jobs()
            draft = write(bot.kind, request, context, rejected)
        draft = replace(draft, sources=draft.sources or tuple(rules.name for rules in bot.corpora))
        voice = view.signature(request.author) if request.author else ""
        post = Post(
            bot.name, request.occasion, self.clock().timestamp(), draft, view.speech, view.scope, voice
        )
        return Entry(post, [self.parcel(post, destination, label) for destination in to], scope, version)

    def by_scope(self, bot: Bot, to: Sequence[Destination]) -> dict[str, list[Destination]]:
        """The destinations that may draw on the same words, and so share a post."""
        groups: dict[str, list[Destination]] = defaultdict(list)
        for destination in to:
            groups[self.view(bot, destination).scope].append(destination)
        return groups

    def usable_in(self, bot: Bot, scope: str, reviewed: Sequence[Record]) -> list[Record]:
        """A piece with no scope was made from speech that was public, which it may no longer be."""
        free = set(self.catalogue.view(bot, NOWHERE).speech)
        return [row for row in reviewed if (row.scope == scope if row.scope else free.issuperset(row.speech))]

    def pieces(self, bot: Bot, request: Request, to: Sequence[Destination]) -> list[Entry]:
        entries, refusals = [], []
        for group in self.by_scope(bot, to).values():
            try:
                entries.append(self.piece(bot, self.view(bot, group[0]), request, group))
            except Refusal as refusal:
                refusals.append(
                    f"for {group[0].link.name} {group[0].target.channel}".rstrip() + f": {refusal}"
                )
        self.reports.trouble(bot.name, "nothing was written " + "; ".join(refusals) if refusals else "")
        return entries

    def notice(self, bot: Bot, draft: Draft, to: Destination, is_reply: bool = True) -> list[Entry]:
        """The bot's own words. They pass the gate too, but for the operator's address and the bot's nick."""
        text = draft.text
        for own in (self.catalogue.setup.operator, *to.link.account.own_nicks):
            text = text.replace(own, "me") if own else text
        if reason := Gate(block=bot.block, allow=bot.allow).reject(text):
            log.warning("%s held back a notice: %s", bot.name, reason)
            self.reports.count("rejected", bot.name, reason)
            return []
        if not lay_out(draft, to.target.limit):
            draft = replace(draft, parts=(draft.shorter or (draft.parts,))[-1], layout="thread")
        post = Post(bot.name, "notice" if is_reply else "introduction", self.clock().timestamp(), draft)
        return [Entry(post, [self.parcel(post, to)])]

    @staticmethod
    def parcel(post: Post, destination: Destination, label: str = "") -> Parcel:
        link, target = destination
        texts = [target.limit.render(text) for text in lay_out(post.draft, _after(label, target.limit))]
        texts[:1] = [label + text for text in texts[:1]]
        patience = link.account.reply_patience if post.occasion in posts.REPLIES else link.account.patience
        return Parcel(link.name, target.channel, target.route, texts, patience.total_seconds())

    def publish(self, make: Callable[[], Sequence[Entry]], mark: Mark | None = None) -> list[int]:
        """Queue what `make` writes, unless the mark is there already. Return the posts' ids."""
        try:
            return self._publish(make, mark)
        finally:
            self.catalogue.trainer.refresh()

    def _publish(self, make: Callable[[], Sequence[Entry]], mark: Mark | None) -> list[int]:
        for _ in range(RACES):
            with self.database.read() as connection:
                erasures = ledger.total(connection, "erasures")
            entries = make()
            if not entries and mark is None:
                return []
            with self.database.write() as connection:
                has_erased = ledger.total(connection, "erasures") != erasures
                if has_erased or not all(_is_current(connection, e) for e in entries):
                    continue
                if mark and not ledger.mark(connection, *mark):
                    return []
                ids = [_queue(connection, entry) for entry in entries]
            for account in {parcel.account for entry in entries for parcel in entry.parcels}:
                self.queued(account)
            return ids
        raise Refusal("the store kept changing while the post was being written")


def _present(to: Sequence[Destination]) -> frozenset[str]:
    return frozenset().union(*(destination.target.present for destination in to))


def _after(label: str, limit: Limit) -> Limit:
    return replace(limit, size=limit.size - limit.measure(label) + limit.measure("")) if label else limit


def _is_current(connection: Connection, entry: Entry) -> bool:
    """False if another post got in first with the same words, or moved the state on."""
    post = entry.post
    if entry.replaces is not None:
        return posts.verdict(connection, entry.replaces) == "approved"
    if post.draft.state is not None:
        return posts.state(connection, post.bot, entry.state_scope).version == entry.state_version
    return post.draft.repeatable or not posts.history(connection, post.bot, limit=10).has(post.draft.text)


def _queue(connection: Connection, entry: Entry) -> int:
    if entry.replaces is not None:
        posts.revise(connection, entry.replaces, verdict="used", review=None)
    post = entry.post
    if post.draft.state is not None:
        state = posts.State(post.draft.state, entry.state_version + 1)
        posts.save_state(connection, post.bot, entry.state_scope, post.speech, state)
    return outbox.queue(connection, post, entry.parcels)
