"""The chain whose edges are whole stretches of real sentences.

Text loses its sense only where it passes from one sentence into another. An n-gram chain may do that at every
word. Here each step is one such splice, so splices can be few. No edge is longer than the limit on copying,
and none may go on as the sentence before it did, so draws are not wasted on quotations.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise, starmap
from typing import NamedTuple

import numpy as np

from doggerel.core.ngram.chain import END, START, Chain, Flags, Floats, Ints, Runs, changes, sort_with
from doggerel.core.ngram.copying import LONGEST_RUN, SHORT_SENTENCE
from doggerel.core.ngram.sampler import Draws
from doggerel.core.ngram.vocabulary import PAUSE_BITS
from doggerel.core.text.scan import spans

FORGETTING = 0.3
"""The weight of a splice on one word, beside one on two."""
MOSTLY = 0.7
"""A text with more than this share of its words from one sentence reads as a misquotation."""


class _Places(NamedTuple):
    """Where edges start, by fork and then by the word that follows. Each array is (places,)."""

    at: Ints
    """The last token that is shared."""
    new_fork: Flags
    new_state: Flags


def _places(runs: Runs, shared: Ints) -> _Places:
    """The forks are the `shared` grams that different words follow."""
    usable = (shared >= 0) & (runs.tokens > END)
    usable[runs.sizes.cumsum() - 1] = False
    at: Ints = np.flatnonzero(usable)
    following = runs.tokens[at + 1] >> PAUSE_BITS
    kinds = int(following.max(initial=0)) + 1
    keys, at = sort_with(shared[at] * kinds + following, at, len(shared))
    new_fork, new_state = changes(keys // kinds), changes(keys)
    forks = new_fork.cumsum() - 1
    kept = (np.bincount(forks, new_state) > 1)[forks]
    return _Places(at[kept], new_fork[kept], new_state[kept])


def spliced(runs: Runs, shared: Sequence[Ints], weights: Floats | None = None, narrowest: int = 1) -> Chain:
    """`shared` has a (tokens,) array for splices on one word, and perhaps another for those on two.

    Runs may be spliced at two places that have the same number there, unless it is -1. With `narrowest` 2,
    the arrays are for two words and three.
    """
    tokens = runs.tokens
    openings = np.flatnonzero(tokens == START)
    opening = np.arange(len(openings)) == 0
    levels = [_Places(openings, opening, opening), *(_places(runs, some) for some in shared)]
    at, new_fork, new_state = map(np.concatenate, zip(*levels, strict=True))
    counts = [len(level.at) for level in levels]
    widths = np.repeat([0, *range(narrowest, narrowest + len(shared))], counts)
    forks, states = new_fork.cumsum() - 1, new_state.cumsum() - 1

    # (tokens,) the state after each, which remembers as much as it can
    reached = np.where(tokens == END, new_state.sum(), -1)
    parents = states.copy()
    for level in starmap(slice, pairwise(accumulate(counts))):
        narrower = reached[at[level]]
        parents[level] = np.where(narrower < 0, states[level], narrower)
        reached[at[level]] = states[level]

    # An edge stops wherever there is a state, within its run and within the limit.
    within = widths > 0
    owners = np.repeat(np.arange(len(runs.sizes)), runs.sizes)[at]
    lasts = runs.sizes.cumsum()[owners] - 1
    reach = at + LONGEST_RUN - widths
    closes = (tokens[lasts] == END) & (lasts <= np.where(within, reach, at + SHORT_SENTENCE) + 1)
    reach = np.where(closes, lasts, np.minimum(reach, lasts - 1))
    stops, passed = np.flatnonzero(reached >= 0), np.cumsum(reached >= 0)
    degrees = (passed[reach] - passed[at]).clip(0)
    lasts = stops[spans(passed[at], degrees)]
    starts = np.repeat(at + within, degrees)

    first = np.append(0, degrees.cumsum())
    bounds = first[np.flatnonzero(np.append(new_state, True))]
    barred = np.array([bounds[:-1], bounds[1:]])
    barred[:, :1] = 0
    weight = np.ones(len(at)) if weights is None else weights[owners]
    return Chain.of(
        runs,
        first=first[np.flatnonzero(np.append(new_fork, True))],
        fork=forks[new_state],
        barred=barred,
        parent=parents[new_state],
        forget=FORGETTING * (parents != states)[new_state],
        at=starts,
        size=lasts + 1 - starts,
        target=reached[lasts],
        chance=np.repeat(weight / np.bincount(forks, weight)[forks], degrees),
    )


def origins(draws: Draws) -> Ints:
    """(tokens,) for each of the draws' tokens that follows a splice, its place in the chain's; else zero."""
    chain, edges = draws.chain, draws.edges.tokens
    at, sizes = chain.at.take(edges), chain.size.take(edges)
    found = np.zeros(sizes.sum(), np.intp)
    found[sizes.cumsum() - sizes] = at * (chain.tokens.take(at) != START)
    return found


class Splices(NamedTuple):
    """Where texts pass into another run of their source. Each array is (splices,)."""

    texts: Runs
    source: Runs
    at: Ints
    """The first word after it, in the texts."""
    origin: Ints
    """The same word in the source."""
    owner: Ints
    """Its text."""

    @classmethod
    def of(cls, texts: Runs, origins: Ints, source: Runs) -> Splices:
        at = np.flatnonzero(origins)
        return cls(texts, source, at, origins[at], texts.starts.searchsorted(at, "right") - 1)

    def sum(self, values: Floats) -> Floats:
        """(texts,)"""
        return np.bincount(self.owner, values, len(self.texts.sizes))

    def echoes(self) -> Floats:
        """(texts,) by how many words one stretch, with the two before it, is more than most of its text."""
        starts, sizes = self.texts.starts[self.owner], self.texts.sizes[self.owner]
        alone = np.bincount(self.owner)[self.owner] == 1
        longest = np.maximum(self.at - starts - 1, starts + sizes + 1 - self.at)
        return self.sum(alone * (longest - MOSTLY * (sizes - 2)).clip(0))
