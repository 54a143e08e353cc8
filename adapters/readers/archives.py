"""Mastodon's export and X's archive: only the owner's own public words."""

import re
from collections import Counter
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

from doggerel.adapters.post_text import one_line, own_words, unescape
from doggerel.adapters.readers import limits
from doggerel.adapters.readers.source import Source
from doggerel.adapters.readers.tables.objects import load_json
from doggerel.core.passage import Document, Passage

_X_PART = re.compile(r"\s*(?:window\.YTD\.(\w+)\.part\d+|Grailbird\.data\.(tweets)\w*) *=")
_PUBLIC = ("https://www.w3.org/ns/activitystreams#Public", "as:Public", "Public")
_BULK = (
    "entities",
    "extended_entities",
    "edit_info",
    "attachment",
    "contentMap",
    "replies",
    "signature",
    "tag",
)
_RETWEET = re.compile(r"(?<!\S)[RM]T @\w")


def read_mastodon(source: Source, skipped: Counter[str]) -> Document:
    outbox = load_json(source, source.text(limits.POSTS), hook=_slim)
    if not isinstance(outbox, dict) or not isinstance(items := outbox.get("orderedItems"), list):
        raise source.error("has no `orderedItems`, so it is not the outbox.json of a Mastodon export")
    actor = source.beside("actor.json")
    owner = _field(load_json(actor, actor.text()), "preferredUsername", str) if actor else ""
    passages = []
    for item in items:
        post = _field(item, "object", dict)
        if _field(item, "type", str) == "Announce":
            skipped["boosts and reposts"] += 1
        elif _field(item, "type", str) != "Create" or not _is_own(item, post):
            skipped["likes, bookmarks and other people's posts"] += 1
        elif (
            not _is_public(post if "to" in post else item)
            or post.get("localOnly")
            or post.get("directMessage")
        ):
            skipped["private and direct posts"] += 1
        elif _field(post, "summary", str).strip():
            skipped["posts behind a content warning"] += 1
        elif text := one_line(own_words(_field(post, "content", str))):
            time = _time(_field(post, "published", str) or _field(item, "published", str))
            passages.append(
                Passage(text, one_line(owner or _name(item, post)), time, one_line(_field(post, "id", str)))
            )
        else:
            skipped["posts without text"] += 1
    return Document(source.path.name, "mastodon", "posts", passages)


def _is_own(item: dict[str, Any], post: dict[str, Any]) -> bool:
    actor, author = _field(item, "actor", str), _field(post, "attributedTo", str)
    return not actor or not author or actor == author


def _is_public(post: dict[str, Any]) -> bool:
    """Public and unlisted posts are both addressed to everyone."""
    audience = [post.get("to"), post.get("cc"), *_field(post, "to", list), *_field(post, "cc", list)]
    return any(public in audience for public in _PUBLIC)


def _name(item: dict[str, Any], post: dict[str, Any]) -> str:
    addresses = (_field(post, "url", str), _field(item, "actor", str), _field(post, "attributedTo", str))
    named = re.search(r"/(?:@|users/)(?!\d+\b)([\w.-]+)", " ".join(addresses))
    return named[1] if named else "unknown"


def read_x(source: Source, skipped: Counter[str]) -> Document:
    accounts = _x_part(source.beside("account.js"), "account")
    owner = one_line(_field(accounts[0], "username", str)) if accounts else ""
    # A long post is cut short among the others, and whole in a file of its own.
    whole = {
        _time(_field(note, "createdAt", str)): _field(_field(note, "core", dict), "text", str)
        for note in _x_part(source.beside("note-tweet.js"), "noteTweet")
    }
    passages = []
    for tweet in _x_part(source, "tweet"):
        text = _field(tweet, "full_text", str) or _field(tweet, "text", str)
        time = _time(_field(tweet, "created_at", str))
        if text.startswith("RT @") or _field(tweet, "retweeted_status", dict):
            skipped["boosts and reposts"] += 1
            continue
        if time and "…" in text[-60:]:
            text = whole.get(time) or text
        if text := one_line(unescape(_RETWEET.split(text, maxsplit=1)[0])):
            author = owner or one_line(_field(_field(tweet, "user", dict), "screen_name", str)) or "unknown"
            passages.append(Passage(text, author, time, one_line(_field(tweet, "id_str", str))))
        else:
            skipped["posts without text"] += 1
    return Document(source.path.name, "x", "posts", passages)


def _x_part(source: Source | None, wrapper: str) -> list[Any]:
    if source is None:
        return []
    text = source.text(limits.POSTS)
    assignment = _X_PART.match(text)
    items = load_json(source, text[assignment.end() if assignment else 0 :].rstrip("; \n"), hook=_slim)
    if not isinstance(items, list):
        raise source.error("not a list of posts, as in an X archive")
    return [_field(item, wrapper, dict) or item for item in items]


def _slim(value: dict[str, Any]) -> dict[str, Any]:
    """Let go of most of a post while the file is still being parsed."""
    if "id" in value:
        for key in _BULK:
            value.pop(key, None)
    return value


def _field(value: Any, key: str, kind: type) -> Any:
    """A field of the expected type, or that type's empty value."""
    field = value.get(key) if isinstance(value, dict) else None
    return field if isinstance(field, kind) else kind()


def _time(text: str) -> float | None:
    try:
        moment = datetime.fromisoformat(text) if text[:1].isdigit() else parsedate_to_datetime(text)
        return float(int((moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()))
    except ValueError, OverflowError:
        return None
