"""Posts: what a bot wrote and where it came from, apart from each delivery of it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from doggerel.core.errors import DoggerelError
from doggerel.core.history import History
from doggerel.core.kind import Draft
from doggerel.core.store import ledger
from doggerel.core.store.database import Record, among, next_id
from doggerel.core.store.tables import deliveries, posts, states

BOT_TROUBLE = "bot trouble"
REMEMBERED = 300
"""How many of its posts a bot takes care not to repeat."""

REPLIES = ("mention", "overheard", "notice")
"""The occasions on which a post answers a message."""
NOTICES = ("notice", "introduction")
UNSETTLED = ("pending", "sending", "failed", "unknown")


@dataclass(frozen=True)
class Post:
    bot: str
    occasion: str
    time: float
    draft: Draft
    speech: Sequence[str] = ()
    """The corpora whose speakers it may quote."""
    scope: str = ""
    voice: str = ""
    """The `erasure.signature` of the speaker imitated; empty for a whole corpus."""
    asker: str = ""
    """That of the asker, where the post repeats their words."""
    private: bool = False
    """It is cleared once sent."""
    depth: int = 0
    verdict: str = ""
    review: Mapping[str, Any] | None = None


class State(NamedTuple):
    value: Mapping[str, Any]
    version: int


def pack(draft: Draft) -> dict[str, Any]:
    return {**asdict(draft), "pace": draft.pace.total_seconds(), "state": None}


def unpack(packed: Mapping[str, Any]) -> Draft:
    return Draft(
        tuple(packed["parts"]),
        packed["layout"],
        tuple(map(tuple, packed["shorter"])),
        packed["fields"],
        tuple(packed["sources"]),
        repeatable=packed["repeatable"],
        pace=timedelta(seconds=packed["pace"]),
    )


def add(connection: Connection, post: Post) -> int:
    id_ = next_id(connection, posts)
    connection.execute(insert(posts), {**vars(post), "id": id_, "draft": pack(post.draft)})
    return id_


def find(connection: Connection, post_id: int) -> Record:
    row = connection.execute(select(posts).where(posts.c.id == post_id)).first()
    if row is None:
        raise DoggerelError(f"there is no post {post_id}")
    return row


def latest(connection: Connection, bot: str | None, count: int) -> Sequence[Record]:
    query = select(posts).where(posts.c.occasion != "review").order_by(posts.c.id.desc()).limit(count)
    return connection.execute(query.where(posts.c.bot == bot) if bot else query).all()


def history(connection: Connection, bot: str, limit: int = REMEMBERED) -> History:
    pieces = select(posts.c.draft).where(posts.c.bot == bot, posts.c.occasion.not_in(NOTICES))
    recent = connection.scalars(pieces.order_by(posts.c.id.desc()).limit(limit))
    return History(draft["parts"] for draft in recent if draft)


def in_review(connection: Connection, bot: str, *verdicts: str) -> Sequence[Record]:
    """In the order in which they were judged."""
    judged = select(posts).where(
        posts.c.bot == bot, posts.c.verdict.in_(verdicts), posts.c.draft.is_not(None)
    )
    return connection.execute(judged.order_by(posts.c.time, posts.c.id)).all()


def verdict(connection: Connection, post_id: int) -> str | None:
    found: str | None = connection.scalar(select(posts.c.verdict).where(posts.c.id == post_id))
    return found


def revise(connection: Connection, post_id: int, **values: Any) -> None:
    connection.execute(update(posts).where(posts.c.id == post_id).values(values))


def state(connection: Connection, bot: str, scope: str) -> State:
    query = select(states.c.value, states.c.version).where(states.c.bot == bot, states.c.scope == scope)
    return State(*(connection.execute(query).first() or ({}, 0)))


def save_state(connection: Connection, bot: str, scope: str, speech: Sequence[str], state: State) -> None:
    connection.execute(delete(states).where(states.c.bot == bot, states.c.scope == scope))
    connection.execute(insert(states), {"bot": bot, "scope": scope, "speech": speech, **state._asdict()})


def uncleared(connection: Connection, *conditions: ColumnElement[bool]) -> Sequence[Record]:
    columns = select(posts.c.id, posts.c.speech, posts.c.voice, posts.c.asker)
    return connection.execute(columns.where(posts.c.draft.is_not(None), *conditions)).all()


def cancel(connection: Connection, ids: Sequence[int], reason: str) -> None:
    """Whatever of these posts has not gone out never will."""
    waiting = among(connection, deliveries.c.post_id, ids) & deliveries.c.state.in_(UNSETTLED)
    scheduled = select(posts.c.bot).join(deliveries).where(waiting, posts.c.occasion == "slot")
    for bot in connection.scalars(scheduled.distinct()).all():
        ledger.remember(connection, BOT_TROUBLE, bot, f"a scheduled post was cancelled: {reason}")
    cancelled = update(deliveries).values(state="cancelled", reason=reason, due=None, text="", route={})
    connection.execute(cancelled.where(waiting))


def hold(connection: Connection, ids: Sequence[int], hashes: Collection[str]) -> None:
    """Take pieces out of review for as long as any of these subjects is out."""
    pieces = select(posts).where(among(connection, posts.c.id, ids), posts.c.review.is_not(None))
    for row in connection.execute(pieces).all():
        verdict, held_for = row.review.get("held") or (row.verdict, [])
        review = row.review | {"held": (verdict, [*held_for, *hashes])}
        revise(connection, row.id, verdict="held", review=review)


def release(connection: Connection, out: set[str]) -> None:
    for row in connection.execute(
        select(posts).where(posts.c.verdict == "held", posts.c.review.is_not(None))
    ).all():
        verdict, held_for = row.review["held"]
        if out.isdisjoint(held_for):
            revise(connection, row.id, verdict=verdict, review=row.review | {"held": None})


def clear(connection: Connection, ids: Sequence[int]) -> None:
    """Keep only that these posts were made. A delivery loses its own text when it is settled."""
    cleared = update(posts).values(draft=None, review=None, voice="", asker="")
    connection.execute(cleared.where(among(connection, posts.c.id, ids)))
