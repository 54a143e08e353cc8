"""Which nicks are one person, and which are ignored."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from itertools import product

Fold = Callable[[str], str]

_RANKS = "~&%"
MOST_GAPS = 5
"""Each `_` doubles the ways to spell a name."""


def loosely(nick: str) -> str:
    """Folds together all the spellings that any network takes for one nick."""
    return nick.casefold().replace("[", "{").replace("]", "}").replace("\\", "|").replace("^", "~")


def unranked(name: str) -> str:
    """Take the mark off before folding, which turns the `^` of a real nick into `~`."""
    return name.lstrip(_RANKS) or name


def joined(name: str) -> str:
    """A name as one word, with no mark of rank. A log's `~Fern Green` is `Fern_Green` when heard live."""
    return "_".join(unranked(name).split())


def spellings(name: str) -> list[str]:
    """This name with a space or `_` in each gap, the one with no spaces first."""
    nick = "_".join(name.split())
    gaps = nick.count("_")
    choices = product("_ ", repeat=gaps) if gaps <= MOST_GAPS else [" " * gaps]
    template = nick.replace("%", "%%").replace("_", "%s")
    spaced = (template % tuple(choice) for choice in choices)
    return list(dict.fromkeys([nick, name, *(each for each in spaced if "_".join(each.split()) == nick)]))


def likeness(nick: str) -> str:
    """Equal for all the spellings that may be one person's."""
    return loosely(joined(nick))


class Strength(IntEnum):
    """How far an identity can be trusted."""

    NICK = 0
    ACCOUNT = 1
    OPERATOR = 2


@dataclass(frozen=True)
class Person:
    """Someone who asks to be forgotten or learned, or on whose behalf the operator does."""

    network: str
    """`*` for every network."""
    nick: str
    strength: Strength
    account: str = ""
    name: str = ""
    """The nick that is provably theirs, if any."""
    fold: Fold = str.casefold


class Aliases:
    def __init__(self, aliases: Mapping[str, Sequence[str]] | None = None) -> None:
        self._groups: dict[str, frozenset[str]] = {}
        for main, others in (aliases or {}).items():
            group = frozenset(alias for nick in (main, *others) for alias in self.of(nick))
            self._groups.update(dict.fromkeys(map(likeness, group), group))
        self.key = sorted({tuple(sorted(group)) for group in self._groups.values()})

    def of(self, nick: str) -> frozenset[str]:
        """All of a person's nicks in lower case, this one too."""
        return self._groups.get(likeness(nick), frozenset()) | {nick.lower()}


@cache
def _pattern(masks: tuple[str, ...]) -> re.Pattern[str]:
    # Not fnmatch: brackets are letters in a nick. Atomic groups keep many stars from backtracking.
    def translate(mask: str) -> str:
        first, *rest = (re.escape(part).replace(r"\?", ".") for part in likeness(mask).split("*"))
        return first + "".join(f"(?>.*?{part})" for part in rest[:-1]) + "".join(f".*{p}" for p in rest[-1:])

    return re.compile("|".join(map(translate, masks)), re.DOTALL)


def is_ignored(masks: tuple[str, ...], nick: str, mask: str = "") -> bool:
    """Logs keep no hosts, so there a mask matches only if it holds for any host."""
    if not masks:
        return False
    matches = _pattern(masks).fullmatch
    return bool(matches(likeness(nick)) or matches(likeness(mask or f"{nick}!@")))
