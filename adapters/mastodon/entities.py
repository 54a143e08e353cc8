"""The few fields that we use of the server's answers, and what they say in plain text."""

import logging
from typing import Any

from pydantic import ValidationError, ValidatorFunctionWrapHandler, field_validator

from doggerel.adapters.entity import Entity, Text, Time
from doggerel.adapters.post_text import plain_text
from doggerel.adapters.posts import says_nobot

log = logging.getLogger(__name__)


class ProfileField(Entity):
    name: Text = ""
    value: Text = ""


class Profile(Entity):
    id: str
    acct: str
    display_name: Text = ""
    note: Text = ""
    fields: tuple[ProfileField, ...] = ()
    bot: bool = False
    group: bool = False
    suspended: bool = False

    @property
    def objects(self) -> bool:
        texts = [self.display_name, plain_text(self.note)]
        texts += [f"{field.name} {plain_text(field.value)}" for field in self.fields]
        return any(map(says_nobot, texts))


class Mention(Entity):
    acct: str = ""


class Status(Entity):
    id: str
    account: Profile
    created_at: Time
    content: Text = ""
    visibility: str = "direct"
    spoiler_text: Text = ""
    in_reply_to_id: str = ""
    mentions: tuple[Mention, ...] = ()
    reblog: Any = None
    local_only: bool = False

    @property
    def text(self) -> str:
        return plain_text(self.content)

    @property
    def is_open(self) -> bool:
        """Whether anyone may read it."""
        return self.visibility in ("public", "unlisted") and not self.local_only


class Context(Entity):
    descendants: tuple[Status, ...] = ()


class Notification(Entity):
    id: str
    type: str = ""
    created_at: Time | None = None
    status: Status | None = None

    @field_validator("status", mode="wrap")
    @classmethod
    def _one_bad_post_blocks_no_others(cls, value: Any, handler: ValidatorFunctionWrapHandler) -> Any:
        try:
            return handler(value)
        except ValidationError:
            log.warning("skipped a mention that the server sent in a form that can't be read")
            return None


class Receipt(Entity):
    id: str


class StatusLimits(Entity):
    max_characters: int = 0
    characters_reserved_per_url: int = 23


class Configuration(Entity):
    statuses: StatusLimits | None = None


class Instance(Entity):
    """Version 2 of the entity has `domain`, version 1 `uri`; `max_toot_chars` is Pleroma's."""

    domain: str = ""
    uri: str = ""
    configuration: Configuration | None = None
    max_toot_chars: int = 0


class Application(Entity):
    scopes: list[str] | None = None


class NotificationPolicy(Entity):
    for_private_mentions: str = "accept"
    for_not_following: str = "accept"
    for_not_followers: str = "accept"
    for_new_accounts: str = "accept"
