"""Cut paragraphs into sentences of chunks: noun phrases, names, and single words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from doggerel.core.text.nltk_import import import_nltk
from doggerel.core.text.sentences import split_sentences
from doggerel.core.text.tagger import listed_tag, tag
from doggerel.core.text.tokens import WORD, tokenise
from doggerel.core.world.lexicon import NAMES, NOUN_KINDS, TITLES

_GRAMMAR = r"""
    NP: {<DT|PRP\$|POS|CD><JJ|VBN|VBG|NNP|NN>{0,6}<NN|NNS>}
        {<NNP>{1,8}}
        {<JJ|NN>{0,6}<NN|NNS>}
"""
_PHRASAL = frozenset({"DT", "PRP$", "POS", "CD", "JJ", "VBN", "VBG", "NNP", "NN", "NNS"})
"""The tags that the grammar names."""
_LONGEST_SENTENCE = 400
_CAPITAL_INSIDE = re.compile(r" (?<=[a-z,;] )([A-Z][^\W\d_]*)")
_LETTERS = re.compile(r"[^\W\d_]+")
_NAME = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*\.?")
_EMPHASIS = str.maketrans({"_": "", "*": "", "“": '"', "”": '"', "\n": " "})
_OPENERS = frozenset('"(:—[')
_PENN = re.compile(r"[A-Z]+\$?")


class Chunk(NamedTuple):
    label: str
    """NP, NAME, or the tag of a single token. Every mark has the tag `.`."""
    text: str
    """In lower case, but for a name."""
    words: Sequence[str] = ()
    """A noun phrase's tokens as written."""
    tags: Sequence[str] = ()


EDGE = Chunk(".", "")
MARGIN = 3
"""How many `EDGE` chunks stand at each end of a sentence, so that neighbours can be read unchecked."""


class Sentence(NamedTuple):
    chunks: Sequence[Chunk]
    story: int
    paragraph: int


class Chunker:
    """It reads all the text first, to learn which words have a capital wherever they stand."""

    def __init__(self, paragraphs: Iterable[str]) -> None:
        self._inside: Counter[str] = Counter()
        self.lower: Counter[str] = Counter()
        """How often each word stands in lower case."""
        for paragraph in paragraphs:
            self._inside.update(_CAPITAL_INSIDE.findall(paragraph))
            self.lower.update(filter(str.islower, WORD.findall(paragraph)))
        self._is_name = cache(self._judge)

    def sentences(self, story: int, paragraphs: Iterable[str]) -> Iterator[Sentence]:
        for number, paragraph in enumerate(paragraphs):
            if paragraph.isupper() or paragraph.istitle():  # a heading
                continue
            for sentence in split_sentences(paragraph.translate(_EMPHASIS)):
                yield Sentence(_chunked(*self._tagged(tokenise(sentence)[:_LONGEST_SENTENCE])), story, number)

    def _tagged(self, tokens: list[str]) -> tuple[list[str], list[str]]:
        """The words, with `'s` split off, and their tags."""
        words: list[str] = []
        names = []
        for before, word in pairwise(['"', *tokens]):
            owns = word.endswith("'s") and len(word) > 2 and listed_tag(word.lower()) not in ("PRP", "EX")
            if owns:
                word = word[:-2]
            if word[0].isupper():
                if self._is_name(word, before in _OPENERS):
                    names.append(len(words))
                elif before in _OPENERS and word != "I":
                    word = word.lower()
            words.append(word)
            if owns:
                words.append("'s")
        tags = list(map(_plain_tag, tag(words)))
        for at in names:
            tags[at] = "NNP"
        for first, second in pairwise(names):
            between = words[first + 1 : second] if second - first < 4 else ()
            is_of = between in (["of"], ["of", "the"]) and _takes_of(words[first].lower())
            if is_of or " ".join(between) in NAMES["particle"]:
                tags[first + 1 : second] = ["NNP"] * len(between)
        return words, tags

    def _judge(self, word: str, opens: bool) -> bool:
        if not _NAME.fullmatch(word) or (word.isupper() and not word.endswith(".")):
            return False
        lower = word.lower()
        if listed_tag(lower) in ("PRP", "PRP$", "DT", "IN", "CC", "WP", "WRB", "UH"):
            return False
        if not opens or lower.rstrip(".") in TITLES:
            return True
        first = _LETTERS.findall(word)[0]
        inside, plain = self._inside[first], self.lower[first.lower()]
        return inside * 2 > plain or not (plain or listed_tag(lower))


def _chunked(words: list[str], tags: list[str]) -> list[Chunk]:
    chunks = [EDGE] * MARGIN
    start = 0
    for end, name in enumerate(tags):
        if name not in _PHRASAL:
            if start < end:
                chunks += _run(tuple(words[start:end]), tuple(tags[start:end]))
            chunks.append(_single(words[end], name))
            start = end + 1
    return [*chunks, *_run(tuple(words[start:]), tuple(tags[start:])), *[EDGE] * MARGIN]


@lru_cache(maxsize=16384)
def _run(words: tuple[str, ...], tags: tuple[str, ...]) -> Sequence[Chunk]:
    """The chunks of a run of words that could all stand in a phrase."""
    chunks = []
    for start, end in pairwise(_cuts(tags)):
        text = " ".join(words[start:end])
        if tags[end - 1] == "NNP":
            chunks.append(Chunk("NAME", text))
        elif tags[end - 1] in ("NN", "NNS"):
            chunks.append(Chunk("NP", text.lower(), words[start:end], tags[start:end]))
        else:
            chunks.append(_single(text, tags[start]))
    return chunks


@lru_cache(maxsize=16384)
def _cuts(tags: tuple[str, ...]) -> Sequence[int]:
    """Where a run's chunks begin and end. NLTK is slow, but a book has few different runs of tags."""
    nodes = _parser().parse([("", name) for name in tags]) if tags else ()
    return [0, *accumulate(1 if isinstance(node, tuple) else len(node) for node in nodes)]


@cache
def _parser() -> Any:
    return import_nltk().RegexpParser(_GRAMMAR)


@lru_cache(maxsize=65536)
def _single(word: str, tag: str) -> Chunk:
    return Chunk(tag, word.lower())


@lru_cache(maxsize=256)
def _plain_tag(name: str) -> str:
    """Names are found by their capitals, so what the tagger alone takes for one is a foreign word."""
    if name in ("NNP", "NNPS"):
        return "FW"
    return name if _PENN.fullmatch(name) else "."


def _takes_of(word: str) -> bool:
    """Whether the word can head a name like `Queen of Hearts` or `Isle of Dogs`."""
    return word in NOUN_KINDS or word in NAMES["place"]
