"""New sentences in a voice, drawn to a length and ranked."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np

from doggerel.core.gate import Gate
from doggerel.core.ngram.chainpool import ChainPool
from doggerel.core.ngram.pool import Parts, allowed
from doggerel.core.ngram.ranker import Taste
from doggerel.core.ngram.sampler import Constraint
from doggerel.core.ngram.voice import Voice

TASTE = Taste(splicing=0.4, commonness=1, draws=768, shortlist=72)
LIST_TASTE = replace(TASTE, syntax=2, habit=0, crowding=6, staleness=4)
"""Headlines leave out what general English asks for, and the likeliest of them are all one sort of news."""
ROOMY = 9
"""With this many characters for each word, a sentence is seldom too long, and words are counted instead."""
_UNITS = 50


class Prose(ChainPool):
    """It takes some milliseconds to build, so keep it with `Voice.keep`."""

    def __init__(
        self,
        voice: Voice,
        gate: Gate,
        words: range,
        *,
        about: str | None = None,
        start: Sequence[str] = (),
        room: int | None = None,
    ) -> None:
        """Sentences of so many `words` that hold `about`, open with `start`, and fit `room` characters."""
        opening = [voice.vocabulary.find(word) for word in start]
        wanted = [word for spellings in opening for word in spellings]
        super().__init__(voice, LIST_TASTE if voice.listed else TASTE, about, wanted)
        self._listed = voice.listed
        ranker = self.ranker
        costs = ranker.by_token(allowed(ranker.words, gate).astype(np.int16))
        steps = [1] * len(start)
        if room is not None and room < ROOMY * words.stop:
            # Letters are counted in units, rounded up, with two more for a word's space and mark.
            unit = room // _UNITS + 1
            costs *= ranker.by_token(
                np.array([(len(word) + 1) // unit + 1 for word in ranker.words], np.int16)
            )
            steps = [(len(word) + 1) // unit + 1 for word in start]
            words = range(min(words.start * 6, room * 2 // 3) // unit, room // unit + 1)
        pinned = dict(zip(accumulate([0, *steps]), map(voice.vocabulary.tokens_of, opening), strict=False))
        required = self.required(costs)
        if totals := {total for total in words if total > sum(steps)}:
            self.constrain(Constraint(costs, totals, required=required, pinned=pinned))

    def render(self, tokens: list[int]) -> Parts:
        return (self.ranker.vocabulary.sentence(tokens, stop=not self._listed),)
