import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doggerel.core.model import Material, Source
from doggerel.core.world import World

STORY = (Path(__file__).parents[1] / "support" / "night_shift.txt").read_text(encoding="utf-8").split("\n\n")


def world_of(*paragraphs, genre="prose", nicks=frozenset()):
    return World.of(Material([Source("story", genre, paragraphs)], nicks))


@pytest.fixture(scope="module")
def world():
    return world_of(*STORY)


def test_cast_comes_in_order_with_pronouns_and_aliases(world):
    assert [(one.name, one.pronoun) for one in world.cast] == [
        ("Theo", "he"),
        ("Rose", "she"),
        ("Jun-ho", "he"),
        ("Dr. Hall", "she"),
        ("Mrs. Park", "she"),
    ]
    assert world.cast[0].aliases == ["Theodore"]
    assert world.cast[1].aliases == ["Rose Okafor"]
    assert world.cast[0].companions[0] == "Rose"


def test_places_take_their_preposition_and_are_no_people_or_months(world):
    assert {place.where for place in world.places} == {
        "in Alder Park",
        "in Millbrook",
        "at the Lucky Star Diner",
    }


def test_things_are_typed_by_list_or_by_use(world):
    kinds = {thing.text: thing.kind for thing in world.things}
    assert kinds["a silver locket"] == "valuable"
    assert kinds["a grumpy barista"] == "person"
    assert kinds["an old guitar"] == "instrument"
    assert kinds["a glimmerstone"] == "object"


def test_predicates_are_whole_and_know_their_subjects(world):
    found = {deed.present("her"): deed for deed in world.predicates}
    assert found["bakes a lopsided cake"].doers == ["Jun-ho"]
    assert found["bakes a lopsided cake"].past() == "baked a lopsided cake"
    assert found["spills her coffee"].theme == "mishap"
    assert found["steals a sandwich"].subject == "creature"
    assert not [text for text in found if text.split()[0] in ("says", "has", "looks", "is")]


@pytest.mark.parametrize(
    ("sentence", "predicate"),
    [
        ("He examined the lawn with a lens.", "examines the lawn with a lens"),
        ("The house has been burgled.", "burgles a house"),
        ("She fought a duel.", "fights a duel"),
        ("He drew an occasional sword.", "draws a sword"),
    ],
)
def test_a_predicate_stands_alone(sentence, predicate):
    assert [deed.present() for deed in world_of(sentence).predicates] == [predicate]


def test_a_description_is_trusted_by_the_kind_of_its_noun():
    world = world_of("They saw a green elephant, a red tempest, a green coat and a bread-faced steward.")
    assert {thing.phrase for thing in world.things} == {"elephant", "tempest", "green coat", "steward"}


def test_unlisted_nouns_are_typed_by_their_use():
    world = world_of("She wore a zibeline.", "They hailed a droshky.", '"Hush," said a glimmerer.')
    kinds = {thing.head: thing.kind for thing in world.things}
    assert kinds == {"zibeline": "garment", "droshky": "vehicle", "glimmerer": "person"}


def test_a_narrator_s_pronoun_comes_from_how_they_are_addressed():
    speeches = [f'"Come, Vane," said Ada. "It is {hour}, my dear fellow!"' for hour in range(8)]
    assert ("Vane", "he") in [(one.name, one.pronoun) for one in world_of(*speeches).cast]


def test_a_genre_takes_more_than_one_of_its_words():
    assert world_of("The witch, the witch, the witch! " * 9).genres == []
    assert world_of("A witch, a wizard, a goblin and a fairy had a magic wand.").genres == ["magic"]


def test_a_wife_and_a_brother_are_not_the_man_himself():
    world = world_of(
        *[
            '"Come," said Vane, lifting his hat. "No," said Mr. Edgar Vane, and he sat.',
            '"Oh!" cried Edgar Vane. "Well," said Vane. Edgar smiled. Vane nodded. Vane laughed.',
        ],
        '"Edgar!" cried Mrs. Vane. Mrs. Vane took her seat. "Hush," said Hugo Vane. "Why?" asked Hugo.',
    )
    assert {one.name: set(one.aliases) for one in world.cast} == {
        "Vane": {"Edgar", "Edgar Vane", "Mr. Edgar Vane"},
        "Mrs. Vane": set(),
        "Hugo Vane": {"Hugo"},
    }


def test_a_byname_is_no_second_person():
    world = world_of('"Go," said Ada the Bold. "Now," said Ada. Ada the Bold smiled. Ada the Bold nodded.')
    assert [one.name for one in world.cast] == ["Ada"]


def test_a_ship_is_a_place():
    world = world_of("They went aboard the Petrel. The Petrel turned, and she sailed. The Petrel waved.")
    assert (world.cast, [place.where for place in world.places]) == ([], ["aboard the Petrel"])


@pytest.mark.parametrize(
    ("setting", "folk"),
    [("", set()), ("A witch, a wizard, a goblin and a fairy had a magic wand.", {"Grunkles"})],
)
def test_families_are_folk_and_so_are_the_peoples_of_a_fantasy(setting, folk):
    lines = [
        f"They met the {name} at {hour}." for name in ("Vanes", "Grunkles", "Italians") for hour in range(3)
    ]
    world = world_of('"Go," said Mr. Vane. "Now," said Mr. Vane.', *lines, setting)
    assert {thing.phrase for thing in world.things if thing.kind == "folk"} == {"Vanes", *folk}


def test_a_name_keeps_its_article():
    world = world_of(
        '"Go," said the Tin Badger, shaking his head. The Tin Badger sighed. "No," said the Badger.'
    )
    assert [(one.text, one.aliases) for one in world.cast] == [("the Tin Badger", ["Badger"])]


@pytest.mark.parametrize(
    "sentence",
    [
        "He roared like a lion.",
        "She lost the other key.",
        "They stood in a ring of stones.",
        "It sang a shrill note.",
        "He is a hard man.",
        "She dusted a marble lion.",
        "He bought Ada's.",
    ],
)
def test_fragments_and_figures_of_speech_give_nothing(sentence):
    world = world_of(sentence)
    assert (world.things, world.predicates) == ([], [])


def test_real_people_are_never_cast():
    assert world_of(*STORY, genre="chat").cast == []
    assert "Theo" not in [one.name for one in world_of(*STORY, nicks=frozenset({"theo"})).cast]


def test_names_in_a_textbook_are_no_cast():
    facts = [f"The tide rises {number} feet in spring." for number in range(900)]
    assert world_of('"It rises," said Dr. Moss. "It falls," said Dr. Moss.', *facts).cast == []


WORDS = re.split(
    " ", """Ada Mr. Vane of the a his said " “ ' 's , . ! _ -- in Street lost lamp É 1 { \n -san"""
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(WORDS), max_size=40), st.sampled_from(["", " "]))
def test_any_text_gives_a_world_where_no_one_is_a_place(words, gap):
    world = world_of(gap.join(words), " ".join(reversed(words)))
    assert not {one.name for one in world.cast} & {place.name for place in world.places}
