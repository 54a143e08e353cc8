"""Fills a plot's slots, and keeps track of who is who."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from random import Random
from typing import NamedTuple

from doggerel.bots.tale.patterns import WORDS
from doggerel.bots.tale.phrasebook import NoPhrase, Phrasebook
from doggerel.core.text.inflect import with_article
from doggerel.core.text.tokens import capitalise

_SLOT = re.compile(r"\{(\w+)(?:\.(\w+))?\}(?=('s)?)")
_EITHER = re.compile(r"\((.*?)\)")
_PRONOUNS = {
    "he": {"he": "he", "him": "him", "his": "his", "himself": "himself", "child": "boy"},
    "she": {"he": "she", "him": "her", "his": "her", "himself": "herself", "child": "girl"},
}
_ENTERS = {"foe": 1, "thing": 1, "place": 3, "helper": 2, "kin": 0, "home": 0}
"""The cast, and the act that each is drawn from."""
_MAY_GO_ON = frozenset({"go", "fair", "storm", "night", "winter"})
_SENTENCE_START = re.compile(r"(?:^|(?<=[.!?] )|(?<=\.” ))[a-z]")


class Person(NamedTuple):
    name: str
    pronoun: str


def head(phrase: str) -> str:
    return re.split(" (?:full of|of|with) ", phrase)[0].rpartition(" ")[2]


def _is_without(phrase: str, shunned: set[str]) -> bool:
    return not any(word in shunned or word[:-1] in shunned for word in phrase.split())


class Teller:
    def __init__(self, book: Phrasebook, rng: Random, names: Mapping[str, str]) -> None:
        """`names` has a name for the hero by either pronoun."""
        self._book, self._rng = book, rng
        self._act = 0
        self.nouns: dict[str, str] = {}
        """The cast, and the last prop of each theme."""
        self._heads: set[str] = set()
        # The hero and the foe never share a pronoun, so their scenes are always clear.
        pronoun, other = rng.sample(list(_PRONOUNS), 2)
        if not book.wants("foe"):
            with suppress(NoPhrase):
                self._draw("foe", lambda phrase: head(phrase) not in WORDS[f"foe-{pronoun}"])
        for role in _ENTERS:
            if role not in self.nouns:
                self._draw(role)
        foe, kin = head(self.nouns["foe"]), head(self.nouns["kin"])
        if foe in WORDS[f"foe-{pronoun}"]:
            pronoun, other = other, pronoun
        self.people = {
            "hero": Person(names[pronoun], pronoun),
            "foe": Person(f"the {foe}", other),
            "kin": Person(kin, "he" if kin in WORDS["kin-he"] else "she"),
        }
        self._meant: dict[str, str] = {}
        """Whom a reader of this act would take each pronoun to mean."""
        self._last = ""
        """Who was mentioned last."""

    def tell(self, template: str, act: int) -> str:
        """Each act may be read as a post of its own, so it names people before it uses their pronouns."""
        self._act, self._meant, self._last = act, {}, ""
        template = _EITHER.sub(lambda either: self._rng.choice(either[1].split("/")), template)
        text = " ".join(_SLOT.sub(self._fill, template).split()).replace(" .", ".")
        text = _SENTENCE_START.sub(lambda letter: letter[0].upper(), text)
        return text.replace("“", '"').replace("”", '"')

    def _fill(self, slot: re.Match[str]) -> str:
        name, form = slot[1].lower(), (slot[2] or "").lower()
        if name in _PRONOUNS["he"]:
            text = self._person("hero", name)
        elif name == "man":
            self._mention(form, "he")
            text = f"the {form}"
        elif name in self.people and form not in ("a", "noun", "full"):
            goes_on = slot[1].istitle() and not form and not slot[3] and self._last == name != "kin"
            text = self._person(name, "he" if goes_on else form)
        elif form or name in _ENTERS or name == "passer":
            text = self._noun(name, form)
        else:
            text = self._clause(name, "hero")
        return text if slot[0].islower() else capitalise(text)

    def _mention(self, role: str, pronoun: str) -> None:
        self._meant[pronoun] = self._last = role

    def _person(self, role: str, form: str) -> str:
        name, pronoun = self.people[role]
        if form not in ("", "name", *_PRONOUNS[pronoun]):
            return self._clause(form, role)
        if form in ("himself", "child"):
            return _PRONOUNS[pronoun][form]
        if form in _PRONOUNS[pronoun] and self._meant.get(pronoun) == role:
            self._last = role
            return _PRONOUNS[pronoun][form]
        if role == "kin":
            name = f"{self._person('hero', 'his')} {name}"
        is_contested = form == "his" and pronoun in self._meant
        self._mention(role, pronoun)
        if is_contested:  # after `the judge held Ivo's mother`, `he` could be either
            self._meant[pronoun] = ""
        return f"{name}'s" if form == "his" else name

    def _noun(self, theme: str, form: str) -> str:
        if theme not in _ENTERS and (form == "a" or theme not in self.nouns):
            self._draw(theme)
        if theme in ("foe", "helper", "passer"):
            self._mention(theme, {"foe": self.people["foe"].pronoun, "helper": "it", "passer": "he"}[theme])
        phrase = self.nouns[theme]
        forms = {"a": with_article(phrase), "any": with_article(head(phrase)), "full": phrase}
        return forms.get(form) or (head(phrase) if form == "noun" else f"the {head(phrase)}")

    def _draw(self, theme: str, suits: Callable[[str], bool] = bool) -> None:
        """No two nouns in a tale have one head, so `the ring` is always the same ring."""
        self.nouns[theme] = phrase = self._book.pick(
            "trade" if theme == "passer" else theme,
            _ENTERS.get(theme, self._act),
            lambda phrase: head(phrase) not in self._heads and suits(phrase),
            is_cast=theme in _ENTERS,
        )
        self._heads.add(head(phrase))

    def _clause(self, theme: str, doer: str) -> str:
        shunned = {head(self.nouns["helper"])}
        if theme == "indoors":
            shunned.add(head(self.nouns["thing"]))
        if doer == "foe" and head(self.nouns["foe"]) in WORDS["foe-beast"]:
            shunned |= WORDS["human"]
        if theme in ("feature", "indoors") and head(self.nouns["place"]) in WORDS["cave"]:
            shunned |= WORDS["built"]
        text = self._book.pick(theme, self._act, lambda text: _is_without(text, shunned))
        if theme in _MAY_GO_ON and text.rpartition(" ")[2] in WORDS["carrying"] and self._rng.random() < 0.6:
            text += " " + self._book.pick("route", self._act)
        pronouns = _PRONOUNS[self.people[doer].pronoun]
        if "@" in text and theme in ("heart", "tears"):
            text = text.replace("@", self._person(doer, "his"))
        return text.replace("@", pronouns["his"]).replace("%", pronouns["he"])
