"""Cuts text into clauses, each with a letter for every word's part of speech, for patterns to match."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from doggerel.bots.horoscope.lexicon import WORDS, roots
from doggerel.bots.horoscope.signs import SIGNS
from doggerel.core.sound import is_word
from doggerel.core.text.sentences import split_sentences
from doggerel.core.text.tagger import possible_tags, tag
from doggerel.core.text.tokens import straighten, tokenise

# a  a, an           t  the             y  my, his, your    d  other determiners
# j  adjective       n  noun            s  plural noun      N  name, number or unknown word
# v  bare verb       V  other verb      m  modal            r  adverb           k  particle
# u  I, he, they     Y  you             o  me, him          f  myself           q  someone
# p  preposition     T  to              c  and, but, or     w  if, that, who    x  any other
_BY_TAG = {
    **dict.fromkeys(("VBD", "VBZ", "VBG", "VBN"), "V"),
    **dict.fromkeys(("WDT", "WP", "WRB"), "w"),
    **{"DT": "d", "JJ": "j", "JJR": "j", "JJS": "j", "NN": "n", "NNS": "s", "VB": "v", "VBP": "v", "MD": "m"},
    **{"RB": "r", "RBR": "r", "RP": "k", "IN": "p", "TO": "T", "CC": "c", "PRP$": "y", "CD": "d"},
}
_BY_WORD = {word: name[-1] for name, words in WORDS.items() if name.startswith("code ") for word in words}
_EMPHASIS = str.maketrans("", "", "_*")
_SHORT = re.compile(r"\b(you|it|there|do|is|are|does|should)('ll|'re|'ve|'s|n't)\b", re.IGNORECASE)
_LONG = {"'ll": "will", "'re": "are", "'ve": "have", "'s": "is", "n't": "not"}
_SIGN = "|".join(sign.name for sign in SIGNS)
_HEADING = re.compile(rf"\A\W*(?:{_SIGN})(?: \([^()]*\)[:.]?|[:,]| [-–—])", re.IGNORECASE)
_ADDRESS = re.compile(rf"[, ](?i:(?:(?<=,) |(?<=today ))(?:dear )?(?:{_SIGN}))(?=[.,!;])")
_RUN_ON = re.compile(r" (?<=\w )(?=but |then |(?:and|so) (?:you|do not) )")
_PREAMBLE = re.compile(r"w.*|[^YumvV]{1,3}")
_STOPS = frozenset(".!;—–")
_LINKS = ("and", "but", "so", "then", "just")
_LONGEST_SENTENCE = 200


class Clause(NamedTuple):
    """The words between two marks."""

    words: list[str]
    """In lower case."""
    codes: str
    opens: bool
    """It could start a sentence."""
    closes: bool
    """It could end one."""


def plain(paragraph: str) -> str:
    """Without emphasis, contractions, or the sign by which it calls its reader."""
    text = _ADDRESS.sub("", _HEADING.sub("", straighten(paragraph).translate(_EMPHASIS)))
    if "'" in text:
        text = _SHORT.sub(lambda found: f"{found[1]} {_LONG[found[2].lower()]}", text)
    return _RUN_ON.sub(", ", text)


def clauses(paragraph: str, wanted: frozenset[str] | None) -> Iterator[Clause]:
    """Questions are left out. Tagging takes time, so with `wanted` only sentences that hold one count."""
    for sentence in split_sentences(paragraph):
        tokens = [*tokenise(sentence)[:_LONGEST_SENTENCE], ",", ""]
        if "?" in tokens or (wanted and all(wanted.isdisjoint(roots(token.lower())) for token in tokens)):
            continue
        tags = tag(tokens)
        start, opens = 0, True
        for end, token in enumerate(tokens[:-1]):
            if token[0].isalnum():
                continue
            start += tokens[start].lower() in _LINKS
            if end > start:
                words = [word.lower() for word in tokens[start:end]]
                cased = [words[0] if opens else tokens[start], *tokens[start + 1 : end]]
                codes = "".join(map(_code, cased, tags[start:end], strict=True))
                is_linked = token == "," and tokens[end + 1] in _LINKS
                closes = (
                    token in _STOPS
                    or is_linked
                    or tokens[end + 1] in WORDS["adjuncts"]
                    or tokens[end + 1] == "as"
                )
                yield Clause(words, codes, opens, closes)
                is_preamble = opens and _PREAMBLE.fullmatch(codes) is not None
                opens = token in ".!;" or (not wanted and (is_linked or is_preamble))
            start = end + 1


@lru_cache(maxsize=1 << 16)
def _code(word: str, tag: str) -> str:
    if word == "I" or word in _BY_WORD:
        return _BY_WORD[word.lower()]
    if word == "her":
        return "y" if tag == "PRP$" else "o"
    if not word.islower() or not all(map(is_word, word.split("-"))) or "'" in word:
        return "N"
    if tag in ("VBN", "VBG") and "JJ" in possible_tags(word):
        return "j"
    return _BY_TAG.get(tag, "x")
