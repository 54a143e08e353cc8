"""Chooses one tale's phrases: from the act in hand where it can, and seldom one that was used lately."""

from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from random import Random
from zlib import crc32

from doggerel.bots.tale.language import Language, Phrase
from doggerel.bots.tale.patterns import DATA, WORDS
from doggerel.core.api import Gate, Refusal
from doggerel.core.text.wordlists import word_lists

STOCK = -1
"""The story of a phrase that is the kind's own."""

_STOCK = word_lists(DATA / "stock.txt")
_NEARNESS = (1, 0.02, 0.002, 0.002, 0.002, 0.002)
"""A phrase's weight, by how many acts away it was found."""
_CAST_NEARNESS = (1, 0.5, 0.3, 0.3, 0.3, 0.3)
"""The cast is in every act."""
_STOCK_WEIGHT = 0.01
_STALE_WEIGHT = 0.2
"""For each recent use, and for each word that an earlier act had."""
_ECHO_WEIGHT = 0.001
"""For each word that this act has had already."""


class NoPhrase(Refusal):
    """A theme has nothing left to give. Another plot may not need it."""


@lru_cache(maxsize=8192)
def mark(text: str) -> int:
    """What a bot's state remembers a phrase by, so that it holds no corpus text."""
    return crc32(text.encode()) & 0xFFFFF


@lru_cache(maxsize=8192)
def _striking(text: str) -> frozenset[str]:
    """The words that a reader would notice twice, as `mountain` after `mountains`."""
    return frozenset(word.removesuffix("s") for word in text.split() if word not in WORDS["unnoticed"])


class Phrasebook:
    def __init__(
        self, language: Language, rng: Random, gate: Gate, lately: Mapping[int, int], wanted: Collection[str]
    ) -> None:
        """`lately` counts recent uses by mark. One of the `wanted` phrases is taken at the first chance."""
        self._language, self._rng, self._gate, self._lately = language, rng, gate, lately
        self._wanted = wanted
        self._heard: dict[str, int] = {}
        """The last act that had each striking word."""
        self.used: list[tuple[Phrase, int]] = []
        """Each phrase with the act that it went into."""

    def wants(self, theme: str) -> bool:
        """Whether a theme has the word that the tale should be about."""
        return any(phrase.text in self._wanted for phrase in self._language.phrases.get(theme, ()))

    def pick(
        self, theme: str, act: int, suits: Callable[[str], bool] = bool, *, is_cast: bool = False
    ) -> str:
        stock = (Phrase(text, act, 1, STOCK) for text in sorted(_STOCK.get(theme, ())))
        phrases = [one for one in (*self._language.phrases.get(theme, ()), *stock) if suits(one.text)]
        nearness = _CAST_NEARNESS if is_cast else _NEARNESS
        weights = [self._weight(phrase, act, nearness[abs(phrase.act - act)]) for phrase in phrases]
        while any(weights):
            (at,) = self._rng.choices(range(len(phrases)), weights)
            phrase, weights[at] = phrases[at], 0
            if self._gate.allows(phrase.text):
                self.used.append((phrase, act))
                self._heard.update(dict.fromkeys(_striking(phrase.text), act))
                if phrase.text in self._wanted:
                    self._wanted = ()
                return phrase.text
        raise NoPhrase(f"the corpus has no {theme} that may be used")

    def _weight(self, phrase: Phrase, act: int, nearness: float) -> float:
        # Longer phrases hold more of the corpus's voice, and common ones are the safest.
        weight: float = nearness * (1 + phrase.text.count(" ")) * phrase.uses**0.3
        if phrase.story == STOCK:
            weight = _STOCK_WEIGHT
        elif phrase.text in self._wanted:
            return weight * 1e9
        striking = _striking(phrase.text)
        for word in striking & self._heard.keys():
            weight *= _ECHO_WEIGHT if self._heard[word] == act else _STALE_WEIGHT
        return weight * _STALE_WEIGHT ** self._lately.get(mark(phrase.text), 0) if striking else weight
