"""What the creature bot knows of animals and of writing about them."""

import json
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from doggerel.core.text.inflect import lemmas, singular
from doggerel.core.text.wordlists import word_lists

DATA = Path(__file__).parent / "data"
WORDS = word_lists(DATA / "words.txt")


@cache
def builds() -> dict[str, str]:
    """Each real animal's build, such as `bird`."""
    return {
        name: build for build, names in word_lists(DATA / "animals.txt").items() for name in sorted(names)
    }


@lru_cache(maxsize=1 << 16)
def headings(word: str) -> frozenset[str]:
    """The lists that hold a lower-case word, its dictionary form, or that of its last part."""
    last = word.rpartition("-")[2]
    forms = {word, last, *(lemma for part in ("NOUN", "VERB") for lemma in lemmas(last).get(part, ()))}
    return frozenset(name for name, words in WORDS.items() if not forms.isdisjoint(words))


@lru_cache(maxsize=1 << 16)
def singulars(word: str) -> tuple[str, ...]:
    """What a lower-case word may be the plural of. Most animals' names are in no dictionary."""
    found = [singular(word)]
    if word.endswith("s") and not word.endswith("ss"):
        found += [word[:-1], word.removesuffix("es"), word.removesuffix("ies") + "y"]
    return tuple(form for form in found if form != word)


@cache
def frames() -> dict[str, Any]:
    """The kinds of country and creature, and the sentences that tell the island's own facts."""
    return dict(json.loads((DATA / "frames.json").read_text("utf-8")))
