"""A list of words and phrases, matched in each of their forms."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise, product

from doggerel.core.gate.spelling import RUN, WORD, fold, squeezed, stretches

# A letter of a script that puts spaces between words. To name the others instead takes 10 ms to compile.
_LETTER = r"(?:(?=[\x00-\u0dff])[^\W\d_])"
_PLAIN = re.compile(rf"{_LETTER}++(?:[\s'’-]+{_LETTER}++)*")
_WILD = re.compile(r"\*?\w+\*?")


class Entries:
    """`forms` gives all the ways in which a word may be written, itself among them."""

    def __init__(self, entries: Iterable[str], forms: Callable[[str], Iterable[str]]) -> None:
        self._words: set[str] = set()
        self._phrases: dict[tuple[str, str], list[list[set[str]]]] = {}
        """The forms of the words that follow each opening pair."""
        wild, literal = [], []
        for entry in filter(None, (fold(entry).strip() for entry in entries)):
            if _PLAIN.fullmatch(entry):
                self._add(WORD.findall(entry), forms)
            elif "*" in entry and _WILD.fullmatch(entry):
                wild.append(entry)
            else:
                literal.append(_literal(entry))
        self._wild = re.compile("|".join(map(_wild, wild))) if wild else None
        self._literal = re.compile("|".join(literal)) if literal else None
        self._roots = {entry.strip("*") for entry in wild}

    def _add(self, words: list[str], forms: Callable[[str], Iterable[str]]) -> None:
        places = [set(forms(word)) for word in words]
        if len(places) > 1:
            for opening in product(places[0], places[1]):
                self._phrases.setdefault(opening, []).append(places[2:])
        stem = "".join(words[:-1])
        self._words.update(stem + last for last in places[-1])

    @cached_property
    def _by_squeezed(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for word in self._words | self._roots:
            found.setdefault(squeezed(word), []).append(word)
        return found

    def has(self, word: str) -> bool:
        return word in self._words or bool(self._wild and self._wild.search(word))

    def has_stretched(self, word: str) -> bool:
        """Whether the word is an entry with letters repeated."""
        if not ((self._words or self._roots) and RUN.search(word)):
            return False
        short = squeezed(word)
        if any(stretches(word, plain) for plain in self._by_squeezed.get(short, ())):
            return True
        return bool(self._wild and (self._wild.search(short) or self._wild.search(RUN.sub(r"\1\1", word))))

    def has_like(self, pattern: re.Pattern[str]) -> bool:
        endings = ("", "s", "es", "ed", "er", "in", "ing", "y")
        words = self._words | {root + ending for root in self._roots for ending in endings}
        return any(map(pattern.fullmatch, words))

    def has_literal(self, text: str) -> bool:
        """Whether the text holds an entry that is not made of words, such as `c++` or an emoji."""
        return bool(self._literal and self._literal.search(text))

    def phrases(self, words: Sequence[str]) -> Iterator[range]:
        """The positions of each phrase among the words."""
        if not self._phrases or self._phrases.keys().isdisjoint(pairwise(words)):
            return
        for start, opening in enumerate(pairwise(words)):
            for rest in self._phrases.get(opening, ()):
                end = start + 2 + len(rest)
                if end <= len(words) and all(
                    map(set.__contains__, rest, words[start + 2 : end], strict=True)
                ):
                    yield range(start, end)


def _wild(entry: str) -> str:
    # With a letter first in every alternative, the search can skip ahead.
    root = entry.strip("*")
    start = "" if entry.startswith("*") else f"(?<!.{root})"
    return root + start + ("" if entry.endswith("*") else "$")


def _literal(entry: str) -> str:
    start = r"(?<![a-z\d])" if entry[0].isascii() and entry[0].isalnum() else ""
    end = r"s?(?![a-z\d])" if entry[-1].isascii() and entry[-1].isalnum() else ""
    return start + r"\s+".join(map(re.escape, entry.split())) + end
