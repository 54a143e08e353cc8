import re
from collections import Counter

import numpy as np
import pytest

from doggerel.adapters.readers import ReadOptions, read_file
from doggerel.bots.haiku import Haiku
from doggerel.bots.remix import Remix
from doggerel.core.api import (
    Context,
    Corpus,
    Gate,
    History,
    Limit,
    Material,
    Refusal,
    Request,
    Source,
    TooLittle,
    UnknownWord,
)
from doggerel.core.testing import NOON, pieces
from doggerel.core.writer import preview

HEADLINES = Remix.sample.read_text().splitlines()
SAMPLE = list(read_file(Remix.sample, ReadOptions(), Counter()))
CHAT = list(read_file(Haiku.sample, ReadOptions(), Counter()))

methods = pytest.mark.parametrize("method", ["markov", "cutup"])


def words(text):
    return re.findall(r"[\w']+", text.lower())


def remixes(corpus=SAMPLE, n=10, method="markov", start="", order="auto", **request):
    options = {"method": method, "start": start, "order": order}
    return [draft.text for draft in pieces(Remix, corpus, n=n, options=options, **request)]


@pytest.mark.parametrize(
    "options", [{}, {"method": "cutup"}, {"order": 1}, {"order": 2}, {"order": 3}, {"order": 4}]
)
def test_remixes_are_new(options):
    sources = [words(line) for line in HEADLINES]
    nines = {tuple(said[at : at + 9]) for said in sources for at in range(len(said) - 8)}
    texts = remixes(n=30, **options)
    assert len(set(texts)) == 30
    for said in map(words, texts):
        assert said not in sources
        assert not nines & {tuple(said[at : at + 9]) for at in range(len(said))}


@methods
def test_headlines_have_no_stop_and_sentences_have_one(method):
    assert all(re.fullmatch(r"[A-Z].*[\w?]", text) for text in remixes(method=method))
    assert all(re.fullmatch(r"[A-Z].*[.?]", text) for text in remixes(CHAT, method=method))


@methods
def test_quotes_and_brackets_are_never_left_open(method):
    paragraphs = [
        f'"{one}," she said. (We "think" so.) "{other}."'
        for one, other in zip(HEADLINES, HEADLINES[::-1], strict=True)
    ]
    for text in remixes(paragraphs, n=30, method=method):
        assert not re.search(r"""["()]|\s[,.;:]|\s\s|[,;:]\.""", text)


@methods
def test_start_and_about(method):
    for text in remixes(n=5, method=method, start="council votes", about="river"):
        assert text.startswith("Council votes ")
        assert "river" in words(text)


@methods
@pytest.mark.parametrize("size", [35, 60, 100])
def test_it_fits_the_account(method, size):
    assert all(
        size / 4 < len(text) <= size for text in remixes(n=5, method=method, limits=(Limit(500), Limit(size)))
    )


@methods
def test_blocked_words_are_left_out(method):
    assert "the" not in words(" ".join(remixes(n=3, method=method, gate=Gate(block=["the"]))))


@methods
def test_refusals(method):
    with pytest.raises(UnknownWord):
        remixes(method=method, about="zebra")
    with pytest.raises(Refusal, match="starts with 'Zebras say'"):
        remixes(method=method, start="Zebras say")
    with pytest.raises(TooLittle):
        remixes(["Too short."], method=method)
    with pytest.raises(Refusal):
        remixes(method=method, limits=(Limit(3),))


@methods
def test_a_speakers_voice(method):
    own = {word for p in CHAT[0].passages if p.author == "wren" for word in words(p.text)}
    assert set(words(" ".join(remixes(CHAT, method=method, author="wren")))) <= own


class Mix(Corpus):
    def __init__(self, weights):
        chat = [passage.text for passage in CHAT[0].passages]
        sources = [Source("", "list", HEADLINES, "news"), Source("", "chat", chat, "chat")]
        self.material, self.trained = Material(sources, weights=weights), None

    def model(self, kind, author=None, **options):
        self.trained = self.trained or kind.of(self.material, **options)
        return self.trained


@methods
def test_weights_set_each_corpus_share(method):
    news, chat = set(words(" ".join(HEADLINES))), set(words(" ".join(p.text for p in CHAT[0].passages)))

    def share_of_news(weights):
        context = Context("bot", Mix(weights), np.random.default_rng(0), NOON, Gate(), History(), {})
        drafts = preview(Remix(Remix.Options(method=method)), Request(), context, 60)
        telling = [word in news for draft in drafts for word in words(draft.text) if word in news ^ chat]
        return np.mean(telling)

    shares = [share_of_news({"news": weight, "chat": 1}) for weight in (1 / 9, 1, 9)]
    assert shares == pytest.approx([0.1, 0.5, 0.9], abs=0.15)
