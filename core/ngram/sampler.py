"""The one sampler: it draws only sequences that meet a constraint, and never retries.

Each token has a cost, such as its syllables. A backward pass finds, for each cost spent and each state, the
weight of all the ways to finish well; walking forward by those weights always finishes well (Pachet, Roy
and Papadopoulos, "Markov constraints").
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from doggerel.core.ngram.chain import END, START, Chain, Flags, Floats, Ints, Runs, look_up
from doggerel.core.text.scan import spans


@dataclass(frozen=True)
class Constraint:
    """What a draw must be. Places in a draw are named by the cost spent so far."""

    costs: Ints
    """(tokens,) zero bars a token. START and END are free whatever stands here."""
    totals: Collection[int]
    """Where a draw may end."""
    breaks: Collection[int] = ()
    """Places that no token may reach across."""
    turns: Mapping[int, float] = field(default_factory=dict)
    """Places where one sentence may end and another start, with the weight of doing so."""
    required: Flags | None = None
    """(tokens,) a draw holds at least one of these."""
    pinned: Mapping[int, Flags] = field(default_factory=dict)
    """The only tokens that may start at some places."""


class Draws(NamedTuple):
    chain: Chain
    edges: Runs
    """Each draw's edges."""

    def runs(self) -> Runs:
        """Each draw as a run, with every sentence between START and END."""
        edges = self.edges.tokens
        sizes = self.chain.size.take(edges)
        tokens = self.chain.tokens.take(spans(self.chain.at.take(edges), sizes))
        return Runs(tokens, np.add.reduceat(sizes, self.edges.starts))

    def rows(self) -> list[list[int]]:
        """Each draw's tokens, with END between its sentences."""
        runs = self.runs()
        return [list(filter(None, row.tolist()))[:-1] for row in np.split(runs.tokens, runs.starts[1:])]


class Sampler:
    """Build it once for a constraint, and draw often. Threads may share it."""

    def __init__(
        self,
        chain: Chain,
        constraint: Constraint,
        weights: Floats | None = None,
        at_breaks: Floats | None = None,
    ) -> None:
        """`weights` (edges,) replace the chain's chances. `at_breaks` weighs a break before each token."""
        self.chain = chain
        self._constraint = constraint
        self._longest = max(constraint.totals)
        costs = np.where(chain.tokens > END, constraint.costs[chain.tokens], 0)
        self._costs = chain.totals(costs)
        # Progress is the cost spent. With a required token it is twice that, plus one once it is met.
        self._stride = 1 if constraint.required is None else 2
        self._meets = (
            np.zeros(1, np.bool_)
            if constraint.required is None
            else chain.totals(constraint.required[chain.tokens]) > 0
        )
        layers = (self._longest + 1) * self._stride
        self._ladders: dict[int, NDArray[np.uint32]] = {}
        """For each progress, (edges + 1,) running sums of the edges' shares of their forks."""
        self._stay = np.ones((layers, len(chain.parent)), np.float16)
        self._stop = np.ones(layers)
        self._bounds = chain.bounds
        self.possible = bool(len(chain.at)) and chain.tokens[chain.at[0]] == START
        """Whether any draw meets the constraint."""
        if self.possible:
            usable = chain.totals((costs == 0) & (chain.tokens > END)) == 0
            weights = np.where(usable, chain.chance if weights is None else weights, 0).astype(np.float64)
            self.possible = self._weigh(weights, _Cuts(chain, constraint, costs, self._costs, at_breaks)) > 0
        tables = self._costs, self._stay, self._bounds, *self._ladders.values()
        self.nbytes = sum(table.nbytes for table in tables)

    def _weigh(self, weights: Floats, cuts: _Cuts) -> float:
        chain, constraint, stride = self.chain, self._constraint, self._stride
        states, degrees = len(chain.parent), np.diff(chain.first)
        live = np.flatnonzero(degrees)
        bare_ends = np.flatnonzero(self._costs == 0)
        width = states + 2
        # (progress, states and the two ends) the weight of all good finishes
        worth = np.zeros((len(self._stop), width))
        steps = self._costs * stride * width + chain.target
        scale = (2**32 - 1) // (len(live) + 1)
        whole = np.zeros(len(degrees))
        for progress in reversed(range(len(worth))):
            spent, unmet = progress // stride, stride == 2 and progress % 2 == 0
            flow = worth.ravel()[progress * width :].take(
                steps + self._meets * width if unmet else steps, mode="clip"
            )
            flow *= weights
            cuts.weigh(flow, spent)
            stop = float(spent in constraint.totals and not unmet)
            turn = constraint.turns.get(spent, 0) * flow[: chain.first[1]].sum()
            worth[progress, states] = stop + turn
            flow[bare_ends] = weights[bare_ends] * (stop + turn)
            self._stop[progress] = stop / (stop + turn) if stop else 0

            whole[live] = np.add.reduceat(flow, chain.first[live])
            flow *= np.repeat(scale / np.maximum(whole, 1e-290), degrees)
            self._ladders[progress] = ladder = np.zeros(len(flow) + 1, np.uint32)
            np.cumsum(flow.astype(np.uint32), out=ladder[1:])
            low, barred_low, barred_high, high = ladder.take(self._bounds)
            own = whole.take(chain.fork) * (high - low - (barred_high - barred_low)) / scale
            worth[progress, :states] = total = own + chain.forget * own.take(chain.parent)
            self._stay[progress] = own / np.maximum(total, 1e-300)
        return float(worth[0, START])

    def draw(self, rng: np.random.Generator, count: int) -> Draws:
        """`count` independent draws. Ask only if the constraint is `possible`."""
        chain, ended = self.chain, len(self.chain.parent)
        progresses, states = np.zeros(count, np.intp), np.full(count, START, np.intp)
        walked, taken = [], []
        for progress in range(len(self._stop)):
            walkers = np.flatnonzero(progresses == progress)
            while len(walkers):
                ending = states[walkers] == ended
                states[walkers[ending]] = START
                walkers = walkers[~ending | (rng.random(len(walkers)) >= self._stop[progress])]
                edges = self._step(rng, progress, states[walkers])
                walked.append(walkers)
                taken.append(edges)
                states[walkers] = chain.target[edges]
                onward = progress + self._costs[edges] * self._stride
                progresses[walkers] = onward if self._stride == 1 else onward | self._meets[edges]
                walkers = walkers[onward == progress]
        owners = np.concatenate(walked)
        edges = np.concatenate(taken)[owners.argsort(kind="stable")]
        return Draws(chain, Runs(edges, np.bincount(owners)))

    def _step(self, rng: np.random.Generator, progress: int, states: Ints) -> Ints:
        ladder = self._ladders[progress]
        stays = rng.random(len(states), np.float32) < self._stay[progress].take(states)
        states = np.where(stays, states, self.chain.parent.take(states))
        low, barred_low, barred_high, high = ladder.take(self._bounds.take(states, axis=1))
        gap = barred_high - barred_low
        rungs = low + (rng.random(len(states)) * (high - low - gap)).astype(np.uint32)
        return look_up(ladder, rungs + gap * (rungs >= barred_low))


class _Cuts:
    """The places where a token must start: breaks, and pinned tokens."""

    def __init__(
        self, chain: Chain, constraint: Constraint, costs: Ints, totals: Ints, at_breaks: Floats | None
    ) -> None:
        """`costs` are those of the chain's tokens, and `totals` those of its edges."""
        # The chain's tokens are laid along a line, each as long as its cost.
        points, said = costs.cumsum(dtype=np.intp) - costs, np.flatnonzero(costs)
        self._points, self._costs = points.take(chain.at), totals
        self._reach = self._costs.max(initial=0)
        self._lines = {}
        """For each place, the weight of being at each point of that line there."""
        for place in {*constraint.breaks, *constraint.pinned}:
            weights = (
                at_breaks if at_breaks is not None and place in constraint.breaks else np.ones(len(costs))
            )
            if place in constraint.pinned:
                weights = weights * constraint.pinned[place][chain.tokens]
            self._lines[place] = line = np.zeros(costs.sum() + 1, np.float32)
            line[points[said]] = weights[said]

    def weigh(self, flow: Floats, spent: int) -> None:
        """Scale (edges,) by how well each passes these places, if it starts with so much `spent`."""
        for place, line in self._lines.items():
            if 0 <= (ahead := place - spent) < self._reach:
                flow *= np.where(self._costs > ahead, line[ahead:].take(self._points, mode="clip"), 1)
