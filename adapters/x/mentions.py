"""Reads each mention once, oldest first, and no more of them than there is money to answer."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import TypedDict

from doggerel.adapters.polling import id_order
from doggerel.adapters.x.account import Prices
from doggerel.adapters.x.budget import Budget
from doggerel.adapters.x.client import LARGEST_PAGE, SMALLEST_PAGE, Client
from doggerel.adapters.x.entities import Post, User
from doggerel.core.adapter import Inbox
from doggerel.core.errors import DoggerelError

MOST_MENTIONS = 800
"""X lists no more."""


class OverBudget(DoggerelError):
    """Mentions wait until there is money."""


class Cursor(TypedDict):
    id: str
    """The last mention that was handled."""
    since: float | None
    """Where there is none yet, the time before which mentions are old."""


def _is_new(post: Post, cursor: Cursor) -> bool:
    is_old = post.created_at and post.created_at.timestamp() < int(cursor["since"] or 0)
    return not is_old and id_order(post.id) > id_order(cursor["id"])


class Mentions:
    def __init__(
        self,
        client: Client,
        inbox: Inbox,
        budget: Budget,
        prices: Prices,
        handle: Callable[[Post, User], None],
    ) -> None:
        self._client = client
        self._inbox = inbox
        self._budget = budget
        self._prices = prices
        self._handle = handle

    def poll(self, waiting_since: datetime | None) -> None:
        """`waiting_since` is when the service started, if the server could not be reached then."""
        self._page_size(0)
        key = f"mentions:{self._client.me.id}"
        cursor: Cursor = self._inbox.recall(key) or self._begin(key, waiting_since)
        start = datetime.fromtimestamp(cursor["since"], UTC) if cursor["since"] else None
        posts: dict[str, Post] = {}
        users: dict[str, User] = {}
        token = None
        try:
            for _ in range(MOST_MENTIONS // SMALLEST_PAGE):
                page = self._client.mentions(self._page_size(len(posts)), cursor["id"], start, token)
                posts |= {post.id: post for post in page.data if _is_new(post, cursor)}
                users |= {user.id: user for user in page.includes.users}
                if not (token := page.meta.next_token):
                    break
        except OverBudget:
            self._hear(posts, users)  # they are paid for; the cursor stays below the ones not yet read
            raise
        if posts:
            self._hear(posts, users)
            self._inbox.remember(key, Cursor(id=max(posts, key=id_order), since=None))

    def _begin(self, key: str, waiting_since: datetime | None) -> Cursor:
        """Start above all that came before the service did, without paying to read it."""
        if waiting_since:
            cursor = Cursor(id="", since=self._client.session.server_time(waiting_since).timestamp())
        else:
            old = self._client.mentions(SMALLEST_PAGE, "", None).data
            cursor = Cursor(id=max((post.id for post in old), key=id_order, default=""), since=None)
        self._inbox.remember(key, cursor)
        return cursor

    def _page_size(self, unanswered: int) -> int:
        each = self._prices.read + self._prices.user + self._prices.reply
        size = self._budget.affords(each, LARGEST_PAGE + unanswered, spare=True) - unanswered
        if size < SMALLEST_PAGE:
            raise OverBudget(
                f"the budget has nothing to spare after this month's scheduled posts ({self._budget})"
            )
        return size

    def _hear(self, posts: dict[str, Post], users: dict[str, User]) -> None:
        for post_id in sorted(posts, key=id_order):
            post = posts[post_id]
            self._handle(post, users.get(post.author_id) or User(id=post.author_id, username=post.author_id))
