import pytest

from doggerel.core.adapter import NotSent
from doggerel.core.events import Sender


@pytest.fixture
def moss(server):
    return Sender("moss@pond.example", server.person("moss")["id"])


def test_only_their_own_open_words_are_read(either, server, start, moss):
    kept = [server.say("moss", "rain & <hail>"), server.say("moss", "@fern quite so", visibility="unlisted")]
    server.say("moss", "zebracanary", visibility="private")
    server.say("moss", "@bot zebracanary", visibility="direct")
    server.say("moss", "zebracanary", spoiler_text="food")
    server.say("moss", "zebracanary", local_only=True)
    server.say("moss", "zebracanary", reblog=server.statuses[server.say("fern", "zebracanary")])
    server.say("moss", "@bot learn me")
    posts = start().timeline(moss).posts
    assert [(post.stamp, post.text) for post in posts] == list(
        zip(kept, ["rain & <hail>", "quite so"], strict=True)
    )
    assert {post.author for post in posts} == {moss.nick}


def test_what_they_quote_is_not_learned_as_theirs(server, start, moss):
    content = (
        '<p class="quote-inline">RE: theirs</p><blockquote><p>zebracanary</p></blockquote><p>quite so</p>'
    )
    server.say("moss", "", content=content)
    assert [post.text for post in start().timeline(moss).posts] == ["quite so"]


def test_it_pages_back_to_the_stated_number(either, server, start, moss):
    ids = [server.say("moss", f"post {number}") for number in range(100)]
    assert [post.stamp for post in start(timeline_posts=90).timeline(moss).posts] == ids[10:]


def test_edits_and_deletions_show_in_the_next_reading(server, start, moss):
    edited, deleted = server.say("moss", "frist"), server.say("moss", "regret")
    adapter = start()
    assert len(adapter.timeline(moss).posts) == 2
    server.edit(edited, "first")
    del server.statuses[deleted]
    assert [post.text for post in adapter.timeline(moss).posts] == ["first"]


def test_nobot_added_later_is_noticed_and_no_post_is_read(server, start, moss):
    server.say("moss", "rain")
    server.person("moss", note="<p>#<span>nobot</span></p>")
    timeline = start().timeline(moss)
    assert timeline.sender.objects
    assert not timeline.posts
    assert not server.seen("GET .*/statuses")


def test_a_suspended_or_gone_account_has_no_posts(server, start, moss):
    server.say("moss", "rain")
    server.person("moss", suspended=True)
    assert not start().timeline(moss).posts
    del server.accounts["moss"]
    assert not start().timeline(moss).posts


def test_half_a_timeline_is_never_passed_off_as_all(server, start, moss):
    for number in range(50):
        server.say("moss", f"post {number}")
    server.fail("GET .*/statuses", 503, skip=1)
    with pytest.raises(NotSent):
        start().timeline(moss)
