"""How the words of the bot's list are said."""

import re

from doggerel.core.api import DoggerelError
from doggerel.core.sound.aloud import fold
from doggerel.core.sound.likeness import Target
from doggerel.core.sound.phones import CONSONANTS, SYMBOLS, VOWELS, Phones, stressed
from doggerel.core.sound.pronounce import listed, pronounce
from doggerel.core.text.tokens import words

MOST_PHONES = 30


def targets_of(word: str, said: str) -> list[Target]:
    """`said` is the operator's pronunciation, in phones or in other words, or is empty."""
    parts = said.split()
    if said.isupper() and all(part.rstrip("012") in (*CONSONANTS, *VOWELS) for part in parts):
        phones = tuple(f"{part}0" if part in VOWELS else part for part in parts)
        if not set(phones) <= set(SYMBOLS):
            raise DoggerelError(f"the pronunciation of {word!r} may have one stress digit, after vowels only")
        targets = [Target(phones if "1" in said else stressed(phones, 0))]
    elif re.search(r"[A-Z]\d", said):
        raise DoggerelError(f"the pronunciation of {word!r} has a sound that is not one of CMUdict's: {said}")
    elif said:
        targets = [Target(stressed(phones := pronounce(said), _first_stress(phones)))]
    elif all(map(listed, words(fold(word)))):
        targets = [Target(pronounce(word))]
    else:
        # Stress is the least sure part of a guess, so the first two syllables get their turn.
        guess = tuple(phone.replace("2", "0") for phone in pronounce(word))
        shifted = [stressed(tuple(phone.replace("1", "0") for phone in guess), at) for at in (0, 1)]
        shifted = [phones for phones in shifted if "1" in "".join(phones)]
        targets = [Target(phones, True) for phones in dict.fromkeys([guess, *shifted])]
    if not 0 < len(targets[0].phones) <= MOST_PHONES:
        problem = "is too long to pun with" if targets[0].phones else "needs an entry under `pronunciations`"
        raise DoggerelError(f"words: {word[:60]!r} {problem}")
    return targets


def _first_stress(phones: Phones) -> int:
    return max(0, "".join(phone[-1] for phone in phones if phone[-1].isdigit()).find("1"))
