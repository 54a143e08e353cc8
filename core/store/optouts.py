"""The rules of `forget me` and `learn me`: whom each covers, and who may undo it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select, update

from doggerel.core.people import Person, Strength, joined, likeness, loosely
from doggerel.core.scope import CorpusRules
from doggerel.core.store import consents as consent_store
from doggerel.core.store import erasure, posts
from doggerel.core.store.consents import (
    EVERYWHERE,
    Consent,
    Consents,
    Wish,
    account_subject,
    nick_subject,
    spelling_subject,
)
from doggerel.core.store.speakers import Roster, Speaker, every_roster
from doggerel.core.store.tables import consents as consent_table
from doggerel.core.store.tables import files


class Outcome(NamedTuple):
    erased: int = 0
    """How many passages were deleted."""
    others: Sequence[str] = ()
    """Accounts that have used the nick but go by their own name. They are only stopped."""


def opt_out(
    connection: Connection, consents: Consents, corpora: Iterable[CorpusRules], person: Person, now: float
) -> Outcome:
    """Stop all use of a person's words, and delete those that are provably theirs."""
    if _is_recorded(consents, person):
        return Outcome()
    rosters = every_roster(connection, corpora)
    wanted, others = _cover(consents, _speakers_on(rosters, person.network), person)
    asker = consents.hashes(_identity(person))[0]
    for (subject, network), (wish, strength) in wanted.items():
        held = [row for row in consents.rows([subject], [network]) if row.network == network]
        weight = max(((row.wish == "erase", row.strength) for row in held if row.wish != "in"), default=None)
        if weight is None or (wish == "erase", strength) > weight:
            hashed = consents.hashes(subject)[0]
            consent_store.save(connection, Consent(hashed, network, wish, strength, asker, now))
    return Outcome(erasure.enforce(connection, rosters, consents, consents.current(connection)), others)


def _is_recorded(consents: Consents, person: Person) -> bool:
    """Saying it again must cost next to nothing, as no rate limit holds it back."""
    me = consents.hashes(_identity(person))
    return person.strength != Strength.OPERATOR and all(
        any(
            row.wish != "in" and row.strength >= person.strength and (row.asker in me or not person.account)
            for row in consents.rows([subject], [person.network])
        )
        for subject in consents.subjects(person.nick, person.account)
    )


def _cover(
    consents: Consents, speakers: Sequence[Speaker], person: Person
) -> tuple[dict[tuple[str, str], tuple[Wish, Strength]], list[str]]:
    """What to record, by subject and network; and the accounts that seem to be other people's."""
    own = set(map(joined, consents.aliases.of(person.name))) if person.name else set()
    folded = set(map(person.fold, own))
    proven = own | {s.nick for s in speakers if person.fold(s.nick) in folded}
    nicks = consents.aliases.of(person.nick) | proven
    claimed = set(map(likeness, nicks))

    names = proven if person.strength == Strength.OPERATOR else {person.account.lower()} - {""}
    accounts = {(name, person.network) for name in names}
    if person.strength != Strength.ACCOUNT:
        # An account means something only on its own network.
        accounts |= {(s.account, s.network) for s in speakers if s.account and loosely(s.nick) in claimed}
    others = accounts & {(s.account, s.network) for s in speakers if s.nick == s.account not in names}

    doubtful: tuple[Wish, Strength] = ("out", Strength.NICK)
    stop: tuple[Wish, Strength] = ("out", person.strength)
    erase: tuple[Wish, Strength] = ("erase", person.strength) if person.strength else stop
    wanted = {}
    for speaker in speakers:
        if speaker.account in names or (speaker.account, speaker.network) in accounts:
            is_other = (speaker.account, speaker.network) in others
            wanted[nick_subject(speaker.nick), speaker.network] = doubtful if is_other else stop
    wanted |= {
        (account_subject(name), on): doubtful if (name, on) in others else erase for name, on in accounts
    }
    wanted |= {(nick_subject(nick), person.network): stop for nick in nicks}
    wanted |= {(spelling_subject(nick), person.network): erase for nick in proven}
    return wanted, sorted({name for name, _ in others})


def _speakers_on(rosters: Iterable[Roster], network: str) -> list[Speaker]:
    located = (
        speaker._replace(nick=joined(speaker.nick), network=roster.scope(speaker).network or network)
        for roster in rosters
        for speaker in roster.speakers.values()
        if speaker.nick
    )
    return [speaker for speaker in located if network in (EVERYWHERE, speaker.network)]


def _identity(person: Person) -> str:
    return account_subject(person.account) if person.account else nick_subject(person.nick)


def opt_in(connection: Connection, consents: Consents, person: Person, now: float) -> bool:
    """False, and nothing changes, if a stronger identity opted them out."""
    networks = None if person.network == EVERYWHERE else [person.network]
    me = consents.hashes(_identity(person))
    own = _subjects_of(consents, person.name, person.account)
    owned = {hashed for subject in own for hashed in consents.hashes(subject)}
    held = list(consents.rows([*own, *_subjects_of(consents, person.nick, "")], networks))

    def may_undo(row: Consent) -> bool:
        if row.wish == "in" or row.strength == Strength.NICK:
            return True
        if person.strength == Strength.OPERATOR:
            return person.network in (EVERYWHERE, row.network)
        return row.strength == person.strength and (row.asker in me or row.subject in owned)

    if not all(map(may_undo, held)):
        return False
    # All that they asked for at the time, under whichever nicks it covered.
    asked = map(Consent._make, connection.execute(select(consent_table).where(consent_table.c.asker.in_(me))))
    held += [row for row in asked if (networks is None or row.network in networks) and may_undo(row)]
    for row in held:
        if row.wish != "in":
            consent_store.withdraw(connection, row)
    for subject in consents.subjects(person.nick, person.account):
        consent = Consent(consents.hashes(subject)[0], person.network, "in", person.strength, me[0], now)
        consent_store.save(connection, consent)
    if any(row.wish != "in" for row in held):
        connection.execute(
            update(files).where(files.c.state == "read", files.c.withheld).values(state="stale")
        )
        posts.release(connection, consents.current(connection).hashes_wishing("out"))
    return True


def _subjects_of(consents: Consents, nick: str, account: str) -> list[str]:
    spellings = map(spelling_subject, consents.aliases.of(nick)) if nick else ()
    return [*consents.subjects(nick, account), *spellings]


def follow_renames(
    connection: Connection,
    consents: Consents,
    corpora: Iterable[CorpusRules],
    network: str,
    renames: Iterable[tuple[str, str]],
    now: float,
    account: str = "",
) -> None:
    """Someone who is out stays out under a new nick. Whoever holds that nick next can say `learn me`."""
    networks = [network] if network else None
    after = consents
    for old, new in renames:
        if after.wish(networks, old, account) == "out" and after.wish(networks, new) is None:
            row = next(row for row in after.covering(networks, old, account) if row.wish != "in")
            hashed = after.hashes(nick_subject(new))[0]
            consent_store.save(connection, Consent(hashed, row.network, "out", Strength.NICK, row.asker, now))
            after = after.current(connection)
    if after is not consents:
        erasure.enforce(connection, every_roster(connection, corpora), consents, after)
