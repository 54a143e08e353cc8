import pytest

from doggerel.core.gate import Gate

NAMES = {"zorblat", "rain", "the", "it", "[kex]", "pim|away", "j.q", "vel-x", "quib_", "don"}


@pytest.mark.parametrize(
    "text",
    [
        *["ask Zorblat", "zorblat's idea", "zorblat’ll know", "(zorblat)", "zorblat: hi", "me/zorblat"],
        *["ex-zorblat", "so [kex], then", "ask pim|away.", "see J.Q's", "vel-x's", "quib_ said", "quib said"],
    ],
)
def test_a_person_of_the_corpus_is_never_named(text):
    assert Gate(names=NAMES).reject(text) == "nick"
    assert Gate().allows(text)


def test_a_dictionary_word_is_held_back_only_while_its_owner_is_present():
    assert Gate(names=NAMES).allows("the rain falls")
    assert Gate(names=NAMES, present={"rain"}).reject("the rain's end") == "nick"
    assert Gate(names=NAMES, present={"rain"}).allows("a rainbow")


def test_a_function_word_is_never_held_back():
    assert Gate(names=NAMES, present=NAMES).allows("It is the end, and it's late, so don't")


def test_someone_present_is_not_pinged_though_the_corpus_lacks_them():
    assert Gate(present={"coffee"}).bars("Coffee")
    assert not Gate(present={"coffee"}).bars("tea")


def test_a_name_of_several_words_is_held_back_unless_it_reads_as_ordinary_words():
    gate = Gate(names={"fern_green", "zorblat_the_bold"})
    for text in ("ask fern_green", "(Fern Green’s idea)", "Fern\nGreen", "so zorblat the bold said"):
        assert gate.reject(text) == "nick"
    for text in ("a fern green coat", "Fern green suits you", "Ask Fern. Green is good"):
        assert gate.allows(text)
