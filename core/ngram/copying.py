"""The one limit on copying: no run of more than eight words from a passage, and no whole passage or sentence.

Only hashes are kept. Words are compared whatever their case and punctuation.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from doggerel.core.model import Arrays, Material, Model
from doggerel.core.ngram.chain import Ints, Runs, changes, look_up
from doggerel.core.text.scan import Scan, Sort, spans
from doggerel.core.text.tokens import WORD, words

LONGEST_RUN = 8
SHORT_SENTENCE = 3
"""A piece may hold a sentence of up to this many words that somebody said: `I know.`"""
_BASE = 0x9E3779B97F4A7C15

Hashes = NDArray[np.uint32]


def hash_words(tokens: Sequence[str]) -> Runs:
    """A run of hashes for each lower-case token: none for a mark, and two for `well-read`."""
    odd = np.flatnonzero(~np.fromiter(map(str.isalpha, tokens), np.bool_, len(tokens)))
    parts = [WORD.findall(tokens[at]) for at in odd.tolist()]
    sizes = np.ones(len(tokens), np.intp)
    sizes[odd] = list(map(len, parts))
    hashes = np.repeat(crc(tokens), sizes)
    hashes[spans((sizes.cumsum() - sizes)[odd], sizes[odd])] = crc(list(chain.from_iterable(parts)))
    return Runs(hashes, sizes)


def crc(texts: Sequence[str]) -> NDArray[np.uint64]:
    return np.fromiter(map(crc32, map(str.encode, texts)), np.uint64, len(texts)) + np.uint64(1)


def _powers(base: int, count: int) -> NDArray[np.uint64]:
    powers = np.full(count, base, np.uint64)
    return powers.cumprod(out=powers)


class Fingerprints:
    """Hashes any stretch of a sequence in constant time."""

    def __init__(self, values: Ints) -> None:
        self._sums = np.zeros(len(values) + 1, np.uint64)
        terms = _powers(_BASE, len(values))
        terms *= values.astype(np.uint64, copy=False)
        np.cumsum(terms, out=self._sums[1:])
        self._undo = _powers(pow(_BASE, -1, 2**64), len(values) + 1)

    def of(self, starts: Ints, ends: Ints) -> NDArray[np.uint64]:
        return np.asarray(
            (self._sums[ends] - self._sums[starts]) * self._undo[starts] * np.uint64(_BASE**2 % 2**64)
        )

    def short(self, starts: Ints, ends: Ints) -> Hashes:
        return (self.of(starts, ends) >> np.uint64(32)).astype(np.uint32)

    def windows(self, starts: Ints, ends: Ints) -> tuple[Hashes, Ints]:
        """Every run that is one word too long within the stretches, and how many each has."""
        counts = np.maximum(ends - starts - LONGEST_RUN, 0)
        firsts = spans(starts, counts)
        return self.short(firsts, firsts + LONGEST_RUN + 1), counts


def _holds(known: Hashes, hashes: Hashes) -> NDArray[np.bool_]:
    return np.asarray(known[look_up(known, hashes)] == hashes)


class Copies(Model):
    """Get it by `corpus.model(Copies)`, or merge what `train` returns into another model's arrays."""

    @classmethod
    def train(cls, material: Material, /, **options: Any) -> Arrays:
        return cls.of_scan(Scan.of(material))

    @staticmethod
    def of_scan(scan: Scan) -> Arrays:
        said = hash_words(scan.lowered).take(scan.ids)
        prints, places, sorts = Fingerprints(said.tokens), said.starts, scan.sorts.take(scan.ids)
        breaks = np.flatnonzero(sorts == Sort.NEWLINE)
        lines = places[breaks]
        stops = places[(sorts == Sort.NEWLINE) | (sorts == Sort.STOP)]
        # A chat line is as much a quotation without the nick that it starts with.
        past_nick = np.minimum(breaks[:-1] + 2, breaks[1:])
        second = places[past_nick]
        first_stop = stops.take(stops.searchsorted(second, "right"), mode="clip")
        stretches = (
            (lines[:-1], lines[1:]),
            (stops[:-1], stops[1:]),
            (second, lines[1:]),
            (second, first_stop),
        )
        wholes = np.concatenate([np.zeros(1, np.uint32), *(prints.short(*stretch) for stretch in stretches)])
        wholes.sort()
        runs = np.append(np.uint32(0), prints.windows(lines[:-1], lines[1:])[0])
        runs.sort()
        wholes = wholes[changes(wholes)]
        return {"copies.runs": runs, "copies.wholes": wholes}

    def __init__(self, arrays: Arrays) -> None:
        self._runs, self._wholes = arrays["copies.runs"], arrays["copies.wholes"]

    def copied(self, text: str) -> bool:
        """Whether the text holds too long a run from a passage, or is a whole passage or sentence."""
        hashes = crc(words(text))
        return bool(len(hashes) and self.among(Runs(hashes, np.array([len(hashes)])))[0])

    def among(self, texts: Runs, wholes_only: bool = False) -> NDArray[np.bool_]:
        """The same for many texts, each a run of hashes from `hash_words`."""
        prints, starts = Fingerprints(texts.tokens), texts.starts
        ends = starts + texts.sizes
        copied = _holds(self._wholes, prints.short(starts, ends))
        if not wholes_only:
            windows, counts = prints.windows(starts, ends)
            copied[np.repeat(np.arange(len(starts)), counts)[_holds(self._runs, windows)]] = True
        return copied
