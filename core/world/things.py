"""Harvest noun phrases that can stand alone, and type them by a word list or else by their use."""

import math
import re
from collections import Counter, defaultdict, deque
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from doggerel.core.text.inflect import infinitive, lemmas, singular
from doggerel.core.text.tagger import listed_tag, possible_tags
from doggerel.core.world.chunks import Chunk, Sentence
from doggerel.core.world.entities import Character, Number, Thing
from doggerel.core.world.lexicon import HUMANS, MODIFIERS, NAMES, NOUN_KINDS, PEOPLE, PORTABLE, SETTINGS, USES
from doggerel.core.world.names import Evidence, head_of, plain_name

_MOST = 4000
_LONG = (3000, 30000)
"""Counts of noun phrases past which a noun must be met twice, and three times."""
_SETTLED = 3
"""How often an odd description must be met."""
_ANTECEDENTS = 3
_POSSESSORS = {"his": "he", "her": "she"}
_DETERMINERS = frozenset({"DT", "PRP$", "POS", "CD"})
# Kinds where `x-noun` is still that noun. A time-table is no table, nor a half-crown a crown.
_COMPOUNDED = PORTABLE - {"valuable", "instrument"} | PEOPLE | {"room", "building", "vehicle", "weather"}
_LITERAL = frozenset({"food", "instrument", "vehicle", "garment", "container", "room", "occasion", "crime"})
"""Kinds that are seldom figures of speech."""
_IMMOVABLE = SETTINGS | {"fixture", "vehicle"}
_LIFELESS = MODIFIERS["material"] | MODIFIERS["lifeless"]
_TRUSTED = MODIFIERS["purpose"] | MODIFIERS["looks"] | MODIFIERS["material"]
_CUES = {
    (side, words): kind
    for heading, cues in USES.items()
    for side, _, kind in [heading.partition(" ")]
    if side in ("before", "after")
    for words in cues
}
_FEATURE = re.compile(r"\w+-\w+ed|\w+-looking")
_AGENT = re.compile(r"(?:[^w]er|or|ist|ian|man|ess)$")
_WORD = re.compile(r"[^\W\d_]{2,20}(?:-[^\W\d_]{2,20}){0,2}")
# What may follow a phrase without showing that the chunker cut it short.
_FOLLOWS = frozenset(
    {".", "IN", "TO", "CC", "VBD", "VBG", "VBN", "VBZ", "VBP", "MD", "WDT", "WP", "WRB", "RB", "RP", "PRP"}
)


class Phrase(NamedTuple):
    determiner: str
    modifiers: tuple[str, ...]
    head: str
    noun: str
    """The head's dictionary form."""
    is_plural: bool
    plain: tuple[str, ...]
    """Those of its modifiers that are seldom figurative."""

    @property
    def text(self) -> str:
        return " ".join((*self.modifiers, self.head))


def phrase_at(chunks: Sequence[Chunk], at: int) -> Phrase | None:
    """The noun phrase at this position, if it is whole and means the same out of its sentence."""
    chunk, after = chunks[at], chunks[at + 1]
    if chunk.label != "NP" or after.label not in _FOLLOWS or after.text == "of":
        return None
    return _parse(chunk)


@lru_cache(maxsize=65536)
def _parse(chunk: Chunk) -> Phrase | None:
    start = int(chunk.tags[0] in _DETERMINERS)
    *modifiers, head = chunk.words[start:]
    if not head.islower() or not all(map(_WORD.fullmatch, (*modifiers, head))):
        return None
    if modifiers and chunk.tags[0] == "CD":
        return None  # `a one horse chaise`
    if modifiers and f"{modifiers[-1]} {head}" in NOUN_KINDS:
        head = f"{modifiers.pop()} {head}"
    noun = singular(head)
    if noun in USES["ambiguous"] and not MODIFIERS["material"].issuperset(modifiers):
        return None
    kind = NOUN_KINDS.get(noun)
    if not all(_describes(word, tag, kind) for word, tag in zip(modifiers, chunk.tags[start:], strict=False)):
        return None
    kept = tuple(dict.fromkeys(word for word in modifiers if word not in MODIFIERS["dull"]))
    if len(kept) > 2:
        return None
    tags = dict(zip(chunk.words, chunk.tags, strict=True))
    plain = tuple(word for word in kept if _is_plain(word, tags[word], kind))
    determiner, is_plural = chunk.words[0].lower() if start else "", chunk.tags[-1] == "NNS"
    return Phrase(determiner, kept, head, noun if is_plural else head, is_plural, plain)


def _is_plain(word: str, tag: str, kind: str | None) -> bool:
    if few := MODIFIERS.get(f"for {kind}"):
        return word in few
    if kind in HUMANS:
        first, _, last = word.rpartition("-")
        is_feature = last in MODIFIERS["feature"] and listed_tag(first) in ("JJ", "RB", "CD")
        return is_feature or word in MODIFIERS["character"]
    if word in MODIFIERS["colour"]:
        return kind not in SETTINGS
    is_noun = tag in ("NN", "NNP") and "-" not in word and "JJ" not in possible_tags(word)
    return is_noun or word in _TRUSTED or bool(_FEATURE.fullmatch(word))


def _describes(word: str, tag: str, kind: str | None) -> bool:
    """Whether a word before a noun of this kind leaves it that kind, and needs nothing said before."""
    if word in MODIFIERS["pointing"] or (kind in HUMANS and word in MODIFIERS["personal"]):
        return False
    if not word.islower():
        return listed_tag(word) == "JJ" and kind not in PEOPLE  # `Persian`, but no one's name
    if kind in HUMANS and word in _LIFELESS:
        return False
    if tag == "VBG":
        return word in MODIFIERS["purpose"]
    if kind in PORTABLE and NOUN_KINDS.get(word.rpartition("-")[2]) in _IMMOVABLE:
        return False  # a station clock can't be carried off
    if kind in ("creature", "weather"):  # not `marble lion`
        return tag == "JJ" and word not in _LIFELESS
    if tag != "JJ" and kind in ("valuable", "instrument"):  # not `curtain ring`
        return word in MODIFIERS["material"] or NOUN_KINDS.get(word) == "valuable"
    return tag != "NN" or NOUN_KINDS.get(word) not in HUMANS | {"never"}


def _is_coined(noun: str) -> bool:
    return not lemmas(noun.rpartition("-")[2])


def _is_figurative(phrase: Phrase, before: Sequence[Chunk]) -> bool:
    """`like a bull` and `he is a hard man` tell of nothing that is there, but `there is a bull` does."""
    if before[-1].text in USES["likened"]:
        return True
    is_alive = NOUN_KINDS.get(phrase.noun) in PEOPLE | {"creature"}
    return is_alive and before[-1].text in USES["judged"] and all(chunk.label != "EX" for chunk in before)


class ThingSurvey:
    def __init__(self) -> None:
        self._seen: defaultdict[Phrase, Counter[int]] = defaultdict(Counter)
        self._uses: defaultdict[str, defaultdict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        """For each noun, the kinds that it was used as, and the words that showed it."""
        self._counted: Counter[str] = Counter()
        self._mentions: Counter[str] = Counter()
        self._phrases: Counter[str] = Counter()
        self._total = 0
        self._claims: list[tuple[Phrase, str, Sequence[str]]] = []
        """Each possessed phrase, the pronoun that said so if any, and the names that it may mean."""
        self._subjects: deque[tuple[str, int]] = deque(maxlen=_ANTECEDENTS)
        """The last names that were subjects, latest first, with their paragraphs."""

    def read(self, sentence: Sentence) -> None:
        chunks = sentence.chunks
        for at, chunk in enumerate(chunks):
            if chunk.label == "NAME" and (
                chunks[at + 1].label.startswith("VB") or chunks[at - 1].text in NAMES["speech"]
            ):
                self._subjects.appendleft((plain_name(chunk.text), sentence.paragraph))
            phrase = phrase_at(chunks, at) if chunk.label == "NP" else None
            if phrase and phrase.determiner and not _is_figurative(phrase, chunks[at - 3 : at]):
                self._seen[phrase][sentence.story] += 1
                self._mentions[phrase.noun] += 1
                self._phrases[phrase.text] += 1
                self._total += 1
                self._counted[phrase.noun] += phrase.determiner in ("a", "an")
                if phrase.noun not in NOUN_KINDS:
                    self._note_use(phrase.noun, chunks, at)
                if phrase.determiner == "'s" and chunks[at - 1].label == "NAME":
                    self._claims.append((phrase, "", [plain_name(chunks[at - 1].text)]))
                elif phrase.determiner in _POSSESSORS:
                    near = [name for name, paragraph in self._subjects if paragraph == sentence.paragraph]
                    self._claims.append((phrase, _POSSESSORS[phrase.determiner], near))

    def _note_use(self, noun: str, chunks: Sequence[Chunk], at: int) -> None:
        before, after = chunks[at - 1].text, chunks[at + 1].text
        for side, words in (
            ("before", before),
            ("before", f"{chunks[at - 2].text} {before}"),
            ("after", after),
        ):
            kind = _CUES.get((side, words))
            # In fairy tales anything may speak, so the noun must look like a person's too.
            if kind and (kind != "person" or _AGENT.search(noun)):
                self._uses[noun][kind].add(
                    "say" if words in NAMES["speech"] else infinitive(words.split()[0], "VBD")
                )

    def kind(self, noun: str) -> str | None:
        """What a noun names. Two different cues must agree on one that is not listed."""
        kind = NOUN_KINDS.get(noun)
        first, _, last = noun.rpartition("-")
        if not kind and NOUN_KINDS.get(last) in _COMPOUNDED and _describes(first, "JJ", NOUN_KINDS[last]):
            kind = NOUN_KINDS[last]
        if not kind and noun in self._uses and self._counted[noun]:
            kind, shown = max(self._uses[noun].items(), key=lambda use: len(use[1]))
            is_shown = (
                len(shown) >= (1 if _is_coined(noun) else 2) and len(shown) * 15 >= self._mentions[noun]
            )
            kind = kind if is_shown else None
        return None if kind == "never" else kind

    def settled(self, phrase: Phrase) -> Phrase:
        """The phrase without an odd description that is met too seldom to be taken literally."""
        is_settled = self._phrases[phrase.text] >= _SETTLED
        return phrase if is_settled else phrase._replace(modifiers=phrase.plain)

    def _is_literal(self, noun: str) -> bool:
        """A long corpus can spare what it says only once, which is often a figure of speech."""
        least = 1 + sum(self._total > size for size in _LONG)
        return NOUN_KINDS.get(noun) in _LITERAL or self._mentions[noun] >= least

    def _owners(self, cast: Mapping[str, Character]) -> defaultdict[str, list[str]]:
        """For each phrase, the characters who are said to have it."""
        owners: defaultdict[str, list[str]] = defaultdict(list)
        for phrase, pronoun, names in self._claims:
            meant = [
                cast[name].name for name in names if name in cast and pronoun in ("", cast[name].pronoun)
            ]
            known = owners[self.settled(phrase).text]
            known += [name for name in meant[:1] if name not in known]
        return owners

    def things(self, names: Mapping[str, Evidence], cast: Mapping[str, Character]) -> list[Thing]:
        """The best first. `names` belong to no character or place; `cast` is by each form of a name."""
        owners = self._owners(cast)
        found: defaultdict[tuple[str, str, str, Number], Counter[int]] = defaultdict(Counter)
        for phrase, stories in self._seen.items():
            if (kind := self.kind(phrase.noun)) and self._is_literal(phrase.noun):
                number: Number = "many" if phrase.is_plural else "mass" if kind == "mass" else "one"
                found[self.settled(phrase).text, phrase.head, kind, number] += stories
        for name, seen in names.items():
            kind = NOUN_KINDS.get(head_of(name))
            if kind in PORTABLE and " " in name and seen.articles >= max(2, seen.mentions / 2):
                found[name, name, kind, "named"] = seen.stories
        variants = Counter(head for _, head, _, _ in found)
        things = [
            Thing(text, head, kind, number, weight, sorted(stories), stories.total(), owners[text])
            for (text, head, kind, number), stories in found.items()
            for weight in [_weight(text, stories.total(), variants[head])]
        ]
        return sorted(things, key=lambda thing: -thing.weight)[:_MOST]


def _weight(text: str, count: int, variants: int) -> float:
    """Described and recurring things come first, and a noun with many descriptions doesn't swamp the rest."""
    described = 2 if " " in text or "-" in text else 1
    return round(described * (1 + math.log(min(count, 12))) / math.pow(variants, 0.6), 3)
