"""A world's places, sorted by what can happen in them."""

import re
from collections.abc import Iterable, Sequence

from doggerel.bots.episode.slots import NOUNS
from doggerel.core.world import Place, Thing, World
from doggerel.core.world.lexicon import NAMES, NOUN_KINDS, SETTINGS
from doggerel.core.world.names import head_of, name_key
from doggerel.core.world.places import usual_preposition

_LISTED = re.compile(r"(?:(in|at|on|aboard) )?(the )?(.+)", re.DOTALL)
_FAMILIAR = 4
"""Mentions that make an unnamed place a landmark. A long book needs up to three times as many."""
_FAMOUS = 15
"""Every reader knows a landmark that is named at most this many times less than the first character."""
_HOME = 25
"""Mentions."""
_HOME_REGIONS = 2
"""The regions that are named most are where the story is set, so nobody arrives from them."""


class Spot(Place):
    """An unnamed place that a reader may not remember, so it is `a castle` before it is `the castle`."""


def listed_place(text: str, world: World) -> Place:
    """A place as the option `places` gives it."""
    parts = _LISTED.fullmatch(text.strip())
    assert parts, "any text matches"
    preposition, article, name = parts.groups()
    found = next((place for place in world.places if name_key(place.name) == name_key(name)), None)
    place = found or Place(name, usual_preposition(name))
    return Place(name, preposition or place.preposition, bool(article) or place.article)


def scenes(world: World) -> list[Place]:
    """Named places that are small enough for something to happen in, and landmarks such as `the moor`."""
    named = [place for place in world.places if not (_is_in(place, "unfit") or _is_region(place))]
    most = max((one.mentions for one in world.cast), default=0)
    least = min(max(_FAMILIAR, most / 50), 3 * _FAMILIAR)
    return named + [
        _landmark(one, most) for one in world.things if _is_landmark(one) and one.mentions >= least
    ]


def regions(world: World) -> list[Place]:
    return [place for place in world.places if _is_region(place)][_HOME_REGIONS:]


def by_slot(near: Sequence[Place], far: Iterable[Place]) -> dict[str, list[Place]]:
    """`near` has the most mentioned first, and that one is home."""
    return {
        "place": list(near),
        "away": [place for place in near[1:] if _is_destination(place)],
        "town": list(filter(_is_lived_in, near)),
        "house": list(filter(_is_house, near)),
        "region": list(far),
    }


def _is_in(place: Place, heading: str) -> bool:
    return not NAMES[heading].isdisjoint((place.name.lower(), head_of(place.name)))


def _is_region(place: Place) -> bool:
    return place.preposition != "aboard" and (_is_in(place, "region") or place.name.endswith("shire"))


def _is_landmark(thing: Thing) -> bool:
    return thing.kind in SETTINGS and thing.number == "one" and thing.head in NOUNS["landmark"]


def _landmark(thing: Thing, most: int) -> Place:
    preposition = {"building": "at", "ground": "on"}.get(thing.kind, "in")
    sort = Place if thing.mentions * _FAMOUS >= most else Spot
    return sort(thing.phrase, preposition, True, _FAMILIAR, thing.stories)


def _is_destination(place: Place) -> bool:
    """A road leads there, and a long one."""
    return place.preposition in ("in", "at") and not _is_in(place, "street")


def _is_house(place: Place) -> bool:
    """It has rooms. A town too may take `at`, but seldom one that the story is always at."""
    is_home = place.preposition == "at" and " " not in place.name and place.mentions >= _HOME
    return is_home or _is_in(place, "house")


def _is_lived_in(place: Place) -> bool:
    """A town or a street, but not one building or a park."""
    is_open_ground = NOUN_KINDS.get(head_of(place.name)) in ("land", "ground", "water", "room")
    is_empty = is_open_ground or _is_in(place, "empty") or (place.name.islower() and place.name != "village")
    return place.preposition in ("in", "on") and not is_empty
