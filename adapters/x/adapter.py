"""Translates between the core and one X account. Nothing that it reads can be learned."""

from collections.abc import Sequence
from datetime import datetime
from html import unescape
from threading import Event as Flag

from doggerel.adapters.polling import hand_over, keep_polling
from doggerel.adapters.posts import (
    dressed,
    hashtag_line,
    inert,
    is_copy,
    parent_of,
    request_text,
    says_nobot,
)
from doggerel.adapters.troubles import Troubles
from doggerel.adapters.web import CLOCK_SLACK, Failure
from doggerel.adapters.x.account import XAccount
from doggerel.adapters.x.budget import Budget
from doggerel.adapters.x.client import LARGEST_PAGE, READ_ONLY, SMALLEST_PAGE, Client
from doggerel.adapters.x.entities import Post, User
from doggerel.adapters.x.length import LIMIT, links, weighted_length
from doggerel.adapters.x.mentions import Mentions
from doggerel.core.adapter import Adapter, Inbox, Outgoing, Rejected, Style, Target
from doggerel.core.events import Message, Sender
from doggerel.core.kind import Limit


def _length(text: str) -> int:
    return weighted_length(inert(text))


class XAdapter(Adapter):
    def __init__(self, account: XAccount, inbox: Inbox) -> None:
        self._account = account
        self._inbox = inbox
        self._budget = Budget(account, inbox)
        self._client = Client(account, inbox, self._budget)
        self._troubles = Troubles(inbox)
        # For each post that has been in doubt, whether its price is counted.
        self._doubts: dict[str, bool] = {}

    def listen(self, stop: Flag) -> None:
        def hear(post: Post, author: User) -> None:
            if author.id != self._client.me.id:
                hand_over(self._inbox, self._message(post, author), stop)

        mentions = Mentions(self._client, self._inbox, self._budget, self._account.prices, hear)

        def poll(waiting_since: datetime | None) -> None:
            self._report_budget()
            if self._account.replies:
                mentions.poll(waiting_since)

        keep_polling(poll, self._inbox, self._account.poll, self._troubles, stop)

    def _report_budget(self) -> None:
        if self._budget.affords(self._account.prices.post, spare=False):
            self._troubles.clear("budget")
        else:
            self._troubles.note("budget", f"the budget is used up ({self._budget})")

    def _message(self, post: Post, author: User) -> Message:
        others = post.addressees - {author.id, self._client.me.id}
        return Message(
            sender=Sender(nick=author.username, account=author.id, objects=says_nobot(author.description)),
            text=request_text(unescape(post.text), self._client.me.username),
            time=post.created_at or self._inbox.now(),
            id=post.edits[0] if post.edits else post.id,
            parent=post.parent,
            addressed=True,
            private=author.protected,
            # Any answer would be public, so as with replayed history, only `forget me` is obeyed.
            replayed=author.protected,
            origin={"post": post.id, "others": " ".join(sorted(others))},
        )

    def targets(self, style: Style) -> Sequence[Target]:
        after = hashtag_line(style.hashtags)
        return [Target(Limit(LIMIT - weighted_length(after), _length), {"after": after})]

    def reply_target(self, message: Message, style: Style) -> Target:
        # X puts the asker's handle in front by itself, and doesn't count it.
        return Target(
            Limit(LIMIT, _length), {"parent": message.origin["post"], "others": message.origin["others"]}
        )

    def _price(self, post: Outgoing) -> float:
        prices = self._account.prices
        if any(links(dressed(post))):
            return prices.link
        return prices.reply if post.is_reply and not post.follows else prices.post

    def send(self, post: Outgoing) -> str:
        price = self._price(post)
        if not self._budget.take(price, spare=post.is_reply):
            self._report_budget()
            raise Rejected(
                f"the monthly budget can't pay for this ({self._budget}); raise `budget` and retry"
            )
        try:
            post_id = self._client.post(dressed(post), parent_of(post), post.route.get("others", "").split())
        except Failure as failure:
            if failure.is_doubtful:
                self._doubts[post.key] = True
            else:
                self._budget.add(-price)
            if failure.needs_operator:
                self._troubles.note("posting", f"can't post: {failure}")
            raise failure.of_post() from None
        self._doubts.pop(post.key, None)
        self._troubles.clear("posting")
        return post_id

    def find(self, post: Outgoing, taken: frozenset[str]) -> str | None:
        found = self._search(post, taken)
        # The count follows the latest look: a post that was slow to show is found by a second one.
        if post.key in self._doubts and self._doubts[post.key] != (found is not None):
            self._doubts[post.key] = found is not None
            self._budget.add(self._price(post) if found else -self._price(post))
        return found

    def _search(self, post: Outgoing, taken: frozenset[str]) -> str | None:
        """It is done whatever is left of the budget: a cent or two buys the certainty of one post."""
        session = self._client.session
        size, token = SMALLEST_PAGE, None
        try:
            while True:
                earliest = session.server_time(post.first_try) - CLOCK_SLACK
                page = self._client.own_posts(size, earliest, token)
                if session.server_time(post.first_try) < earliest + CLOCK_SLACK / 2:
                    size, token = SMALLEST_PAGE, None
                    continue  # this answer showed that our clock is ahead, so we asked for too little
                recent = [own for own in page.data if not own.created_at or own.created_at >= earliest]
                for own in recent:
                    # A post without its author comes from a server that left out the fields we asked for.
                    parent = own.parent or ("" if own.author_id else None)
                    if own.id not in taken and is_copy(post, unescape(own.text), parent):
                        return own.id
                if len(recent) < len(page.data) or page.meta.next_token in (None, token):
                    return None
                size, token = min(2 * size, LARGEST_PAGE), page.meta.next_token
        except Failure as failure:
            raise failure.of_search() from None

    def delete(self, post_id: str) -> None:
        try:
            deleted = self._client.delete(post_id)
        except Failure as failure:
            if failure.status == 404:
                return
            raise failure.of_deletion() from None
        self._budget.add(self._account.prices.delete)
        if not deleted:
            raise Rejected("X did not delete the post")

    def check(self) -> Sequence[str]:
        try:
            _, may_post = self._client.log_in()
        except Failure as failure:
            return [str(failure)]
        return [] if may_post else [READ_ONLY]

    def spending(self) -> str:
        return str(self._budget)

    def fold(self, nick: str) -> str:
        return nick.removeprefix("@").casefold()
