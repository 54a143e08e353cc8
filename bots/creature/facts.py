"""Works out what a clause says of a creature, so that it is told only of one that it suits."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from doggerel.bots.creature.clauses import Clause
from doggerel.bots.creature.lexicon import frames, headings
from doggerel.core.text.tagger import tag_word

# What the opening and the food web already tell, or what only makes sense of the real animal.
_REDUNDANT = re.compile(r"\b(?:is|be) (?:\w+ly )?(?:hunted|eaten|found|attacked|met|seen)\b(?! by \{)")
# Said of a nest or a food, where `it` was taken for the animal.
_OF_A_THING = re.compile(
    r"^(?:consists|forms its|is (?:\w+ly )?(?:composed|made|built|lined)|is of \w+ sorts)"
)
_UNFINISHED = re.compile(
    r"^(?:changes|varies|passes) from (?!.* to )|^are not \w+$|^(?:seldom|rarely) \w+ly "
)
_LIVES_ON = re.compile(r"fond of|lives (?:\w+ )?(?:up)?on|\bcrops\b")
_EATS = re.compile(r"(?:lives?|feeds?|preys?|subsists?) (?:\w+ )?(?:up)?on\b|^food|\b(?:eats?|devours?) ")
_NEGATIVE = re.compile(r"\b(?:not|cannot|never|seldom|rarely)\b")
_SLOTS = {"{prey}": ("prey", "hunter"), "{predators}": ("predators", "hunted")}


class Fact(NamedTuple):
    """A clause, with what a creature must be for it to hold."""

    build: str
    opener: str
    part: str
    predicate: str
    topics: list[str]
    """An entry has one fact at most on each."""
    terrains: list[str] | None
    """Where it can hold; None for anywhere."""
    needs: list[str]
    """`hunter`, `hunted` or `grazer`."""
    role: str
    """The sentence that it belongs in: `looks`, `habits`, `aside`, `prey`, `predators` or `diet`."""
    wording: list[str]
    """Its first and last words, which a splice shares with the clauses that it was made from."""
    interest: float
    source: str

    @property
    def key(self) -> int:
        """What the bot's state remembers it by, since state must hold none of the corpus's words."""
        return crc32(f"{self.build} {self.text}".encode())

    @property
    def text(self) -> str:
        return f"{self.opener} {self.part} {self.predicate}"


def assess(clause: Clause, source: str) -> Fact | None:
    """The clause as a fact, unless no creature of the island could bear it."""
    predicate = " ".join(clause.phrases)
    words = re.findall(r"\{\w+\}|[\w-]+", f"{clause.opener} {clause.part} {predicate}")
    each = [headings(word) for word in words]
    lists = frozenset().union(*each)
    topics = {name.removeprefix("topic ") for name in lists if name.startswith("topic ")}
    topics.update(word[:4] for word, names in zip(words, each, strict=True) if names & {"part", "trait"})
    needs = set(lists & {"hunter", "hunted", "grazer"})
    web = ""
    if slots := [_SLOTS[word] for word in words if word in _SLOTS]:
        web, needs = slots[0][0], {slots[0][1]}
    elif "fodder" in lists and ("eat" in lists or _LIVES_ON.search(predicate)):
        web = "diet"
        needs.add("grazer")

    terrains = _terrains(each)
    if not web and _EATS.search(f"{clause.part} {predicate}") and not terrains:
        return None  # it would contradict the food web
    content = [word for word in words if tag_word(word)[:2] in ("NN", "JJ", "VB") and len(word) > 3]
    stems = {word.removesuffix("s") for word in content}
    if (
        all(names & {"vague", "part", "trait", "parent"} for names in each)
        or _UNFINISHED.search(predicate)
        or terrains == []
        or (terrains and _NEGATIVE.search(predicate))
        or {"hunter", "grazer"} <= needs
        or len(slots) > 1
        or (web and (clause.part or clause.opener))
        or ("furred" if clause.build.endswith("bird") else "feathered") in lists
        or ("flight" in topics and clause.build not in frames()["fliers"])
        or (
            "{colour}" in words
            and (not ("part" in lists or clause.part.startswith("egg")) or "{colour} with" in predicate)
        )
        or (not clause.part and (_REDUNDANT.search(predicate) or _OF_A_THING.search(predicate)))
        or len(stems) < len(content) - ("from" in words)
    ):
        return None
    interest = max(
        0.5, min(len(content) + (len(words) > 4), 5) ** 2 / (3 if _NEGATIVE.search(predicate) else 1)
    )
    aside = clause.opener or clause.part.startswith("the ")
    role = web or ("aside" if aside else "looks" if clause.part else "habits")
    wording = [" ".join(words[:3]), " ".join(words[-3:])]
    return Fact(
        *clause[:3], predicate, sorted(topics), terrains, sorted(needs), role, wording, interest, source
    )


def _terrains(each: Sequence[frozenset[str]]) -> list[str] | None:
    """The kinds of country that every one of the words allows."""
    allowed = [
        {name.removeprefix("terrain ") for name in names if name.startswith("terrain ")} for names in each
    ]
    return sorted(set.intersection(*filter(None, allowed))) if any(allowed) else None
