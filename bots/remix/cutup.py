"""The cut-up: slices of different sentences, pasted end to end."""

from collections.abc import Sequence

import numpy as np

from doggerel.core.api import Gate, UnknownWord
from doggerel.core.ngram.chain import END, START, Flags, Ints, Runs
from doggerel.core.ngram.pool import Parts, Pool, allowed
from doggerel.core.ngram.ranker import Ranker, Shortlist, Taste
from doggerel.core.ngram.voice import Voice
from doggerel.core.text.scan import spans

DRAWS = 1024
SHORTEST, LONGEST = 2, 6
"""The words in a slice."""
TASTE = Taste(commonness=0.2, habit=0.5, shortlist=128)


class Cutup(Pool):
    """A piece is the start of one sentence, the middle of another if there is room, and the end of a third.

    Unlike the chain's splices these share no word, so only the ranker keeps them readable.
    """

    def __init__(
        self, voice: Voice, gate: Gate, words: range, *, about: str | None, start: Sequence[str], room: int
    ) -> None:
        self._listed = voice.listed
        topic = voice.vocabulary.find(about) if about else []
        opening = [voice.vocabulary.find(word) for word in start]
        runs, weights = voice.sample(topic + [word for spellings in opening for word in spellings])
        self._tokens = tokens = runs.tokens
        ranker = Ranker(voice, runs, TASTE)
        super().__init__(ranker)
        self._letters = ranker.by_token(np.array([len(word) + 2 for word in ranker.words]))
        usable = ranker.by_token(allowed(ranker.words, gate))[tokens]
        self._wanted = voice.vocabulary.tokens_of(topic)[tokens] & usable if about else None
        if self._wanted is not None and not self._wanted.any():
            raise UnknownWord(f"the corpus has no {about!r} that could be used")
        self._room, self._words = room, words

        # (slices,) every stretch of usable words within a run
        lengths = np.arange(SHORTEST, max(LONGEST, len(start)) + 1)
        firsts, sizes = np.repeat(np.arange(1, len(tokens)), len(lengths)), np.tile(lengths, len(tokens) - 1)
        inside = firsts + sizes < np.repeat(runs.sizes.cumsum(), runs.sizes)[firsts]
        firsts, sizes = firsts[inside], sizes[inside]
        whole = _count(usable, firsts, sizes) == sizes
        self._firsts, self._sizes = firsts, sizes = firsts[whole], sizes[whole]
        opens, closes = tokens[firsts - 1] == START, tokens[firsts + sizes] == END
        heads = opens & ~closes & (sizes >= len(start))
        for place, spellings in enumerate(opening):
            heads &= voice.vocabulary.tokens_of(spellings)[tokens.take(firsts + place, mode="clip")]
        self._kinds = [np.flatnonzero(kind) for kind in (heads, ~opens & ~closes, closes & ~opens)]
        weight = np.ones(len(firsts)) if weights is None else weights.repeat(runs.sizes)[firsts].astype(float)
        self._ladders = [weight[kind].cumsum() for kind in self._kinds]

    def render(self, tokens: list[int]) -> Parts:
        return (self.ranker.vocabulary.sentence(tokens, stop=not self._listed),)

    def draw(self, rng: np.random.Generator, known: set[int]) -> Shortlist | None:
        if not all(map(len, self._kinds)):
            return None
        slices = np.empty((len(self._kinds), DRAWS), np.intp)
        for row, ladder in enumerate(self._ladders):
            rungs = rng.random(DRAWS) * ladder[-1]
            chosen = ladder.searchsorted(rungs)
            slices[row] = self._kinds[row][chosen]
        if self._wanted is not None:
            holding = _count(self._wanted, self._firsts, self._sizes) > 0
            for row, kind in enumerate(self._kinds):
                if len(apt := kind[holding[kind]]):
                    count = len(slices[row, row::3])
                    slices[row, row::3] = rng.choice(apt, count)
        firsts, sizes = self._firsts[slices], self._sizes[slices]
        sizes[1] *= sizes[0] + sizes[2] < self._words.start
        letters = _count(self._letters[self._tokens], firsts, sizes).sum(axis=0)
        good = letters <= self._room
        if self._wanted is not None:
            good &= _count(self._wanted, firsts, sizes).any(axis=0)
        # The first slice takes its START along, and the last its END.
        firsts[0] -= 1
        sizes[::2] += 1
        firsts, sizes = firsts[:, good].T, sizes[:, good].T
        return self.ranker.best(
            Runs(self._tokens[spans(firsts.ravel(), sizes.ravel())], sizes.sum(axis=1)), known
        )


def _count(values: Flags | Ints, firsts: Ints, sizes: Ints) -> Ints:
    """The sum of each slice."""
    sums = np.append(0, values.cumsum())
    return np.asarray(sums[firsts + sizes] - sums[firsts])
