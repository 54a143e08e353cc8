"""Compiles data/patterns.txt, whose patterns are over words, into regular expressions over marked text.

In marked text each token is followed by a slash, a letter for its class and a space: `the/w old/j mill/n `.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from doggerel.core.text.inflect import inflections
from doggerel.core.text.tagger import tag_word
from doggerel.core.text.wordlists import word_lists
from doggerel.core.world.lexicon import MODIFIERS

DATA = Path(__file__).parent / "data"
WORDS = word_lists(DATA / "words.txt")
START = "^"
"""A token before each sentence."""

_CLASSES = {
    "ADJ": "j",
    "ADV": "r",
    "NOUN": "n",
    "WORD": "jrnw",
    "NAME": "N",
    "MARK": ",.",
    "STOP": ".",
    "QUOTE": "q",
    "START": "^",
}
_PRONOUNS = {"@": ("his", "her", "my"), "%": ("he", "she", "i")}
_ITEM = re.compile(r"<[^>]+>|[A-Z]+|[a-z][a-z'-]*|[@%\[\] ]|\((?!\?)")
_LINE = re.compile(r"(\w+)(:| =) ((?:<[^>]+>|\S)+)(.*)")


class Pattern(NamedTuple):
    theme: str
    has_verb: bool
    """It starts with a verb in any tense."""


class Family(NamedTuple):
    """The patterns that start alike, which are tried in one call."""

    opening: re.Pattern[str]
    every: re.Pattern[str]
    """It always matches, and has a group for what each pattern keeps."""
    patterns: Sequence[Pattern]


@lru_cache(maxsize=65536)
def marked(token: str) -> str:
    return f"{token.replace('/', '|')}/{_class_of(token)} "


def _class_of(token: str) -> str:
    if not token[0].isalnum():
        return {'"': "q", START: "^", ".": ".", "!": ".", ";": "."}.get(token, ",")
    if not token.islower():
        return "N"
    if token in WORDS["pointing"] or token in WORDS["leaning"]:
        return "x"
    tag = tag_word(token)
    if tag == "JJ" and token not in MODIFIERS["pointing"]:
        return "j"
    return "r" if tag == "RB" and token.endswith("ly") else "n" if tag in ("NN", "NNS") else "w"


@lru_cache(maxsize=65536)
def opened_by(token: str) -> list[Family]:
    """The families that can start at a marked token. Most words start none."""
    if not _any_opening().fullmatch(token):
        return []
    return [family for family in _families() if family.opening.fullmatch(token)]


@cache
def _any_opening() -> re.Pattern[str]:
    return re.compile("|".join(family.opening.pattern for family in _families()))


@cache
def _families() -> list[Family]:
    parts = {name: rf"(?:[^ ]+/[{re.escape(letters)}] )" for name, letters in _CLASSES.items()}

    def translate(found: re.Match[str]) -> str:
        item = found[0]
        if item.startswith("<verb "):
            return _any_of(form for verb in WORDS[item[1:-1]] for form in inflections(verb))
        if item[0] == "<":
            return _any_of(WORDS[item[1:-1]])
        if item.isupper():
            return parts[item]
        if item in "[]( ":
            return {"[": "(", "]": ")", "(": "(?:", " ": ""}[item]
        return _any_of(_PRONOUNS.get(item, (item,)))

    by_opening: defaultdict[str, list[tuple[str, Pattern]]] = defaultdict(list)
    for line in (DATA / "patterns.txt").read_text(encoding="utf-8").splitlines():
        if found := _LINE.fullmatch(line):
            name, sign, first, rest = found.groups()
            whole = _ITEM.sub(translate, first + rest)
            if sign == ":":
                kept = whole if "[" in rest else f"({whole})"
                by_opening[_ITEM.sub(translate, first)].append((kept, Pattern(name, "<verb " in first)))
            else:
                parts[name] = f"(?:{whole})"
    return [
        Family(
            re.compile(opening),
            re.compile("".join(f"(?={kept}|)" for kept, _ in members)),
            [pattern for _, pattern in members],
        )
        for opening, members in by_opening.items()
    ]


def _any_of(words: Iterable[str]) -> str:
    return f"(?:(?:{'|'.join(sorted(words))})/. )"
