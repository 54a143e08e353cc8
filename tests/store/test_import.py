import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support.parrot import Words
from support.site import Site

from doggerel.adapters import readers
from doggerel.core.store import imports, passages

BOOK = "The {} stood by the gate all morning, and nobody came to ask it why.\n\nIt rained until dusk.\n"


def test_importing_twice_changes_nothing(any_site):
    any_site.log("<moss> kettle", "<fern> teapot", "<moss> kettle")
    assert any_site.json("import")[0]["added"] == 3
    rows = any_site.rows("passages")
    os.utime(any_site.folder / "logs/day.log", (1, 1))
    assert any_site.json("import")[0]["added"] == 0
    assert any_site.rows("passages") == rows


def test_a_log_that_grew_adds_only_its_new_lines(any_site):
    path = any_site.log("<moss> kettle")
    any_site.run("import")
    path.write_text(path.read_text() * 2 + "[00:01] <fern> teapot\n")
    assert any_site.json("import")[0]["added"] == 2
    assert any_site.stored() == ["kettle", "kettle", "teapot"]


def test_a_half_written_line_is_replaced_by_the_whole(site):
    path = site.log("<moss> kettle")
    with path.open("a") as log:
        log.write("[00:05] <fern> tea")
    site.run("import")
    with path.open("a") as log:
        log.write("pot\n")
    site.run("import")
    assert site.stored() == ["kettle", "teapot"]


def test_rotated_renamed_and_overlapping_logs_count_once(any_site):
    path = any_site.log("<moss> kettle", "<fern> teapot")
    any_site.run("import")
    any_site.log("<moss> saucer", append=True)
    path.rename(path.with_name("old.log"))
    any_site.log("<moss> spoon")
    any_site.log("<moss> kettle", "<fern> teapot", "<moss> saucer", "<fern> cup", name="copy.log")
    any_site.run("import")
    assert any_site.stored() == ["cup", "kettle", "saucer", "spoon", "teapot"]


def test_the_same_words_on_another_day_are_another_line(site):
    site.log("<moss> kettle", name="2026-03-01.log")
    site.log("<moss> kettle", name="2026-03-02.log")
    site.run("import")
    assert site.stored() == ["kettle", "kettle"]


def test_a_deleted_log_takes_no_chat_away_but_a_changed_book_replaces_its_passages(any_site):
    log, book = any_site.log("<moss> kettle"), any_site.folder / "logs/book.txt"
    book.write_text(BOOK.format("heron"))
    assert "heron" in any_site.run("generate", "bot").stdout
    log.unlink()
    book.write_text(BOOK.format("bittern"))
    words = any_site.run("generate", "bot").stdout.split()
    assert {"kettle", "bittern"} <= set(words) and "heron" not in words


def test_a_line_heard_live_counts_once_and_keeps_its_account(any_site):
    any_site.log("<fern> teapot")
    chat = any_site.chat()
    chat.say("<moss_/moss> kettle")
    chat.say("<fern> bot: help")
    any_site.log("<moss_> kettle", append=True)
    any_site.run("import")
    assert any_site.stored() == ["kettle", "teapot"]
    chat.say("<moss/moss> bot: forget me")
    assert any_site.stored() == ["teapot"]


def test_drop_takes_a_file_out_of_the_store_and_the_models_until_it_is_wanted_again(any_site):
    any_site.log("<moss> kettle")
    wrong = any_site.log("<moss> kettle", "<fern> zebracanary", name="wrong.log")
    assert "zebracanary" in any_site.run("generate", "bot").stdout
    any_site.run("import", "--drop", str(wrong))
    assert any_site.run("generate", "bot").stdout == "kettle\n"
    assert not any_site.traces_of("zebracanary")
    any_site.run("import", "--again", str(wrong))
    assert any_site.stored() == ["kettle", "zebracanary"]
    assert "nothing was imported" in any_site.run("import", "--drop", "other.log", status=1).stderr


def test_one_bad_file_spoils_no_other(site):
    site.log("<moss> kettle")
    (site.folder / "logs/broken.json").write_text('[{"text": "cut off')
    assert "broken.json" in site.run("import", status=1).stderr
    assert site.stored() == ["kettle"]


def test_an_interrupted_import_resumes(any_site, monkeypatch):
    for day in range(3):
        any_site.log(f"<moss> kettle{day}", f"<fern> teapot{day}", name=f"{day}.log")
    add = passages.add

    def dies_on_the_second_file(connection, roster, document, said):
        add(connection, roster, document, said)
        if said and said[0].passage.text == "kettle1":
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(imports, "BATCH", 1)
        patch.setattr(passages, "add", dies_on_the_second_file)
        any_site.run("import", status=1)
    assert any_site.stored() == ["kettle0", "teapot0"]
    assert any_site.json("import")[0]["passages"] == 6


def test_naming_a_bridge_later_gives_its_lines_to_their_authors(site):
    site.log("<relay> <moss> kettle", "<fern> <moss> teapot")
    site.run("import")
    site.configure(corpus={"bridges": ["relay"]})
    assert site.run("generate", "bot", "--author", "moss").stdout == "kettle\n"
    assert len(site.stored()) == 2


def test_a_model_is_trained_once_then_cached_then_refreshed(any_site):
    any_site.log("<moss> kettle", "<fern> teapot")
    for _ in range(2):
        assert any_site.run("generate", "bot", "--author", "MOSS").stdout == "kettle\n"
    any_site.log("<fern> cup", append=True)
    any_site.run("generate", "bot", "--author", "moss")
    assert Words.trainings == [["kettle"]]
    any_site.log("<moss> spoon", append=True)
    assert any_site.run("generate", "bot", "--author", "moss").stdout == "kettle spoon\n"


@pytest.mark.parametrize("timestamped", [True, False])
def test_retention_ages_speech_out_for_good(any_site, timestamped):
    old = any_site.log("<moss> zebracanary", name="2020-01-01.log" if timestamped else "old.log")
    os.utime(old, (1e9, 1e9))
    any_site.log("<moss> kettle")
    assert "zebracanary" in any_site.run("generate", "bot").stdout
    any_site.configure(retention="90d")
    any_site.run("import")
    assert not any_site.traces_of("zebracanary")
    any_site.log("<moss> spoon", name=old.name, append=True)
    assert "zebracanary" not in any_site.run("generate", "bot").stdout


@settings(max_examples=12, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(["grow", "rotate", "copy", "import"]), min_size=4, max_size=10))
def test_every_line_is_stored_once_whatever_becomes_of_the_logs(tmp_path_factory, _test_kinds, steps):
    site = Site(tmp_path_factory.mktemp("site"), "doggerel.db")
    path, said = site.log("<moss> first"), ["first"]
    for number, step in enumerate(steps):
        if step == "import":
            site.run("import")
        elif step == "copy":
            path.with_name(f"copy{number}.log").write_text(path.read_text())
        else:
            if step == "rotate":
                path.rename(path.with_name(f"day{number}.log"))
            site.log(f"<moss> word{number}", append=step == "grow")
            said.append(f"word{number}")
    site.run("import")
    assert site.stored() == sorted(said)


def test_two_importers_of_one_growing_log_store_each_line_once(any_site, monkeypatch):
    any_site.log("<moss> kettle")
    any_site.run("import")
    any_site.log("<fern> teapot", append=True)
    read_file = readers.read_file

    def overtaken(*arguments):
        monkeypatch.setattr(readers, "read_file", read_file)
        any_site.run("import")
        return read_file(*arguments)

    monkeypatch.setattr(readers, "read_file", overtaken)
    any_site.run("import")
    assert any_site.stored() == ["kettle", "teapot"]


def test_a_link_to_a_log_that_has_gone_spoils_no_other(site):
    kept = site.log("<moss> kettle").rename(site.folder / "old.log")
    (site.folder / "logs" / "a-link.log").symlink_to(kept)
    site.run("import")
    kept.unlink()
    site.log("<fern> teapot")
    assert "a-link.log" in site.run("import", status=1).stderr
    assert site.stored() == ["kettle", "teapot"]


def test_logs_that_are_read_anew_count_once_and_outdate_their_models(any_site, monkeypatch):
    for day in range(2):
        any_site.log(f"<moss> kettle{day}", name=f"{day}.log")
    any_site.run("generate", "bot")
    monkeypatch.setattr(readers, "VERSION", readers.VERSION + 1)
    any_site.run("import")
    assert [row.size for row in any_site.rows("speakers")] == [len("kettle0kettle1")]
    assert [row.value for row in any_site.rows("counters") if row.name == "erasures"] == [1]


def test_a_file_name_need_not_be_utf_8(site):
    site.log("<moss> kettle", name=os.fsdecode(b"caf\xe9.log"))
    assert [site.json("import")[0]["added"] for _ in range(2)] == [1, 0]
