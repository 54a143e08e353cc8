"""The model of how a speaker or a corpus strings words together."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from threading import Lock
from typing import Annotated, Any, Literal, cast

import numpy as np
from numpy.typing import NDArray
from pydantic import BeforeValidator

from doggerel.core.errors import TooLittle
from doggerel.core.model import Arrays, Material, Model, pack_json, unpack_json
from doggerel.core.ngram.chain import END, START, Chain, Floats, Ints, Runs, count_grams, renumber
from doggerel.core.ngram.copying import Copies, Fingerprints
from doggerel.core.ngram.roles import ROLE_BITS, classes_of, roles
from doggerel.core.ngram.splices import spliced
from doggerel.core.ngram.vocabulary import PAUSE_BITS, Vocabulary, paused
from doggerel.core.text.clean import Speech, clean
from doggerel.core.text.scan import Scan

FEWEST_WORDS = 30
QUIET = 3000
"""A voice with no more tokens than this seldom has a word twice in one role."""
RICH = 30_000
"""One with more tokens than this can afford to splice only on two shared words or more."""
MOST_TOKENS = 80_000
"""A larger one is spliced from a sample of this size, which still holds millions of new sentences."""
PRUNED_FROM = 680_000
_NO_RUNS = np.zeros(0, np.intp)
_KEPT = 6

Order = Annotated[
    Literal["auto", 1, 2, 3, 4],
    BeforeValidator(lambda order: int(order) if isinstance(order, str) and order.isdecimal() else order),
]


class Voice(Model):
    """Cleaned sentences, their chain and their copy check. The option `order` is 1 to 4, or `auto`."""

    version = 6

    @classmethod
    def train(cls, material: Material, /, *, order: int | str = "auto") -> Arrays:
        scan = Scan.of(material)
        speech = clean(scan, material)
        runs, sources = _distinct_runs(speech)
        if (runs.tokens > END).sum() < FEWEST_WORDS:
            raise TooLittle(f"there is too little to go on: fewer than {FEWEST_WORDS} words of plain text")
        classes = np.append(np.uint8(0), classes_of(speech.words))
        mix = _mix(material, runs, sources, len(classes))
        weights = mix.get("weights")
        lists = np.array([source.genre == "list" for source in material.sources])
        listed = bool(np.average(lists[sources], weights=weights) > 0.75)
        return {
            "classes": classes,
            "about": pack_json({"order": order, "listed": listed}),
            "words": np.frombuffer("\n".join(["", *speech.words]).encode(), np.uint8),
            "uses": np.bincount(runs.tokens >> PAUSE_BITS, minlength=len(classes)).astype(np.int32),
            "tokens": runs.tokens.astype(np.int32),
            "sizes": runs.sizes.astype(np.int32),
            **mix,
            **_chain(runs, order, weights, classes, 1 if len(runs.tokens) <= RICH else 2).arrays(),
            **Copies.of_scan(scan),
        }

    def __init__(self, arrays: Arrays) -> None:
        about = unpack_json(arrays["about"])
        self.order: int | str = about["order"]
        self.listed: bool = about["listed"]
        """Whether it is mostly the items of lists, such as headlines, which have a grammar of their own."""
        self.runs = Runs(arrays["tokens"], arrays["sizes"])
        self.chain = Chain.load(arrays)
        self.copies = Copies(arrays)
        self.vocabulary = Vocabulary(arrays["words"], arrays["classes"], arrays["uses"])
        self._weights = arrays.get("weights")
        self.leanings = arrays.get("leanings")
        """(words, corpora) in a mix, each corpus's share of a word's uses, less its share of all."""
        self._kept: dict[Hashable, Any] = {}
        self._lock = Lock()

    def sample(self, words: Sequence[int], size: int = 12_000) -> tuple[Runs, Floats | None]:
        """About `size` tokens of runs from all over, more that hold these words, and their weights."""
        runs = self.runs
        places = np.flatnonzero(self.vocabulary.tokens_of(words)[runs.tokens])
        # Each word gets its own share, or a common one would crowd out a rare one.
        uses = [places[runs.tokens[places] >> PAUSE_BITS == word] for word in words]
        opening = places[runs.tokens[places - 1] == START]
        places = np.concatenate([_spread(some, 600 // (len(words) + 1) + 1) for some in (opening, *uses)])
        holding = runs.starts.searchsorted(places, "right") - 1
        return _thinned(runs, self._weights, size, holding)

    def chains(self, words: Sequence[int]) -> list[Chain]:
        """The chains to draw from, if even the rarest uses of these words must be within reach.

        Where the choice is narrow, a second, loose one splices at any shared word, whatever its role.
        """
        if not words and (self.order != "auto" or len(self.runs.tokens) > QUIET):
            return [self.chain]
        runs, weights = self.sample(words)
        careful = _chain(runs, self.order, weights, self.vocabulary.classes) if words else self.chain
        return [careful, _chain(runs, self.order, weights, None)] if self.order == "auto" else [careful]

    def keep[T](self, key: Hashable, build: Callable[[], T]) -> T:
        """What `build` derives from this model, kept for the last few keys. Its `nbytes` are counted."""
        with self._lock:
            self._kept[key] = value = self._kept.pop(key) if key in self._kept else build()
            if len(self._kept) > _KEPT:
                del self._kept[next(iter(self._kept))]
        return cast(T, value)

    @property
    def derived_bytes(self) -> int:
        # Not under the lock, which a slow `build` may hold.
        return sum(getattr(value, "nbytes", 0) for value in list(self._kept.values()))

    @cached_property
    def lengths(self) -> range:
        """How many words its longer sentences have: shorter ones leave no room to be new."""
        runs = self.runs
        whole = (runs.tokens[runs.starts] == START) & (runs.tokens[runs.sizes.cumsum() - 1] == END)
        middle, long = np.percentile(np.append(runs.sizes[whole] - 2, [8]), [45, 90]).astype(int).tolist()
        shortest = min(max(middle, 6), 9)
        return range(shortest, min(max(long, shortest + 4), 14) + 1)


def _spread(items: Ints, most: int) -> Ints:
    return items[:: len(items) // most + 1]


def _thinned(
    runs: Runs, weights: Floats | None, tokens: int, wanted: Ints = _NO_RUNS
) -> tuple[Runs, Floats | None]:
    """The `wanted` runs, others from all over with about so many `tokens`, and their weights."""
    size = tokens * len(runs.sizes) // len(runs.tokens) + 1
    if weights is None or len(runs.sizes) <= size:
        chosen = np.union1d(wanted, np.linspace(0, len(runs.sizes), size, endpoint=False, dtype=np.intp))
        return runs.take(chosen), None if weights is None else weights[chosen]
    # A mix is sampled by weight, and then a run weighs as often as it was hit.
    ladder = weights.cumsum(dtype=float)
    hit = ladder.searchsorted(np.linspace(0, ladder[-1], size, endpoint=False))
    chosen, hits = np.unique(np.append(wanted, hit), return_counts=True)
    return runs.take(chosen), hits.astype(np.float32)


def _distinct_runs(speech: Speech) -> tuple[Runs, Ints]:
    """The runs as tokens, and their sources. What is said again and again counts once."""
    sizes = np.diff(speech.starts, append=len(speech.ids))
    prints = Fingerprints(speech.ids + 1).of(speech.starts, speech.starts + sizes)
    _, firsts = np.unique(prints + speech.opens + np.uint64(2) * speech.closes, return_index=True)
    firsts.sort()
    words = Runs((speech.ids + 1) << PAUSE_BITS | speech.pauses, sizes).take(firsts)
    opens, closes = speech.opens[firsts], speech.closes[firsts]
    runs = Runs(np.full(len(words.tokens) + opens.sum() + closes.sum(), -1), words.sizes + opens + closes)
    starts = runs.starts
    runs.tokens[starts[opens]] = START
    runs.tokens[(starts + runs.sizes - 1)[closes]] = END
    runs.tokens[runs.tokens < 0] = words.tokens
    return runs, speech.sources[firsts]


def _mix(material: Material, runs: Runs, sources: Ints, words: int) -> Arrays:
    """The runs' weights, which give each corpus its share whatever its size, and the words' leanings."""
    if not material.weights:
        return {}
    names, corpus_of = np.unique([source.corpus for source in material.sources], return_inverse=True)
    corpora = corpus_of[sources]
    shares = np.array([material.weights.get(name, 1.0) for name in names.tolist()]).clip(1e-9)
    weights = (shares / np.bincount(corpora, runs.sizes, len(names)).clip(1))[corpora]
    cells = (runs.tokens >> PAUSE_BITS) * len(names) + corpora.repeat(runs.sizes)
    uses = np.bincount(cells, weights.repeat(runs.sizes), words * len(names)).reshape(words, -1)
    leanings = uses / uses.sum(axis=1, keepdims=True).clip(1e-30) - uses.sum(axis=0) / uses.sum()
    leanings[0] = 0
    return {"weights": weights.astype(np.float32), "leanings": leanings.astype(np.float32)}


def _chain(
    runs: Runs,
    order: int | str,
    weights: Floats | None,
    classes: NDArray[np.uint8] | None,
    narrowest: int = 1,
) -> Chain:
    """With the words' `classes`, sentences are spliced only where a word has the same role in both."""
    if order != "auto":
        # A large corpus keeps only the n-grams that it uses several times, which take less room.
        least = int(np.ceil((len(runs.tokens) / PRUNED_FROM) ** (1 / 3)))
        return Chain.count(runs, int(order), least=least, weights=weights)
    if len(runs.tokens) > MOST_TOKENS:
        runs, weights = _thinned(runs, weights, MOST_TOKENS)
    keys = runs.tokens.astype(np.intp)
    if classes is not None:
        keys = keys << ROLE_BITS | roles(classes[keys >> PAUSE_BITS], paused(keys), runs.starts)
    grams = list(count_grams(Runs(renumber(keys)[1], runs.sizes), narrowest + 1, least=2))
    return spliced(runs, [some.ending for some in grams[-2:]], weights, narrowest)
