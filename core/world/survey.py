"""Read a corpus once, and gather its world."""

from collections.abc import Sequence

from doggerel.core.model import Material
from doggerel.core.world.cast import find_cast
from doggerel.core.world.chunks import Chunker
from doggerel.core.world.folk import find_folk
from doggerel.core.world.genres import find_genres
from doggerel.core.world.names import NameSurvey
from doggerel.core.world.places import find_places
from doggerel.core.world.predicates import PredicateSurvey
from doggerel.core.world.things import ThingSurvey


def survey(material: Material) -> dict[str, Sequence[object]]:
    """The lists of a `World`. People who are named in chat or posts are real, so they are never cast."""
    stories = [list(dict.fromkeys(source.passages)) for source in material.sources]
    chunker = Chunker(paragraph for story in stories for paragraph in story)
    names, things, predicates = NameSurvey(), ThingSurvey(), PredicateSurvey()
    for number, source in enumerate(material.sources):
        for sentence in chunker.sentences(number, stories[number]):
            if source.genre not in ("chat", "posts"):
                names.read(sentence)
            things.read(sentence)
            predicates.read(sentence)
    cast = find_cast(names, material.nicks)
    characters = {form: one for one in cast for form in one.names}
    taken = {*characters, *(word for form in characters if " of " not in form for word in form.split())}
    plain = {form.split()[-1] for form, one in characters.items() if not one.article}
    families = {word + ending for word in plain for ending in ("s", "es")}  # `at the Vanes'`
    others = {form: seen for form, seen in names.names.items() if form not in taken}
    places = find_places({form: others[form] for form in others if form not in families}, names.sentences)
    for place in places:
        del others[place.name]
    genres = find_genres(chunker.lower)
    folk = find_folk(others, families, is_fantasy="magic" in genres or "future" in genres)
    return {
        "titles": [source.title for source in material.sources],
        "genres": genres,
        "cast": cast,
        "places": places,
        "things": things.things(others, characters) + folk,
        "predicates": predicates.predicates(things, characters),
    }
