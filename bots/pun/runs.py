"""Hears a text as runs of words, each with its sounds and its place in the sentence."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from doggerel.core.sound.aloud import fold
from doggerel.core.sound.phones import CONSONANTS, Phones
from doggerel.core.sound.pronounce import pronounce
from doggerel.core.text.tagger import listed_tag, tag, tag_word

LONGEST_RUN = 4
"""In words."""
MOST_WORDS_READ = 120

# Not a piece of a path, a handle or a number.
_WORD = re.compile(r"(?<![\w/@#\\'’])(?<!\w\.)[^\W\d_]++(?:['’][^\W\d_]++)*+(?![\w/@\\]|\.\w)")
_MERGED: dict[Phones, str] = {("T", "Y"): "CH", ("D", "Y"): "JH"} | {(one, one): one for one in CONSONANTS}
_BEFORE_NOUN = ("DT", "PRP$", "JJ", "JJS")
_CONTENT_TAGS = ("NN", "JJ", "VB", "RB", "UH", "FW")


class _Heard(NamedTuple):
    phones: Phones
    content: bool


class Run(NamedTuple):
    text: str
    start: int
    end: int
    phones: Phones
    place: str
    """The tag of a word that could stand for the whole run, if any could."""
    slight: bool
    """It starts or ends with a function word, whose loss breaks the sentence, so it must sound closer."""


@lru_cache(maxsize=1 << 14)
def _hear(word: str) -> _Heard:
    phones = pronounce(word)
    if tag_word(word).startswith(_CONTENT_TAGS) and len(word) > 2 and "'" not in word:
        return _Heard(phones, True)
    return _Heard(tuple(phone.replace("1", "2") for phone in phones), False)


def _joined(before: Phones, after: Phones) -> Phones:
    """Words as they run together: `this side` has one `s`, and `at you` a `ch`."""
    seam = (*before[-1:], *after[:1])
    if merged := _MERGED.get(seam):
        return (*before[:-1], merged, *after[1:])
    return before + after


def _as_prose(said: list[str]) -> list[str]:
    """In a headline's capitals, every verb would pass for a name."""
    if any(word.islower() and len(word) > 4 for word in said):
        return said
    return [word.lower() if len(word) > 1 and listed_tag(word.lower()) else word for word in said]


def runs_in(text: str, longest: int) -> Iterator[Run]:
    found = list(islice(_WORD.finditer(text), MOST_WORDS_READ))
    heard = [_hear(fold(word[0])) for word in found]
    said = _as_prose([word[0] for word in found])
    tags = [".", *("PDT" if word == "all" else name for word, name in zip(said, tag(said), strict=True))]
    for first in range(len(found)):
        phones: Phones = ()
        for last in range(first, min(first + LONGEST_RUN, len(found))):
            if last > first and text[found[last - 1].end() : found[last].start()] not in (" ", "-"):
                break
            phones = _joined(phones, heard[last].phones)
            if not heard[last].phones or len(phones) > longest:
                break
            slight = not (heard[first].content and heard[last].content)
            place = "" if slight else _place(tags[first], tags[first + 1 : last + 2])
            yield Run(text, found[first].start(), found[last].end(), phones, place, slight)


def _place(before: str, tags: list[str]) -> str:
    *modifiers, head = tags
    if modifiers and not all(name.startswith(("NN", "JJ")) for name in tags):
        return ""
    # With no determiner a singular is a mass noun or part of an idiom: `made of kestrel`, `of horse`.
    return "" if head == "NN" and before not in _BEFORE_NOUN else head.replace("NNP", "NN")
