"""How well haiku and remixes read, beside their peers': `python -m benchmarks.quality DATA_FOLDER [tune]`.

Beside perplexity stand variety, copying and voice, so that a gain can't come from blandness or quoting.
"""

import random
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import accumulate, pairwise
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np

from benchmarks import judge, peers, split
from benchmarks.kinds import paragraphs
from doggerel.bots.haiku import Haiku
from doggerel.bots.remix import Remix
from doggerel.core.errors import Refusal
from doggerel.core.gate import Gate
from doggerel.core.history import History
from doggerel.core.kind import Context, Kind, Request
from doggerel.core.memory import MemoryCorpus
from doggerel.core.passage import Document, Passage
from doggerel.core.text.sentences import split_sentences
from doggerel.core.text.tagger import tag
from doggerel.core.text.tokens import tokenise, words
from doggerel.core.writer import preview

ALIKE = 10
"""Variety falls as a sample grows, so it is measured on the first few pieces from each speaker."""

PHRASES = r"""
    NOUNS: {<DT|PRP\$>?<CD|JJ.*>*<NN.*>+}
    VERBS: {<PRP|WP|WRB>?<MD|TO|VB.*><PRP>?(<RB>*<MD|VB.*>)*<RP>?}
    PLACE: {<IN|TO><NOUNS|PRP>}
"""

Lines = dict[str, list[str]]


def chat(lines: Lines, speakers: Iterable[str]) -> MemoryCorpus:
    """The speakers' lines, in a channel where everyone else is known by nick."""
    said = [Passage(line, nick) for nick in speakers for line in lines[nick]]
    return MemoryCorpus([Document("chat", "log", "chat", [*said, *(Passage("", nick) for nick in lines)])])


def ours(
    kind: Kind[Any], corpus: MemoryCorpus, count: int, author: str | None = None, seed: int = 0
) -> list[str]:
    """Pieces in a row, as `generate` writes them, up to the first refusal."""
    rng, gate = np.random.default_rng(seed), Gate(names=corpus.nicks)
    context = Context("benchmark", corpus, rng, datetime.now(UTC), gate, History(), {})
    texts = []
    with suppress(Refusal):
        for draft in preview(kind, Request(author=author), context, count):
            texts.append(draft.text)
    return texts


def distinct(make: Callable[[], str | None], count: int) -> list[str]:
    return list(dict.fromkeys(filter(None, (make() for _ in range(count)))))


def longest_copies(texts: Sequence[str], passages: Sequence[str]) -> list[int]:
    """For each text, the most words in a row that it shares with one passage."""
    source = "\n".join(f" {' '.join(words(passage))} " for passage in passages)
    longest = []
    for said in map(words, texts):
        best = 0
        for start in range(len(said)):
            while start + best < len(said) and f" {' '.join(said[start : start + best + 1])} " in source:
                best += 1
        longest.append(best)
    return longest


def variety(texts: Sequence[str]) -> float:
    """The share of word pairs that are distinct."""
    pairs = [pair for said in map(words, texts) for pair in pairwise(said)]
    return len(set(pairs)) / len(pairs)


def good_breaks(haiku: Sequence[str]) -> float:
    """The share of line breaks outside every chunk that NLTK finds, by rules that the product lacks."""
    from nltk import RegexpParser, Tree

    parser, good = RegexpParser(PHRASES), []
    for lines in (text.split("\n") for text in haiku):
        tokens = tokenise(" ".join(lines))
        chunks = parser.parse(list(zip(tokens, tag(tokens), strict=True)))
        edges = set(accumulate(len(chunk.leaves()) if isinstance(chunk, Tree) else 1 for chunk in chunks))
        good += [place in edges for place in accumulate(len(tokenise(line)) for line in lines[:-1])]
    return mean(good)


def voice_judge(lines: Lines, speakers: Sequence[str]) -> Callable[[Lines], float]:
    """How often a classifier that was trained on the real lines names the right speaker."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    def labelled(texts: Lines) -> tuple[list[str], list[str]]:
        return [text for nick in texts for text in texts[nick]], [nick for nick in texts for _ in texts[nick]]

    classifier = make_pipeline(
        TfidfVectorizer(tokenizer=words, token_pattern=None, ngram_range=(1, 2)),
        LogisticRegression(class_weight="balanced", max_iter=300),
    ).fit(*labelled({nick: peers.unaddressed(lines[nick]) for nick in speakers}))
    return lambda texts: float(classifier.score(*labelled(texts)))


def peer_haiku(lines: Lines, speakers: Sequence[str], count: int) -> dict[str, Lines]:
    syllables, rng = peers.cmu_syllables(), random.Random(0)
    random.seed(0)
    found: dict[str, Lines] = {"markovify": {}, "NLTK bigrams": {}, "their own sentences": {}}
    for nick in speakers:
        said = peers.unaddressed(lines[nick])
        chain, bigrams = peers.train_markovify(said), peers.train_nltk(said)
        found["markovify"][nick] = distinct(lambda m=chain: peers.markovify_haiku(m, syllables), count)
        found["NLTK bigrams"][nick] = distinct(lambda m=bigrams: peers.nltk_haiku(m, syllables, rng), count)
        own = (peers.as_haiku(text.split(), syllables) for line in said for text in split_sentences(line))
        found["their own sentences"][nick] = list(dict.fromkeys(filter(None, own)))
    return found


def haiku_row(name: str, texts: Lines, lines: Lines, voice: Callable[[Lines], float]) -> str:
    every = [text for some in texts.values() for text in some]
    copies = [size for nick in texts for size in longest_copies(texts[nick], lines[nick])]
    varied = mean(variety(some[:ALIKE]) for some in texts.values() if some)
    return (
        f"| {name} | {len(every)} | {judge.perplexity(every):.0f} | {varied:.0%} "
        f"| {mean(copies):.1f}, {max(copies)} | {voice(texts):.0%} | {good_breaks(every):.0%} |"
    )


def compare_haiku(title: str, lines: Lines, speakers: Sequence[str], count: int) -> None:
    corpus, kind = chat(lines, speakers), Haiku(Haiku.Options())
    found = {"Doggerel": {nick: ours(kind, corpus, count, nick) for nick in speakers}}
    found |= peer_haiku(lines, speakers, count)
    voice = voice_judge(lines, speakers)
    print(f"\n| {title} | pieces | perplexity | distinct pairs | longest copy: mean, most | voice | breaks |")
    print("|---|---|---|---|---|---|---|")
    for name, texts in found.items():
        print(haiku_row(name, texts, lines, voice))


def long_runs(lines: Lines, speakers: Sequence[str]) -> None:
    corpus, kind = chat(lines, speakers), Haiku(Haiku.Options())
    runs = [ours(kind, corpus, 200, nick) for nick in speakers]
    uses = [
        max(Counter(" ".join(words(line)) for text in run for line in text.split("\n")).values())
        for run in runs
    ]
    fewest = min(len(set(run)) for run in runs)
    print(f"\nOf 200 in a row from each of {len(runs)} busy speakers, at least {fewest} differ.")
    print(f"No line is used more than {max(uses)} times.")


def coverage(lines: Lines) -> None:
    speakers = [nick for nick in lines if len(lines[nick]) >= 30]
    corpus, kind = chat(lines, speakers), Haiku(Haiku.Options())
    served = sum(bool(ours(kind, corpus, 1, nick)) for nick in speakers[::4])
    print(f"A haiku for {served} of {len(speakers[::4])} speakers with 30 lines or more (every fourth)")


def equal_lengths(model: Any, texts: Sequence[str]) -> list[str]:
    """For each text, one from a markovify model with as many words."""
    sizes = (len(words(text)) for text in texts)
    return list(filter(None, (model.make_sentence(tries=2000, min_words=n, max_words=n) for n in sizes)))


def compare_remixes(data: Path, side: split.Side, count: int = 100) -> None:
    print("\n| remix | pieces | perplexity | distinct pairs | longest copy: mean, most | words |")
    print("|---|---|---|---|---|---|")
    for name, pattern in split.BOOKS[side].items():
        documents = split.read(data, pattern)
        passages = paragraphs(documents)
        texts = ours(Remix(Remix.Options()), MemoryCorpus(documents), count)
        random.seed(0)
        model = peers.train_markovify(passages, prose=documents[0].genre == "prose")
        theirs = equal_lengths(model, texts)
        for who, some in ((f"{name}, Doggerel", texts), (f"{name}, markovify", theirs)):
            copies = longest_copies(some, passages)
            print(
                f"| {who} | {len(some)} | {judge.perplexity(some):.0f} | {variety(some):.0%} "
                f"| {mean(copies):.1f}, {max(copies)} | {mean(len(words(text)) for text in some):.1f} |"
            )


def main(data: Path, side: split.Side) -> None:
    lines = split.lines_by_speaker(data)
    compare_haiku("haiku, busy speakers", lines, split.busy(lines, side), 24)
    compare_haiku("haiku, quiet speakers", lines, split.quiet(lines, side), 4)
    long_runs(lines, [nick for nick in lines if len(lines[nick]) >= split.BUSY and nick not in split.BOTS])
    coverage(lines)
    compare_remixes(data, side)


if __name__ == "__main__":
    main(Path(sys.argv[1]), "tune" if sys.argv[2:] == ["tune"] else "report")
