import json
import re
from collections import Counter
from functools import cache

import pytest

from doggerel.adapters.readers import ReadOptions, read_file
from doggerel.bots.tale import Tale
from doggerel.bots.tale.patterns import DATA
from doggerel.core.errors import Refusal, TooLittle, UnknownWord
from doggerel.core.gate import Gate
from doggerel.core.kind import Limit
from doggerel.core.passage import Document, Passage
from doggerel.core.testing import pieces
from doggerel.core.text.tokens import words
from doggerel.core.text.wordlists import word_lists
from doggerel.core.writer import lay_out

STORIES = [one for path in sorted(Tale.sample.iterdir()) for one in read_file(path, ReadOptions(), Counter())]
LENGTHS = ("short", "medium", "long")


def story(*paragraphs, genre="prose"):
    return Document("A story", "text", genre, [Passage(text) for text in paragraphs])


def rewritten(old, new):
    return [story(*(re.sub(old, new, passage.text) for passage in one.passages)) for one in STORIES]


@cache
def tales(length="medium"):
    return pieces(Tale, STORIES, 40, options={"length": length})


@pytest.mark.parametrize("length", LENGTHS)
def test_a_tale_is_a_title_and_six_finished_acts(length):
    for tale in tales(length):
        assert tale.layout == "thread"
        assert tale.text.split("\n") == [tale.fields["title"], *tale.fields["acts"]]
        assert len(tale.parts) == 6
        json.dumps([tale.fields, tale.state])
        for act in tale.fields["acts"]:
            assert re.fullmatch(r'"?[A-Z].*[.!?]"?', act)
            assert not re.search(r"[{}<>#@%|/()\[\]]| [,.;]|  |\. [a-z]|\b(\w+) \1 \1\b", act)
            assert act.count('"') % 2 == 0


@pytest.mark.parametrize("length", LENGTHS)
def test_one_cast_runs_through_the_tale(length):
    for tale in tales(length):
        hero, helper, foe = (name.removeprefix("the ") for name in tale.fields["cast"])
        thing, place = (tale.fields[name].removeprefix("the ") for name in ("thing", "place"))
        acts = tale.fields["acts"]
        assert sum(hero in act for act in acts) >= 5
        assert all(noun in acts[1] for noun in (foe, place)) and helper in acts[2]
        assert all(thing in act for act in (acts[3], acts[4] + acts[5]))
        assert all(foe in act for act in acts[3:5])


def test_the_hero_keeps_one_pronoun():
    names = word_lists(DATA / "names.txt")
    seen = Counter()
    for tale in tales():
        hero = tale.fields["cast"][0]
        for own in re.findall(rf"{hero} and (his|her) |{hero} lived with (his|her) ", tale.text):
            seen["".join(own), hero in names["she"]] += 1
    assert set(seen) == {("his", False), ("her", True)}


def test_every_plot_can_be_told_and_none_is_told_twice_running():
    for strand in ("want", "meeting", "secret", "trial"):
        told = [tale.fields["plot"][strand] for length in LENGTHS for tale in tales(length)]
        written = re.findall(r"(?m)^([a-z]+)_", (DATA / f"{strand}s.yaml").read_text(encoding="utf-8"))
        assert set(told) == set(written)
    assert len({tale.fields["plot"]["want"] for tale in tales()[:8]}) >= 7


def test_each_act_takes_its_words_from_that_part_of_the_stories():
    marks = ["sandy", "rocky", "mossy", "shady", "thorny", "dreary"]
    planted = [
        story(*(f"They rode across the {mark:6} {land}, and were soon there." for mark in marks))
        for land in ("heath", "plain", "moor", "hill", "meadow", "field", "marsh", "mountain")
    ]
    found = Counter()
    for seed in range(3):
        for tale in pieces(Tale, STORIES + planted, 4, seed):
            for act, text in enumerate(tale.fields["acts"]):
                found.update(
                    marks.index(mark) == act for mark in re.findall(rf"across the ({'|'.join(marks)})", text)
                )
    assert found[True] > 3 * found[False] and found[True] >= 10


def test_no_name_and_no_long_run_comes_from_the_corpus():
    corpus = rewritten(r"\b(?:[Hh]e|[Ss]he)\b", "Marit") + rewritten(r"\bthe (hills|road)\b", "the Ardennes")
    source = [words(passage.text) for one in corpus for passage in one.passages]
    nines = {tuple(said[at : at + 9]) for said in source for at in range(len(said) - 8)}
    for tale in pieces(Tale, corpus, 30):
        said = words(tale.text)
        assert {"marit", "ardennes"}.isdisjoint(said)
        assert nines.isdisjoint(tuple(said[at : at + 9]) for at in range(len(said)))


def test_a_corpus_that_holds_the_frames_is_not_quoted():
    told = tales()
    corpus = [*STORIES, story(*told[0].fields["acts"])]
    quoted = words(told[0].text)
    nines = {tuple(quoted[at : at + 9]) for at in range(len(quoted) - 8)}
    said = words(pieces(Tale, corpus)[0].text)
    assert nines.isdisjoint(tuple(said[at : at + 9]) for at in range(len(said)))


def test_lengths_differ_and_the_posts_are_counted():
    sizes = [sum(len(tale.text) for tale in tales(length)) for length in LENGTHS]
    assert sizes[0] * 1.1 < sizes[1] < sizes[2] / 1.1
    for length in LENGTHS:
        posts = [len(lay_out(tale, Limit(280))) for tale in tales(length)]
        assert abs(sum(posts) / len(posts) - Tale(Tale.Options(length=length)).posts_per_slot) <= 1


@pytest.mark.parametrize("word", ["wolf", "Witch", "heron", "silver spoon", "thunder", "soup", "roof"])
def test_a_tale_holds_the_word_asked_for(word):
    assert all(word.lower() in tale.text.lower() for tale in pieces(Tale, STORIES, 2, about=word))


def test_an_unknown_or_blocked_word_is_refused():
    with pytest.raises(UnknownWord):
        pieces(Tale, STORIES, about="spreadsheet")
    with pytest.raises(UnknownWord):
        pieces(Tale, STORIES, about="witch", gate=Gate(block=["witch"]))


def test_blocked_words_stay_out():
    for tale in pieces(Tale, STORIES, 10, gate=Gate(block=["witch", "shadow", "cottage"])):
        assert {"witch", "shadow", "cottage"}.isdisjoint(words(tale.text))
    with pytest.raises(Refusal, match="no foe"):
        pieces(Tale, STORIES, gate=Gate(block=["witch", "giant", "king", "magician", "wolf", "dragon"]))


@pytest.mark.parametrize(
    ("corpus", "reason"),
    [
        ([story("anyone know why grub hangs?", genre="chat")], "only chat"),
        ([story("The otter lives in rivers. It eats fish.")], "too little storytelling"),
        (rewritten("witch|giant|king|magician|wolf|dragon", "auditor"), "could be a foe"),
    ],
)
def test_an_unsuitable_corpus_is_refused_with_the_reason(corpus, reason):
    with pytest.raises(TooLittle, match=reason):
        pieces(Tale, corpus)


def test_a_cave_has_no_windows():
    stories = rewritten(r"\b(castle|palace|tower|mill)\b", "cave")
    caves = [
        tale
        for tale in pieces(Tale, stories, 12, options={"length": "long"})
        if "cave" in tale.fields["place"]
    ]
    assert caves
    assert not any(re.search("windows|iron doors", tale.fields["acts"][3]) for tale in caves)


def test_a_seed_gives_the_same_tale():
    assert pieces(Tale, STORIES)[0].text == tales()[0].text


def test_every_slot_of_the_plots_has_a_theme_and_something_in_stock():
    plots = "".join(path.read_text(encoding="utf-8").split("\n", 2)[2] for path in DATA.glob("*.yaml"))
    slots = set(re.findall(r"\{(\w+)", plots.lower())) | set(
        re.findall(r"\{(?:foe|kin)\.(\w+)", plots.lower())
    )
    people = {"hero", "he", "him", "his", "himself", "child", "man", "passer", "a", "noun", "full", "slots"}
    only_learned = {"foe", "helper", "thing", "dream"}
    assert slots - people - only_learned == set(word_lists(DATA / "stock.txt"))
