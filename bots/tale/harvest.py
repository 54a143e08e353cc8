"""Reads a sentence for the phrases that could stand in any tale, each with its theme.

A pattern must account for every word of a phrase, so no name or prop of a source's plot gets in.
"""

import re
from collections.abc import Iterator

from doggerel.bots.tale.patterns import START, WORDS, Pattern, marked, opened_by
from doggerel.core.ngram.copying import LONGEST_RUN
from doggerel.core.text.inflect import infinitive, past
from doggerel.core.text.tagger import listed_tag, tag_word
from doggerel.core.text.tokens import detokenise, tokenise

_PLAIN = str.maketrans({"_": "", "*": "", "“": '"', "”": '"', "\n": " "})
_CLASS = re.compile(r"/. ")
_ROLES = frozenset().union(*(WORDS[name] for name in ("foe-he", "foe-she", "foe-beast", "bird", "beast")))
_MOODS = {name.removeprefix("mood-"): words for name, words in WORDS.items() if name.startswith("mood-")}
_IMPERSONAL = {"his": "@", "her": "@", "my": "@", "he": "%", "she": "%", "i": "%"}


def harvest(sentence: str) -> Iterator[tuple[str, str]]:
    """In a phrase, `@` stands for the doer's possessive pronoun and `%` for the doer."""
    tokens = _marked(tokenise(sentence.translate(_PLAIN)))
    text, at = "".join(tokens), 0
    for token in tokens:
        for family in opened_by(token):
            found = family.every.match(text, at)
            if found and found.lastindex:
                for pattern, kept in zip(family.patterns, found.groups(), strict=True):
                    if kept:
                        yield from _phrase(pattern, _CLASS.split(kept)[:-1])
        at += len(token)


def _marked(tokens: list[str]) -> list[str]:
    """Only names keep their capitals: not `the King`, nor a plain word that opens a sentence."""
    result = [marked(START)]
    for before, token in zip(['"', *tokens], tokens, strict=False):
        lower = token.lower()
        if lower != token and (lower == "i" or lower in _ROLES or (before == '"' and listed_tag(lower))):
            token = lower
        result.append(marked(token))
    return result


def _phrase(pattern: Pattern, words: list[str]) -> Iterator[tuple[str, str]]:
    theme = pattern.theme
    if pattern.has_verb:
        verb = infinitive(words[0], tag_word(words[0]))
        words[0] = verb if theme == "chore" else past(verb)
    if theme == "scene":
        moods = [mood for mood, marks in _MOODS.items() if not marks.isdisjoint(words)]
        theme = moods[0] if moods and moods != ["storm", "fair"] else ""  # a mixed scene sets neither mood
    pronouns = {"i": "I"} if theme in WORDS["spoken"] else _IMPERSONAL
    if theme and len(words) <= LONGEST_RUN:
        yield theme, detokenise(pronouns.get(word, word) for word in words)
