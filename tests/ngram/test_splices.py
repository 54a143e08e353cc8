from collections import Counter
from itertools import accumulate, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doggerel.core.ngram.chain import END, START, Runs, count_grams
from doggerel.core.ngram.copying import LONGEST_RUN
from doggerel.core.ngram.sampler import Constraint, Sampler
from doggerel.core.ngram.sense import NARROW, risks
from doggerel.core.ngram.splices import Splices, origins, spliced
from doggerel.core.ngram.vocabulary import PAUSE_BITS

SYLLABLES = {"a": 1, "b": 1, "c": 2, "d": 3, "e": 1, "f": 0} | dict.fromkeys("ghijklmnopqrstuvwxyz", 1)
TOKENS = {letter: number << PAUSE_BITS for number, letter in enumerate(SYLLABLES, 1)}
LETTERS = {token: letter for letter, token in TOKENS.items()} | {START: "^", END: "$"}
COSTS = np.repeat([0, *SYLLABLES.values()], 1 << PAUSE_BITS)


def draw(sentences, constraint, count=60):
    """Each word is a letter."""
    runs = Runs.of([TOKENS[letter] for letter in sentence] for sentence in sentences)
    sampler = Sampler(spliced(runs, [some.ending for some in count_grams(runs, 2, least=2)]), constraint)
    return sampler.draw(np.random.default_rng(0), count) if sampler.possible else None


def written(draws):
    return ["".join(map(LETTERS.get, row)) for row in draws.rows()] if draws else []


def only(letter):
    return np.arange(len(COSTS)) == TOKENS[letter]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.text("aabbcdeef", min_size=1, max_size=14), min_size=2, max_size=10), st.booleans())
def test_every_draw_meets_the_constraint_and_is_made_of_what_was_said(sentences, requires):
    constraint = Constraint(COSTS, {9, 10}, [4], {4: 1.0}, only("c") if requires else None, {6: only("a")})
    said = " ".join(f"^{sentence}$" for sentence in sentences)
    for text in written(draw(sentences, constraint)):
        words = text.replace("$", "")
        starting = dict(zip(accumulate(map(SYLLABLES.get, words), initial=0), f"{words}$", strict=True))
        assert max(starting) in (9, 10)
        assert 4 in starting
        assert starting[6] == "a"
        assert "f" not in words
        assert "c" in words or not requires
        assert all(a + b in said for sentence in text.split("$") for a, b in pairwise(f"^{sentence}$"))


def test_no_draw_is_a_sentence_that_was_said():
    assert set(written(draw(["ghaij", "klamn"], Constraint(COSTS, {5})))) == {"ghamn", "klaij"}
    assert not draw(["ghaij", "klmno"], Constraint(COSTS, {5}))


def test_no_draw_copies_too_long_a_run():
    texts = set(written(draw(["ghijklmabe", "nopqrstuaz", "vawx"], Constraint(COSTS, range(3, 20)), 500)))
    assert len("ghijklma") == LONGEST_RUN
    assert texts == {"ghijklmaz", "ghijklmawx", "vabe", "vaz"}


def test_a_splice_on_two_words_is_likelier_than_one_on_one():
    constraint = Constraint(COSTS, {5}, pinned={0: only("g")})
    texts = Counter(written(draw(["gbahi", "jbakl", "meano"], constraint, 3000)))
    assert texts.keys() == {"gbakl", "gbano"}
    assert texts["gbakl"] > 4 * texts["gbano"]


@pytest.mark.parametrize(("first", "text", "risk"), [("g", "gbakl", 0), ("m", "meakl", NARROW)])
def test_splices_are_found(first, text, risk):
    constraint = Constraint(COSTS, {5}, pinned={0: only(first), 3: only("k")})
    draws = draw(["gbahi", "jbakl", "meano"], constraint, 2)
    splices = Splices.of(draws.runs(), origins(draws), draws.chain.text)
    assert written(draws) == [text, text]
    assert [LETTERS[token] for token in splices.texts.tokens[splices.at]] == ["k", "k"]
    assert splices.sum(risks(splices, np.zeros(len(COSTS), np.uint8))).tolist() == [risk, risk]


@pytest.mark.parametrize(("first", "last", "echo"), [("g", "z", 8 - 0.7 * 9), ("v", "z", 3 - 0.7 * 3)])
def test_a_text_that_is_mostly_one_sentence_echoes_it(first, last, echo):
    constraint = Constraint(COSTS, {3, 9}, required=only(last), pinned={0: only(first)})
    draws = draw(["ghijklmabe", "nopqrstuaz", "vawx"], constraint, 1)
    assert Splices.of(draws.runs(), origins(draws), draws.chain.text).echoes() == pytest.approx([echo])
