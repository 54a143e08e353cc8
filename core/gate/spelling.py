"""Sees through the ways in which a word is disguised: case, accents, look-alikes, digits and padding."""

import re
import unicodedata
from functools import cache
from pathlib import Path

WORD = re.compile(r"[^\W\d_]+")

_SYMBOLS = "0134578@$!|+€£¢"
_AS_LETTERS = [str.maketrans(_SYMBOLS, letters) for letters in ("oieastbasiitelc", "oleastbasiltelc")]
_EDGES = ".,;:!?\"'“”‘’()[]{}<>…-–—_~*/|"
_PADDING = re.compile(r"[\W_]+")
_GAP = r"[ ._*/\n-]"
_SPACED = re.compile(rf"(?<![\w'’])(?:[\w@$]{_GAP}{{1,3}}){{2,}}[\w@$](?![\w'’])")
_SPACED_END = re.compile(rf"{_GAP}[\w@$]{_GAP}{{1,3}}[\w@$](?![\w'’])")
"""Far quicker to search for, since it starts at a gap."""
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")
RUN = re.compile(r"(.)\1+")


@cache
def _look_alikes() -> dict[int, str]:
    rows = Path(__file__).with_name("look-alikes.txt").read_text("utf-8").splitlines()
    return {ord(twin): letter for letter, twins in map(str.split, rows) for twin in twins}


def fold(text: str) -> str:
    """Lower-case text, without accents or invisible characters, and with look-alikes as Latin letters."""
    return (text if text.isascii() else _BEYOND_ASCII.sub(_fold_run, text)).lower()


def _fold_run(run: re.Match[str]) -> str:
    plain = unicodedata.normalize("NFKD", run[0]).casefold().translate(_look_alikes())
    return "".join(letter for letter in plain if unicodedata.category(letter) not in ("Mn", "Me", "Cf"))


def unmasked(chunk: str) -> set[str]:
    """What a folded run of non-space characters spells with its symbols as letters, and without padding."""
    core = chunk.strip(_EDGES)
    letters = sum(map(str.isalpha, core))
    # Quantities and model numbers, such as `455`, `45s` and `A55`, spell nothing.
    if letters == len(core) or letters == 0 or (letters == 1 and core.isalnum() and len(core) < 4):
        return set()
    spellings = {core.translate(table) for table in _AS_LETTERS}
    found = {word for spelling in spellings for word in WORD.findall(spelling)}
    # An apostrophe joins two words, as in `who're`.
    return found | {
        _PADDING.sub("", spelling) for spelling in {core, *spellings} if not re.search("['’]", spelling)
    }


def starred(chunk: str) -> re.Pattern[str] | None:
    """A pattern for the words that `f**k` could stand for."""
    core = chunk.strip(_EDGES)
    return re.compile(core.replace("*", ".")) if re.fullmatch(r"[a-z]+(?:\*+[a-z]+)+", core) else None


def spaced(text: str) -> list[str]:
    """Words that are spelled out letter by letter. A word such as `a` or `I` may stand at either end."""
    if not _SPACED_END.search(text):
        return []
    runs = [re.sub(_GAP, "", run) for run in _SPACED.findall(text)]
    return [word for run in runs for word in (run, run[1:], run[2:], run[:-1], run[1:-1])]


def squeezed(word: str) -> str:
    """The word with each run of a letter as one."""
    return RUN.sub(r"\1", word)


def stretches(word: str, plain: str) -> bool:
    """Whether the word is `plain` with letters repeated."""
    return (
        re.fullmatch(
            "".join(f"{letter}{{{len(run)},}}" for run, letter in re.findall(r"((.)\2*)", plain)), word
        )
        is not None
    )
