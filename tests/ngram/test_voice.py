import gc
import weakref

import numpy as np
import pytest

from doggerel.core.gate import Gate
from doggerel.core.model import Material, Source
from doggerel.core.ngram.chain import END, START, Runs
from doggerel.core.ngram.prose import Prose
from doggerel.core.ngram.ranker import Ranker, Taste
from doggerel.core.ngram.sampler import Constraint, Sampler
from doggerel.core.ngram.vocabulary import PAUSE_BITS
from doggerel.core.ngram.voice import Voice

LINES = [
    "I am happy to help you",
    "so you can go home now",
    "if you want to see the river",
    "we would like to see the hill before the end of the day",
    "there is a cup of tea on the table for anyone",
]
NICKS = frozenset(f"nick{number}" for number in range(20))


def voice(lines=LINES):
    return Voice.of(Material([Source("", "chat", lines)], NICKS))


def sentences(model, chain):
    costs = np.ones(len(model.vocabulary.words) << PAUSE_BITS, int)
    rows = Sampler(chain, Constraint(costs, range(3, 16))).draw(np.random.default_rng(0), 3000).rows()
    return {" ".join(model.vocabulary.write(row)) for row in rows}


def test_a_line_pasted_by_many_weighs_one_line():
    once = voice([*LINES, "buy cheap pills"])
    pasted = voice([*LINES, *(f"{nick}: buy cheap pills" for nick in sorted(NICKS) for _ in range(25))])
    assert sorted(pasted.chain.chance) == sorted(once.chain.chance)


def test_an_object_is_not_spliced_to_a_subjects_verb():
    model = voice()
    careful, loose = (sentences(model, chain) for chain in model.chains([]))
    assert "I am happy to help you can go home now." in loose - careful
    assert (
        "I am happy to see the river." in loose - careful
    )  # that `to see` was in an `if` with no main clause
    assert "We would like to help you." in careful


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("we would like to see the river", "we would like to the river see"),
        ("you can go to the river", "if you want to go to the"),
        ("there is a cup of tea for you", "there is a cup of a cup of tea"),
    ],
)
def test_the_ranker_prefers_english(better, worse):
    model = voice()
    tokens = [
        [model.vocabulary.find(word)[0] << PAUSE_BITS for word in text.split()] for text in (worse, better)
    ]
    texts, scores = Ranker(model, model.runs, Taste()).best(Runs.of(tokens), set())
    assert texts.take(scores.argmax(keepdims=True)).tokens.tolist() == [START, *tokens[1], END]


def test_a_dropped_voice_is_freed_at_once():
    model = voice()
    kept = weakref.ref(model.keep("prose", lambda model=model: Prose(model, Gate(), range(4, 9))))
    gc.disable()
    try:
        del model
        assert kept() is None
    finally:
        gc.enable()
