"""How good a place for a line break lies between two words: best between clauses, worst inside a phrase."""

from pathlib import Path

import numpy as np

from doggerel.core.ngram.chain import END, Floats, Ints
from doggerel.core.ngram.ranker import Ranker
from doggerel.core.ngram.roles import Class, any_of, settled
from doggerel.core.ngram.vocabulary import PAUSE_BITS, paused
from doggerel.core.text.wordlists import word_lists

_WORDS = word_lists(Path(__file__).with_name("breaks.txt"))
INSIDE_PHRASE = 4.0


def _costs() -> Floats:
    """(class before, class after). A later rule overrides an earlier one."""
    nouns = "NOUN PLURAL NOUN_OR_VERB PLURAL_OR_VERB OBJECT"
    verbs = "VERB VERB_S VERB_ED VERB_ING"
    others = "ADJECTIVE ADVERB NUMBER PRONOUN THAT OTHER"
    phrases = "PREPOSITION TO AS THAT"
    clauses = "SUBJECT SUBJECT_AND_VERB IF WHAT HOW AND BUT"
    rules = (
        (f"{nouns} {verbs} {others}", "OF", 1.5),
        (f"{verbs} {others}", "ARTICLE DETERMINER", 1.2),
        (f"{verbs} {others}", phrases, 0.8),
        (nouns, "ARTICLE DETERMINER PRONOUN BE HAVE HELPER VERB_S VERB_ED VERB_ING ADVERB", 1.0),
        (nouns, phrases, 0.0),
        (f"{nouns} {verbs} {others}", clauses, 0.0),
        ("PREPOSITION", f"{clauses} PREPOSITION TO", 0.8),  # `find out`, `set up`
        ("THAT", "SUBJECT SUBJECT_AND_VERB ARTICLE DETERMINER", 2.5),
    )
    costs = np.full((len(Class), len(Class)), INSIDE_PHRASE)
    for before, after, cost in rules:
        costs[np.ix_(any_of(before), any_of(after))] = cost
    return costs


_COSTS = _costs()


def may_end(word: str) -> bool:
    return word.lower().rstrip(".,;:?— ") not in _WORDS["never"]


class Breaks:
    """For texts that are made of a ranker's words."""

    def __init__(self, ranker: Ranker) -> None:
        self._classes = ranker.vocabulary.classes
        lower = [word.lower() for word in ranker.words]
        self._never, self._leaning, self._clinging = (
            ranker.by_token(np.fromiter(map(_WORDS[name].__contains__, lower), np.bool_))
            for name in ("never", "leaning", "clinging")
        )

    def costs(self, tokens: Ints, at: Ints) -> Floats:
        """The cost of starting a line at each of these places; infinite where the last may not end."""
        earlier, before, word = (tokens.take(at - back) for back in (2, 1, 0))
        left = settled(self._classes[earlier >> PAUSE_BITS], self._classes[before >> PAUSE_BITS])
        costs: Floats = _COSTS[left, settled(left, self._classes[word >> PAUSE_BITS])]
        costs[self._leaning[before] | self._clinging[word]] = INSIDE_PHRASE
        costs[paused(before) | (before <= END)] = 0
        costs[self._never[before]] = np.inf
        return costs
