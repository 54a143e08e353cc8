"""A world as the options correct it, sorted by the slots that it can fill."""

from collections import Counter
from collections.abc import Callable, Container

from doggerel.bots.episode import scenery
from doggerel.bots.episode.casting import cast_of
from doggerel.bots.episode.options import EpisodeOptions
from doggerel.bots.episode.slots import DEEDS, NOUNS, THINGS, is_among
from doggerel.core.errors import TooLittle
from doggerel.core.text.tokens import words
from doggerel.core.world import Character, Place, Predicate, Thing, World
from doggerel.core.world.entities import OWN
from doggerel.core.world.genres import GENRES
from doggerel.core.world.lexicon import USES
from doggerel.core.world.names import name_key

Entity = Character | Place | Thing | Predicate

_LEAST_PHRASES = 8
_CALLING = 15
"""Mentions that suggest that `the doctor` is one of the cast, who can't then pose as a doctor."""
_SEEN = 4
"""Mentions that show a wild animal to be no figure of speech, and a weapon to be someone's own."""


class Stock:
    def __init__(self, world: World, options: EpisodeOptions) -> None:
        is_kept = _without(options.exclude)
        self.titles = world.titles
        self.cast = [one for one in cast_of(world, options) if all(map(is_kept, one.names))]
        present = Counter(story for one in self.cast for story in one.stories)
        self.leads = [
            one for one in self.cast if all(present[story] > 1 for story in one.stories)
        ] or self.cast
        """Those who have company in a story of theirs."""
        people = {name_key(name) for one in self.cast for name in one.names}
        listed = [scenery.listed_place(text, world) for text in options.places if text.strip()]
        near, far = (
            [place for place in some if is_kept(place.name) and name_key(place.name) not in people]
            for some in ((listed, []) if listed else (scenery.scenes(world), scenery.regions(world)))
        )
        self.places = scenery.by_slot(near, far)
        unfit = people | NOUNS["unfit"] | (set() if "magic" in world.genres else NOUNS["fabulous"])
        things = [
            _paired(thing)
            for thing in world.things
            if is_kept(thing.phrase)
            and not is_among(thing.head.lower(), unfit)
            and _is_in_evidence(thing, world.genres)
        ]
        self.things = {slot: list(filter(wanted.takes, things)) for slot, wanted in THINGS.items()}
        callings = {thing.head for thing in things if thing.mentions >= _CALLING}
        for slot in ("double", "expert"):
            self.things[slot] = [thing for thing in self.things[slot] if thing.head not in callings]
        self.things["keepsake"] = [
            thing for thing in self.things["keepsake"] if thing.kind != "weapon" or thing.mentions >= _SEEN
        ]
        deeds = [
            deed._replace(rest=deed.rest.removeprefix("some ")) if deed.theme == "pastime" else deed
            for deed in world.predicates
            if is_kept(deed.present()) and deed.head not in unfit
        ]
        self.deeds = {
            slot: [deed for deed in deeds if _theme(deed) in themes] for slot, themes in DEEDS.items()
        }
        for slot in ("disguise", "chore"):  # one's own coat fools nobody, and brushing it earns no thanks
            self.deeds[slot] = [deed for deed in self.deeds[slot] if OWN not in deed.rest]
        self.empty = {slot for slot, pool in (self.things | self.deeds).items() if not pool}
        """The slots and conditions that nothing can meet."""
        self.empty |= {f"{'unless' if genre in world.genres else 'if'}.{genre}" for genre in GENRES}
        if len(self.cast) < 2:
            found = f"only {self.cast[0].text} was" if self.cast else "none was"
            raise TooLittle(
                f"the corpus has no cast: an episode needs two characters, and {found} found. "
                "Give it fiction in which named people speak and act, or name them in the option `cast`"
            )
        if len(things) < _LEAST_PHRASES:
            raise TooLittle(
                f"the corpus is too small: it has {len(things)} usable noun phrases, "
                f"and episodes need {_LEAST_PHRASES}. Give it a few thousand words of fiction or more"
            )

    def about(self, word: str) -> list[Entity]:
        """All that holds the word. A character goes by the alias that does."""
        holds = _holding(word)
        found: list[Entity] = [
            one._replace(name=name, article=one.article and name.endswith(one.name))
            for one in self.cast
            if (name := next(filter(holds, (one.name, *sorted(one.aliases, key=len))), None))
        ]
        found += [place for pool in self.places.values() for place in pool if holds(place.name)]
        found += [thing for pool in self.things.values() for thing in pool if holds(thing.phrase)]
        return found or [deed for pool in self.deeds.values() for deed in pool if holds(deed.present())]


def holds(text: str, phrase: str) -> bool:
    """Whether the phrase stands in the text as a name would, with or without an `'s`."""
    return _holding(phrase)(text)


def _holding(phrase: str) -> Callable[[str], bool]:
    wanted = f" {name_key(phrase)} "
    return lambda text: wanted in f" {' '.join(words(text))} ".replace("'s ", " ")


def _without(excluded: tuple[str, ...]) -> Callable[[str], bool]:
    tests = [_holding(phrase) for phrase in excluded]
    return lambda text: not any(test(text) for test in tests)


def _is_in_evidence(thing: Thing, genres: Container[str]) -> bool:
    """Whether a plot of these genres could come upon it."""
    if thing.phrase in USES["vague"]:
        return False
    if thing.kind == "vehicle":
        return is_among(thing.head, NOUNS["afloat"]) == ("sea" in genres)
    if thing.kind == "creature" and not ("wild" in genres or "magic" in genres):
        return thing.head in NOUNS["pet"] or thing.mentions >= _SEEN
    return True


def _paired(thing: Thing) -> Thing:
    """Plots take one thing at a time, and `a pair of red shoes` is one."""
    if thing.head not in NOUNS["paired"] or thing.head == thing.phrase:
        return thing
    phrase, head = f"pair of {thing.phrase}", f"pair of {thing.head}"
    return thing._replace(phrase=phrase, head=head, kind="garment", number="one")


def _theme(deed: Predicate) -> str:
    return "antic" if deed.subject == "creature" else deed.theme
