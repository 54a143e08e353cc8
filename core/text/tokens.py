"""The one tokeniser, and its inverse.

A token is a word or a mark. Contractions, hyphenated words, abbreviations, numbers and links stay whole.
No token depends on anything beyond the spaces around it.
"""

import re
from collections.abc import Iterable

_RUN = r"""[^\s.,;:!?"“”()\[\]…—]++"""
_ABBREVIATION = (
    r"\.(?:(?<=\b[MDS][rt]\.)|(?<=\bMrs\.)|(?<=\b[vMJ][sr]\.)|(?<=\.[A-Za-z]\.)|(?<=\b[A-HJ-W]\.))"
)
_TOKEN = re.compile(rf"{_RUN}(?:[.:?;!]{_RUN}|,(?<=\d,)\d{_RUN})*+(?:{_ABBREVIATION}(?!\.))?|\.\.++|\S|\n")
_SINGLE_QUOTE = re.compile(r"'(?:(?<!\w')|(?!\w))")
_DOUBLE_HYPHEN = re.compile(r"--(?:(?<=\S--)|(?![\w-]))-*+")
WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_OPENING = frozenset("([“\n")
_CLOSING = frozenset([*".,;:!?)]”…\n", "..."])


def straighten(text: str) -> str:
    """Give apostrophes their plain form."""
    return text.replace("’", "'").replace("‘", "'")


def tokenise(text: str) -> list[str]:
    """Split text into words and marks, keeping case. A line break is a token; single quotes become double."""
    text = _SINGLE_QUOTE.sub('"', straighten(text))
    return _TOKEN.findall(_DOUBLE_HYPHEN.sub("—", text))


def detokenise(tokens: Iterable[str]) -> str:
    """Join tokens with the spacing of English. Straight quotes open and close in turn."""
    pieces: list[str] = []
    quoting = False
    joined = True
    for token in tokens:
        if token == '"':
            quoting = not quoting
        closes = token in _CLOSING or (token == '"' and not quoting)
        pieces.append(token if joined or closes or token == "—" else " " + token)
        joined = token in _OPENING or token == "—" or (token == '"' and quoting)
    return "".join(pieces)


def words(text: str) -> list[str]:
    """The words of a text in lower case, with no marks. `Don't` is one word and `well-read` is two."""
    return WORD.findall(straighten(text).lower())


def holds(text: str, phrase: str) -> bool:
    """Whether the phrase's words stand side by side in the text, whatever their case."""
    return f" {' '.join(words(phrase))} " in f" {' '.join(words(text))} "


def capitalise(text: str) -> str:
    """Raise the first letter and leave the others."""
    return text[:1].upper() + text[1:]
