# ruff: noqa: E501
import gzip
import os
import sqlite3
import subprocess
import sys
from collections import Counter

import pytest
from support.reading import read, write, zipped

from doggerel.adapters.readers import ReadOptions, find_files, limits, read_file
from doggerel.core.errors import DoggerelError
from doggerel.core.text.decode import read_text

LOG = "12:00 <ada> café’s open\n12:01 <bo> “good”\n"
SAMPLES = {
    "a.log": LOG,
    "a.txt": "THE CAFÉ\n\nIt’s open, she said, and we all went in to look at the cakes and\nthe pies.\n\nIt was shut.\n",
    "a.csv": 'text,author\n"café’s open, now",ada\n',
    "a.json": '[\n{"text": "café’s open"}\n]\n',
    "a.md": "# Café\n\nIt’s open.\n",
    "a.html": "<html><p>The café’s open.</p></html>\n",
}
SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "no last line end": lambda text: text.rstrip().encode(),
    "gzip": lambda text: gzip.compress(text.encode("utf-16")),
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_a_file_as_people_save_it_gives_the_same_corpus(tmp_path, saving):
    clean = read(tmp_path / "clean", SAMPLES)
    saved = read(tmp_path / "saved", {name.upper(): SAVINGS[saving](text) for name, text in SAMPLES.items()})
    assert len(clean.documents) == len(SAMPLES)
    assert saved.passages == clean.passages


@pytest.mark.parametrize("saving", ["crlf", "bom", "utf-16", "windows-1252"])
def test_read_text(tmp_path, saving):
    write(tmp_path, {"a": SAVINGS[saving](LOG)})
    assert read_text(tmp_path / "a") == LOG


def test_files_folders_globs_and_home(tmp_path, monkeypatch):
    write(
        tmp_path, dict.fromkeys(["logs/a.log", "logs/B.LOG", "logs/old/c.log", "logs/.git/d", "[x].log"], "")
    )
    (tmp_path / "logs/old/loop").symlink_to(tmp_path / "logs")
    monkeypatch.setenv("HOME", str(tmp_path))

    def names(*patterns):
        return [path.name for path in find_files(patterns, tmp_path)]

    assert names("logs") == names("~/logs", "logs/a.log") == ["B.LOG", "a.log", "c.log"]
    assert names("logs/*.log") == ["B.LOG", "a.log"]
    assert names("[x].log") == ["[x].log"]
    with pytest.raises(DoggerelError, match=r"no file matches 'lgos/\*'"):
        names("logs", "lgos/*")


def test_junk_is_skipped_and_counted(tmp_path):
    with sqlite3.connect(tmp_path / "store") as database:
        database.execute("create table passages (text)")
    database.close()
    os.mkfifo(tmp_path / "pipe")
    junk = ["LICENSE", "README.md", ".DS_Store", "cover.JPG", "doggerel.db-wal", "doggerel.yaml", "a.pdf"]
    reading = read(
        tmp_path, {"a.log": LOG, "empty.log": ""} | dict.fromkeys(junk, "Words that are no corpus.")
    )
    assert len(reading.passages) == 2
    assert reading.skipped.total() == len(junk) + 3


def test_packed_files_keep_their_paths(tmp_path):
    inner = {"libera/#tea/2024-03-04.log.gz": gzip.compress(LOG.encode()), "libera/bo/2024-03-04.log": LOG}
    reading = read(tmp_path, {"logs.zip": zipped(inner | {"__MACOSX/libera/a.log": "\0"})})
    assert [(d.network, d.channel, len(d.passages)) for d in reading.documents] == [("libera", "#tea", 2)]
    assert reading.skipped["private conversations"] == 1


def test_one_bad_file_in_a_zip_does_not_spoil_the_rest(tmp_path):
    write(tmp_path, {"a.zip": zipped({"a.json": "[{", "b.log": LOG})})
    documents = read_file(tmp_path / "a.zip", ReadOptions(), Counter())
    assert len(next(documents).passages) == 2
    with pytest.raises(DoggerelError, match=r"a\.zip/a\.json, line 1"):
        next(documents)


@pytest.mark.parametrize(
    ("name", "make", "message"),
    [
        ("a.log", lambda: LOG + "x" * (limits.LINE + 1), "line 3: longer than the limit"),
        ("a.txt", lambda: "a\n" * (2 * limits.PARAGRAPHS + 1), "more than the limit of 1,000,000 lines"),
        ("a.json", lambda: "[" * 100_000, "nested deeper"),
        ("a.html", lambda: "<div>" * 100_000, "nested deeper"),
        ("a.log.gz", lambda: gzip.compress(b"\n" * 20 * 2**20, 6), "200 times its size"),
        ("a.zip", lambda: zipped({"a.txt": b"\n" * 20 * 2**20}), "200 times its size"),
        (
            "a.zip",
            lambda: zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped({})})})}),
            "3 times over",
        ),
        ("a.zip", lambda: zipped({"a.log": LOG})[:-30], "damaged"),
        ("a.log.gz", lambda: gzip.compress(LOG.encode())[:-9], "damaged"),
        ("a.epub", lambda: zipped({"a.html": "<p>A page.</p>"}), "lacks its file"),
        ("a.txt", lambda: LOG.encode("utf-16-le"), "not text"),
    ],
)
def test_what_is_past_a_limit_or_damaged_is_refused_by_name(tmp_path, name, make, message):
    with pytest.raises(DoggerelError, match=f"{name}.*{message}"):
        read(tmp_path, {name: make()})


def test_packed_files_within_one_share_its_limit(tmp_path):
    inner = gzip.compress(bytes(5 * 2**20), 6)
    with pytest.raises(DoggerelError, match=r"a\.zip: unpacks to more"):
        read(tmp_path, {"a.zip": zipped({f"{number}.gz": inner for number in range(4)})})


@pytest.mark.parametrize(("name", "limit"), [("a.log", limits.LOG), ("a.html", limits.DOCUMENT)])
def test_a_file_that_is_too_large_is_refused_unread(tmp_path, name, limit):
    write(tmp_path, {name: LOG * 200})
    os.truncate(tmp_path / name, limit + 1)
    with pytest.raises(DoggerelError, match="larger than the limit"):
        read(tmp_path, {})


def test_a_log_loads_nothing_that_only_other_files_need(tmp_path):
    (tmp_path / "a.log").write_text("12:00 <ada> the café’s open\n", "utf-8")
    program = (
        "import collections, pathlib, sys; from doggerel.adapters import readers\n"
        "[log] = readers.read_file(pathlib.Path('a.log'), readers.ReadOptions(), collections.Counter())\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True).split()
    assert not {"bs4", "markdown_it", "html.parser", "csv", "tarfile", "requests"} & set(loaded)
