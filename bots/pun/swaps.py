"""Finds runs of words that sound like a word of the list, and swaps that word in."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np

from doggerel.bots.pun.runs import runs_in
from doggerel.bots.pun.targets import targets_of
from doggerel.core.sound.aloud import fold
from doggerel.core.sound.likeness import Targets
from doggerel.core.text.inflect import article, inflections
from doggerel.core.text.tagger import tag_word
from doggerel.core.text.tokens import capitalise, words

HOMOPHONE = 0.97
CLOSE = 0.84
"""The least likeness of a clear pun. However long its word, it also differs by one sound's worth at most."""

_ARTICLE = re.compile(r"\b(an?) $", re.IGNORECASE)


class Swap(NamedTuple):
    text: str
    start: int
    end: int
    word: str
    likeness: float
    fits: bool
    """The word is of the class that it replaces, or sounds just like it, so the sentence is still whole."""
    merit: float

    @property
    def replaced(self) -> str:
        return self.text[self.start : self.end]

    def applied(self, start: int = 0, end: int | None = None) -> str:
        """The text, or a stretch of it, with the word swapped in."""
        before, word = self.text[start : self.start], self.word
        if self.replaced.isupper() and len(self.replaced) > 1:
            word = word.upper()
        elif self.replaced[0].isupper() and (
            words(self.replaced)[0][:2] not in ("i", "i'") or not words(before)
        ):
            word = capitalise(word)
        before = _ARTICLE.sub(lambda found: f"{found[1][0]}{article(self.word)[1:]} ", before)
        return before + word + self.text[self.end : end]


def _class_of(word: str) -> str:
    """A listed word is taken for a noun, since most are."""
    return "NNS" if tag_word(fold(word).split()[-1]) == "NNS" else "NN"


def _same_word(replaced: str, word: str) -> bool:
    """`cats` for `cat`, `the cat` for `cat` and `cup cake` for `cupcake` are no puns."""
    old, new = words(fold(replaced)), words(fold(word))
    if "".join(old) == "".join(new) or set(new) <= set(old) or set(old) <= set(new):
        return True
    if (
        len(word) > 6
        and word[-1] == replaced[-1]
        and SequenceMatcher(None, fold(replaced), fold(word)).ratio() > 0.93
    ):
        return True  # another spelling of it
    return any(
        one[:3] == other[:3] and (one.removesuffix("'s") in inflections(other) or other in inflections(one))
        for one in old
        for other in new
    )


class Punster:
    def __init__(self, pronunciations: Mapping[str, str]) -> None:
        entries = [
            (word, target) for word, said in pronunciations.items() for target in targets_of(word, said)
        ]
        self._words = [word for word, _ in entries]
        self._classes = np.array([_class_of(word) for word in self._words])
        self._targets = Targets([target for _, target in entries])
        # A long word is a better find than a short one, which some word of any line resembles.
        self._merits = np.array([0.035 * min(len(target.phones), 8) for _, target in entries])

    def swaps(self, texts: Sequence[str], threshold: float, only_clear: bool = False) -> Iterator[Swap]:
        """The puns that can be made on these texts, best first.

        A clear one fits, and is so near in sound that a reader who never saw the original can hear it.
        """
        heard = (run for text in texts for run in runs_in(text, self._targets.longest + 2))
        # Most runs are slight, and no pun on one of those is clear.
        runs = [run for run in heard if not (only_clear and run.slight)]
        if not runs:
            return
        run, target, likeness = self._targets.match([run.phones for run in runs])
        fits = np.array([run.place for run in runs])[run] == self._classes[target]
        merits = 0.2 * fits + self._merits[target]
        merits += np.minimum(likeness, 0.92)  # a homophone is no funnier than a near miss
        passing = np.flatnonzero(likeness >= threshold - 1e-6)
        for pair in passing[np.argsort(-merits[passing], kind="stable")]:
            text, start, end, phones, _, slight = runs[run[pair]]
            alike = round(float(likeness[pair]), 3)
            is_whole = bool(fits[pair]) or (alike >= HOMOPHONE and not slight)
            is_clear = is_whole and alike >= max(CLOSE, 1 - 1 / len(phones))
            if (only_clear and not is_clear) or alike < threshold + slight * (1 - threshold) / 2:
                continue
            if self._classes[target[pair]] == "NNS" and _ARTICLE.search(text, max(0, start - 3), start):
                continue  # `a peas`
            word = self._words[target[pair]]
            if not _same_word(text[start:end], word):
                yield Swap(text, start, end, word, alike, is_whole, merits[pair])
