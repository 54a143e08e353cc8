"""The slots that a grammar's text may hold, such as `{lead}` and `{valuable.bare}`."""

import re
from collections.abc import Container
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from doggerel.core.errors import DoggerelError
from doggerel.core.text.wordlists import word_lists
from doggerel.core.world import Thing
from doggerel.core.world.genres import GENRES
from doggerel.core.world.lexicon import PEOPLE, PORTABLE, USES

SLOT = re.compile(r"\{([^{}.]*)(?:\.([^{}]*))?\}")
CONDITION = re.compile(r" ?\{(?:if|unless)\.\w+\}")
"""`{if.magic}` says nothing, but keeps its alternative to a corpus of that genre."""


NOUNS = word_lists(Path(__file__).parent / "data" / "nouns.txt")


def is_among(head: str, nouns: Container[str]) -> bool:
    return head in nouns or head.rpartition("-")[2].removesuffix("s") in nouns


class Wanted(NamedTuple):
    """What can fill a slot."""

    kinds: Container[str]
    only: Container[str] | None = None
    never: Container[str] = NOUNS["trifle"]
    numbers: tuple[str, ...] = ("one", "named")
    described: bool | None = None
    """Whether it must have a description, or must have none."""

    def takes(self, thing: Thing) -> bool:
        return (
            thing.kind in self.kinds
            and thing.number in self.numbers
            and self.described in (None, thing.phrase != thing.head)
            and (self.only is None or is_among(thing.head, self.only))
            and not is_among(thing.head, self.never)
        )


_OWN_KIND = (
    *("valuable", "weapon", "tool", "instrument", "vehicle", "food", "creature", "building"),
    *("site", "occasion", "weather", "crime", "folk"),
)
_CARRIED = PORTABLE - {"message", "reading", "accessory"}
_NOT_CARRIED = NOUNS["trifle"] | NOUNS["attire"]
_NOBODY = USES["vague"] | {"stranger"}
THINGS = {kind: Wanted({kind}) for kind in _OWN_KIND} | {
    "garment": Wanted({"garment"}, numbers=("one",)),
    "container": Wanted({"container"}, never=()),
    "message": Wanted({"message"}, never=()),
    "item": Wanted(_CARRIED, never=_NOT_CARRIED),
    "keepsake": Wanted(_CARRIED, never=_NOT_CARRIED | NOUNS["likeness"]),
    "belonging": Wanted({"tool", "weapon", "instrument", "container", "record"}),
    "clue": Wanted({"garment", "accessory", "tool", "weapon", "vessel"}, never=_NOT_CARRIED),
    "prize": Wanted({"valuable", "instrument", "record"}),
    "document": Wanted({"message", "record"}),
    "furniture": Wanted({"furniture"}, described=True),
    "plant": Wanted({"plant"}, described=True),
    "tree": Wanted({"plant"}, NOUNS["tree"], described=True),
    "treat": Wanted({"food"}, NOUNS["treat"]),
    "stuff": Wanted({"mass"}, NOUNS["drink"] | NOUNS["provision"], numbers=("mass",)),
    "drink": Wanted({"mass"}, NOUNS["drink"], numbers=("mass",)),
    "room": Wanted({"room"}, NOUNS["room"]),
    "home": Wanted({"building"}, NOUNS["home"]),
    "land": Wanted({"land", "ground"}),
    "party": Wanted({"occasion"}, NOUNS["party"]),
    "storm": Wanted({"weather"}, NOUNS["storm"]),
    "person": Wanted(PEOPLE),
    "suspect": Wanted(PEOPLE, never=_NOBODY),
    "double": Wanted(PEOPLE, never=_NOBODY),
    "figure": Wanted(PEOPLE, described=True),
    "staff": Wanted(PEOPLE, NOUNS["staff"]),
    "expert": Wanted(PEOPLE, NOUNS["expert"], described=False),
    "people": Wanted({"person"}, NOUNS["workforce"], numbers=("many",)),
    "relative": Wanted({"relative"}, NOUNS["relative"], described=False),
    "pet": Wanted({"creature"}, NOUNS["pet"]),
}
CHARACTERS = ("lead", "friend", "guest", "other", "extra")
PLACES = ("place", "town", "house", "away", "region")
_OWN_THEME = (
    *("inquiry", "journey", "crossing", "raid", "mishap", "project", "pastime", "turn", "mood", "chore"),
    *("antic", "appeal", "discovery", "stand", "racket", "disguise", "hiding", "vigil", "pursuit"),
)
DEEDS = {theme: (theme,) for theme in _OWN_THEME} | {
    "exploit": ("exploit", "crossing", "raid"),
    "habit": ("pastime", "racket"),
}
"""The themes that each slot takes. An antic is anything that only creatures do."""

_FORMS = {
    **dict.fromkeys(CHARACTERS, ("name", "their", "them", "themselves")),
    **dict.fromkeys([*THINGS, "topic"], ("the", "bare", "head", "where")),
    **dict.fromkeys(DEEDS, ("base", "past", "gerund", "head")),
    **dict.fromkeys(PLACES, ("where",)),
    "since": (),
    "if": GENRES,
    "unless": GENRES,
}


def check_slots(text: str, origin: str) -> None:
    """Raise an error that names the first slot that can never be filled."""
    for slot, form in SLOT.findall(text):
        if slot not in _FORMS:
            nearest = get_close_matches(slot, _FORMS, 1)
            hint = f"did you mean {{{nearest[0]}}}?" if nearest else f"the slots are {', '.join(_FORMS)}"
            raise DoggerelError(f"{origin}: there is no slot {{{slot}}}; {hint}")
        if (form or _FORMS[slot] is GENRES) and form not in _FORMS[slot]:
            raise DoggerelError(
                f"{origin}: {{{slot}}} has no form {form!r}; it has {', '.join(_FORMS[slot])}"
            )
    if set(SLOT.sub("", text)) & set("{}"):
        raise DoggerelError(f"{origin}: a brace is not closed in {text!r}")
