"""Finds people's nicks in a text."""

import re
from collections.abc import Collection, Container, Iterator
from functools import lru_cache
from pathlib import Path

from doggerel.core.text.wordlists import word_lists
lazy from doggerel.core.sound import is_word

_FUNCTION_WORDS = Path(__file__).with_name("function-words.txt")
_CLITIC = re.compile(r"'(?:s|d|ll|ve|re|m)\b")
_NEGATION = re.compile(r"\b[a-z]{1,8}n't\b")
_WORD = re.compile(r"\w+(?:[-.']\w+)*|\S")
# From the widest reading of a nick to the narrowest: `j.doe`, `[bob]|away`, `bob-x`, `bob_`, `bob`.
_SHAPES = [
    re.compile(shape)
    for shape in (r"\w+(?:[.']\w+)+", r"[\w\[\]\\`^{}|-]+", r"\w+(?:-\w+)+", r"\w+", r"[^\W_]+")
]


@lru_cache(maxsize=1 << 15)
def _readings(chunk: str) -> tuple[str, ...]:
    """Each nick that a run of non-space characters could be taken to hold."""
    bare = _CLITIC.sub("", _NEGATION.sub("", chunk.replace("’", "'")))
    found = {chunk, bare}.union(*(shape.findall(bare) for shape in _SHAPES))
    return tuple(nick for nick in found - word_lists(_FUNCTION_WORDS)[""] if nick and not nick.isdigit())


def _runs(text: str) -> Iterator[list[str]]:
    """Each two or three words in a row. A mark counts as a word, so that no name is found across one."""
    words = _WORD.findall(_CLITIC.sub("", text.replace("’", "'")))
    return (words[start : start + size] for size in (2, 3) for start in range(len(words) - size + 1))


def _is_full_name(words: list[str], names: Container[str]) -> bool:
    """`Fern Green` names the nick `fern_green`, but `fern green` is only a colour."""
    if "_".join(words).lower() not in names:
        return False
    return all(word[0].isupper() for word in words) or not all(map(is_word, words))


def nick_reason(text: str, names: Container[str], present: Collection[str]) -> str | None:
    """Anyone present would be pinged. Anyone else is named only by a nick that is no ordinary word."""
    chunks = text.lower().split()
    for chunk in chunks:
        for nick in _readings(chunk):
            if nick in present:
                return "nick"
            # A client adds `_` to a nick that is taken, and people leave it off.
            if (nick in names or nick + "_" in names) and not is_word(nick):
                return "nick"
    return "nick" if len(chunks) > 1 and any(_is_full_name(run, names) for run in _runs(text)) else None
