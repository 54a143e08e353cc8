"""A world as a cached model."""

from typing import Any

from doggerel.core.model import Arrays, Material, Model, pack_json, unpack_json
from doggerel.core.world.entities import Character, Place, Predicate, Thing
lazy from doggerel.core.world.survey import survey


class World(Model):
    """Any of its lists may be empty: it is for a kind to say what it can't do without."""

    version = 5

    def __init__(self, arrays: Arrays) -> None:
        world = unpack_json(arrays["world"])
        self.titles: list[str] = world["titles"]
        self.genres: list[str] = world["genres"]
        """Headings of `data/genres.txt`."""
        self.cast = [Character(*row) for row in world["cast"]]
        """The most important first, as in the other lists."""
        self.places = [Place(*row) for row in world["places"]]
        self.things = [Thing(*row) for row in world["things"]]
        self.predicates = [Predicate(*row) for row in world["predicates"]]

    @classmethod
    def train(cls, material: Material, /, *args: Any, **options: Any) -> Arrays:
        return {"world": pack_json(survey(material))}
