"""How hard a voice is steered towards everyday words."""

import numpy as np

from doggerel.core.ngram.ranker import Taste
from doggerel.core.ngram.voice import RICH, Voice
from doggerel.core.sound.dictionary import MISSING, ORDINARY, dictionary

STEERED_TASTE = Taste(
    own=0.4,
    splicing=1.3,
    commonness=14,
    habit=22,
    length=2,
    ceiling=10,
    turn=8,
    risk=12,
    loose=10,
    clash=18,
    syntax=18,
    breaks=2.2,
    staleness=1.7,
    shortlist=256,
)
"""For shop talk, which is steered towards everyday words at some cost in sense."""
SPARSE_TASTE = Taste(
    own=0.6, steer=0.08, commonness=9, turn=5, splice=5, risk=16, syntax=10, loose=14, breaks=7, staleness=1.5
)
SPARSE = 1500
"""With fewer tokens than this, there is too little choice to bear much steering."""
PLAIN = 0.97
"""A voice with this share of everyday words reads well as it is, and so does a rich one."""


def _plainness(voice: Voice) -> float:
    """The share of everyday words and names, leaving out those that are too rare to matter."""
    table, vocabulary = dictionary(), voice.vocabulary
    common = np.argsort(-vocabulary.uses[1:], kind="stable")[:2000] + 1
    words = [vocabulary.words[word] for word in common.tolist()]
    rows = table.rows([word.lower() for word in words])
    plain = (table.level[rows] <= ORDINARY) | ((rows != MISSING) & np.array(list(map(str.istitle, words))))
    return float(np.average(plain, weights=vocabulary.uses[common]))


def taste_for(voice: Voice, one_speaker: bool) -> Taste:
    """A whole corpus is left alone: steering would take away its subjects, and it has no habits to keep."""
    size = len(voice.runs.tokens)
    if not one_speaker or size > RICH or _plainness(voice) > PLAIN:
        return Taste()
    return SPARSE_TASTE if size < SPARSE else STEERED_TASTE
