"""A world's characters who are fit for a plot, as the options correct them."""

from statistics import median

from doggerel.bots.episode.options import EpisodeOptions
from doggerel.core.sound import is_word
from doggerel.core.world import Character, World
from doggerel.core.world.names import name_key

_SURE_OF_SILENCE = 30
"""Mentions."""
_WALK_ON = 200
"""Whoever is named this many times less than the first character is not remembered."""
_WELL_KNOWN = 200
"""Mentions of the first character, past which the corpus can spare those who hardly speak."""


def cast_of(world: World, options: EpisodeOptions) -> list[Character]:
    known = {name_key(name): one for one in reversed(world.cast) for name in one.names}
    top = max((one.mentions for one in world.cast), default=100)
    listed: dict[str, Character] = {}
    for name in filter(None, map(str.strip, options.cast)):
        bare = name.removeprefix("the ")
        found = known.get(name_key(name), Character(bare))
        listed.setdefault(
            found.name,
            found._replace(
                name=bare,
                article=bare != name or (found.article and bare.endswith(found.name)),
                aliases=found.names,
                mentions=1 + 4 * top // (len(listed) + 1),
                companions=(),
                stories=range(len(world.titles)),
            ),
        )
    cast = list(listed.values())
    if len(cast) < 2:
        cast += [one for one in _castable(world.cast) if one.name not in listed]
    pronouns = {name_key(name): pronoun for name, pronoun in options.pronouns.items()}
    return [
        one._replace(
            pronoun=next((pronouns[key] for key in map(name_key, one.names) if key in pronouns), one.pronoun)
        )
        for one in cast
    ]


def _castable(cast: list[Character]) -> list[Character]:
    """Without pets, who never talk, those who are only talked of, and bit parts such as `the Voice`."""
    most = max((one.mentions for one in cast), default=0)
    talk = [one.talk for one in cast if one.mentions * 10 >= most]

    def is_castable(one: Character) -> bool:
        if one.mentions * 10 >= most:
            return one is cast[0] or one.talk * 5 > median(talk) * (one.mentions >= _SURE_OF_SILENCE)
        is_full = " " in one.name
        is_named = is_full or not (one.article or is_word(one.name.lower()))
        # One speech may be a quotation, and a first name alone may be a child's or a second name for someone.
        least = 0.1 if most < _WELL_KNOWN else 1.5 if is_full else 2.5
        is_present = one.talk * one.mentions > least or (is_full and len(one.stories) > 2)
        return is_named and is_present and one.mentions * _WALK_ON >= most

    kept = list(filter(is_castable, cast))
    return kept if len(kept) >= 2 else cast
