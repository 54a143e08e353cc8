"""The model: the clauses that a chain over the corpus's slotted phrases can say."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from doggerel.bots.creature.clauses import Clause, harvest
from doggerel.bots.creature.facts import Fact, assess
from doggerel.bots.creature.lexicon import frames
from doggerel.bots.creature.slots import Article
from doggerel.core.api import Arrays, Material, Model, TooLittle, pack_json, unpack_json
from doggerel.core.ngram.copying import LONGEST_RUN, Copies
from doggerel.core.ngram.walks import walks
from doggerel.core.text.tagger import tag_word
from doggerel.core.text.tokens import words

FEWEST_FACTS = 20
"""For one build of animal to live on the island."""
LEAST_SHARE = 0.025
"""Clauses for each paragraph. In other prose too, an animal does something now and then."""
MOST_PHRASES = 4
DRAWS = 25
"""For each clause of the corpus."""

_OPTIONAL = ("in ", "during ", "with ", "near ", "among ", "when ")


def _linked(clause: Clause) -> list[tuple[str, ...]]:
    """The clause's phrases with a joint before each.

    The chain can cross to another clause only at a joint that both have: the same verb, said of the same
    part of the same build of animal, before the same preposition.
    """
    head, *rest = clause.phrases
    verb = " ".join(word for word in head.split() if tag_word(word) != "RB" or word in ("not", "never"))
    links: list[tuple[str, ...]] = [(clause.build, clause.opener, clause.part, head)]
    path: tuple[str, ...] = (clause.build, clause.part, verb)
    for phrase in rest:
        path = (*path, phrase.split()[0])
        links += [path, (*path, "", phrase)]
    return links


def _facts(clauses: dict[Clause, str]) -> Iterator[Fact]:
    sequences = [_linked(clause._replace(phrases=clause.phrases[:MOST_PHRASES])) for clause in clauses]
    sources = {links[0]: title for links, title in zip(sequences, clauses.values(), strict=True)}
    # A clause that is too long to quote may stop after its first adjunct.
    sequences += [
        _linked(clause._replace(phrases=clause.phrases[:2]))
        for clause in clauses
        if len(" ".join(clause.phrases).split()) > LONGEST_RUN
        and len(clause.phrases) > 2
        and clause.phrases[2].startswith(_OPTIONAL)
    ]
    drawn = walks(sequences, 2, range(1, 2 * MOST_PHRASES), DRAWS * len(clauses))
    # Clauses that many splices share would crowd out the others.
    shared = Counter(links[1] if len(links) > 1 else links[0] for links in drawn)
    heads = Counter(links[0] for links in drawn)
    for links in drawn:
        build, opener, part, _ = links[0]
        clause = Clause(build, opener, part, tuple(link[-1] for link in links[::2]))
        if fact := assess(clause, sources[links[0]]):
            crowd = min(shared[links[1]], heads[links[0]]) if len(links) > 1 else 1
            yield fact._replace(interest=fact.interest / crowd)


def _require(enough: bool, statements: int, paragraphs: int) -> None:
    if not enough:
        raise TooLittle(
            "the creature bot needs natural history: prose about the looks and habits of animals, "
            f"in the present tense. This corpus has {statements} usable statements in {paragraphs:,} "
            f"paragraphs of prose; it takes {FEWEST_FACTS} about one sort (beasts, birds or fish), "
            f"and at least one in {1 / LEAST_SHARE:.0f} paragraphs"
        )


class Lore(Model):
    version = 3

    @classmethod
    def train(cls, material: Material, /, *args: Any, **options: Any) -> Arrays:
        prose = [source for source in material.sources if source.genre in ("prose", "list")]
        clauses = {clause: source.title for source in prose for clause in harvest(Article(source))}
        paragraphs = sum(len(source.passages) for source in prose)
        _require(len(clauses) >= max(FEWEST_FACTS, LEAST_SHARE * paragraphs), len(clauses), paragraphs)
        arrays = Copies.train(Material(prose))
        copies = Copies(arrays)
        facts = [
            fact
            for fact in _facts(clauses)
            if len(words(f"{fact.part} {fact.predicate}")) <= LONGEST_RUN
            or not copies.copied(f"{fact.part} {fact.predicate}")
        ]
        counts = Counter(fact.build for fact in facts if fact.build in frames()["builds"])
        facts = [fact for fact in facts if counts[fact.build] >= FEWEST_FACTS]
        _require(bool(facts), counts.total(), paragraphs)
        return {**arrays, "facts": pack_json(facts)}

    def __init__(self, arrays: Arrays) -> None:
        self.copies = Copies(arrays)
        self.facts = {fact.key: fact for fact in (Fact(*row) for row in unpack_json(arrays["facts"]))}
        self.by_build: dict[str, list[Fact]] = {}
        for fact in self.facts.values():
            self.by_build.setdefault(fact.build, []).append(fact)
