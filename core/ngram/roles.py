"""The part that each word plays in its sentence.

Two sentences that share a word can be spliced there, but the result is seldom English unless the word plays
the same part in both: `help you` and `you can go` make `help you can go`. So the counter is given each word
together with its role, which is the class of the next word and what the sentence so far has left open.
"""

from collections.abc import Sequence
from enum import IntEnum, auto
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from doggerel.core.ngram.chain import Flags, Ints, look_up
from doggerel.core.ngram.copying import crc

DATA = Path(__file__).parent / "data"
ROLE_BITS = 11


class Class(IntEnum):
    BOUND = 0
    """The start or end of a sentence, or a cut."""
    SUBJECT = auto()
    SUBJECT_AND_VERB = auto()
    OBJECT = auto()
    PRONOUN = auto()
    THAT = auto()
    ARTICLE = auto()
    DETERMINER = auto()
    BE = auto()
    HAVE = auto()
    HELPER = auto()
    IF = auto()
    WHAT = auto()
    HOW = auto()
    AND = auto()
    BUT = auto()
    OF = auto()
    TO = auto()
    AS = auto()
    PREPOSITION = auto()
    NOUN = auto()
    PLURAL = auto()
    ADJECTIVE = auto()
    ADVERB = auto()
    VERB = auto()
    VERB_S = auto()
    VERB_ED = auto()
    VERB_ING = auto()
    NUMBER = auto()
    OTHER = auto()
    NOUN_OR_VERB = auto()
    PLURAL_OR_VERB = auto()


_ENDINGS = {
    "ing": Class.VERB_ING,
    "ed": Class.VERB_ED,
    "ly": Class.ADVERB,
    "'s": Class.DETERMINER,
    "s": Class.PLURAL,
}


@cache
def _table() -> tuple[NDArray[np.uint32], NDArray[np.uint8]]:
    """The tagger's view of every listed word, by hash: far quicker to load and ask than the tagger itself."""
    with np.load(DATA / "classes.npz") as table:
        return table["keys"], table["classes"]


def classes_of(words: Sequence[str]) -> NDArray[np.uint8]:
    keys, classes = _table()
    wanted = crc(list(map(str.lower, words))).astype(np.uint32)
    places = look_up(keys, wanted)
    found = np.where(keys[places] == wanted, classes[places], np.uint8(Class.NOUN))
    endings = tuple(_ENDINGS)
    for at in np.flatnonzero(keys[places] != wanted).tolist():
        word = words[at]
        if not word[:1].isalpha():
            found[at] = Class.NUMBER
        elif word.endswith(endings) and (word.islower() or "'" in word):
            found[at] = next(_ENDINGS[ending] for ending in endings if word.endswith(ending))
    return found


def any_of(names: str) -> Flags:
    """(classes,) which are among those named."""
    return np.isin(np.arange(len(Class)), [Class[name] for name in names.split()])


_FINITE = any_of("BE HAVE HELPER VERB_S")
_VERBS = _FINITE | any_of("SUBJECT_AND_VERB VERB VERB_ED")
_OPENERS = any_of("BOUND IF WHAT HOW BUT")
_LEADERS = any_of("BOUND BUT AND OTHER ADVERB")
_SUBJECTS = any_of("SUBJECT SUBJECT_AND_VERB BUT")
_IN_NOUN_PHRASE = any_of("NOUN ADJECTIVE NUMBER ARTICLE")
_NOMINAL = _IN_NOUN_PHRASE | any_of("PLURAL DETERMINER OF")
_PREDICATES = _FINITE | any_of("VERB_ED")

SETTLED = np.tile(np.arange(len(Class), dtype=np.uint8), (len(Class), 1))
"""(class before, class) what a word that may be a noun or a verb is taken for."""
SETTLED[:, Class.NOUN_OR_VERB] = np.where(
    _LEADERS | any_of("SUBJECT SUBJECT_AND_VERB PRONOUN HELPER TO"), Class.VERB, Class.NOUN
)
SETTLED[:, Class.PLURAL_OR_VERB] = np.where(
    any_of("SUBJECT PRONOUN THAT WHAT ADVERB"), Class.VERB_S, Class.PLURAL
)


def settled(before: NDArray[np.uint8], classes: NDArray[np.uint8]) -> NDArray[np.uint8]:
    return np.asarray(SETTLED.take(before.astype(np.int16) * len(Class) + classes))


def since(opened: Flags, closed: Flags) -> Flags:
    """Where the last token that was either of these was one that opens."""
    doubled = np.arange(2, 2 * len(opened) + 2, 2, dtype=np.int32)
    return np.asarray(np.maximum.accumulate((doubled + opened) * (opened | closed)) & 1 == 1)


def roles(classes: NDArray[np.uint8], paused: Flags, starts: Ints) -> Ints:
    """(tokens,) for runs that begin at `starts`."""
    before = np.roll(classes, 1)
    before[starts] = Class.BOUND
    classes = settled(before, classes)
    after = np.roll(classes, -1)
    after[starts - 1] = Class.BOUND
    cut = before == Class.BOUND
    opener = _OPENERS.take(classes) | np.roll(paused, 1)
    verb = _VERBS.take(classes)
    subject = _SUBJECTS.take(classes) | ((classes == Class.PRONOUN) & _FINITE.take(after))
    inverted = _FINITE.take(classes) & (opener | _OPENERS.take(before)) & (after == Class.PRONOUN)
    left_open = (
        # a clause with no verb yet
        ((opener | cut) & ~verb, verb),
        # an `if` with no main clause yet
        ((classes == Class.IF) & _LEADERS.take(before), paused | (subject & (before != Class.IF))),
        # a `what` that stands for a word still to be left out
        (classes == Class.WHAT, opener | (classes == Class.AND)),
        # a `do you` with no verb yet
        (inverted, opener | (verb & ~_FINITE.take(classes))),
        # an `a` that wants a singular
        (classes == Class.ARTICLE, ~_IN_NOUN_PHRASE.take(classes)),
    )
    # Whether the noun phrase that is under way, or about to start, turns out to be a subject.
    role = (
        after.astype(np.int32) << 1 | since(_PREDICATES.take(after)[::-1], ~_NOMINAL.take(after)[::-1])[::-1]
    )
    for opened, closed in left_open:
        role = role << 1 | since(opened, closed | cut)
    return role
