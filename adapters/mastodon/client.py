"""The calls that we make through Mastodon.py. Each returns checked entities, or raises `Failure`."""

import warnings
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import cache, cached_property
from typing import Any

import requests
from mastodon import Mastodon, MastodonError
from mastodon.errors import MastodonWarning
from pydantic import TypeAdapter, ValidationError

from doggerel.adapters.mastodon.entities import (
    Application,
    Context,
    Instance,
    Notification,
    NotificationPolicy,
    Profile,
    Receipt,
    Status,
)
from doggerel.adapters.polling import id_order
from doggerel.adapters.web import NOT_OFFERED, Causes, Failure, Session

PAGE = 40
SCOPES = ("read:accounts", "read:notifications", "read:statuses", "write:statuses")
GONE = (404, 410)

warnings.filterwarnings("ignore", category=MastodonWarning)  # we ask for the v1 instance only as a fallback
_checker: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)

_CAUSES: Causes = {
    401: "the server refuses the token; get a new one with `doggerel token`",
    "duplicate": "the server refuses a repeated text",
    "scope": "the token lacks a scope; get a new one with `doggerel token`",
    "character limit": "the text is over the server's length limit",
    "your login": "the account is disabled, or not yet confirmed",
    "trying to reply": "the post that this answers is gone",
    "hashtag": "the server does not allow one of the hashtags",
}


class _Session(Session):
    def request(self, method: Any, url: Any, *args: Any, **options: Any) -> requests.Response:
        """The library ends some paths with a slash, which not every server passes over."""
        return super().request(method, url.removesuffix("/"), *args, **options)


class _Api(Mastodon):
    def _Mastodon__try_cast_to_type(self, value: Any, override_type: Any = None) -> tuple[Any, None]:
        """Skip the library's typing of every field, which is most of a call's time: we check our few.

        If this private name ever changes, calls only get slower.
        """
        return value, None


class Client:
    def __init__(self, url: str, token: str, timeout: timedelta, now: Callable[[], datetime]) -> None:
        self.session = _Session(timeout, now, _CAUSES)
        self._api = _Api(
            api_base_url=url, session=self.session, ratelimit_method="throw", user_agent="Doggerel"
        )
        self._api.access_token = token  # the constructor would take a token for a file's name

    def _call[T](self, shape: type[T], method: Callable[..., Any], *args: Any, **options: Any) -> T:
        try:
            checked: T = _checker(shape).validate_python(method(*args, **options))
        except (MastodonError, ValidationError) as error:
            if isinstance(error.__context__, Failure):
                raise error.__context__ from None
            raise Failure("the answer is not one of the Mastodon API; is `url` right?") from None
        return checked

    @cached_property
    def me(self) -> Profile:
        return self._call(Profile, self._api.account_verify_credentials)

    def instance(self) -> Instance:
        """The newest description that the server has, which may be an empty one."""
        try:
            return self._call(Instance, self._api.instance_v2)
        except Failure as failure:
            newer = failure
        try:
            return self._call(Instance, self._api.instance_v1)
        except Failure as failure:
            if {newer.status, failure.status} <= {403, *NOT_OFFERED}:
                return Instance()
            raise

    def application(self) -> Application:
        return self._call(Application, self._api.app_verify_credentials)

    def notification_policy(self) -> NotificationPolicy:
        return self._call(NotificationPolicy, self._api.notifications_policy)

    def notifications(self, above: str = "", below: str = "") -> list[Notification]:
        """One page, oldest first."""
        page = self._call(
            list[Notification],
            self._api.notifications,
            types=["mention"],
            limit=PAGE,
            min_id=above or None,
            max_id=below or None,
        )
        return sorted(page, key=lambda notification: id_order(notification.id))

    def profile(self, account_id: str) -> Profile:
        try:
            return self._call(Profile, self._api.account, account_id)
        except Failure as failure:
            # Where a server has no such call, each post still carries its author's profile.
            latest = next(self.pages(account_id), []) if failure.status in NOT_OFFERED else []
            if latest and latest[0].account.id == account_id:
                return latest[0].account
            raise

    def status(self, status_id: str) -> Status:
        return self._call(Status, self._api.status, status_id)

    def replies(self, status_id: str) -> list[Status]:
        try:
            return list(self._call(Context, self._api.status_context, status_id).descendants)
        except Failure as failure:
            if failure.status in GONE:
                return []
            raise

    def pages(self, account_id: str) -> Iterator[list[Status]]:
        """An account's posts, newest first, for as long as the server has more."""
        seen: set[str] = set()
        below = None
        while True:
            page = self._call(
                list[Status],
                self._api.account_statuses,
                account_id,
                exclude_reblogs=True,
                limit=PAGE,
                max_id=below,
            )
            page = [status for status in page if status.id not in seen]
            if not page:
                return
            yield page
            seen.update(status.id for status in page)
            below = page[-1].id

    def post(self, text: str, **options: str | None) -> str:
        return self._call(Receipt, self._api.status_post, text, **options).id

    def delete(self, status_id: str) -> None:
        self._call(object, self._api.status_delete, status_id)
