"""The one counter: sequences of token ids become a chain of states joined by weighted edges.

`Chain.count` makes the plain n-gram chain, whose edges say a word each. `splices.spliced` makes the one that
reads better, whose edges say several.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from doggerel.core.model import Arrays
from doggerel.core.text.scan import spans

Ints = NDArray[np.integer]
Floats = NDArray[np.floating]
Flags = NDArray[np.bool_]

START = 0
"""The token before every sentence, and the state that it leads to."""
END = 1
"""The token after every sentence. Ids from 2 are the caller's."""


class Runs(NamedTuple):
    """Runs of tokens, end to end. One that is a whole sentence lies between START and END."""

    tokens: Ints
    sizes: Ints

    @classmethod
    def of(cls, sentences: Iterable[Sequence[int]]) -> Runs:
        runs = [(START, *sentence, END) for sentence in sentences]
        tokens = np.array([token for run in runs for token in run], np.intp)
        return cls(tokens, np.array([len(run) for run in runs], np.intp))

    @classmethod
    def join(cls, several: Sequence[Runs]) -> Runs:
        return cls(*map(np.concatenate, zip(*several, strict=True)))

    @property
    def starts(self) -> Ints:
        return np.asarray(np.cumsum(self.sizes, dtype=np.intp) - self.sizes)

    def take(self, runs: Ints) -> Runs:
        sizes = self.sizes.take(runs)
        return Runs(self.tokens.take(spans(self.starts.take(runs), sizes)), sizes)


def look_up(table: Ints, keys: Ints) -> NDArray[np.intp]:
    """The place of the last item of a sorted table that is no greater than each key; -1 if there is none.

    Searching for the keys in their order keeps the table's pages warm, and is about three times as fast.
    """
    order = keys.argsort()
    places = np.empty(len(keys), np.intp)
    places[order] = table.searchsorted(keys.take(order), "right")
    return places - 1


class Grams(NamedTuple):
    """The distinct n-grams of one length, sorted by prefix. Each array is (grams,)."""

    prefix: Ints
    """Among the grams one shorter: this one without its last token."""
    suffix: Ints
    """Likewise, without its first token."""
    token: Ints
    uses: Ints
    weight: Floats | Ints
    """Its uses, each weighed as its run is."""
    seen: Ints
    """A place in the runs where it ends. Single tokens have none."""
    ending: Ints
    """(tokens,) the gram that ends at each place, or -1."""


def count_grams(runs: Runs, order: int, least: int = 1, weights: Floats | None = None) -> Iterator[Grams]:
    """Grams of length 1 to `order`. Those longer than one token need `least` uses."""
    tokens = runs.tokens.astype(np.intp, copy=False)
    kinds = int(tokens.max(initial=END)) + 1
    follows = np.ones(len(tokens) + 1, np.bool_)
    follows[runs.starts] = follows[-1] = False
    heft = None if weights is None else np.repeat(weights, runs.sizes)
    typical = 1 if heft is None or not len(heft) else np.median(heft)
    counts = np.bincount(tokens, minlength=kinds)
    nothing = np.zeros(kinds, np.intp)
    weight: Floats | Ints = counts if heft is None else np.bincount(tokens, heft, kinds)
    yield Grams(nothing, nothing, np.arange(kinds), counts, weight, nothing, tokens)

    ending = tokens
    for _ in range(order - 1):
        counted = ending >= 0
        usable = follows[1:-1] & counted[:-1] & counted[1:]
        keys, at = sort_with(
            (ending[:-1] * kinds + tokens[1:])[usable], np.flatnonzero(usable) + 1, len(tokens)
        )
        firsts = np.flatnonzero(changes(keys))
        counts = np.diff(firsts, append=len(keys))
        weight = counts if heft is None or not len(at) else np.add.reduceat(heft[at], firsts)
        # A small corpus with a large share of a mix must not be pruned away.
        kept = np.maximum(counts, weight / typical) >= least
        seen = at[firsts[kept]]
        shorter, ending = ending, np.full(len(tokens), -1)
        ending[at] = np.repeat(np.where(kept, kept.cumsum() - 1, -1), counts)
        yield Grams(shorter[seen - 1], shorter[seen], tokens[seen], counts[kept], weight[kept], seen, ending)


def renumber(values: Ints) -> tuple[Ints, Ints]:
    """The distinct values in order, and each value's place among them."""
    keys, places = sort_with(values.astype(np.intp), np.arange(len(values)), len(values))
    new = changes(keys)
    numbers = np.empty(len(values), np.intp)
    numbers[places] = new.cumsum() - 1
    return keys[new], numbers


def changes(keys: Ints) -> Flags:
    """Where each stretch of equal keys starts."""
    new = np.ones(len(keys), np.bool_)
    np.not_equal(keys[1:], keys[:-1], out=new[1:])
    return new


def sort_with(keys: Ints, places: Ints, size: int) -> tuple[Ints, Ints]:
    """Sort keys, in place, with their places. As one number, both sort far faster than by argsort."""
    bits = size.bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        order = keys.argsort(kind="stable")
        return keys[order], places[order]
    keys <<= bits
    keys |= places
    keys.sort()
    places = keys & (1 << bits) - 1
    keys >>= bits
    return keys, places


@dataclass(frozen=True)
class Chain:
    """Each edge says a stretch of `tokens`, and leads to a state. A state leaves by the edges of its fork.

    State 0 and fork 0 are the start of a sentence, and their edges say START first.
    """

    tokens: Ints
    """What the edges say, with the words before it."""
    sizes: Ints
    """The runs that `tokens` are in."""
    first: Ints
    """(forks + 1,) each fork's first edge."""
    fork: Ints
    """(states,)"""
    barred: Ints
    """(2, states) the range of its fork's edges that a state may not take."""
    parent: Ints
    """(states,) the state that remembers less, or itself. A parent never forgets."""
    forget: Floats
    """(states,) the weight of going on as the parent."""
    at: Ints
    """(edges,) where its stretch starts."""
    size: Ints
    """(edges,)"""
    target: Ints
    """(edges,) the state that it leads to; the number of states after END, and one more for a dead end."""
    chance: Floats
    """(edges,)"""

    @classmethod
    def count(cls, runs: Runs, order: int, *, least: int = 1, weights: Floats | None = None) -> Self:
        """The n-grams of one `order` that have `least` uses, with `weights` for each run."""
        grams = list(count_grams(runs, max(order, 2), least, weights))
        # A context is a gram's place among those of all lengths.
        offsets = np.cumsum([0, *(len(some.token) for some in grams)])
        edges = []
        for length, some in enumerate(grams[1:], 2):
            firsts = some.seen - length + 1
            leaves = offsets[length - 2] + some.prefix
            if length == len(grams):
                kept, reaches = np.ones(len(firsts), np.bool_), offsets[length - 2] + some.suffix
            else:
                kept, reaches = runs.tokens[firsts] == START, offsets[length - 1] + np.arange(len(firsts))
            columns = firsts, np.full(len(firsts), length), leaves, reaches, some.weight
            edges.append([column[kept] for column in columns])
        firsts, sizes, leaves, reaches, weight = map(np.concatenate, zip(*edges, strict=True))
        if order == 1:  # every word is the same context
            leaves, reaches = leaves.clip(max=END), reaches.clip(max=END)
        text = Runs(runs.tokens[spans(firsts, sizes)], sizes)
        contexts, forks = renumber(leaves)
        ends, states = sizes.cumsum(), np.arange(len(contexts))
        found = look_up(contexts, reaches)
        target = np.where(contexts[found] == reaches, found, len(states) + 1)
        target[text.tokens[ends - 1] == END] = len(states)
        size = 1 + (leaves == START)
        return cls.of(
            text,
            first=np.append(0, np.bincount(forks).cumsum()),
            fork=states,
            barred=np.zeros((2, len(states)), np.intp),
            parent=states,
            forget=np.zeros(len(states)),
            at=ends - size,
            size=size,
            target=target,
            chance=weight / np.bincount(forks, weight)[forks],
        )

    @classmethod
    def of(cls, text: Runs, **columns: Ints | Floats) -> Self:
        """With every array made small."""
        small: dict[str, NDArray[Any]] = {
            name: column.astype(np.float32 if column.dtype.kind == "f" else np.int32)
            for name, column in (text._asdict() | columns).items()
        }
        return cls(**small)

    @classmethod
    def load(cls, arrays: Arrays, name: str = "chain") -> Self:
        return cls(**{field.name: arrays[f"{name}.{field.name}"] for field in fields(cls)})

    def arrays(self, name: str = "chain") -> Arrays:
        """For a `Model.train` to return; `load` is the inverse."""
        return {f"{name}.{field.name}": getattr(self, field.name) for field in fields(self)}

    @property
    def text(self) -> Runs:
        return Runs(self.tokens, self.sizes)

    @property
    def bounds(self) -> NDArray[np.intp]:
        """(4, states) a state's edges run from the first to the last, but for those between the other two."""
        return np.array([self.first[self.fork], *self.barred, self.first[self.fork + 1]], np.intp)

    def totals(self, values: NDArray[Any]) -> NDArray[Any]:
        """(edges,) the sum over what each says of `values`, which are (tokens,)."""
        sums = np.append(0, values.cumsum(dtype=float if values.dtype.kind == "f" else np.intp))
        return np.asarray(sums.take(self.at + self.size) - sums.take(self.at))

    def onward(self, weights: Floats) -> Floats:
        """(edges,) the sum of the `weights` of the edges that may follow each."""
        low, barred_low, barred_high, high = np.append(0, weights.cumsum())[self.bounds]
        own = high - low - (barred_high - barred_low)
        return np.asarray(np.append(own + self.forget * own[self.parent], [0, 0])[self.target])
