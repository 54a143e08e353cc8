"""Marks the animals, places and colours of an article's sentences, and gives every other word its class."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from doggerel.bots.creature.lexicon import WORDS, builds, headings, singulars
from doggerel.core.api import Source
from doggerel.core.sound import is_word
from doggerel.core.text import tagger
from doggerel.core.text.sentences import split_sentences
from doggerel.core.text.tokens import tokenise

# One letter a class, so that phrases can be found by regular expressions.
ANIMAL, PLACE, COLOUR, UNUSABLE = "A", "L", "K", "x"
_TAGS = {
    "N": "NN NNS",
    "J": "JJ JJS",
    "R": "RB RP",
    "I": "IN",
    "t": "TO",
    "9": "CD",
    "M": "MD",
    "B": "VB VBP",
    "V": "VBZ",
    "G": "VBG",
    "E": "VBN VBD",
    "P": "PRP$",
    "p": "PRP",
}
_WORDS = {
    "D": "a an no every some any each",
    "T": "the",
    "H": "this these",
    "O": "of",
    "C": "and or",
    "c": "but",
    "W": "when if while",
    "I": "like",
    "J": "all many several much",
    "M": "cannot",
    "S": "itself himself herself themselves",
    ",": ",",
    ";": "; : . — !",
    UNUSABLE: "because although until unless whether since was were had would could might should",
}
_BY_TAG = {tag: kind for kind, tags in _TAGS.items() for tag in tags.split()}
_BY_WORD = {word: kind for kind, words in _WORDS.items() for word in words.split()}
_LONGEST_SENTENCE = 700
_STORY = re.compile(r"[^,;]*\b(?:was|were|had|did|I|[Yy]our?|[Ww]e|[Mm]y)\b|.*\?")
_TITLE_PARTS = re.compile(r"[—:,(]| (?:or|and|of|with|that|which) ")


class Word(NamedTuple):
    text: str
    """In lower case; an animal's singular."""
    kind: str
    many: bool = False
    build: str = ""


class Article:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._title = set(tokenise(source.title.lower()))
        self._title.update(form for word in list(self._title) for form in singulars(word))
        text = " ".join(source.passages)
        heads = [part.split()[-1] for part in _TITLE_PARTS.split(source.title.lower()) if part.strip()]
        self._names = {
            name for head in heads for name in (*singulars(head)[:2], head) if _is_name(name, text)
        }
        found = (_known(word) for word in [*heads * 5, *tokenise(text[:3000].lower())])
        votes = Counter(builds()[name] for name in found if name)
        self.build = votes.most_common(1)[0][0] if votes else ""

    def paragraphs(self) -> Iterator[list[list[Word]]]:
        """Each paragraph's sentences. One that tells a story stands as one unusable word, untagged."""
        for passage in self._source.passages:
            yield [
                [Word("", UNUSABLE)]
                if len(sentence) > _LONGEST_SENTENCE or _STORY.match(sentence)
                else self._mark(sentence)
                for sentence in split_sentences(passage)
            ]

    def _animal(self, token: str, tag: str, capital: bool) -> Word | None:
        word = token.lower()
        last = word.rpartition("-")[2]
        if name := _known(word):
            if not (
                capital or name in self._title or (tag.startswith("NN") and name not in WORDS["ambiguous"])
            ):
                return None
            if tag.startswith("VB") and not capital:
                return None
            general = name in ("bird", "mammal", "quadruped", "beast") and self.build
            return Word(name, ANIMAL, not name.endswith(last), self.build if general else builds()[name])
        name = next((form for form in (*singulars(word), word) if form in self._names), "")
        return Word(name, ANIMAL, name != word, self.build) if name else None

    def _mark(self, sentence: str) -> list[Word]:
        tokens = tokenise(sentence.replace("_", "").lstrip('“"'))
        words: list[Word] = []
        for at, (token, tag) in enumerate(zip(tokens, tagger.tag(tokens), strict=True)):
            text = token.lower()
            capital = token != text and (at > 0 or not is_word(text))
            if animal := self._animal(token, tag, capital):
                # `Canada Lynx` and `brown bear` are one name each.
                while words and (words[-1].kind in (ANIMAL, PLACE, COLOUR) or self._qualifies(words[-1])):
                    words.pop()
                words.append(animal)
            elif capital and text not in _BY_WORD:
                if words and words[-1].kind == PLACE:
                    words.pop()
                words.append(Word(text, PLACE))
            elif _is_colour(text) and not (words and words[-1].kind == "T" and tag == "NN"):
                while words and (words[-1].kind == COLOUR or words[-1].text in WORDS["shade"]):
                    words.pop()
                words.append(Word(text, COLOUR))
            else:
                if words and words[-1].kind == PLACE and tag[:2] in ("NN", "JJ"):
                    words.pop()  # `the African forests`
                words.append(Word(text, _BY_WORD.get(text) or _BY_TAG.get(tag, UNUSABLE), tag == "NNS"))
        return words

    def _qualifies(self, word: Word) -> bool:
        return word.kind in "JNGE" and word.text in self._title


def _is_colour(word: str) -> bool:
    parts = word.split("-")
    return parts[-1] in WORDS["colour"] or (parts[0] in WORDS["colour"] and parts[-1].startswith("colo"))


def _is_name(word: str, text: str) -> bool:
    """Whether a word of the title names an animal: the text writes it as a name, or it is no common word."""
    spelling = word.title() if is_word(word) else f"(?i:{re.escape(word)})"
    return not headings(word) and bool(re.search(rf"\b[Tt]he {spelling}s?\b", text))


def kinds_of(words: Sequence[Word]) -> str:
    return "".join(word.kind for word in words)


@lru_cache(maxsize=1 << 16)
def _known(word: str) -> str:
    """The real animal that a lower-case word names, in any spelling or number."""
    spellings = (word, word.replace("-", ""), word.rpartition("-")[2])
    return next((form for one in spellings for form in (one, *singulars(one)) if form in builds()), "")
