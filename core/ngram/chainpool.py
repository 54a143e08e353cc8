"""A pool whose pieces are walks through a voice's chain, under a constraint."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

import numpy as np

from doggerel.core.errors import UnknownWord
from doggerel.core.ngram.chain import Flags, Floats, Ints, Runs
from doggerel.core.ngram.pool import SHUFFLED, Pool
from doggerel.core.ngram.ranker import Ranker, Shortlist, Taste
from doggerel.core.ngram.sampler import Constraint, Sampler
from doggerel.core.ngram.splices import origins
from doggerel.core.ngram.voice import Voice

_WORN = 100
"""Keeps a text with a worn-out line from taking a fresh one's place in the shortlist."""


class ChainPool(Pool):
    """A subclass works out its constraint from `ranker.words`, and then calls `constrain`."""

    def __init__(self, voice: Voice, taste: Taste, about: str | None, wanted: Sequence[int]) -> None:
        """Every piece holds `about`. The `wanted` words are kept within reach, however rare they are."""
        self._about = about
        self._topic = voice.vocabulary.find(about) if about else []
        if about and not self._topic:
            raise UnknownWord(f"the corpus has no {about!r}")
        self._chains = voice.chains([*self._topic, *wanted])
        self._samplers: list[tuple[Sampler, float]] = []
        self._spliced = voice.order == "auto"
        super().__init__(Ranker(voice, self._chains[-1].text, taste))

    def required(self, costs: Ints) -> Flags | None:
        if not self._about:
            return None
        required = self.ranker.vocabulary.tokens_of(self._topic)
        if not costs[required].any():
            raise UnknownWord(f"the word {self._about!r} can't be used")
        return required

    def constrain(self, constraint: Constraint, at_breaks: Callable[[Ints], Floats] | None = None) -> None:
        """`at_breaks` gives each of a chain's tokens the weight of a break before it."""
        for looseness, chain in enumerate(self._chains):
            make = partial(
                Sampler, chain, constraint, at_breaks=at_breaks(chain.tokens) if at_breaks else None
            )
            sampler = make(self.ranker.weights(chain))
            if sampler.possible:
                self.nbytes += sampler.nbytes
                self._samplers.append((sampler, looseness * self.ranker.taste.loose))
                self._make_spare = make

    @cached_property
    def _spare(self) -> Sampler:
        """The loosest chain with no steering. Its draws are poorer, but seldom the same."""
        sampler = self._make_spare()
        self.nbytes += sampler.nbytes
        return sampler

    def faults(self, texts: Runs) -> Floats:
        """(texts,) what the kind has against each."""
        return np.zeros(len(texts.sizes))

    def draw(self, rng: np.random.Generator, known: set[int]) -> Shortlist | None:
        if not self._samplers:
            return None
        # The first batch need serve only a few pieces, and someone is waiting for it.
        enough = self.ranker.taste.shortlist // 2 if known else SHUFFLED
        batch = self._best(self._samplers, rng, known)
        if batch is not None and (~self._worn(batch.texts, known)).sum() >= enough:
            return batch
        more = self._best([(self._spare, self._samplers[-1][1])], rng, known)
        if batch is None or more is None:
            return batch or more
        return Shortlist(Runs.join([batch.texts, more.texts]), np.append(batch.scores, more.scores))

    def _best(
        self, samplers: Sequence[tuple[Sampler, float]], rng: np.random.Generator, known: set[int]
    ) -> Shortlist | None:
        texts, splices, costs = [], [], []
        for sampler, cost in samplers:
            draws = sampler.draw(rng, self.ranker.taste.draws // len(samplers))
            texts.append(drawn := draws.runs())
            splices.append(origins(draws) * self._spliced)
            costs.append(cost + self.faults(drawn) + _WORN * self._worn(drawn, known))
        return self.ranker.best(Runs.join(texts), known, -np.concatenate(costs), np.concatenate(splices))

    def _worn(self, texts: Runs, known: set[int]) -> Flags:
        lines = self.lines(texts)
        worn = np.fromiter(map(known.__contains__, lines.ravel().tolist()), np.bool_, lines.size)
        return np.asarray(worn.reshape(lines.shape).any(axis=0))
