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
    """Both arrays are zero at START."""

    fit: Floats
    """(tokens,) the log of how much likelier each symbol is there than anywhere."""
    states: Floats
    """(tokens, cells) what the model has in mind just before it."""


class Syntax:
    def __init__(self) -> None:
        with np.load(DATA / "syntax.npz") as table:
            self.numbers = dict(zip(table["words"].tobytes().decode().split(), count(FIRST_WORD)))
            self._embedding = table["embedding"]
            entering, recurrent, bias, self._output, self._priors, self._alone = (
                table[name].astype(np.float32)
                for name in ("input", "recurrent", "bias", "output", "prior", "alone")
            )
        # A sigmoid is a tanh of half the sum, so with these halves one tanh serves all four gates.
        halves = np.array([0.5, 0.5, 1, 0.5], np.float32)[:, None, None]
        # (gates, inputs, cells)
        self._entering, self._recurrent, self._bias = entering * halves, recurrent * halves, bias * halves

    def read(self, sentences: Runs) -> Reading:
        """Sentences that open alike are read as one for as long as they agree."""
        symbols, tokens = renumber(sentences.tokens)
        embedded = self._embedding[symbols].astype(np.float32)
        inputs, outputs = embedded @ self._entering + self._bias, embedded @ self._output
        starts, sizes = sentences.starts, sentences.sizes
        states = np.zeros((len(tokens), outputs.shape[1]), np.float32)
        state_of = np.zeros(len(tokens), np.intp)
        hidden = cell = states[:1]
        openings: Ints = np.zeros(len(starts), np.intp)
        stored = 1
        for step in range(sizes.max(initial=0) - 1):
            going = sizes > step + 1
            starts, sizes = starts[going], sizes[going]
            distinct, openings = renumber(openings[going] * len(symbols) + tokens[starts + step])
            shorter, last = np.divmod(distinct, len(symbols))
            gates = hidden[shorter] @ self._recurrent
            gates += inputs.take(last, axis=1)
            admit, keep, news, show = np.tanh(gates, out=gates)
            cell = ((keep + 1) * cell[shorter] + (admit + 1) * news) / 2
            states[stored : stored + len(cell)] = hidden = (show + 1) * np.tanh(cell) / 2
            state_of[starts + step + 1] = stored + openings
            stored += len(cell)
        states = states[state_of]
        chances = (np.vecdot(states, outputs[tokens]) + self._priors[sentences.tokens]).clip(max=0)
        return Reading((chances - self._alone[sentences.tokens]) * (sentences.tokens != START), states)


@cache
def syntax() -> Syntax:
    return Syntax()
