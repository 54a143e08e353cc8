"""The few fields that we use of X's answers."""

from typing import Self

from pydantic import AliasChoices, Field, model_validator

from doggerel.adapters.entity import Entity, Text, Time


class Reference(Entity):
    type: str
    id: str


class Named(Entity):
    id: str = ""


class Entities(Entity):
    mentions: tuple[Named, ...] = ()


class Post(Entity):
    id: str
    text: Text = ""
    author_id: str = ""
    created_at: Time | None = None
    in_reply_to_user_id: str = ""
    entities: Entities = Entities()
    edits: list[str] = Field(
        [], validation_alias=AliasChoices("edit_history_tweet_ids", "edit_history_post_ids")
    )
    references: list[Reference] = Field(
        [], validation_alias=AliasChoices("referenced_tweets", "referenced_posts")
    )

    @property
    def addressees(self) -> set[str]:
        return {self.in_reply_to_user_id, *(named.id for named in self.entities.mentions)} - {""}

    @property
    def parent(self) -> str:
        return next((reference.id for reference in self.references if reference.type == "replied_to"), "")


class User(Entity):
    id: str
    username: str
    description: Text = ""
    protected: bool = False


class Includes(Entity):
    users: tuple[User, ...] = ()


class Meta(Entity):
    next_token: str | None = None


class Page(Entity):
    data: tuple[Post, ...] = ()
    includes: Includes = Includes()
    meta: Meta = Meta()

    @model_validator(mode="after")
    def _is_a_page(self) -> Self:
        """An answer of 200 that holds only errors must not pass for an empty page."""
        if not {"data", "meta"} & self.model_fields_set:
            raise ValueError("it has neither data nor meta")
        return self


class One[T](Entity):
    data: T


class Deletion(Entity):
    deleted: bool
