"""Casts a plot: each slot is given one person, place or thing, and keeps it."""

import copy
import random
import re
from collections.abc import Callable, Container, Sequence
from typing import Self

from doggerel.bots.episode.scenery import Spot
from doggerel.bots.episode.season import mark
from doggerel.bots.episode.slots import CHARACTERS, DEEDS, NOUNS, SLOT, is_among
from doggerel.bots.episode.stock import Entity, Stock
from doggerel.core.text.inflect import with_article
from doggerel.core.text.tokens import capitalise
from doggerel.core.world import Character, Place, Predicate, Thing
from doggerel.core.world.entities import OWN
from doggerel.core.world.lexicon import HUMANS, NAMES, NOUN_KINDS, PEOPLE, SETTINGS, TITLES, USES
from doggerel.core.world.names import head_of, is_title

_LEADS = 12
_LEAST_STANDING = 0.1
"""Of the first character's, to share the lead."""
_REGULARS = 25
_LEAST_SHARED = 3
"""Stories that a regular has in common with the lead."""
_CLOSE = 4
"""Companions who count as someone's circle."""
_DRAWS = 12
"""Candidates looked at for one slot, before the slot is given up or something recent will do."""
_UNLIKE = {"he": "woman", "she": "man"}
# A slot, with what depends on the words that fill it: the end of a sentence, and `a` or `an`.
_SLOT_IN_PLACE = re.compile(rf"([.!?] )?(\b[Aa]n? )?{SLOT.pattern}")


class Unfilled(Exception):
    """The world has nothing for a slot, so another plot must be drawn."""


class Plot:
    def __init__(
        self, stock: Stock, rng: random.Random, recent: Container[int], wanted: Sequence[Entity] = ()
    ) -> None:
        """`recent` holds the marks of phrases to avoid. One of `wanted` is used where it can be."""
        self._stock = stock
        self._rng = rng
        self._recent = recent
        self._wanted = list(wanted)
        self.bound: dict[str, Entity] = {}
        self.used: list[Entity] = []
        """All that the text names, in order."""
        self.repeats = 0
        """How many slots had to take a recent phrase."""
        self.since = ""
        """The episode in which the running arc opened."""
        self._taken: set[str] = set()
        self._actor = self._lead = self._choose_lead()
        self._lead_stories = frozenset(self._lead.stories)
        self.story = rng.choice(self._lead.stories) if self._lead.stories else None
        """The story in whose setting the plot is told."""
        others = [one for one in stock.cast if one.name != self._lead.name]
        self._cast = list(filter(self._belongs, others)) or others
        self._local: dict[str, Sequence[Place | Thing]] = {
            **{slot: [one for one in pool if self._is_known(one)] for slot, pool in stock.places.items()},
            "folk": list(filter(self._belongs, stock.things["folk"])),
        }
        """The slots that take only what has a name in the lead's stories."""
        self._empty = stock.empty | {slot for slot, pool in self._local.items() if not pool}
        if len(self._cast) < 2:
            self._empty.add("guest")
        self.bind("lead", self._lead)

    def can_fill(self, text: str) -> bool:
        """Whether there is anything at all for each slot of a grammar's text."""
        return not any(
            slot in self._empty or f"{slot}.{form}" in self._empty for slot, form in SLOT.findall(text)
        )

    def _is_known(self, one: Place) -> bool:
        return self._belongs(one) or not self._lead_stories.isdisjoint(one.stories)

    def _belongs(self, one: Entity) -> bool:
        """Two books in one corpus share nobody, but a series has its regulars."""
        is_regular = len(self._lead_stories.intersection(one.stories)) >= _LEAST_SHARED
        return is_regular or self.story in (*one.stories, None) or not one.stories or one in self._wanted

    def branch(self) -> Self:
        """A copy to try a template on."""
        other = copy.copy(self)
        other.bound, other.used, other._taken = dict(self.bound), list(self.used), set(self._taken)
        return other

    def tell(self, template: str) -> str:
        """The template's sentences, with its slots filled."""
        return capitalise(_SLOT_IN_PLACE.sub(self._fill_in_place, template.strip()))

    def has(self, template: str) -> bool:
        """Whether the template names only what the plot has named."""
        return all(slot in self.bound or slot == "topic" for slot, _ in SLOT.findall(template))

    def begin_aside(self) -> None:
        """A B story has things and minor parts of its own."""
        self.bound = {slot: one for slot, one in self.bound.items() if slot in ("lead", "friend", "guest")}

    def _fill_in_place(self, found: re.Match[str]) -> str:
        stop, indefinite, slot, form = found.groups("")
        if stop and not form and (pronoun := self._pronoun(slot, found.string[found.end() :])):
            return stop + capitalise(pronoun)
        text = self._fill(slot, form)
        if indefinite:
            text = indefinite[0] + with_article(text)[1:]
        return stop + capitalise(text) if stop else text

    def _pronoun(self, slot: str, rest: str) -> str:
        """`he` or `she` for a sentence's subject, if the text has named nobody else."""
        one = self.bound.get(slot)
        people = [other for other in self.used if _is_someone(other)]
        if not isinstance(one, Character) or people != [one] or rest.startswith(("'", " and ", ",")):
            return ""
        return one.pronoun if one.pronoun in _UNLIKE else ""

    def _fill(self, slot: str, form: str) -> str:
        if slot == "since":
            return self.since
        if slot not in self.bound:
            self.bind(slot, self._choose(slot))
        entity = self.bound[slot]
        is_known = entity in self.used
        if not is_known:
            self.used.append(entity)
        if isinstance(entity, Character):
            if form not in ("", "name") and not entity.pronoun:
                raise Unfilled
            self._actor = entity
            return str(getattr(entity, form or "text"))
        if isinstance(entity, Place):
            text = with_article(entity.name) if isinstance(entity, Spot) and not is_known else entity.text
            return f"{entity.preposition} {text}" if form else text
        if isinstance(entity, Predicate):
            if form == "head":
                return entity.head
            return str(getattr(entity, form or "present")("its" if slot == "antic" else self._actor.their))
        return _mention(entity, form, is_known)

    def bind(self, slot: str, entity: Entity) -> None:
        self.bound[slot] = entity
        if slot in ("town", "house", "away"):
            self.bound.setdefault("place", entity)
        self._taken |= _nouns(entity)
        if entity in self._wanted:
            self._wanted = []

    def _choose(self, slot: str) -> Entity:
        if slot in CHARACTERS:
            return self._choose_character(slot)
        if slot in self._local:
            return self._pick(self._local[slot], lambda one: one.mentions**0.6, avoid_recent=False)
        if slot == "habit":
            habits = [deed for deed in self._stock.deeds[slot] if self._actor.name in deed.doers]
            return self._pick(habits, self._deed_weight)
        if slot in DEEDS:
            return self._pick(self._stock.deeds[slot], self._deed_weight)
        if slot == "keepsake":
            own = [thing for thing in self._stock.things[slot] if self._actor.name in thing.owners]
            return self._pick(own, self._thing_weight)
        if slot == "topic":
            return self._topic()
        if slot == "relative" and self._actor.article:  # the Moon has no aunt
            raise Unfilled
        pool = self._stock.things[slot]
        if slot in ("double", "staff", "expert"):
            pool = [one for one in pool if one.kind != _UNLIKE.get(self._actor.pronoun)]
        if slot == "double" and self._actor.pronoun == "she":
            pool = [one for one in pool if one.kind == "woman" or one.head in NOUNS["either"]]
        return self._pick(pool, self._thing_weight)

    def _thing_weight(self, thing: Thing) -> float:
        """A source is known by the things that it dwells on, and by whose they are."""
        if not self._suits(thing.head, thing.owners):
            return 0
        weight: float = thing.weight**1.5 * (0.2 if thing.head in USES["vague"] else 1)
        return weight * (5 if self._actor.name in thing.owners else 1)

    def _suits(self, noun: str, users: Container[str]) -> bool:
        """A bonnet or a cigar goes to anyone whom the corpus gives one, and otherwise by pronoun."""
        unsuited = NOUNS["his" if self._actor.pronoun == "she" else "hers"]
        return self._actor.name in users or not is_among(noun, unsuited)

    def _choose_lead(self) -> Character:
        if wanted := [one for one in self._wanted if isinstance(one, Character)]:
            return wanted[0]
        leads = _foremost(self._stock.leads[:_LEADS])
        return self._rng.choices(leads, [_standing(one) ** 1.2 for one in leads])[0]

    def _choose_character(self, slot: str) -> Character:
        companions = self._lead.companions[:_CLOSE]
        cast = [one for one in self._cast if one.name.lower() not in self._taken]
        if slot == "friend":
            close = [one for one in cast if one.name in companions]
            return self._pick(_foremost(close) or cast[:_LEADS], _standing, avoid_recent=False)
        if slot == "guest":  # often up to no good, so not one of the lead's circle
            cast = [one for one in cast if one not in self._stock.cast[:2]]
            outsiders = [one for one in cast if one.name not in companions]
            return self._pick(outsiders or cast, _rarity, avoid_recent=len(cast) > 40)
        return self._pick(cast[:_REGULARS], lambda one: _standing(one) ** 0.8, avoid_recent=False)

    def _deed_weight(self, deed: Predicate) -> float:
        pronoun, is_doer = self._actor.pronoun, self._actor.name in deed.doers
        could_own = pronoun and deed.pronoun in ("", pronoun) and (is_doer or deed.theme != "stand")
        if not self._suits(deed.head, deed.doers) or (OWN in deed.rest and not could_own):
            return 0
        return deed.weight * (3 if is_doer else 1)

    def _topic(self) -> Thing:
        things = [one for one in self.used if isinstance(one, Thing) and one.kind not in ("relative", "folk")]
        if not things:
            raise Unfilled
        return min(things, key=lambda thing: (thing.kind in SETTINGS, thing.kind in PEOPLE))

    def _pick[E: Entity](
        self, pool: Sequence[E], weight: Callable[[E], float], avoid_recent: bool = True
    ) -> E:
        """Something not yet in the plot, by preference from the lead's own story and not used lately."""
        wanted = [one for one in pool if one in self._wanted and weight(one)] if self._wanted else []
        pool = wanted or pool
        weights = [weight(one) * self._nearness(one) for one in pool]
        if not any(weights):
            raise Unfilled
        free = [one for one in self._rng.choices(pool, weights, k=_DRAWS) if self._is_free(one)]
        if not free:
            raise Unfilled
        fresh = next((one for one in free if not avoid_recent or mark(one) not in self._recent), None)
        self.repeats += fresh is None
        return fresh or free[0]

    def _is_free(self, one: Entity) -> bool:
        is_kin = any(_is_one_of(one, other) or _is_one_of(other, one) for other in self.bound.values())
        return not (is_kin or _nouns(one) & self._taken)

    def _nearness(self, entity: Entity) -> float:
        if self.story in entity.stories:
            return 6
        return 0.1 if entity.stories and self._lead_stories.isdisjoint(entity.stories) else 1


def _is_someone(entity: Entity) -> bool:
    return isinstance(entity, Character) or (isinstance(entity, Thing) and entity.kind in HUMANS)


def _standing(character: Character) -> float:
    return float(character.mentions * max(1, len(character.stories)) ** 0.4)


def _rarity(character: Character) -> float:
    """A guest is prominent in one story, and not a regular."""
    return float(character.mentions**0.8 / max(1, len(character.stories)) ** 2.5)


def _foremost(cast: Sequence[Character]) -> list[Character]:
    least = _LEAST_STANDING * max(map(_standing, cast), default=0)
    return [one for one in cast if _standing(one) >= least]


def _nouns(entity: Entity) -> set[str]:
    """Two entities that share one of these might be the same, so they never meet in an episode."""
    if isinstance(entity, Character):
        forms = entity.names
        roles = {word for form in forms for word in form.lower().split() if NOUN_KINDS.get(word) in PEOPLE}
        return {entity.name.lower(), *map(_untitled, forms), *(roles - TITLES)}
    if isinstance(entity, Place):
        return {head_of(entity.name) if entity.article else entity.name.lower()}
    return {entity.head.lower(), entity.head.lower().removesuffix("s")}


def _is_one_of(one: Entity, family: Entity) -> bool:
    """Mrs. Vane is one of the Vanes, and so may anyone be who is always with her."""
    if not (isinstance(one, Character) and isinstance(family, Thing) and family.kind == "folk"):
        return False
    forms = (*one.names, *one.companions[: 2 * _CLOSE])
    return any(family.head.startswith(form.split()[-1]) for form in forms)


def _untitled(name: str) -> str:
    """`Mr. Vane` may be `Vane`, but neither is `Mrs. Vane` or his brother `Hugo Vane`."""
    first, _, rest = name.lower().partition(" of ")[0].partition(" ")
    is_dropped = rest and is_title(first) and first.rstrip(".") not in NAMES["married"]
    return rest if is_dropped else f"{first} {rest}".rstrip()


def _mention(thing: Thing, form: str, is_known: bool) -> str:
    if form in ("bare", "head"):
        return thing.phrase if form == "bare" else thing.head
    text = f"the {thing.phrase}" if form == "the" else f"the {thing.head}" if is_known else thing.text
    if form == "where":
        return f"{'on' if thing.kind == 'ground' else 'in'} {text}"
    return text
