"""Reads a whole sentence for what n-grams can't see, such as an `if` with no main clause.

It is a small LSTM over 10,000 words and word classes, which `benchmarks.tables.syntax` trains. Its scores
were trained to sum to one by themselves, so a word's chance costs one dot product and no softmax.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import count
from typing import NamedTuple

import numpy as np

from doggerel.core.ngram.chain import START, Floats, Ints, Runs, renumber
from doggerel.core.ngram.roles import DATA, Class, classes_of

PAUSE = 2
"""The symbol of a comma or the like. Symbols 0 and 1 are START and END."""
FIRST_CLASS = 3
FIRST_WORD = FIRST_CLASS + len(Class)


def symbols_of(words: Sequence[str], numbers: Mapping[str, int]) -> Ints:
    """A word's own symbol if it has one, and else its class's."""
    own = np.array([numbers.get(word.lower(), 0) for word in words], np.intp)
    return np.where(own > 0, own, classes_of(words) + FIRST_CLASS)


class Reading(NamedTuple):
    fit: Floats
    """(tokens,) the log of how much likelier each symbol is there than anywhere. Zero for START."""
    states: Floats
    """(marks, cells) what the model has in mind just before each marked token."""


class Syntax:
    def __init__(self) -> None:
        with np.load(DATA / "syntax.npz") as table:
            self.numbers = dict(zip(table["words"].tobytes().decode().split(), count(FIRST_WORD)))
            self._embedding = table["embedding"]
            entering, recurrent, bias, self._output, self._priors, self._alone = (
                table[name].astype(np.float32)
                for name in ("input", "recurrent", "bias", "output", "prior", "alone")
            )
        # A tanh is a sigmoid of twice the sum, so with these factors one `_sigmoid` serves all four gates.
        factors = np.array([-1, -1, -2, -1], np.float32)[:, None, None]
        # (gates, inputs, cells)
        self._entering, self._recurrent, self._bias = entering * factors, recurrent * factors, bias * factors

    def read(self, sentences: Runs, marked: Ints) -> Reading:
        """Sentences that open alike are read as one for as long as they agree."""
        symbols, tokens = renumber(sentences.tokens)
        embedded = self._embedding[symbols].astype(np.float32)
        inputs, outputs = embedded @ self._entering + self._bias, embedded @ self._output
        starts, sizes = sentences.starts, sentences.sizes
        chances = self._priors[sentences.tokens]
        states = np.zeros((len(marked), outputs.shape[1]), np.float32)
        mark_of = np.full(len(tokens), -1)
        mark_of[marked] = np.arange(len(marked))
        hidden = cell = np.zeros((1, outputs.shape[1]), np.float32)
        openings: Ints = np.zeros(len(starts), np.intp)
        for step in range(1, sizes.max(initial=0)):
            going = sizes > step
            starts, sizes = starts[going], sizes[going]
            at = starts + step
            distinct, openings = renumber(openings[going] * len(symbols) + tokens[at - 1])
            shorter, last = np.divmod(distinct, len(symbols))
            gates = hidden[shorter] @ self._recurrent
            gates += inputs.take(last, axis=1)
            admit, keep, news, show = _sigmoid(gates)
            cell = keep * cell[shorter] + admit * (2 * news - 1)
            hidden = show * (2 * _sigmoid(-2 * cell) - 1)
            chances[at] += np.vecdot(hidden[openings], outputs[tokens[at]])
            marks = mark_of[at]
            states[marks[marks >= 0]] = hidden[openings[marks >= 0]]
        fit = chances.clip(max=0) - self._alone[sentences.tokens]
        return Reading(fit * (sentences.tokens != START), states)


def _sigmoid(negated: Floats) -> Floats:
    """In place. It is far quicker than NumPy's tanh."""
    with np.errstate(over="ignore"):
        np.exp(negated, out=negated)
    negated += 1
    return np.divide(1, negated, out=negated)


@cache
def syntax() -> Syntax:
    return Syntax()
