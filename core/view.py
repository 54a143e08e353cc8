"""What one bot may draw on in one place, once scope, consent and `ignore` have had their say."""

import hashlib
import json
import threading
from collections import OrderedDict
from collections.abc import Collection, Hashable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple, cast

from doggerel.core.bot import Bot, Setup
from doggerel.core.errors import TooLittle
from doggerel.core.job import Job
from doggerel.core.model import Corpus, Model
from doggerel.core.people import Fold, is_ignored, joined, likeness, loosely
from doggerel.core.scope import TERMINAL, CorpusRules, Scope
from doggerel.core.store import erasure, ledger
from doggerel.core.store.cache import Stamp
from doggerel.core.store.consents import Consents
from doggerel.core.store.database import Database
from doggerel.core.store.speakers import Roster, Speaker
from doggerel.core.trainer import Trainer

VIEWS = 200


class _Member(NamedTuple):
    roster: Roster
    id: int
    speaker: Speaker


class View(Corpus):
    def __init__(
        self,
        catalogue: Catalogue,
        bot: Bot,
        rosters: Sequence[Roster],
        scope: Scope | None,
        fold: Fold,
    ) -> None:
        """`scope` is None where only what may be repeated anywhere is on offer."""
        self._setup = catalogue.setup
        self._trainer = catalogue.trainer
        self.consents = catalogue.consents
        self._bot = bot
        self._rosters = rosters
        self._fold = fold
        self.scope = str(scope or "")
        self._own = {loosely(nick) for nick in self._setup.own_nicks}
        self._heard = {
            roster: list(chain.from_iterable(roster.by_scope.get(a, ()) for a in _audiences(roster, scope)))
            for roster in rosters
        }
        """Who may be repeated here, as the rosters stood. Whom the bot may use is asked only when needed."""
        self.speech = sorted(
            roster.rules.name
            for roster, ids in self._heard.items()
            if not roster.rules.is_sample
            and any(
                speaker.nick and self._may_use(roster, speaker)
                for speaker in map(roster.speakers.__getitem__, ids)
            )
        )
        """The corpora of which it holds real people's words."""

    @cached_property
    def _everyone(self) -> dict[Roster, list[int]]:
        usable = {
            roster: [id_ for id_ in ids if self._may_use(roster, roster.speakers[id_])]
            for roster, ids in self._heard.items()
        }
        return {roster: ids for roster, ids in usable.items() if ids}

    def _may_use(self, roster: Roster, speaker: Speaker) -> bool:
        if not speaker.nick or roster.rules.is_sample:
            return True
        if loosely(speaker.nick).rstrip("_") in self._own or is_ignored(self._bot.ignore, speaker.nick):
            return False
        wish = self.consents.wish_of(roster, speaker)
        return wish == "in" if self._bot.opt_in else wish != "out"

    def __contains__(self, word: object) -> bool:
        """Whether a word names a person of these corpora, or one who was erased from them."""
        return any(word in r.nicks for r in self._rosters) or (bool(self.speech) and word in self.consents)

    @cached_property
    def _index(self) -> dict[str | tuple[str, str], list[tuple[Roster, int]]]:
        """By the likeness of the nick, and by network and account."""
        index: dict[str | tuple[str, str], list[tuple[Roster, int]]] = {}
        for roster, ids in self._heard.items():
            for id_ in ids:
                speaker = roster.speakers[id_]
                index.setdefault(likeness(speaker.nick), []).append((roster, id_))
                if speaker.account:
                    index.setdefault(_account(roster, speaker), []).append((roster, id_))
        return index

    def _members(self, key: str | tuple[str, str]) -> list[_Member]:
        found = (_Member(roster, id_, roster.speakers[id_]) for roster, id_ in self._index.get(key, ()))
        return [member for member in found if self._may_use(member.roster, member.speaker)]

    def _under(self, nicks: set[str]) -> set[_Member]:
        folded = {self._fold(joined(nick)) for nick in nicks}
        near = (member for nick in nicks - {""} for member in self._members(likeness(nick)))
        return {member for member in near if self._fold(joined(member.speaker.nick)) in folded}

    def _voice(self, author: str) -> list[_Member]:
        """All that one person said here: under their aliases, and the nicks that share their account."""
        named = self._under(set(self._setup.aliases.of(author)))
        accounts = {_account(roster, speaker) for roster, _, speaker in named if speaker.account}
        shared = {member.speaker.nick for account in accounts for member in self._members(account)}
        return sorted(named | self._under(shared), key=lambda member: member.id)

    @property
    def emptiness(self) -> str:
        """Why there is nothing to draw on; empty if there is something."""
        if self._everyone:
            return ""
        if not any(roster.speakers for roster in self._rosters):
            return "the corpus is empty"
        return (
            "nothing in the corpus may be used here: speech is repeated only in its own channel, unless its "
            "logs are `public`, and never without consent"
        )

    @property
    def size(self) -> int:
        """In characters."""
        return _size(self._everyone)

    def knows(self, author: str) -> bool:
        return bool(self._voice(author))

    def nick_of(self, network: str, nick: str, account: str) -> str:
        """The nick under which someone's voice is known, as they may have changed it."""
        known = self._members((network, account.lower()))
        return known[0].speaker.nick if known else nick

    def signature(self, author: str) -> str:
        return erasure.signature(
            self.consents, [(m.speaker.nick, m.speaker.account) for m in self._voice(author)]
        )

    def model[M: Model](self, kind: type[M], author: str | None = None, **options: Any) -> M:
        ids, voice = self._everyone if author is None else {}, None
        if author is not None:
            members = self._voice(author)
            voice = sorted({member.speaker.nick for member in members})
            for roster, id_, _ in members:
                ids.setdefault(roster, []).append(id_)
        if not ids:
            raise TooLittle(f"there are no lines by {author!r}" if author else self.emptiness)
        revision = max(max(map(roster.revisions.__getitem__, chosen)) for roster, chosen in ids.items())
        count = sum(map(len, ids.values()))
        stamp = Stamp({roster.rules.name: roster.epoch for roster in ids}, f"{revision} {count}")
        weights = {name: self._bot.weights[name] for name in stamp.epochs if name in self._bot.weights}
        recipe = [
            kind.__module__,
            kind.__qualname__,
            kind.version,
            options,
            voice,
            weights,
            self._key(list(ids)),
        ]
        key = hashlib.sha256(json.dumps(recipe, sort_keys=True).encode()).hexdigest()

        def job() -> Job:
            nicks = frozenset().union(*(roster.nicks for roster in self._rosters))
            speakers = {roster.rules: chosen for roster, chosen in ids.items()}
            return Job(
                kind, options, speakers, _size(ids), nicks, self._setup.own_nicks, weights, bool(voice)
            )

        return cast(M, self._trainer.model(key, stamp, kind, job))

    def _key(self, rosters: Sequence[Roster]) -> list[object]:
        """All in the config that could take passages away, so that a change to it is never served stale."""
        key: list[object] = [
            self.consents.hashes("cache")[0],
            [(r.rules.name, r.rules.filter_key) for r in rosters],
        ]
        if self.speech:
            key += [
                self.scope,
                self._bot.opt_in,
                self._bot.ignore,
                self._setup.own_nicks,
                self._setup.aliases.key,
            ]
            key += [roster.rules.placement for roster in rosters]
        return key


def _audiences(roster: Roster, scope: Scope | None) -> Collection[Scope | None]:
    return roster.by_scope if scope == TERMINAL else dict.fromkeys((None, scope))


def _account(roster: Roster, speaker: Speaker) -> tuple[str, str]:
    return roster.scope(speaker).network or "?", speaker.account


def _size(ids: Mapping[Roster, Sequence[int]]) -> int:
    return sum(sum(map(roster.sizes.__getitem__, chosen)) for roster, chosen in ids.items())


class Catalogue:
    """Hands out views, and keeps them in step with the store."""

    def __init__(self, database: Database, setup: Setup, trainer: Trainer) -> None:
        self.setup = setup
        self.trainer = trainer
        self._database = database
        self._lock = threading.Lock()
        self._rosters: dict[str, tuple[int, Roster]] = {}
        self._views: OrderedDict[Hashable, tuple[object, View]] = OrderedDict()
        with database.read() as connection:
            self.consents = Consents(connection, setup.aliases)

    def current_consents(self) -> Consents:
        with self._database.read() as connection:
            self.consents = consents = self.consents.current(connection)
        return consents

    def view(
        self, bot: Bot, scope: Scope, fold: Fold = str.casefold, corpora: Sequence[CorpusRules] | None = None
    ) -> View:
        with self._lock, self._database.read() as connection:
            self.consents = self.consents.current(connection)
            revision = ledger.total(connection, "revision")
            rosters = []
            for rules in bot.corpora if corpora is None else corpora:
                synced, roster = self._rosters.get(rules.name) or (-1, Roster(rules))
                if synced != revision:
                    roster = roster.synced(connection)
                    self._rosters[rules.name] = (revision, roster)
                rosters.append(roster)
            spoken_in = {audience for roster in rosters for audience in roster.by_scope if audience}
            is_scoped = bool(spoken_in) if scope == TERMINAL else all(scope) and scope in spoken_in
            within = scope if is_scoped else None
            counts = [len(r.by_scope.get(each, ())) for r in rosters for each in _audiences(r, within)]
            basis = (self.consents, rosters, counts)
            key = (*(r.rules for r in rosters), *bot.weights.items(), bot.opt_in, bot.ignore, within, fold)
            kept = self._views.pop(key, None)
            view = kept[1] if kept and kept[0] == basis else View(self, bot, rosters, within, fold)
            self._views[key] = (basis, view)
            if len(self._views) > VIEWS:
                self._views.popitem(last=False)
            return view
