"""The one ranker: it steers the sampler towards usual English, and scores what is drawn.

N-gram tables score every draw. The best that are no quotations go on to the slower model of syntax.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from doggerel.core.ngram import english, sense
from doggerel.core.ngram.chain import END, START, Chain, Flags, Floats, Ints, Runs
from doggerel.core.ngram.clashes import Clashes
from doggerel.core.ngram.copying import SHORT_SENTENCE, Fingerprints, hash_words
from doggerel.core.ngram.splices import Splices
from doggerel.core.ngram.syntax import symbols_of, syntax
from doggerel.core.ngram.vocabulary import PAUSE_BITS
from doggerel.core.ngram.voice import QUIET, Voice

_RARE = -5.5
"""The log chance below which a word carries meaning, and is noticed if it comes twice."""


@dataclass(frozen=True)
class Taste:
    """What each sign of good text is worth. The defaults put sense first."""

    own: float = 0.3
    """In drawing: the power of the voice's own chances."""
    steer: float = 0.05
    """In drawing: the power of the general ones."""
    splicing: float = 0.8
    """In drawing: the weight of one more splice. It is less in a large corpus, which needs fewer."""
    commonness: float = 3.0
    """How much of its rarity counts against a word. At zero only its fit to the context does."""
    habit: float = 1.5
    """Words that the voice uses more than most people do."""
    ceiling: float = 6.0
    """The most that one word's fit can earn, or stock phrases such as `be able to` would always win."""
    length: float = 0.0
    """Each word. In verse, more words are shorter ones."""
    repeat: float = 3.0
    """A word that comes twice. A pair of words costs three times as much."""
    turn: float = 4.0
    """Each sentence after the first."""
    splice: float = 3.0
    """Each splice, beside the risk that its place brings."""
    risk: float = 8.0
    """The log odds against its making sense."""
    syntax: float = 5.0
    """The mean fit under the model of syntax."""
    clash: float = 12.0
    """A pronoun or a tense that disagrees with the start of its sentence."""
    loose: float = 6.0
    """A draw that may be spliced where a word has two roles."""
    breaks: float = 2.5
    """What the kind says that its line breaks cost."""
    echo: float = 3.0
    """Each word by which one stretch is more than most of the text."""
    crowding: float = 3.0
    """In choosing the shortlist: a rare word that all the best of the batch hold."""
    staleness: float = 2.5
    """In choosing from it: words and phrases that earlier pieces used."""
    mix: float = 20.0
    """How far a text's words are from the shares that the corpora of a mix should have."""
    draws: int = 3072
    """In a batch."""
    shortlist: int = 192
    """How many of a batch the model of syntax reads."""


class Shortlist(NamedTuple):
    texts: Runs
    scores: Floats
    """(texts,) higher is better."""

    def take(self, places: Ints) -> Shortlist:
        return Shortlist(self.texts.take(places), self.scores[places])


class Ranker:
    """For texts that are made from a `source`, which is some of a voice's runs."""

    def __init__(self, voice: Voice, source: Runs, taste: Taste) -> None:
        # The voice keeps its rankers, so holding it here would make a cycle and delay freeing both.
        self.vocabulary, self._copies, self.taste = voice.vocabulary, voice.copies, taste
        self._source, self._leanings, uses = source, voice.leanings, voice.vocabulary.uses
        self._held = np.flatnonzero(np.bincount(source.tokens >> PAUSE_BITS)[1:]) + 1
        self.words = [voice.vocabulary.words[word] for word in self._held.tolist()]
        """Those of the voice's words that are in the source."""
        self.uses = uses[self._held]
        # From here on a word is known by its place in `words`, after START and END.
        self._places = self.by_token(np.arange(len(self.words), dtype=np.int32) + 2)
        self._places[END] = END
        self._keys = np.append(english.BOUNDS, english.word_keys(self.words))
        self._skeletons = np.append(english.BOUNDS + np.uint64(1), english.skeleton_keys(self.words))
        symbols = np.append([START, END], symbols_of(self.words, syntax().numbers))
        self._symbols = symbols.astype(np.int16)[self._places]
        classes = np.append(np.zeros(2, np.uint8), voice.vocabulary.classes[self._held])
        self._clashes = Clashes(["", "", *self.words], classes)
        self._hashes = hash_words(["", "", *map(str.lower, self.words)])
        usual = english.odds(self._keys, 1).alone
        self._rare = usual < _RARE
        # The two added to each side keep a single use, which may be a slip, from counting as a habit.
        habit = np.log((self.uses + 2) / (uses.sum() * np.exp(usual[2:]) + 2)).clip(max=2.5)
        self._worth = (taste.commonness * usual + taste.habit * np.append([0, 0], habit)).astype(np.float32)

    def by_token(self, values: NDArray[Any]) -> NDArray[Any]:
        """Turn an array over `words` into one over the voice's tokens, with zero for the rest."""
        spread = np.zeros((len(self.vocabulary.uses), 1 << PAUSE_BITS), values.dtype)
        spread[self._held] = values[:, None]
        return spread.ravel()

    def weights(self, chain: Chain) -> Floats:
        """(edges,) for the sampler: the voice's chances, tilted towards what is usual."""
        if self._leanings is not None:
            return chain.chance  # any tilt would favour the corpus that is nearest to usual English
        taste, said = self.taste, chain.tokens != START
        merits = chain.totals(self._merits(self._places[chain.tokens], chain.text.starts))
        # Less the mean, so that a draw gains nothing by its length.
        sizes = chain.totals(said)
        merits -= sizes * merits.sum() / max(sizes.sum(), 1)
        weights = np.exp(taste.own * np.log(chain.chance) + taste.steer * merits)
        # Scaled so that one more edge multiplies a draw's weight by `splicing`, on the whole.
        splicing = taste.splicing * np.sqrt(QUIET / max(len(said), QUIET))
        onward = weights @ chain.onward(weights) / max(weights.sum(), 1e-30)
        return np.asarray(weights * splicing / max(onward, 0.1))

    def best(
        self, stream: Runs, known: set[int], bonus: Floats | None = None, origins: Ints | None = None
    ) -> Shortlist | None:
        """The best texts that are new and no quotations. Each is a run of whole sentences.

        `known` holds the hashes of those that were judged before, and gains these. `origins` are as
        `splices.origins` gives them.
        """
        taste, starts = self.taste, stream.starts
        hashes, places = np.unique(
            Fingerprints(stream.tokens + 1).of(starts, starts + stream.sizes), return_index=True
        )
        new = np.array([number not in known for number in hashes.tolist()], np.bool_)
        new &= ~self._copied(stream.take(places))
        if not new.any():
            return None
        hashes, places = hashes[new], places[new]
        marks = Runs(np.zeros_like(stream.tokens) if origins is None else origins, stream.sizes).take(places)
        stream = stream.take(places)
        scores = self._fluency(stream) - self._splicing(Splices.of(stream, marks.tokens, self._source))
        scores += 0 if bonus is None else bonus[places]
        order = np.argsort(self._crowding(stream, scores) - scores, kind="stable")[: taste.shortlist]
        known.update(hashes[order].tolist())
        stream = stream.take(order)
        fit, risk = sense.read(Splices.of(stream, marks.take(order).tokens, self._source), self._symbols)
        clashes = self._clashes.count(Runs(self._places[stream.tokens], stream.sizes))
        return Shortlist(
            stream, scores[order] + taste.syntax * fit - taste.risk * risk - taste.clash * clashes
        )

    def keys(self, tokens: Ints) -> english.Keys:
        """A hash of each token's word, whatever its case and the pause after it."""
        keys: english.Keys = self._keys[self._places[tokens]]
        return keys

    def rare(self, tokens: Ints) -> Flags:
        rare: Flags = self._rare[self._places[tokens]]
        return rare

    def leanings(self, texts: Runs) -> Floats:
        """(texts, corpora) in a mix, how many more words each text has from a corpus than its share."""
        if self._leanings is None:
            return np.zeros((len(texts.sizes), 0))
        return np.add.reduceat(self._leanings[texts.tokens >> PAUSE_BITS], texts.starts)

    def _merits(self, words: Ints, starts: Ints | None = None) -> Floats:
        """For each word of a stream, its worth and how much its context speaks for it and for its class."""
        word = english.odds(self._keys[words], english.WORD_ORDER, starts)
        skeleton = english.odds(self._skeletons[words], english.SKELETON_ORDER, starts)
        fit = word.in_context - word.alone + skeleton.in_context - skeleton.alone
        return np.asarray((fit.clip(max=self.taste.ceiling) + self._worth[words]) * (words != START))

    def _fluency(self, stream: Runs) -> Floats:
        taste = self.taste
        words, starts = self._places[stream.tokens], stream.starts
        sentences = np.add.reduceat(words == START, starts)
        total = np.add.reduceat(self._merits(words), starts)
        total -= taste.mix * np.abs(self.leanings(stream)).max(axis=1, initial=0)
        faults = taste.repeat * self._repeats(Runs(words, stream.sizes)) + taste.turn * sentences
        said = stream.sizes - sentences
        return np.asarray(total / said + taste.length * (said - sentences) - faults)

    def _splicing(self, splices: Splices) -> Floats:
        taste = self.taste
        costs = splices.sum(taste.splice + taste.risk * sense.risks(splices, self.vocabulary.classes))
        return costs + taste.echo * splices.echoes()

    def _crowding(self, stream: Runs, scores: Floats) -> Floats:
        """A cost for the rare words that the best texts share, or the shortlist would have one subject."""
        words = self._places[stream.tokens]
        leading = np.zeros(len(scores), np.bool_)
        leading[np.argsort(-scores, kind="stable")[: 2 * self.taste.shortlist]] = True
        shares = np.bincount(words[leading.repeat(stream.sizes)], minlength=len(self._rare)) / leading.sum()
        return np.asarray(self.taste.crowding * np.add.reduceat((shares * self._rare)[words], stream.starts))

    def _repeats(self, stream: Runs) -> Floats:
        words, count = stream.tokens, len(stream.sizes)
        owned = np.repeat(np.arange(count), stream.sizes) << 44 | words
        pairs = (owned[1:] | words[:-1].astype(np.intp) << 22)[(words[1:] > END) & (words[:-1] > END)]
        keys = np.sort(np.append(owned[self._rare[words]], pairs))
        again = keys[1:][keys[1:] == keys[:-1]]
        return np.bincount(again >> 44, np.where(again >> 22 & (1 << 22) - 1, 3, 1), count)

    def _copied(self, stream: Runs) -> Flags:
        hashes, starts = self._hashes.take(self._places[stream.tokens]), stream.starts
        copied = self._copies.among(Runs(hashes.tokens, np.add.reduceat(hashes.sizes, starts)))
        opens = np.flatnonzero(stream.tokens == START)
        if len(opens) > len(starts):
            sentences = Runs(hashes.tokens, np.add.reduceat(hashes.sizes, opens))
            quoted = self._copies.among(sentences, wholes_only=True) & (sentences.sizes > SHORT_SENTENCE)
            copied[starts.searchsorted(opens[quoted], "right") - 1] = True
        return copied
