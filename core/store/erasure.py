"""Takes words out: of those who opted out, and speech that is past its retention."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection, delete, func, select, update

from doggerel.core.scope import CorpusRules
from doggerel.core.store import posts, traces
from doggerel.core.store.consents import Consents, account_subject, nick_subject, spelling_subject
from doggerel.core.store.database import Record, among
from doggerel.core.store.speakers import Roster, Speaker, note_removal
from doggerel.core.store.tables import documents, files, passages, speakers, states, subscriptions
from doggerel.core.store.tables import posts as post_table


@dataclass
class _Reach:
    """Which posts and states may hold some speakers' words."""

    corpora: set[str] = field(default_factory=set)
    voices: set[str] = field(default_factory=lambda: {""})

    def add(self, consents: Consents, speaker: Speaker) -> None:
        self.corpora.add(speaker.corpus)
        for subject in consents.subjects(speaker.nick, speaker.account):
            self.voices.update(consents.hashes(subject))

    def quotes(self, post: Record) -> bool:
        # Not by channel: the config may have said otherwise when the post was made.
        return not self.corpora.isdisjoint(post.speech) and not self.voices.isdisjoint(post.voice.split(" "))


def enforce(connection: Connection, rosters: Iterable[Roster], before: Consents, after: Consents) -> int:
    """Make the store agree with new opt-outs. Return how many passages were deleted."""
    stopped, erased = _Reach(), _Reach()
    doomed = []
    for roster in rosters:
        for id_, speaker in roster.speakers.items():
            if after.wish_of(roster, speaker) != "out":
                continue
            if after.erases(roster, speaker):
                doomed.append(id_)
                erased.add(after, speaker)
            elif before.wish_of(roster, speaker) != "out":
                stopped.add(after, speaker)
    if after is before and not doomed:
        return 0
    theirs = among(connection, passages.c.speaker_id, doomed)
    in_files = select(documents.c.file_id).join(passages).where(theirs)
    connection.execute(update(files).where(files.c.id.in_(in_files)).values(withheld=True))
    count = connection.execute(delete(passages).where(theirs)).rowcount
    note_removal(connection, stopped.corpora | erased.corpora)

    kept = posts.uncleared(connection)
    erasing, leaving = (after.hashes_wishing(wish) - before.hashes_wishing(wish) for wish in ("erase", "out"))
    cleared = [post.id for post in kept if erased.quotes(post) or _names(post, erasing)]
    withdrawn = [post.id for post in kept if stopped.quotes(post) or _names(post, leaving, voice=False)]
    posts.cancel(connection, [*cleared, *withdrawn], "someone whose words it may hold opted out")
    posts.clear(connection, cleared)
    posts.hold(connection, withdrawn, leaving)
    for state in connection.execute(select(states.c.bot, states.c.scope, states.c.speech)).all():
        if not erased.corpora.isdisjoint(state.speech):
            connection.execute(delete(states).where(states.c.bot == state.bot, states.c.scope == state.scope))
    left = [row for row in connection.execute(select(subscriptions)) if _is_out(after, row)]
    for row in left:
        same = (subscriptions.c.network == row.network) & (subscriptions.c.account == row.account)
        connection.execute(delete(subscriptions).where(same))
    if doomed or cleared or left:
        traces.note(connection)
    return count


def _names(post: Record, hashes: set[str], voice: bool = True) -> bool:
    """A post can outlast the passages that it was made from."""
    return not hashes.isdisjoint(f"{post.asker} {post.voice * voice}".split())


def _is_out(consents: Consents, subscription: Record) -> bool:
    return consents.wish([subscription.network], subscription.nick, subscription.account) == "out"


def signature(consents: Consents, people: Sequence[tuple[str, str]]) -> str:
    """What a post keeps of some nicks and accounts, so that their erasure finds it."""
    subjects = {nick_subject(nick) for nick, _ in people} | {spelling_subject(nick) for nick, _ in people}
    subjects |= {account_subject(account) for _, account in people if account}
    return " ".join(sorted(consents.hashes(subject)[0] for subject in subjects))


def age_out(connection: Connection, corpora: Sequence[CorpusRules], now: float) -> None:
    """Delete speech older than its corpus's retention, and the text of posts as old that drew on it."""
    for rules in corpora:
        if rules.retention is None:
            continue
        cutoff = now - rules.retention.total_seconds()
        spoken = select(speakers.c.id).where(speakers.c.corpus == rules.name, speakers.c.origin != "work")
        logged = select(documents.c.time).where(documents.c.id == passages.c.document_id).scalar_subquery()
        is_old = func.coalesce(passages.c.time, logged) < cutoff
        deleted = connection.execute(
            delete(passages).where(passages.c.speaker_id.in_(spoken), is_old)
        ).rowcount
        old = [
            p.id for p in posts.uncleared(connection, post_table.c.time < cutoff) if rules.name in p.speech
        ]
        posts.cancel(connection, old, "it is past its retention")
        posts.clear(connection, old)
        if deleted:
            note_removal(connection, [rules.name])
        if deleted or old:
            traces.note(connection)
