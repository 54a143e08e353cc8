"""A relayed person is `Fern Green` in a log, and `Fern_Green` when heard live."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from doggerel.core.people import Aliases
from doggerel.core.store.consents import Consents, exact_hashes
from doggerel.core.store.database import Database

NO_VOICE = "<bot> I can't write in that voice here."
BRIDGED = {"bridges": ["relay"]}
either_spelling = pytest.mark.parametrize("name", ["Fern_Green", "Fern Green"])


@pytest.fixture
def chat(site):
    site.configure(corpus=BRIDGED)
    site.log("<relay> <Fern Green> loggedfern", "<ivy> teapot")
    chat = site.chat()
    chat.say("<Fern_Green> heardfern")
    return chat


def test_one_voice_one_opt_out_and_one_way_back(site, chat):
    chat.expect(f"""
        <ivy> bot: fern_green
        <bot> heardfern loggedfern
        <Fern_Green> bot: forget me
        <bot> Done.*
        <ivy> bot:
        <bot> teapot
        <ivy> bot: fern_green
        {NO_VOICE}
        <Fern_Green> bot: learn me
        <bot> Done.*
        <Fern_Green> bot: me
        <bot> heardfern loggedfern
    """)
    assert site.run("generate", "bot", "--author", "Fern Green").stdout == "heardfern loggedfern\n"


@either_spelling
def test_the_operator_erases_both_by_either_and_undoes_it_by_the_other(site, chat, name):
    assert site.json("forget", name)[0]["erased"] == 2
    assert not site.traces_of("loggedfern") + site.traces_of("heardfern")
    chat.say("<Fern_Green> saucer")
    site.log("<relay> <Fern  Green> kettle", append=True)
    site.run("import")
    assert site.stored() == ["teapot"]
    site.run("forget", name.translate(str.maketrans("_ ", " _")), "--undo")
    site.run("import")
    assert site.stored() == ["kettle", "loggedfern", "teapot"]


@pytest.mark.parametrize("name", ["moss", "~moss"])
def test_a_mark_of_rank_is_no_part_of_a_name(site, name):
    site.configure(corpus=BRIDGED)
    site.log("<relay> <~moss> loggedmoss", "<ivy> teapot")
    site.chat().say("<moss> heardmoss")
    assert site.json("forget", name)[0]["erased"] == 2
    site.log("<relay> <%moss> kettle", append=True)
    site.run("import")
    assert site.stored() == ["teapot"]


def test_a_caret_is_no_mark_of_rank(site):
    """Some networks fold `^` to `~`, but `^moss` is a nick of its own."""
    site.log("<moss> kettle", "<^moss> saucer", "<ivy> teapot")
    site.chat().expect(f"""
        <^moss> bot: forget me
        <bot> Done.*
        <ivy> bot: moss
        <bot> kettle
        <ivy> bot: ^moss
        {NO_VOICE}
        <moss> bot: forget me
        <bot> Done.*
        <^moss> bot: learn me
        <bot> Done.*
        <ivy> bot: moss
        {NO_VOICE}
    """)


def test_an_erasure_stored_with_a_mark_of_rank_still_holds(site):
    site.configure(corpus=BRIDGED)
    site.log("<ivy> teapot")
    site.run("import")
    site.run("forget", "moss")
    with closing(sqlite3.connect(site.folder / "doggerel.db")) as database, database:
        with Database.at(site.folder / "doggerel.db") as ours, ours.read() as connection:
            keys = Consents(connection, Aliases()).keys
        for kind in ("nick", "spelling"):
            hashes = [exact_hashes(keys, f"{kind} {name}")[0] for name in ("~moss", "moss")]
            assert database.execute("UPDATE consents SET subject = ? WHERE subject = ?", hashes).rowcount
    site.log("<relay> <~moss> kettle", append=True)
    site.run("import")
    assert site.stored() == ["teapot"]


@either_spelling
def test_aliases_and_ignore_take_either(site, chat, name):
    site.configure(corpus=BRIDGED, aliases={"frond": [name]})
    site.chat().expect("<ivy> bot: frond\n<bot> heardfern loggedfern")
    site.configure(corpus=BRIDGED, ignore=[name])
    site.chat().expect("<ivy> bot:\n<bot> teapot")


@pytest.mark.parametrize("mention", ["fern_green", "Fern Green"])
def test_no_output_names_someone_known_only_from_a_log_even_once_erased(site, mention):
    site.configure(corpus=BRIDGED)
    site.log("<relay> <Fern Green> kettle", f"<ivy> {mention}")
    site.chat().expect("<reed> bot: ivy\n<bot> Nothing came to me*")
    site.run("forget", "Fern Green")
    site.chat().expect("<reed> bot: ivy\n<bot> Nothing came to me*")


@pytest.fixture
def old_site(site):
    """Five people had a line logged and one heard. Then, each reaching one spelling only:

    Fern_Green said `forget me`, and so did sedge, whose alias was `Tall Sedge`; the operator forgot
    `Old_Moss` and `Reed_B Mace`. Wild Rush stayed. Two replies wait: in everyone's voice, and Tall_Sedge's.
    """
    with closing(sqlite3.connect(site.folder / "doggerel.db")) as database:
        database.execute("PRAGMA journal_mode = WAL")
        database.executescript(Path(__file__).with_name("format-1.sql").read_text())
    site.configure(corpus=BRIDGED)
    site.log("<ivy> teapot")
    return site


def test_opt_outs_of_the_first_release_cover_both_spellings(old_site):
    chat = old_site.chat()
    assert {row.state for row in old_site.rows("deliveries")} == {"sent", "cancelled"}
    assert not old_site.traces_of("loggedmoss") + old_site.traces_of("heardreed")
    for name in ("Fern Green", "Tall Sedge", "Old Moss", "Reed_B Mace"):
        chat.say(f"<{name.replace(' ', '_')}> saucer")
        old_site.log(f"<relay> <{name}> saucer", append=True)
    old_site.run("import")
    assert "saucer" not in old_site.stored()
    chat.expect("<ivy> bot:\n<bot> heardrush loggedrush teapot")


def test_opt_outs_of_the_first_release_are_undone_under_the_other_spelling(old_site):
    chat = old_site.chat()
    chat.expect("""
        <Tall_Sedge> bot: learn me
        <bot> Done.*
        <Tall_Sedge> bot: me
        <bot> heardsedge loggedsedge
        <Fern_Green> bot: learn me
        <bot> Done.*
        <Fern_Green> bot: me
        <bot> heardfern loggedfern
        <Reed_B_Mace> bot: learn me
        <bot> That opt-out can be undone only*
    """)
    old_site.run("forget", "Reed_B_Mace", "--undo")
    chat.expect("<Reed_B_Mace> saucer\n<ivy> bot: reed_b_mace\n<bot> saucer")
