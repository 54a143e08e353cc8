"""Harvest verbs together with their objects, and note who does them."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from doggerel.core.text.inflect import conjugate, infinitive, with_article
from doggerel.core.world.chunks import Chunk, Sentence
from doggerel.core.world.entities import OWN, Character, Predicate
from doggerel.core.world.lexicon import HUMANS, NOUN_KINDS, PORTABLE, SETTINGS, USES, VERBS
from doggerel.core.world.names import plain_name
from doggerel.core.world.things import Phrase, ThingSurvey, phrase_at

_MOST = 3000
_SPEAKERS = frozenset({"i", "he", "she", "we", "you", "they", "who"})
_FINITE = frozenset({"VBD", "VBZ", "VBP", "MD"})
_OWNERS = {"my": "", "your": "", "his": "he", "her": "she"}
_KINDS = frozenset(NOUN_KINDS.values()) | {"object"}
_OWNED = PORTABLE | {"vehicle", "creature", "mass", "occasion"}


@cache
def _themes() -> Mapping[str, Mapping[str, str]]:
    """For each verb, its theme by its object or the kind of its object."""
    themes: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for heading, verbs in VERBS.items():
        theme, *kinds = heading.split()
        for verb in sorted(verbs):
            themes[verb].update(dict.fromkeys(kinds, theme))
    return dict(themes)


@dataclass
class _Uses:
    subjects: Counter[str] = field(default_factory=Counter)
    """Names as written, nouns, and pronouns."""
    stories: Counter[int] = field(default_factory=Counter)
    owners: set[str] = field(default_factory=set)


class _Deed(NamedTuple):
    verb: str
    phrase: Phrase
    preposition: str = ""
    tail: Phrase | None = None
    """The `lens` of `examines the lawn with a lens`."""


class PredicateSurvey:
    def __init__(self) -> None:
        self._seen: defaultdict[_Deed, _Uses] = defaultdict(_Uses)

    def read(self, sentence: Sentence) -> None:
        chunks = sentence.chunks
        subject = "you"  # of a command
        for at, chunk in enumerate(chunks):
            if chunk.label in _FINITE:
                subject = _subject(chunks, at) or subject
            if not chunk.label.startswith("VB"):
                continue
            is_passive = chunk.label == "VBN" and chunks[at - 1].text in USES["passive"]
            if deed := _passive(chunks, at) if is_passive else _active(chunks, at):
                # Only people mean `to` do these things, whatever the sentence's own subject.
                doer = "you" if is_passive or chunks[at - 1].text == "to" else subject
                self._seen[deed].subjects[doer] += 1
                self._seen[deed].stories[sentence.story] += 1

    def predicates(self, things: ThingSurvey, cast: Mapping[str, Character]) -> list[Predicate]:
        """The best first. `cast` gives the character for each form of a name."""
        found: defaultdict[tuple[str, str, str, str], _Uses] = defaultdict(_Uses)
        for deed, uses in self._seen.items():
            verb, phrase = deed.verb, things.settled(deed.phrase)
            kind = things.kind(phrase.noun)
            theme, tail = _theme(verb, phrase, kind), _tail(deed, things)
            is_bland = verb in USES["bland"] and not phrase.modifiers
            if theme and not is_bland and (text := _object(verb, phrase, kind, theme)):
                merged = found[verb, text + tail, theme, phrase.head]
                merged.subjects += uses.subjects
                merged.stories += uses.stories
                merged.owners.add(_OWNERS.get(phrase.determiner, "") if OWN in text else "")
        variants = Counter(verb for verb, *_ in found)
        predicates = []
        for (verb, text, theme, head), uses in found.items():
            doers = {cast[name].name for name in uses.subjects if name in cast}
            kinds = {"person" if name in _SPEAKERS else things.kind(name) for name in uses.subjects}
            if doers or kinds & (HUMANS | {"creature"}):
                subject = "creature" if kinds == {"creature"} else "person"
                first, *particles = verb.split()
                forms = [first, *(conjugate(first, tag) for tag in ("VBZ", "VBD", "VBG"))]
                # The longer a phrase, the more it is the corpus's own.
                weight = round(
                    (len(text.split()) - 1 + math.log(uses.stories.total())) / variants[verb] ** 0.5, 3
                )
                rest = " ".join((*particles, text))
                pronoun = uses.owners.pop() if len(uses.owners) == 1 else ""
                stories = sorted(uses.stories)
                predicates.append(
                    Predicate(forms, rest, theme, subject, head, sorted(doers), weight, stories, pronoun)
                )
        return sorted(predicates, key=lambda predicate: -predicate.weight)[:_MOST]


def _subject(chunks: Sequence[Chunk], verb: int) -> str | None:
    """What stands before a finite verb. None where it carries on from an earlier one."""
    before = chunks[verb - 2] if chunks[verb - 1].label == "RB" else chunks[verb - 1]
    if before.label == "NAME":
        return plain_name(before.text)
    return before.text.rpartition(" ")[2] if before.label in ("NP", "PRP", "WP") else None


def _active(chunks: Sequence[Chunk], at: int) -> _Deed | None:
    verb = infinitive(chunks[at].text, chunks[at].label)
    for end in (at + 1, at + 2, at + 3):
        if chunks[end].label == "NP":
            if verb not in _themes() or not (phrase := phrase_at(chunks, end)):
                return None
            return _Deed(verb, phrase, chunks[end + 1].text, phrase_at(chunks, end + 2))
        verb += f" {chunks[end].text}"
    return None


def _passive(chunks: Sequence[Chunk], at: int) -> _Deed | None:
    """`The house has been burgled` shows that one burgles a house."""
    verb = infinitive(chunks[at].text, "VBN")
    phrase = phrase_at(chunks, at - 2 - (chunks[at - 1].text == "been"))
    is_whole = chunks[at + 1].label == "." or chunks[at + 1].text == "by"
    return (
        _Deed(verb, phrase._replace(determiner="the")) if phrase and is_whole and verb in _themes() else None
    )


def _theme(verb: str, phrase: Phrase, kind: str | None) -> str | None:
    """By the noun itself, or else by its kind."""
    themes = _themes()[verb]
    is_new = phrase.determiner in ("a", "an") and phrase.noun not in NOUN_KINDS
    noun = "" if phrase.noun in _KINDS else phrase.noun
    return themes.get(noun) or themes.get(kind or "") or (themes.get("any") if is_new else None)


def _tail(deed: _Deed, things: ThingSurvey) -> str:
    tail = deed.tail
    if not tail or tail.is_plural or things.kind(tail.noun) not in USES.get(f"tail {deed.preposition}", ()):
        return ""
    return f" {deed.preposition} {with_article(things.settled(tail).text)}"


def _object(verb: str, phrase: Phrase, kind: str | None, theme: str) -> str | None:
    """The object with a determiner that needs nothing said before."""
    if not phrase.determiner and not phrase.is_plural and kind != "mass":
        return None
    if phrase.text in USES["vague"]:
        return None
    # At the scene of an inquiry, `the` points to what is there.
    is_there = kind in SETTINGS | {"fixture"} or (phrase.is_plural and kind not in PORTABLE)
    if (theme == "inquiry" and is_there) or (theme, kind) == ("pastime", "instrument"):
        return f"the {phrase.head}"
    if phrase.determiner in _OWNERS and kind in _OWNED and theme != "project" and verb not in USES["getting"]:
        return f"{OWN} {phrase.text}"
    if phrase.is_plural or kind == "mass":
        return (
            f"some {phrase.text}"
            if kind == "mass" or (theme == "pastime" and kind in ("food", "plant"))
            else None
        )
    return with_article(phrase.text)
