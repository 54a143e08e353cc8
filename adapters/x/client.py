"""The calls that we make through tweepy. Each returns checked entities, or raises `Failure`."""

import logging
from collections.abc import Callable
from datetime import datetime
from functools import cached_property
from typing import Any

import requests
import tweepy
from pydantic import ValidationError

from doggerel.adapters.entity import Entity
from doggerel.adapters.web import Causes, Failure, Session
from doggerel.adapters.x.account import XAccount
from doggerel.adapters.x.budget import Budget
from doggerel.adapters.x.entities import Deletion, One, Page, Post, User
from doggerel.core.adapter import Inbox

TWEEPY_HOST = "https://api.twitter.com"
READ_ONLY = "the token can't post: give the app read and write permission, then make a new access token"
SMALLEST_PAGE, LARGEST_PAGE = 5, 100
_CAUSES: Causes = {
    401: "X refuses the account's four secrets; check them, and this machine's clock",
    402: "the X developer account has no credit left",
    "duplicate": "X refuses a repeated text",
    "not been mentioned": "X allows a reply only to a post that mentions the bot",
    "oauth1 app permissions": READ_ONLY,
    "deleted or not visible": "the post that this answers is gone",
    "usagecapexceeded": "the app's monthly usage cap is reached",
    "locked": "the account is locked",
    "suspended": "the account is suspended",
}

for _name in ("tweepy", "oauthlib", "requests_oauthlib"):
    logging.getLogger(_name).setLevel(logging.INFO)  # their debug lines hold secrets and posts


class _Readdressed(Session):
    """tweepy's host is fixed. It is changed before the request is signed, since the signature covers it."""

    url = TWEEPY_HOST

    def request(self, method: Any, url: Any, *args: Any, **options: Any) -> requests.Response:
        return super().request(method, self.url + url.removeprefix(TWEEPY_HOST), *args, **options)


class Client:
    def __init__(self, account: XAccount, inbox: Inbox, budget: Budget) -> None:
        self._account = account
        self._inbox = inbox
        self._budget = budget
        self.session = _Readdressed(account.timeout, inbox.now, _CAUSES)
        self.session.url = account.url
        self._api = tweepy.Client(
            consumer_key=account.api_key.get_secret_value(),
            consumer_secret=account.api_secret.get_secret_value(),
            access_token=account.access_token.get_secret_value(),
            access_token_secret=account.access_secret.get_secret_value(),
            return_type=requests.Response,
        )
        self._api.session = self.session

    @cached_property
    def me(self) -> User:
        """Stored, since asking costs money."""
        stored = self._inbox.recall(f"me:{self._account.identity}")
        return User(**stored) if stored else self.log_in()[0]

    def log_in(self) -> tuple[User, bool]:
        """Who the token belongs to, and whether it may post."""
        response = self._api.get_me(user_auth=True)
        me = _checked(One[User], response).data
        self._budget.add_reads({f"user {me.id}": self._account.prices.user})
        self._inbox.remember(f"me:{self._account.identity}", {"id": me.id, "username": me.username})
        return me, response.headers.get("x-access-level") != "read"

    def mentions(self, size: int, since_id: str, start: datetime | None, token: str | None = None) -> Page:
        return self._page(
            self._api.get_users_mentions,
            max_results=size,
            since_id=since_id or None,
            start_time=start,
            pagination_token=token,
            expansions=["author_id"],
            user_fields=["description", "protected"],
        )

    def own_posts(self, size: int, start: datetime, token: str | None) -> Page:
        return self._page(
            self._api.get_users_tweets, max_results=size, start_time=start, pagination_token=token
        )

    def _page(self, method: Callable[..., requests.Response], **options: Any) -> Page:
        fields = ["author_id", "created_at", "edit_history_tweet_ids", "referenced_tweets"]
        fields += ["entities", "in_reply_to_user_id"]
        page = _checked(Page, method(self.me.id, user_auth=True, tweet_fields=fields, **options))
        prices = self._account.prices
        self._budget.add_reads(
            {f"post {post.id}": prices.read for post in page.data}
            | {f"user {user.id}": prices.user for user in page.includes.users}
        )
        return page

    def post(self, text: str, parent: str, left_out: list[str]) -> str:
        """A reply goes to everyone in its thread but the users in `left_out`."""
        response = self._api.create_tweet(
            text=text,
            in_reply_to_tweet_id=parent or None,
            exclude_reply_user_ids=left_out or None,
            user_auth=True,
        )
        return _checked(One[Post], response).data.id

    def delete(self, post_id: str) -> bool:
        return _checked(One[Deletion], self._api.delete_tweet(post_id, user_auth=True)).data.deleted


def _checked[M: Entity](shape: type[M], response: requests.Response) -> M:
    try:
        return shape.model_validate(response.json())
    except ValidationError, requests.JSONDecodeError:
        raise Failure("the answer is not one of the X API") from None
