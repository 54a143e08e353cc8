"""Turns batches of ranked draws into one run of varied pieces, which many requests share.

The run depends only on its seed, so a warm cache never changes what is written.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import count
from operator import itemgetter
from threading import Lock

import numpy as np

from doggerel.core.gate import Gate
from doggerel.core.gate.wordlist import word_list
from doggerel.core.history import History
from doggerel.core.kind import Context, Request
from doggerel.core.ngram.chain import Flags, Floats, Ints, Runs
from doggerel.core.ngram.english import Keys, extend
from doggerel.core.ngram.ranker import Ranker, Shortlist
from doggerel.core.text.scan import spans

Parts = tuple[str, ...]

SERVED = 16
"""How many pieces the first batches serve. Later ones serve twice as many, with what the first left over."""
SHUFFLED = 10
"""How many of the best pieces come in any order."""
MOST_USES = 3
"""How often one line may be used, while there is a choice."""
STALENESS = np.array([9.0, 3.0, 24.0, 36.0])
"""The cost of a rare word, a pair, a run of four and a line that earlier pieces used, over a text's length.
Without it a run is one sentence with many endings."""
LUCK = 2.0
"""Noise in the scores, so that each seed has its own favourites."""
BALANCE = 1.5
"""In a mix, the cost of a word from a corpus, for each word too many that the run has had from it."""
_LAST_RESORT = 1e5
_MOST_SURPLUS = 10
_PATIENCE = 2
"""How many batches are searched in vain before a line is used too often."""
_WAITING = 500
_SLOTS = 1 << 14
_RUN_BYTES = 800_000
_WORD, _PAIR, _FOUR, _LINE = range(4)


def allowed(words: Sequence[str], gate: Gate) -> Flags:
    """Which words pass the gate's lists. Who is present changes too often to be part of a mask."""
    reason = word_list(*gate.key).reason
    return np.array([not reason(word) for word in words], np.bool_)


class Pool(ABC):
    """A way of writing: `draw` candidates, and `render` one. Threads may share it."""

    def __init__(self, ranker: Ranker) -> None:
        self.ranker = ranker
        self.nbytes = _RUN_BYTES
        """About how much it holds. A subclass adds its large tables."""
        self._runs: dict[str, _Run] = {}
        self._lock = Lock()

    @abstractmethod
    def draw(self, rng: np.random.Generator, known: set[int]) -> Shortlist | None:
        """A batch, by `Ranker.best`. `known` also has the hashes of the `lines` that are worn out."""

    @abstractmethod
    def render(self, tokens: list[int]) -> Parts | None:
        """A candidate's lines or sentences, unless it won't do."""

    def lines(self, texts: Runs) -> Keys:
        """(lines, texts) a hash of each line, where a piece has several."""
        return np.zeros((0, len(texts.sizes)), np.uint64)

    def choose(self, request: Request, context: Context) -> Parts | None:
        """A piece that is new, fits and passes the gate, if the request's budget finds one."""
        seed, first = repr(getattr(context.rng.bit_generator.seed_seq, "entropy", 0)), request.index
        bearable = MOST_USES - 1
        if request.occasion != "preview":
            # A bot starts a new run every day, and a redraw should not give the same piece back.
            seed, first = f"{seed} {context.now.date()}", int(context.rng.integers(SHUFFLED))
            bearable = 0  # what earlier runs used is known only to the history
        history, tries = context.history, request.budget * SERVED // 2
        worn: list[tuple[int, Parts]] = []
        for parts in self._pieces(seed, first):
            text = "\n".join(parts)
            if history.has(text):
                continue
            if request.fits(text) and context.gate.allows(text):
                uses = max(history.uses(part) * (at not in request.locked) for at, part in enumerate(parts))
                if uses <= bearable:
                    return parts
                worn.append((uses, parts))
                tries = min(tries, SERVED // 2)
            if (tries := tries - 1) <= 0:
                break
        return min(worn, key=itemgetter(0))[1] if worn else None

    def _pieces(self, seed: str, first: int) -> Iterator[Parts]:
        """The run from `first` on, and then its beginning."""
        with self._lock:
            if seed not in self._runs:
                self._runs = {seed: _Run(self, seed)}
            run = self._runs[seed]
        for place in count(first):
            with self._lock:
                run.extend(self, place + 1)
            if place >= len(run.pieces):
                break
            yield run.pieces[place]
        yield from run.pieces[:first]


class _Run:
    """Takes the best waiting text again and again, while what it has taken makes like texts dearer."""

    def __init__(self, pool: Pool, seed: str) -> None:
        self.pieces: list[Parts] = []
        self._rng = np.random.default_rng(list(seed.encode()))
        self._known: set[int] = set()
        self._written = History()
        self._waiting = Shortlist(Runs.of([]), np.zeros(0))
        self._features: Ints = np.zeros((1, 0), np.intp)
        self._leanings = pool.ranker.leanings(self._waiting.texts)
        self._surplus = self._leanings.sum(axis=0)
        self._uses = np.zeros(len(STALENESS) * _SLOTS, np.int32)
        self._costs = np.zeros(len(STALENESS) * _SLOTS, np.float32)
        self._due = 0
        self._barren = 0
        """Batches since the last piece that was no last resort."""
        # Or most seeds would open with the same favourite.
        self.extend(pool, SHUFFLED)
        self._rng.shuffle(self.pieces)

    def extend(self, pool: Pool, size: int) -> None:
        """Write pieces until there are `size`, or no more can be found."""
        while len(self.pieces) < size:
            texts, scores = self._waiting
            merits = scores - self._costs.take(self._features).sum(axis=0) / texts.sizes
            merits -= BALANCE * self._leanings @ self._surplus
            best = merits.max(initial=-np.inf)
            fresh = best > -_LAST_RESORT / 500
            if len(self.pieces) >= self._due or (not fresh and self._barren < _PATIENCE):
                self._refill(pool, merits)
            elif best == -np.inf:
                return
            elif self._take(pool, int(merits.argmax())) and fresh:
                self._barren = 0

    def _refill(self, pool: Pool, merits: Floats) -> None:
        self._barren += 1
        self._due = len(self.pieces) + min(max(len(self.pieces), SERVED), 2 * SERVED)
        batch = pool.draw(self._rng, self._known)
        if batch is None:
            return
        best = np.argsort(-merits, kind="stable")[: min(_WAITING, np.isfinite(merits).sum())]
        old = self._waiting.take(best)
        texts = Runs.join([old.texts, batch.texts])
        luck = LUCK * self._rng.gumbel(size=len(batch.scores))
        self._waiting = Shortlist(texts, np.append(old.scores, batch.scores + luck))
        self._features, self._leanings = _features(pool, texts), pool.ranker.leanings(texts)

    def _take(self, pool: Pool, place: int) -> bool:
        texts, scores = self._waiting
        scores[place] = -np.inf
        start = texts.sizes[:place].sum()
        parts = pool.render(list(filter(None, texts.tokens[start : start + texts.sizes[place] - 1].tolist())))
        if not parts or self._written.has(" ".join(parts)):
            return False
        self.pieces.append(parts)
        self._written.add(parts)
        self._surplus = (self._surplus + self._leanings[place]).clip(-_MOST_SURPLUS, _MOST_SURPLUS)
        slots = self._features[:, place]
        self._uses[slots] += slots > 0
        uses, kinds = self._uses[slots], slots // _SLOTS
        worn = (kinds == _LINE) & (uses >= MOST_USES)
        if worn.any():
            lines = pool.lines(texts.take(np.array([place])))[:, 0]
            self._known.update(lines[worn[kinds == _LINE]].tolist())
        self._costs[slots] = (
            pool.ranker.taste.staleness * STALENESS[kinds] * np.log1p(uses) + _LAST_RESORT * uses * worn
        )
        return True


def _features(pool: Pool, texts: Runs) -> Ints:
    """(features, texts) the slots of each text's rare words, pairs, runs of four and lines. Slot 0 pads."""
    keys = pool.ranker.keys(texts.tokens)
    words = extend(keys * 0, keys)
    pairs = extend(np.roll(words, 1), keys)
    fours = extend(np.roll(pairs, 2), pairs)
    rows, columns = spans(texts.sizes * 0, texts.sizes), np.repeat(np.arange(len(texts.sizes)), texts.sizes)
    table = np.zeros((3, texts.sizes.max(), len(texts.sizes)), np.intp)
    rare = pool.ranker.rare(texts.tokens)
    table[:, rows, columns] = _slots(words, _WORD) * rare, _slots(pairs, _PAIR), _slots(fours, _FOUR)
    lines = pool.lines(texts)
    # The first rows reach back into the text before.
    return np.vstack(
        [table[_WORD, 1:], table[_PAIR, 1:], table[_FOUR, 3:], _slots(extend(lines * 0, lines), _LINE)]
    )


def _slots(hashes: Keys, kind: int) -> Ints:
    return (hashes >> np.uint64(40)).astype(np.intp) % (_SLOTS - 1) + 1 + kind * _SLOTS
