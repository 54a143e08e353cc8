from collections import Counter
from itertools import accumulate

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doggerel.core.ngram.chain import END, START, Chain, Runs
from doggerel.core.ngram.sampler import Constraint, Sampler

COSTS = np.array([0, 0, 1, 1, 2, 3, 1, 0])
SENTENCES = st.lists(st.lists(st.integers(2, 7), min_size=1, max_size=7), min_size=1, max_size=12)


def draw(chain, constraint, count=50):
    sampler = Sampler(chain, constraint)
    return sampler.draw(np.random.default_rng(0), count).rows() if sampler.possible else []


def grams(sentence, order):
    padded = [START, *sentence, END]
    return {tuple(padded[max(0, end - order) : end]) for end in range(2, len(padded) + 1)}


@settings(derandomize=True, deadline=None, max_examples=120)
@given(SENTENCES, st.integers(2, 4), st.booleans())
def test_every_draw_meets_the_constraint(sentences, order, requires):
    chain = Chain.count(Runs.of(sentences), order)
    constraint = Constraint(COSTS, {5, 6}, breaks=[2], required=np.arange(8) == 4 if requires else None)
    seen = set().union(*(grams(sentence, order) for sentence in sentences))

    def meets(row):
        spent = list(accumulate(COSTS[row]))
        return COSTS[row].all() and spent[-1] in (5, 6) and 2 in spent and (4 in row or not requires)

    rows = draw(chain, constraint)
    assert rows or not any(map(meets, sentences))
    for row in rows:
        assert meets(row)
        assert grams(row, order) <= seen


def test_draws_follow_the_chain_given_the_constraint():
    # After 2 comes 3 three times in four, but half of those walks end too soon.
    chain = Chain.count(Runs.of([[2, 3], [2, 3], [2, 3, 6], [2, 4], [3, 6]]), 2)
    rows = Counter(map(tuple, draw(chain, Constraint(COSTS, {3}), 20_000)))
    assert rows.keys() == {(2, 3, 6), (2, 4)}
    assert rows[2, 3, 6] / 20_000 == pytest.approx(0.375 / 0.625, abs=0.015)


def test_weights_shift_the_chances():
    chain = Chain.count(Runs.of([[2], [3]]), 2, weights=np.array([9.0, 1.0]))
    assert draw(chain, Constraint(COSTS, {1}), 5000).count([2]) / 5000 == pytest.approx(0.9, abs=0.02)


def test_sentences_turn_only_where_they_may():
    chain = Chain.count(Runs.of([[2], [2, 3]]), 3)
    assert not draw(chain, Constraint(COSTS, {3}))
    assert set(map(tuple, draw(chain, Constraint(COSTS, {3}, turns={2: 1.0})))) == {(2, 3, END, 2)}


def test_pinned_tokens_stand_in_their_places():
    chain = Chain.count(Runs.of([[2, 3, 6], [3]]), 1)
    rows = draw(chain, Constraint(COSTS, {3}, pinned={1: np.arange(8) == 6}))
    assert {row[1] for row in rows} == {6}
    assert {row[0] for row in rows} == {2, 3}
    assert {row[2] for row in rows} == {3, 6}


@pytest.mark.parametrize("order", [1, 2, 4])
def test_an_empty_chain_has_no_draws(order):
    assert not draw(Chain.count(Runs.of([]), order), Constraint(COSTS, {3}))


def test_runs_without_a_start_give_no_draws():
    assert not draw(Chain.count(Runs(np.array([2, 3, END]), np.array([3])), 2), Constraint(COSTS, {1, 2}))


def test_rare_grams_are_left_out():
    chain = Chain.count(Runs.of([[2, 3], [2, 3], [2, 6]]), 2, least=2)
    assert set(map(tuple, draw(chain, Constraint(COSTS, {2})))) == {(2, 3)}


def test_a_chain_survives_its_arrays():
    chain, constraint = Chain.count(Runs.of([[2, 3, 6], [3, 2, 3]]), 3), Constraint(COSTS, {3, 4})
    assert draw(Chain.load(chain.arrays("mine"), "mine"), constraint) == draw(chain, constraint) != []
