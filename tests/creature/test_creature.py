import json
import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from doggerel.adapters.readers import ReadOptions, read_file
from doggerel.bots.creature import Creature, island
from doggerel.bots.creature.clauses import harvest
from doggerel.bots.creature.facts import assess
from doggerel.bots.creature.lexicon import builds
from doggerel.bots.creature.lore import Lore
from doggerel.bots.creature.slots import Article
from doggerel.core.errors import TooLittle, UnknownWord
from doggerel.core.gate import Gate
from doggerel.core.history import History
from doggerel.core.kind import Context, Limit, Request
from doggerel.core.memory import MemoryCorpus
from doggerel.core.model import Source
from doggerel.core.sound import is_known
from doggerel.core.testing import NOON, pieces
from doggerel.core.text.tokens import words
from doggerel.core.writer import lay_out, preview, write

SAMPLE = list(read_file(Creature.sample, ReadOptions(), Counter()))
CORPUS = MemoryCorpus(SAMPLE)
KIND = Creature(Creature.Options())


def context(state=None, gate=None, seed=0):
    stored = json.loads(json.dumps(state or {}))
    return Context("guide", CORPUS, np.random.default_rng(seed), NOON, gate or Gate(), History(), stored)


@pytest.fixture(scope="module")
def guide():
    return list(preview(KIND, Request(), context(), 60))


def clauses(text, title="THE OTTER"):
    found = harvest(Article(Source(title, "prose", [text])))
    return [" ".join(filter(None, [one.opener, f"[{one.part}]", *one.phrases])) for one in found]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The Otter swims with great ease.", ["[] swims with great ease"]),
        ("Otters groom their fur carefully.", ["[] grooms its fur carefully"]),
        ("The Canadian Otter is playful. He cleans his coat.", ["[] is playful", "[] cleans its coat"]),
        ("The otter feeds on frogs, eels and mice.", ["[] feeds on {prey}"]),
        ("These animals are hunted by the Grey Wolf.", ["[] is hunted by {predators}"]),
        ("The Otter lives in the rivers of North America.", ["[] lives in the rivers of {place}"]),
        ("The tail of the Otter is dark reddish-brown.", ["[tail] is {colour}"]),
        ("When alarmed, the Otter dives quickly.", ["when alarmed [] dives quickly"]),
        ("Its tail is long. It is flat.", ["[tail] is long"]),
        ("The Otter is larger than the last species.", []),
        ("The Otter drags it to the spot.", []),
        ("Otters are famous divers.", []),
        ("Otters build their nests in hollow trees.", []),
        ("It is easy to see the reason.", []),
        ("The Otter was sleeping in a hole.", []),
    ],
)
def test_clauses_get_typed_slots_or_are_left_out(text, expected):
    assert clauses(text) == expected


@pytest.mark.parametrize(
    ("text", "is_kept"),
    [
        ("The female lays her eggs.", False),
        ("The Otter has a long bill.", False),
        ("The Otter has long whiskers.", True),
        ("The Otter has a habit.", False),
        ("The female lays six eggs.", True),
    ],
)
def test_a_clause_that_says_nothing_is_no_fact(text, is_kept):
    [clause] = harvest(Article(Source("THE OTTER", "prose", [text])))
    assert bool(assess(clause, "")) == is_kept


def test_entries_differ_in_shape_and_name_their_creature_after_any_other(guide):
    places = set()
    for draft in guide:
        others = [*draft.fields["prey"], *draft.fields["predators"]]
        for at, sentence in enumerate(draft.parts[:-1]):
            if any(name in sentence for name in others):
                places.add(at)
                assert draft.fields["name"] in draft.parts[at + 1], draft.text
    assert len(places) > 1


def test_an_animal_that_no_list_knows_is_taken_from_its_title():
    text = "The Dziggetai sleeps in long grass. Dziggetais avoid noisy places."
    assert clauses(text, "THE DZIGGETAI") == ["[] sleeps in long grass", "[] avoids noisy places"]


def test_the_food_web_agrees_across_entries(guide):
    entries = {draft.fields["name"]: draft.fields for draft in guide}
    assert len(entries) == len(guide)
    links = 0
    for name, entry in entries.items():
        for mine, theirs in (("prey", "predators"), ("predators", "prey")):
            for other in set(entry[mine]) & set(entries):
                assert name in entries[other][theirs]
                assert entries[other]["habitat"] == entry["habitat"]
                links += 1
        assert name not in entry["prey"] and not set(entry["prey"]) & set(entry["predators"])
    assert links > len(guide)


def test_every_telling_names_its_creature_twice_and_all_its_facts(guide):
    for draft in guide:
        for text in map(draft.join, (draft.parts, *draft.shorter)):
            assert text.count(draft.fields["name"]) >= 2
            assert all(
                name in text
                for name in (draft.fields["habitat"], *draft.fields["prey"], *draft.fields["predators"])
            )
            assert not re.search(r"[{}]|\ba [aeio]|  ", text)


def test_names_are_made_up_and_no_real_animal_is_left(guide):
    real = {word for document in SAMPLE for word in words(document.title)} & set(builds())
    for draft in guide:
        assert not is_known(draft.fields["name"]) and not is_known(draft.fields["island"])
        assert real.isdisjoint(
            word.removesuffix("s") for word in words(draft.text.replace("cannot bear", ""))
        )


def test_no_more_than_eight_words_in_a_row_are_copied(guide):
    def runs(text):
        said = words(text)
        return {tuple(said[at : at + 9]) for at in range(len(said) - 8)}

    source = set().union(*(runs(passage.text) for document in SAMPLE for passage in document.passages))
    assert not any(runs(draft.text) & source for draft in guide)


def test_a_fish_has_no_feathers_and_a_grazer_no_prey(guide):
    for draft in guide:
        if re.search(r" fish\b", draft.parts[0]):
            assert not re.search(r"\b(feathers|fur|paws|beak|wings)\b", draft.text)
        if not draft.fields["prey"]:
            assert "its prey" not in draft.text


def test_fits_each_account_without_being_cut(guide):
    for draft in guide:
        for size in (200, 280, 400):
            [post] = lay_out(draft, Limit(size))
            assert post.endswith(".") and len(post) <= size


def test_the_same_seed_gives_the_same_guide(guide):
    assert [draft.text for draft in pieces(Creature, SAMPLE, n=3)] == [draft.text for draft in guide[:3]]


def test_asking_for_a_creature_gives_its_entry_again(guide):
    name = guide[2].fields["name"]
    request = Request("mention", f"what do {name.lower()}s eat?")
    assert write(KIND, request, context(guide[-1].state, seed=5)).text == guide[2].text


def test_a_creature_that_was_only_named_can_be_asked_for(guide):
    other = [*guide[0].fields["prey"], *guide[0].fields["predators"]][-1]
    answer = write(KIND, Request("mention", about=other), context(guide[0].state))
    assert answer.fields["name"] == other
    assert guide[0].fields["name"] in answer.text


def test_followers_still_see_what_an_asker_saw_first():
    asked = write(KIND, Request("mention", "hello"), context())
    assert (
        write(KIND, Request("mention", "hello"), context(asked.state)).fields["name"] != asked.fields["name"]
    )
    assert write(KIND, Request("slot"), context(asked.state, seed=1)).text == asked.text


def test_about_a_word():
    for word in ("whiskers", "gravel", "alarmed"):
        assert word in write(KIND, Request(about=word), context()).text
    with pytest.raises(UnknownWord):
        write(KIND, Request(about="zeppelin"), context())


def test_a_name_blocked_later_does_not_stop_the_guide(guide):
    blocked = guide[1].fields["name"]
    drafts = list(preview(KIND, Request("slot"), context(guide[0].state, Gate(block=[blocked])), 6))
    assert len(drafts) == 6 and not any(blocked in draft.text for draft in drafts)


def test_state_holds_no_words_of_the_corpus_and_stays_small(guide, monkeypatch):
    stored = json.dumps(guide[-1].state)
    assert not any(fact.predicate in stored for fact in CORPUS.model(Lore).facts.values())
    monkeypatch.setattr(island, "MOST_CREATURES", 10)
    *_, last = preview(KIND, Request(), context(), 30)
    assert len(last.state["species"]) <= 16


def test_the_operator_can_name_the_island():
    kind = Creature(Creature.Options(island="Great {Nowhere}"))
    assert any("Great {Nowhere}" in draft.text for draft in preview(kind, Request(), context(), 25))


def test_one_document_with_no_titles_will_do():
    whole = replace(
        SAMPLE[0], title="book", passages=[passage for document in SAMPLE for passage in document.passages]
    )
    assert len(pieces(Creature, [whole], n=3)) == 3


@pytest.mark.parametrize("corpus", [["The detective lit his pipe. The dog did nothing."] * 50, SAMPLE[:1]])
def test_an_unsuitable_corpus_is_refused_with_the_reason(corpus):
    with pytest.raises(TooLittle, match="needs natural history"):
        pieces(Creature, corpus)
