"""Turns a predicate into phrases with typed slots, if it is whole and leans on nothing outside it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from doggerel.bots.creature.lexicon import WORDS, headings
from doggerel.bots.creature.slots import ANIMAL, COLOUR, PLACE, Word, kinds_of
from doggerel.core.sound import is_word
from doggerel.core.text.inflect import present

LONGEST = 18

# Patterns over the classes of words that `slots` gives.
NOUN = r"(?:[DTP]?(?:9(?:[Ct]9)?)?(?:R?[JEKG][,C]?){0,3}N{1,2}|[DT]?J?A|L)"
NOUN_OF = rf"{NOUN}(?:O{NOUN}){{0,2}}"
_NOUNS = rf"{NOUN_OF}(?:(?:,{NOUN_OF}){{0,4}},?C{NOUN_OF})?"
_ADJECTIVES = r"R{0,2}[JEK](?:(?:,R?[JEK]){0,3},?CR?[JEK])?"
_ADJUNCT = (
    rf"(?:[ItO]I?(?:{_NOUNS}|K(?:CK)?|G(?:{_NOUNS})?|S)|tR?B(?:{_NOUNS}|S|E)?|R(?:CR)?|WR?[EJG](?![tN]))"
)
_PREDICATE = re.compile(rf"R{{0,2}}(?:MR?B|V(?:RB)?)R?(?:{_NOUNS}|{_ADJECTIVES}|SJ?|G)?{_ADJUNCT}{{0,5}}")
_UNIT = re.compile(r"[DT]?J?A(?:,?C?[DT]?J?A)*|L(?:,?C?L)*|.")
_EMPTY_IT = re.compile(
    r"(?:is|seems|appears|\w+ be|has been) (?:\w+ ){0,2}to\b(?<!said to)(?<!able to)(?<!known to)"
)
_ONE_ANIMAL = {"his": "its", "their": "its", "himself": "itself", "themselves": "itself"}
_NEGATIVES = frozenset({"not", "never", "seldom", "rarely", "no"})


class Subject(NamedTuple):
    animal: str
    build: str
    many: bool
    """Whether the text speaks of the animals in the plural."""
    part: str = ""
    """Empty for the animal itself; else such as `tail` or `the female`."""
    plural: bool = False
    """Whether its verb is plural."""

    @property
    def is_parent(self) -> bool:
        return self.part.startswith("the ")


def predicate(words: list[Word], subject: Subject) -> tuple[str, ...]:
    """The longest usable stretch from the verb to a comma or the end, as it would be told of one animal."""
    kinds = kinds_of(words)
    if not subject.part and _EMPTY_IT.match(" ".join(word.text for word in words)):
        return ()
    if re.match(r"R*VR*P", kinds) and _verb(words) in ("is", "are"):
        return ()  # `is its favourite food` is about something else
    if subject.plural and not subject.part:
        if _verb(words) == "are" and re.match("R*VR*[JG,C]*[NA]", kinds):
            return ()  # `are famous divers`
        words = [word._replace(text=_singular(word.text)) if word.kind == "V" else word for word in words]
    cuts = (cut.start() for cut in re.finditer(r",(?![JKN][,CN])|c", kinds))
    for end in sorted({len(words), *cuts}, reverse=True):
        whole = 1 < end <= LONGEST and _PREDICATE.fullmatch(kinds, 0, end) and _ends_well(words[end - 1])
        if whole and (found := phrases(words[:end], subject)):
            return found
    return ()


def _verb(words: list[Word]) -> str:
    return next(word.text for word in words if word.kind in "VM")


def _singular(verb: str) -> str:
    return present("be" if verb == "are" else verb)


def _ends_well(last: Word) -> bool:
    if last.kind in "VBG":
        return "intransitive" in headings(last.text)
    return last.text not in (*_NEGATIVES, "very", "almost", "nearly", "quite", "about")


def phrases(words: list[Word], subject: Subject) -> tuple[str, ...]:
    """The words with slots, split before each preposition; nothing if they can't stand alone."""
    if not all(_stands_alone(words, at, subject) for at in range(len(words))):
        return ()
    found: list[list[str]] = [[]]
    for unit in _UNIT.finditer(kinds_of(words)):
        before, word = words[: unit.start()], words[unit.end() - 1]
        text = _slot(before, word, subject)
        if not text:
            return ()
        if word.kind in "IW" and before and before[-1].kind not in "IC":
            found.append([])
        found[-1].append(text)
    return tuple(" ".join(phrase).replace(" ,", ",") for phrase in found)


def _slot(before: Sequence[Word], word: Word, subject: Subject) -> str:
    """What stands for a word, or for a list of animals or places. Nothing where its role is unclear."""
    if word.kind == COLOUR:
        return "{colour}"
    if word.kind not in (ANIMAL, PLACE):
        return word.text if subject.is_parent else _ONE_ANIMAL.get(word.text, word.text)
    if len(before) < 2 and not (before and before[0].kind == "V"):
        return ""
    link = before[-1].text
    lists = {heading for earlier in before for heading in headings(earlier.text)}
    if word.kind == PLACE:
        return "{place}" if link == "of" and any(name.startswith("terrain") for name in lists) else ""
    if word.text == subject.animal or any(earlier.text in _NEGATIVES for earlier in before):
        return ""
    if link == "by" and before[-2].kind == "E" and headings(before[-2].text) & {"eat", "attack"}:
        return "{predators}"
    hunts = lists & {"eat", "attack"} and (link in ("on", "upon") or headings(link) & {"eat", "attack"})
    return "{prey}" if hunts else "{neighbour}" if link == "resembles" else ""


def _stands_alone(words: list[Word], at: int, subject: Subject) -> bool:
    word = words[at]
    if word.kind in (ANIMAL, PLACE, COLOUR, ","):
        return True
    lists = headings(word.text)
    if "barred" in lists or not all(map(is_word, word.text.split("-"))):
        return False
    if subject.many and (word.text == "together" or (word.many and "single" in lists)):
        return False
    if word.kind in "PS":
        plural = subject.plural if subject.is_parent else subject.many
        own = ("her", "herself") if subject.is_parent else ()
        return word.text in (("their", "themselves") if plural else ("its", "itself", "his", "himself", *own))
    if word.kind == "9":
        return word.text.isalpha() and not any(later.text in ("feet", "foot") for later in words[at:])
    if word.kind == "T" and (noun := re.match(r"T([^NA]*)(?:N+|A)(O?)", kinds_of(words[at:]))):
        if words[at - 1].text in ("is", "are"):
            return False  # a title or a record
        head = words[at + noun.start(2) - 1]
        lists = headings(head.text)
        given = any(
            name in ("given", "part", "parent", "fodder") or name.startswith("terrain") for name in lists
        )
        return given or head.kind == ANIMAL or bool(noun[2]) or words[at + 1].text.endswith("est")
    return word.text not in WORDS["bulk"] or not _is_own_bulk(words, at, subject)


def _is_own_bulk(words: list[Word], at: int, subject: Subject) -> bool:
    """`is a large animal` may contradict the size that the island gives."""
    copula = any(word.text == "is" for word in words[:3])
    return copula and subject.part in ("", "body") and "I" not in kinds_of(words[:at])
