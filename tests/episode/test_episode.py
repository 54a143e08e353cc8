import json
import re
from collections import Counter
from pathlib import Path

import pytest

from doggerel.adapters.readers import ReadOptions, find_files, read_file
from doggerel.bots.episode import Episode
from doggerel.bots.episode.grammar import BUILT_IN
from doggerel.core.errors import DoggerelError, Refusal, TooLittle, UnknownWord
from doggerel.core.gate import Gate
from doggerel.core.kind import Limit
from doggerel.core.passage import Document, Passage
from doggerel.core.testing import pieces
from doggerel.core.writer import lay_out

SAMPLE = [
    document
    for path in find_files([str(Episode.sample)], Path())
    for document in read_file(path, ReadOptions(), Counter())
]
PROPS = "They had a lamp, a rope, a map, a knife, a cake, a boat, a violin, a necklace and a dog."
TALK = (
    '"Go," said Hugo, lifting his cane. "No," said Ada, and she sat. "Why?" Hugo asked. "So," Ada said. '
    "Hugo shook his head. Ada shook her head."
)


def texts(n=30, **arguments):
    return [draft.text for draft in pieces(Episode, SAMPLE, n, **arguments)]


@pytest.fixture(scope="module")
def run():
    return pieces(Episode, SAMPLE, 300, options={"season": 8, "episodes_per_season": 20})


@pytest.fixture
def grammar(tmp_path):
    def write(text):
        (tmp_path / "plots.pcfg").write_text(text)
        return {"grammar": tmp_path / "plots.pcfg"}

    return write


def test_the_season_counts_on(run):
    numbers = [(draft.fields["season"], draft.fields["episode"]) for draft in run]
    assert numbers == [(8 + at // 20, 1 + at % 20) for at in range(300)]
    assert run[20].text.startswith(f'S9E1 "{run[20].fields["title"]}": ')


def test_listings_are_distinct_and_well_formed(run):
    assert len({draft.parts[1] for draft in run}) == len(run)
    for draft in run:
        summary = draft.fields["summary"]
        assert re.fullmatch(r"[A-Z][^{}|]+\.", summary)
        assert not re.search(
            r" [,.]|  |\b[Aa] [aei]|\ban [^aeiouh]|\b(\w+) \1\b(?<!had had)|\. [a-z]", summary
        )
        assert draft.fields["cast"]
        assert all(name in summary for name in draft.fields["cast"])
        assert (draft.fields["place"] or "") in summary
        assert draft.sources


def test_no_phrase_comes_back_while_there_are_others(grammar):
    drafts = pieces(Episode, SAMPLE, 15, options=grammar("S -> '{lead} wants {item}.' [1.0]"))
    assert len({draft.parts[1].partition(" wants ")[2] for draft in drafts}) == 15


def test_an_arc_returns_to_its_own_figure(run):
    returns = [
        (draft, found)
        for draft in run
        if (found := re.search(r"the ((?:(?!the )[\w-]+ )+)from episode (\d+)", draft.text))
    ]
    assert returns
    for draft, found in returns:
        opening = run[(draft.fields["season"] - 8) * 20 + int(found[2]) - 1]
        assert found[1] in opening.parts[-1]


def test_state_is_small_and_holds_no_corpus_text(run):
    state = json.dumps(run[-1].state)
    assert len(state) < 5000
    assert set(re.findall("[a-z]+", state)) <= {*run[-1].state, "null"}


def test_a_mention_takes_no_number():
    drafts = pieces(Episode, SAMPLE, 3, occasion="mention")
    assert all(draft.text.startswith('"') and draft.state["episode"] == 1 for draft in drafts)


def test_a_seed_gives_the_same_season():
    assert texts(5, seed=3) == texts(5, seed=3) != texts(5, seed=4)


def test_each_account_gets_the_same_plot_whole():
    limits = (Limit(500), Limit(130))
    for draft in pieces(Episode, SAMPLE, 20, limits=limits):
        (long,), (short,) = (lay_out(draft, limit) for limit in limits)
        assert long == draft.text
        assert len(short) <= 130
        assert short.endswith(draft.parts[1]) or short == long


def test_no_room_is_refused():
    with pytest.raises(Refusal, match="length"):
        texts(1, limits=(Limit(20),))


@pytest.mark.parametrize("word", ["Barnaby", "gullhaven", "harpoon", "cactus", "shanty"])
def test_about(word):
    for draft in pieces(Episode, SAMPLE, 3, about=word):
        assert all(word.lower() in " ".join(parts).lower() for parts in (draft.parts, *draft.shorter))


def test_about_an_unknown_word():
    with pytest.raises(UnknownWord):
        texts(1, about="zebracanary")


def test_options_replace_cast_and_places():
    options = {"cast": ["Zed", "Pim", "the Mole"], "places": ["on Mars", "Gullhaven"]}
    drafts = pieces(Episode, SAMPLE, 40, options=options)
    assert {name for draft in drafts for name in draft.fields["cast"]} == {"Zed", "Pim", "Mole"}
    text = " ".join(draft.text for draft in drafts)
    assert "on Mars" in text
    assert "Lantern Street" not in text


def test_what_is_excluded_or_blocked_never_appears():
    text = " ".join(
        texts(60, options={"exclude": ["Marsh", "Gullhaven", "silver"]}, gate=Gate(block=["Quill"]))
    )
    assert not re.search("Odile|Gullhaven|silver|Quill", text)


def test_pronouns_fit_and_nobody_acts_on_themselves(grammar):
    options = grammar(
        "S -> '{lead} sells {lead.their} {item.bare} to {friend}. {friend} loses {item}.' [1.0]"
    )
    pronouns = {"Odile": "her", "Mrs. Tuttle": "her", "Lady Plume": "her", "Ferreira": "her", "Pim": "their"}
    for draft in pieces(Episode, SAMPLE, 40, options=options | {"pronouns": {"pim": "they"}}):
        lead, their, thing, friend, head = re.fullmatch(
            r"(.+) sells (\w+) (.+) to (.+)\. \4 loses the (.+)\.", draft.parts[1]
        ).groups()
        assert (their, lead != friend, thing.endswith(head)) == (pronouns.get(lead, "his"), True, True)


def test_an_article_follows_the_word_that_fills_the_slot(grammar):
    options = grammar("S -> 'A {tool.bare} sinks {place.where}.' [1.0]")
    assert pieces(Episode, SAMPLE, options=options, about="ivory")[0].parts[1].startswith("An ivory compass")


def test_nine_words_of_the_corpus_are_never_repeated(grammar):
    options = grammar("S -> 'Everything that went astray in Gullhaven came to it, says {lead}.' [1.0]")
    with pytest.raises(Refusal):
        texts(1, options=options)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("S -> '{leed} wins.' [1.0]", r"no slot \{leed\}; did you mean \{lead\}"),
        ("S -> 'ok' [1.0]\nAside -> '{lead.hat}' [1.0]", "'Aside'.*no form 'hat'"),
        ("S -> '{lead wins.' [1.0]", "not closed"),
        ("S -> 'ok {if.jazz}' [1.0]", "no form 'jazz'; it has crime"),
        ("S -> Nothing [1.0]", "Nothing"),
    ],
)
def test_a_bad_grammar_is_refused_at_load(grammar, rules, message):
    with pytest.raises(DoggerelError, match=message):
        Episode(Episode.Options.model_validate(grammar(rules)))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("The tide rises twice a day. A lamp hangs in a tower.", "no cast"),
        ('"Go," said Ada. "No," said Ben. Ada sighed, and she left. Ben smiled, and he sat.', "too small"),
    ],
)
def test_a_poor_corpus_is_refused_with_the_reason(text, reason):
    with pytest.raises(TooLittle, match=reason):
        pieces(Episode, [text])


def test_the_built_in_grammar_is_the_same_from_the_cache():
    assert texts(20) == texts(20, options={"grammar": BUILT_IN})


def test_a_shape_waits_until_the_others_have_been_used(grammar):
    shapes = "S -> A | B | C\nA -> '{item}, a.'\nB -> '{item}, b.'\nC -> '{item}, c.'"
    drafts = pieces(Episode, SAMPLE, 3, options=grammar(shapes))
    assert {draft.parts[1][-2] for draft in drafts} == set("abc")


def test_a_plot_keeps_to_its_genre(grammar):
    options = grammar("S -> '{if.magic} {item} glows.' | '{item} is dull. {unless.magic}'")
    spell = "A witch, a wizard, a goblin and a fairy had a magic wand."
    for corpus, ending in ((SAMPLE, " is dull."), ([*SAMPLE, spell], " glows.")):
        assert all(draft.parts[1].endswith(ending) for draft in pieces(Episode, corpus, 9, options=options))


def test_two_books_share_no_people_or_places():
    def book(one, two, town):
        return (
            f'"Go to {town}," said {one}, lifting his hat. "No," said {two}, and she sat. '
            f'"Why?" {one} asked. "So," {two} said. They lived in {town}, and came back to {town}. '
        ) + PROPS

    books = [("Hugo", "Ada", "Harwich"), ("Ivor", "Zelda", "Quimper")]
    documents = [Document(names[0], "text", "prose", [Passage(book(*names))]) for names in books]
    drafts = pieces(Episode, documents, 20)
    named = [{*draft.fields["cast"], draft.fields["place"]} & {*books[0], *books[1]} for draft in drafts]
    assert all(names <= set(books[0]) or names <= set(books[1]) for names in named)
    assert set().union(*named) == {*books[0], *books[1]}


def test_brothers_can_share_an_episode():
    scene = (
        '"Go," said Sam Vane, lifting his hat. "No," said Dean Vane, and he sat. '
        '"Why?" Sam asked. "So," Dean said. '
    ) + PROPS
    assert {"Sam Vane", "Dean Vane"} in [set(draft.fields["cast"]) for draft in pieces(Episode, [scene], 5)]


def plots(rules, grammar, *paragraphs):
    drafts = pieces(Episode, [TALK, PROPS, *paragraphs], 2, options=grammar(rules))
    return {draft.parts[1] for draft in drafts}


def test_a_keepsake_is_its_owner_s(grammar):
    told = plots("S -> '{lead} drops {lead.their} {keepsake.bare}.'", grammar, "Ada put down her thimble.")
    assert told == {"Hugo drops his cane.", "Ada drops her thimble."}


def test_nothing_happens_in_a_place_as_broad_as_a_country(grammar):
    visits = [
        f"They went to {place}, lived in {place} and came back to {place}, happy in {place}."
        for place in ("London", "France", "Peru", "Harwich")
    ]
    told = plots("S -> '{lead} returns from {region} to live {place.where}.'", grammar, *visits)
    assert all(text.endswith("from Peru to live in Harwich.") for text in told)


def test_a_pronoun_stands_for_the_only_person_named(grammar):
    assert plots("S -> '{lead} sings. {lead} bows.'", grammar) == {
        "Hugo sings. He bows.",
        "Ada sings. She bows.",
    }
    assert all(
        " He " not in text and " She " not in text
        for text in plots("S -> '{lead} meets {friend}. {lead} bows.'", grammar)
    )


def test_an_arc_whose_end_is_blocked_does_not_stall_the_season(grammar):
    rules = (
        "S -> '{lead} wants {item} and {food}.'\n"
        "ArcOpens -> '{figure} lurks.'\nArcReturns -> '{figure.the} waits.'\n"
        "ArcEnds -> '{figure.the} confesses.'"
    )
    told = texts(100, options=grammar(rules), gate=Gate(block=["confesses"]))
    assert len(told) == 100
    assert sum("lurks" in text for text in told) > 1


def test_a_slot_takes_only_the_nouns_that_suit_it(grammar):
    told = plots("S -> '{lead} serves {treat} to {expert}.'", grammar, "A widow and a baker had a turnip.")
    assert told == {"Hugo serves a cake to a baker.", "Ada serves a cake to a baker."}


def test_a_realistic_plot_has_no_kings_or_figurative_beasts(grammar):
    told = plots("S -> '{lead} shows {creature} to {person}.'", grammar, "A king met a baker and a lion.")
    assert told == {"Hugo shows a dog to a baker.", "Ada shows a dog to a baker."}


def test_a_seldom_seen_landmark_is_introduced(grammar):
    rules = "S -> '{lead} hides {place.where}. {place} burns.'"
    visits = [f"They saw the castle at {hour}." for hour in range(4)]
    chatter = [f'"Is it {hour}?" asked Hugo. "No," said Ada.' for hour in range(70)]
    assert all("at the castle. The castle" in text for text in plots(rules, grammar, *visits))
    assert all("at a castle. The castle" in text for text in plots(rules, grammar, *visits, *chatter))
