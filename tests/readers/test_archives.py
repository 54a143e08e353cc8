import io
import json
import tarfile

import pytest
from support.reading import read, zipped

from doggerel.core.errors import DoggerelError

ME = "https://example.social/users/ada"
PUBLIC, FOLLOWERS = "https://www.w3.org/ns/activitystreams#Public", f"{ME}/followers"
STREAMS = {"@context": "https://www.w3.org/ns/activitystreams"}


def toot(content, to, cc=(), **more):
    note = {
        "id": f"{ME}/statuses/1",
        "published": "2024-03-04T21:05:00Z",
        "attributedTo": ME,
        "content": content,
    }
    return {"type": "Create", "actor": ME, "object": note | {"to": list(to), "cc": list(cc)} | more}


OUTBOX = json.dumps(
    STREAMS
    | {
        "orderedItems": [
            toot(
                '<p>tea &amp; <a href="x">#<span>cake</span></a></p><p>for<br>all \ud83d</p>',
                [PUBLIC],
                [FOLLOWERS],
            ),
            toot('<p>unlisted</p><p class="quote-inline">RE: <a>theirs</a></p>', [FOLLOWERS], [PUBLIC]),
            toot("<p>zebracanary</p>", [FOLLOWERS]),
            toot("<p>zebracanary</p>", ["https://example.social/users/bo"]),
            toot("<p>zebracanary</p>", [PUBLIC], localOnly=True),
            {"type": "Announce", "actor": ME, "to": [PUBLIC], "object": "https://example.org/1"},
        ]
    }
)
EXPORT = {
    "outbox.json": OUTBOX,
    "actor.json": json.dumps(STREAMS | {"preferredUsername": "ada", "summary": "my bio is here"}),
    "likes.json": json.dumps(STREAMS | {"orderedItems": ["https://example.org/2"]}),
    "media_attachments/1.png": "\0",
}


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content.encode())
            archive.addfile(entry, io.BytesIO(content.encode()))
    return buffer.getvalue()


@pytest.mark.parametrize(
    "files", [EXPORT, {"a.zip": zipped(EXPORT)}, {"a.tar.gz": tarred(EXPORT)}, {"mine.json": OUTBOX}]
)
def test_a_mastodon_export_gives_its_public_and_unlisted_posts(tmp_path, files):
    reading = read(tmp_path, files)
    assert reading.said == [("ada", "tea & #cake for all"), ("ada", "unlisted")]
    assert reading.passages[0][2:] == (1709586300, f"{ME}/statuses/1")
    assert (reading.skipped["private and direct posts"], reading.skipped["boosts and reposts"]) == (3, 1)


def test_a_heading_does_not_run_into_the_text_below_it(tmp_path):
    outbox = STREAMS | {"orderedItems": [toot("<h1>Tea</h1><p>and cake</p>", [PUBLIC])]}
    assert read(tmp_path, {"outbox.json": json.dumps(outbox)}).texts == ["Tea and cake"]


@pytest.mark.parametrize("format", ["json", "text", "lines"])
def test_no_format_lets_an_archives_private_posts_through(tmp_path, format):
    assert "zebracanary" not in str(read(tmp_path, EXPORT, format=format).texts)


def part(name, wrapper, items):
    return f"window.YTD.{name}.part0 = " + json.dumps([{wrapper: item} for item in items], indent=2)


def tweet(text, second=0):
    return {"id_str": str(second), "full_text": text, "created_at": f"Mon Mar 04 21:05:0{second} +0000 2024"}


POSTS = [
    "ART is long",
    "I write HTML &amp; weep",
    "RT @bo: not mine",
    "so true RT @bo: not mine",
    "a long one…",
]
ARCHIVE = {
    "data/tweets.js": part("tweets", "tweet", [tweet(text, second) for second, text in enumerate(POSTS)]),
    "data/account.js": part("account", "account", [{"username": "ada"}]),
    "data/note-tweet.js": part(
        "note_tweet",
        "noteTweet",
        [{"createdAt": "2024-03-04T21:05:04.000Z", "core": {"text": "a long one, whole"}}],
    ),
    "data/direct-messages.js": part("direct_messages", "dmConversation", [{"text": "zebracanary"}]),
    "data/deleted-tweets.js": part("deleted_tweets", "tweet", [tweet("zebracanary")]),
    "data/twitter-circle-tweet.js": part("twitter_circle_tweet", "tweet", [tweet("zebracanary")]),
    "data/README.txt": "This archive holds your data.",
    "assets/js/main.js": "function main() {}",
    "Your archive.html": "<p>Open this in a browser.</p>",
}


@pytest.mark.parametrize("files", [ARCHIVE, {"x.zip": zipped(ARCHIVE)}])
def test_an_x_archive_loses_only_real_reposts(tmp_path, files):
    reading = read(tmp_path, files)
    assert reading.texts == ["ART is long", "I write HTML & weep", "so true", "a long one, whole"]
    assert reading.passages[0][1:] == ("ada", 1709586300, "0")
    assert reading.skipped["boosts and reposts"] == 1


def test_the_file_of_posts_alone_names_no_owner(tmp_path):
    assert read(tmp_path, {"tweets.js": ARCHIVE["data/tweets.js"]}).said[0] == ("unknown", "ART is long")


def test_an_archive_that_was_cut_short_is_named(tmp_path):
    with pytest.raises(DoggerelError, match=r"tweets\.js, line \d+: not valid JSON"):
        read(tmp_path, {"tweets.js": ARCHIVE["data/tweets.js"][:200]})


def test_posts_behind_a_content_warning_are_left_out(tmp_path):
    toots = [toot("tea", [PUBLIC], summary=None), toot("<p>zebracanary</p>", [PUBLIC], summary="grief")]
    reading = read(tmp_path, {"outbox.json": json.dumps(STREAMS | {"orderedItems": toots})})
    assert (reading.texts, reading.skipped) == (["tea"], {"posts behind a content warning": 1})


def test_no_other_file_of_an_x_archive_is_read(tmp_path):
    files = {
        "Your archive.html": "<html></html>",
        "assets/js/main.js.LICENSE.txt": "Some rights are reserved.",
        "data/direct_messages_media/note.txt": "zebracanary",
        "data/tweets.js": 'window.YTD.tweets.part0 = [{"tweet": {"full_text": "tea"}}]',
    }
    assert read(tmp_path / "loose", files).texts == ["tea"]
    assert read(tmp_path / "packed", {"a.zip": zipped(files)}).texts == ["tea"]
