"""Sets a voice to a metre: the constraint on the sampler, and the cutting of its draws into lines."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, compress

import numpy as np

from doggerel.bots.haiku.breaks import Breaks, may_end
from doggerel.bots.haiku.steering import taste_for
from doggerel.core.api import Gate
from doggerel.core.ngram.chain import END, Flags, Floats, Ints, Runs
from doggerel.core.ngram.chainpool import ChainPool
from doggerel.core.ngram.english import Keys
from doggerel.core.ngram.pool import Parts, allowed
from doggerel.core.ngram.sampler import Constraint
from doggerel.core.ngram.voice import Voice
from doggerel.core.sound import count, count_words
from doggerel.core.sound.dictionary import dictionary
from doggerel.core.text.sentences import split_sentences
from doggerel.core.text.tokens import tokenise

TURN_AT_BREAK, TURN_IN_LINE = 0.001, 0.00001
"""The weight of starting a second sentence. There are so many ways to do it that it must be small."""
TURN_AT_STANZA = 1e4
SENTENCE = 14
_CERTAIN = 1e12


def _turns(breaks: Sequence[int], total: int) -> dict[int, float]:
    """Where a sentence may end. A longer form turns after each haiku's length, as a tanka does."""
    turns = dict.fromkeys(range(2, total - 2), TURN_IN_LINE) | dict.fromkeys(breaks, TURN_AT_BREAK)
    turned = 0
    for place in breaks:
        if place - turned >= SENTENCE and total - place >= SENTENCE // 2:
            turns[place], turned = TURN_AT_STANZA, place
    return turns


def _repeats(parts: Sequence[str]) -> bool:
    return len({part.lower().rstrip(".,?") for part in parts}) < len(parts)


class Poet(ChainPool):
    """Writes in one form, perhaps about one word, and perhaps around lines that must be kept."""

    def __init__(
        self,
        voice: Voice,
        form: Sequence[int],
        gate: Gate,
        about: str | None,
        locked: Mapping[int, str],
        one_speaker: bool,
    ) -> None:
        self._locked = {number: line for number, line in locked.items() if 0 <= number < len(form)}
        *self._starts, self._total = accumulate(form, initial=0)
        kept = [token for line in self._locked.values() for token in tokenise(line)]
        wanted = [word for token in kept for word in voice.vocabulary.find(token)]
        super().__init__(voice, taste_for(voice, one_speaker), about, wanted)
        self._syllables = self._count(gate, {word.lower() for word in (*kept, about or "")})

        breaks = self._starts[1:]
        turns = _turns(breaks, self._total)
        pinned = self._pin(turns)
        constraint = Constraint(
            self._syllables, {self._total}, breaks, turns, self.required(self._syllables), pinned
        )
        self._breaks = Breaks(self.ranker)
        self.constrain(constraint, lambda tokens: np.exp(-self._breaks.costs(tokens, np.arange(len(tokens)))))

    def _count(self, gate: Gate, asked: set[str]) -> Ints:
        """(tokens,) syllables, or zero for a word that is barred or that readers may count differently."""
        words = self.ranker.words
        lower = [word.lower() for word in words]
        # A number is read in many ways, and a rare word with no listed sound is as often a slip as a term.
        plain = np.array([word[0].isalpha() and "." not in word for word in words], np.bool_)
        plain &= (dictionary().syllables[dictionary().rows(lower)] > 0) | (self.ranker.uses > 2)
        plain |= np.array([word in asked for word in lower], np.bool_)
        wanted = list(compress(words, plain.tolist()))
        counts, certain = count_words(wanted)
        syllables = np.zeros(len(words), np.int8)
        syllables[plain] = counts.clip(max=99) * (certain & allowed(wanted, gate))
        return self.ranker.by_token(syllables)

    def _pin(self, turns: dict[int, float]) -> dict[int, Flags]:
        """Hold the words of kept lines in their places, and end sentences just where those lines do."""
        vocabulary, pinned = self.ranker.vocabulary, {}
        for number, line in self._locked.items():
            place = self._starts[number]
            for token in tokenise(line):
                if token in (".", "?"):
                    turns[place] = _CERTAIN
                elif syllables := count(token).syllables:
                    pinned[place] = vocabulary.tokens_of(vocabulary.find(token))
                    place += syllables
                    turns.pop(place, None)
        return pinned

    def _firsts(self, texts: Runs) -> Ints:
        """(texts, lines) the place of each line's first word."""
        points = self._total * np.arange(len(texts.sizes))[:, None] + self._starts
        return np.asarray(self._syllables.take(texts.tokens).cumsum().searchsorted(points, "right"))

    def faults(self, texts: Runs) -> Floats:
        costs = self._breaks.costs(texts.tokens, self._firsts(texts)[:, 1:])
        return np.asarray(self.ranker.taste.breaks * costs.sum(axis=1))

    def lines(self, texts: Runs) -> Keys:
        keys, firsts = self.ranker.keys(texts.tokens) * (texts.tokens > END), self._firsts(texts)
        hashes = np.add.reduceat(keys, firsts.ravel()).reshape(firsts.shape).T
        return np.delete(hashes, list(self._locked), axis=0)

    def render(self, tokens: list[int]) -> Parts | None:
        lines: list[list[str]] = []
        spent = 0
        counts = self._syllables[[token for token in tokens if token != END]].tolist()
        for word, syllables in zip(self.ranker.vocabulary.write(tokens), counts, strict=True):
            if spent in self._starts:
                lines.append([])
            lines[-1].append(word)
            spent += syllables
        verse = tuple(map(" ".join, lines))
        if any(verse[number] != line for number, line in self._locked.items()):
            return None
        if _repeats(verse) or _repeats(split_sentences(" ".join(verse))):
            return None
        return verse if all(may_end(line[-1]) for line in lines) else None
