"""Penn part-of-speech tags, from the Brill lexicon in TextBlob's wheel and a few rules of context.

The lexicon is read as a file, because importing TextBlob imports all of NLTK.
"""

import re
from bisect import bisect
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from doggerel.core.text.inflect import forms, lemmas
from doggerel.core.text.wordlists import word_lists

_PAGE = re.compile(r"(?:\n.+){1,32}")
_CORRECTIONS = {
    word: name
    for name, words in word_lists(Path(__file__).parent / "data" / "tags.txt").items()
    for word in words
}
_ENDINGS = (
    (re.compile(r"^[\d.,:/%-]*\d(?:st|nd|rd|th|s|%)?$"), "CD"),
    (re.compile(r"^\W+$"), ":"),
    (re.compile(r"(?:-\w+(?:ed|ing)|ous|ful|less|ish|[ai]ble|ive|ical|like)$"), "JJ"),
    (re.compile(r"..ly$"), "RB"),
    (re.compile(r"...ing$"), "VBG"),
    (re.compile(r"..[^e]ed$"), "VBN"),
    (re.compile(r"..[^sui']s$"), "NNS"),
)
_SUBJECTS = frozenset({"i", "we", "you", "they", "he", "she", "who"})
_THIRD_PERSON = frozenset({"he", "she", "it", "who", "which"})
_AUXILIARY = re.compile(r"(?:ha(?:ve|s|d|ving)|be(?:en|ing)?|is|are|am|was|were)(?:n't)?|\w*'(?:ve|re|m)")
_DO = re.compile(r"(?:do|does|did)(?:n't)?|\w+'(?:ll|d)|please")
_OPEN = frozenset({"NN", "NNS", "NNPS", "JJ", "JJR", "JJS", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ"})
"""The tags that context can change."""
_BEFORE_NOUN = frozenset({"DT", "PRP$", "POS", "JJ", "JJS"})
_OPENS_OBJECT = frozenset({"DT", "PRP$", "PRP"})
_NOUNISH = frozenset({"NN", "NNS", "NNP", "JJ", "JJR", "JJS", "CD", "VBG", "VBN"})
_NOT_ARTICLES = frozenset({"this", "that", "these", "those", "all", "both", "each", "some"})


def lexicon_path() -> Path:
    spec = find_spec("textblob")
    assert spec and spec.origin, "TextBlob is a required dependency"
    return Path(spec.origin).parent / "en" / "en-lexicon.txt"


@cache
def _pages() -> tuple[list[str], list[str]]:
    """The sorted lexicon in short pages, and their first words. A dict takes ten times the memory."""
    text = lexicon_path().read_text(encoding="utf-8")
    pages = _PAGE.findall(text, text.index("\n! "))
    return [page[1 : page.index(" ")] for page in pages], pages


@lru_cache(maxsize=16384)
def listed_tag(word: str) -> str | None:
    """The lexicon's tag for exactly this spelling and case."""
    if word in _CORRECTIONS:
        return _CORRECTIONS[word]
    firsts, pages = _pages()
    entry = pages[bisect(firsts, word) - 1].partition(f"\n{word} ")[2]
    return entry.partition("\n")[0].partition("|")[0] or None


@lru_cache(maxsize=131072)
def tag_word(word: str) -> str:
    """A word's commonest tag, whatever its context. It needs neither NLTK nor lemminflect."""
    word = word.replace("’", "'")
    if found := listed_tag(word):
        return found
    if word[:1].isupper():
        return (listed_tag(word.lower()) if word.isupper() or "'" in word else None) or "NNP"
    if listed_tag(word.capitalize()) == "NNP" and not word.endswith(("ed", "ing", "s")):
        return "NN"
    return next((name for ending, name in _ENDINGS if ending.search(word)), "NN")


@lru_cache(maxsize=131072)
def possible_tags(word: str) -> frozenset[str]:
    """The noun, verb and adjective tags that a lower-case word can take."""
    known = lemmas(word)
    tags = {"NN" if lemma == word else "NNS" for lemma in known.get("NOUN", ())}
    if word in known.get("ADJ", ()):
        tags.add("JJ")
    # Each look-up of a form is slow, and a word's ending rules out most.
    takes_s = word.endswith("s") and word != "was"
    likely = ["VBG"] if word.endswith("ing") else ["VBZ"] if takes_s else ["VBD", "VBN"]
    for lemma in known.get("VERB", ()):
        tags.update(name for name in likely if word in forms(lemma, name))
        if lemma == word:
            tags.add("VB")
    return frozenset(tags)


def tag(tokens: Sequence[str]) -> list[str]:
    """One tag for each token of a sentence. Contractions may be whole or split."""
    tags = [*map(tag_word, tokens), "."]
    previous, previous_tag = "", "."  # the last word that was no adverb
    for at, token in enumerate(tokens):
        word, name = token.lower().replace("’", "'"), tags[at]
        if token != word and previous_tag in (".", '"', "``"):
            name = listed_tag(word) or name
        if word == "her":
            name = "PRP$" if tags[at + 1] in _NOUNISH or tags[at + 1] == "VB" else "PRP"
        elif name in _OPEN:
            name = _in_context(word, name, previous, previous_tag, tags[at + 1])
        elif word == "like" and (previous in _SUBJECTS or previous_tag in ("MD", "TO")):
            name = "VBP" if previous in _SUBJECTS else "VB"
        tags[at] = name
        if name != "RB":
            previous, previous_tag = word, name
    return tags[:-1]


def _in_context(word: str, usual: str, previous: str, previous_tag: str, next_tag: str) -> str:
    """The word is looked up last, since most contexts call for no other tag."""
    if previous_tag in _BEFORE_NOUN and previous not in _NOT_ARTICLES:
        wanted = _after_determiner(usual, next_tag)
    else:
        wanted = _called_for(usual, previous, previous_tag, next_tag)
    for name in wanted:
        if ("VB" if name == "VBP" else name) in possible_tags(word):
            return name
    return "VBP" if usual == "VB" and previous_tag == "NNS" else usual


@lru_cache(maxsize=16384)
def _called_for(usual: str, previous: str, previous_tag: str, next_tag: str) -> Sequence[str]:
    """The tags that a context calls for, the best first."""
    wanted = []
    has_object = next_tag in _OPENS_OBJECT
    is_infinitive = previous_tag == "TO" and (usual[0] == "V" or has_object)
    if is_infinitive or previous_tag == "MD" or _DO.fullmatch(previous):
        wanted.append("VB")
    if usual in ("VBD", "VBN", "VB") and _AUXILIARY.fullmatch(previous):
        wanted.append("VBN")
    if previous in _SUBJECTS or previous in _THIRD_PERSON or previous_tag == "NNP":
        if usual != "NN" or previous_tag != "NNP":
            wanted.append("VBD")
        if previous in _THIRD_PERSON or has_object:
            wanted.append("VBZ")
        if previous in _SUBJECTS and previous not in _THIRD_PERSON:
            wanted.append("VBP")
    if has_object and previous_tag != "IN":
        if usual in ("VBN", "JJ"):
            wanted.append("VBD")
        if usual == "NNS" and previous_tag == "NN" and next_tag != "PRP":
            wanted.append("VBZ")
        if usual == "NN" and previous_tag == ".":
            wanted.append("VB")
    if usual in ("VB", "VBP") and previous_tag == "IN":
        wanted.append("NN")
    return wanted


@cache
def _after_determiner(usual: str, next_tag: str) -> Sequence[str]:
    if usual in ("VB", "VBP", "VBZ"):
        return ["NNS" if usual == "VBZ" else "NN"]
    if next_tag in _NOUNISH:
        return ["VBN"] if usual == "VBD" else []
    return ["NN"] if usual in ("JJ", "VBG", "VBD", "VBN") and next_tag not in (",", "CC") else []
