"""What a world holds. `stories` are positions in `World.titles`."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from doggerel.core.text.inflect import with_article

Number = Literal["one", "many", "mass", "named"]

OWN = "{their}"
"""Stands in a predicate for the possessive pronoun of whoever does it."""

_PRONOUNS = {
    "he": ("him", "his", "himself"),
    "she": ("her", "her", "herself"),
    "it": ("it", "its", "itself"),
    "they": ("them", "their", "themselves"),
}


class Character(NamedTuple):
    name: str
    """The commonest form of the name, with no article."""
    pronoun: str = ""
    """he, she, it or they; empty where the corpus doesn't tell."""
    article: bool = False
    aliases: Sequence[str] = ()
    mentions: int = 1
    companions: Sequence[str] = ()
    """Those named in the same scenes, most often first."""
    stories: Sequence[int] = ()
    talk: float = 1.0
    """The share of mentions in which they speak or are spoken to."""

    @property
    def text(self) -> str:
        return f"the {self.name}" if self.article else self.name

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

    @property
    def them(self) -> str:
        return _PRONOUNS[self.pronoun or "they"][0]

    @property
    def their(self) -> str:
        return _PRONOUNS[self.pronoun or "they"][1]

    @property
    def themselves(self) -> str:
        return _PRONOUNS[self.pronoun or "they"][2]


class Place(NamedTuple):
    name: str
    preposition: str = "in"
    article: bool = False
    mentions: int = 1
    stories: Sequence[int] = ()

    @property
    def text(self) -> str:
        return f"the {self.name}" if self.article else self.name

    @property
    def where(self) -> str:
        return f"{self.preposition} {self.text}"


class Thing(NamedTuple):
    """A noun phrase: an object, but also an unnamed person, a creature, a room or an event."""

    phrase: str
    """With no determiner: `black tin box`."""
    head: str
    """What a second mention calls it: `box`."""
    kind: str
    """A heading of `data/nouns.txt`, `object` for what is only known to be carried, or `folk` for a named
    people or family."""
    number: Number = "one"
    weight: float = 1.0
    """Higher for what is more particular to the corpus."""
    stories: Sequence[int] = ()
    mentions: int = 1
    owners: Sequence[str] = ()
    """The characters who have one of their own."""

    @property
    def text(self) -> str:
        """As it is first mentioned: `a black tin box`, `silver shoes`, `the Golden Cap`."""
        if self.number == "named":
            return f"the {self.phrase}"
        return with_article(self.phrase) if self.number == "one" else self.phrase


class Predicate(NamedTuple):
    """A verb with all that it needs to end a sentence."""

    forms: Sequence[str]
    """The verb as in lose, loses, lost, losing."""
    rest: str
    """What follows the verb. It may hold `OWN`."""
    theme: str
    """A heading of `data/verbs.txt`."""
    subject: str = "person"
    """Who does it in the corpus: a `person` or a `creature`."""
    head: str = ""
    """The noun that it is done to."""
    doers: Sequence[str] = ()
    """The characters who do it in the corpus."""
    weight: float = 1.0
    stories: Sequence[int] = ()
    pronoun: str = ""
    """he or she, where the object is only ever his or only ever hers."""

    def base(self, their: str = "their") -> str:
        return self._with(0, their)

    def present(self, their: str = "their") -> str:
        return self._with(1, their)

    def past(self, their: str = "their") -> str:
        return self._with(2, their)

    def gerund(self, their: str = "their") -> str:
        return self._with(3, their)

    def _with(self, form: int, their: str) -> str:
        return f"{self.forms[form]} {self.rest.replace(OWN, their)}"
