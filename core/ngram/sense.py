"""The risk that a spliced text makes no sense, as log odds.

The weights come from a logistic regression on 2,000 model-labelled pieces; docs/ngram.md has the method.
"""

import numpy as np
from numpy.typing import NDArray

from doggerel.core.ngram.chain import END, START, Floats, Ints, Runs
from doggerel.core.ngram.roles import any_of
from doggerel.core.ngram.splices import Splices
from doggerel.core.ngram.syntax import PAUSE, syntax
from doggerel.core.ngram.vocabulary import PAUSE_BITS, paused
from doggerel.core.text.scan import spans

NARROW = 0.27
"""A splice on only one shared word."""
EARLY = -0.25
"""One within a sentence's first two words."""
BY_CLASS = 0.25 * any_of("ARTICLE DETERMINER") - 0.4 * any_of("IF AND BUT")
"""By the last shared word: `the` may lead to any noun, and a conjunction starts afresh."""
MISFIT = 0.09
"""Each nat by which a word falls short of fitting its context."""
JOLT = 0.07
"""The same for the two words after a splice, which should come to `_SNUG`."""
DRIFT = 1.1
"""How unlike the model's state at a splice is to its state in the sentence that the text passes into."""
_SNUG = 7.0
_CONTEXT = 8
"""How far back that sentence is read."""


def risks(splices: Splices, classes: NDArray[np.uint8]) -> Floats:
    """(splices,) what can be told at a glance. `classes` are those of the voice's words."""
    tokens, at = splices.texts.tokens, splices.at
    narrow = tokens[at - 2] != splices.source.tokens[splices.origin - 2]
    early = (tokens[at - 2] == START) | (tokens[at - 3] == START)
    return np.asarray(NARROW * narrow + EARLY * early + BY_CLASS[classes[tokens[at - 1] >> PAUSE_BITS]])


def read(splices: Splices, symbols: Ints) -> tuple[Floats, Floats]:
    """(texts,) the mean fit under the model of syntax, and the rest of the risk. Each token has a symbol."""
    texts, at, contexts = splices.texts, splices.at, _contexts(splices)
    tokens = np.append(texts.tokens, contexts.tokens)
    pauses = paused(tokens)
    places = np.arange(len(tokens)) + pauses.cumsum() - pauses
    stream = np.full(len(tokens) + pauses.sum(), PAUSE)
    stream[places] = symbols[tokens]
    sentences = Runs(stream, np.diff(np.flatnonzero(stream == START), append=len(stream)))
    marked = places[np.append(at, len(texts.tokens) + contexts.sizes.cumsum() - 1)]
    fit, states = syntax().read(sentences, marked)

    ours, theirs = np.split(states, 2)
    drift = 1 - np.vecdot(ours, theirs) / np.sqrt(np.vecdot(ours, ours) * np.vecdot(theirs, theirs))
    # An ending is likely at many places, so it must fit better than a word to count as fitting.
    misfit = (np.where(stream == END, 2.5, 1.5) - fit).clip(0) * (stream != START)
    fit, misfit = (np.add.reduceat(values, places)[: len(texts.tokens)] for values in (fit, misfit))
    jolt = (_SNUG - fit[at] - fit.take(at + 1, mode="clip")).clip(0)
    risk = MISFIT * np.add.reduceat(misfit, texts.starts) + splices.sum(JOLT * jolt + DRIFT * drift)
    return np.add.reduceat(fit, texts.starts) / texts.sizes, risk


def _contexts(splices: Splices) -> Runs:
    """For each splice, what comes before it in the source, as a sentence."""
    starts, origin = splices.source.starts, splices.origin
    sizes = np.minimum(origin - starts[starts.searchsorted(origin, "right") - 1], _CONTEXT) + 1
    contexts = Runs(splices.source.tokens[spans(origin + 1 - sizes, sizes)], sizes)
    contexts.tokens[contexts.starts] = START
    contexts.tokens[sizes.cumsum() - 1] = END
    return contexts
