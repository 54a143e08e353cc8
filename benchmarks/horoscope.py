"""Horoscopes beside markovify's text of the same length: fluency, variety, copying and speed.

python -m benchmarks.horoscope DATA             the tables
python -m benchmarks.horoscope DATA PATTERN     fifty pieces by each method, to label by the rubric
"""

import random
import sys
import tracemalloc
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from time import process_time

from benchmarks.judge import perplexity
from benchmarks.kinds import all_runs, longest_copy, paragraphs, runs, warm
from benchmarks.peers import train_markovify
from benchmarks.split import read
from doggerel.bots.horoscope.almanac import Almanac
from doggerel.core.memory import MemoryCorpus
from doggerel.core.text.inflect import with_article
from doggerel.core.text.sentences import split_sentences
from doggerel.core.text.tagger import tag_word
from doggerel.core.text.tokens import words

CORPORA = {
    "dreams": "horoscopes/fortunes-and-dreams*",
    "Holmes": "fiction/holmes",
    "tea-leaves": "horoscopes/telling-fortunes*",
    "stars": "horoscopes/influence-of-the-stars*",
    "Oz": "fiction/oz",
    "Andersen": "fairy-tales",
}
PIECES = 1000
JUDGED = 50


def write(corpus: MemoryCorpus, count: int) -> list[str]:
    drafts, _ = warm("horoscope", corpus, count, now=datetime(2027, 11, 1, tzinfo=UTC))
    return [draft.fields["reading"] for draft in drafts]


def markovify_like(passages: list[str], readings: list[str]) -> list[str]:
    """For each reading, as many sentences, each the nearest in length of a few thousand."""
    random.seed(0)
    model = train_markovify(passages, prose=True)
    pool = [(len(words(drawn)), drawn) for _ in range(3000) if (drawn := model.make_sentence(max_words=25))]

    def nearest(sentence: str) -> str:
        size = len(words(sentence))
        return pool.pop(min(range(len(pool)), key=lambda at: abs(pool[at][0] - size)))[1]

    return [" ".join(map(nearest, split_sentences(reading))) for reading in readings]


def loose_words(passages: list[str]) -> Iterator[str]:
    """A grammar filled with single words by their tags."""
    by_tag = defaultdict(list)
    for word in words(" ".join(passages)):
        by_tag[tag_word(word)].append(word)
    while True:
        nouns, adjectives, verbs = (random.choices(by_tag[tag], k=3) for tag in ("NN", "JJ", "VB"))
        yield (
            f"You will {verbs[0]} {with_article(adjectives[0])} {nouns[0]} today. "
            f"{verbs[1].title()} your {nouns[1]}, and do not {verbs[2]} the {nouns[2]}."
        )


def borrowed(passages: list[str], readings: list[str]) -> float:
    """The share of the readings' words that stand in a run of four that the corpus has."""
    known = set(all_runs(passages, 4))
    covered = sum(
        len({at + step for at, run in enumerate(runs(reading, 4)) if run in known for step in range(4)})
        for reading in readings
    )
    return covered / sum(len(words(reading)) for reading in readings)


def table(data: Path) -> None:
    print("| corpus | perplexity | markovify | loose | distinct | copy | borrowed | build | a piece |")
    print("|---" * 9 + "|")
    for name, pattern in CORPORA.items():
        documents = read(data, pattern)
        passages = paragraphs(documents)
        corpus, start = MemoryCorpus(documents), process_time()
        corpus.model(Almanac)
        built = process_time()
        readings = write(corpus, PIECES)
        each = (process_time() - built) / PIECES
        judged = readings[:JUDGED]
        methods = (judged, markovify_like(passages, judged), list(islice(loose_words(passages), JUDGED)))
        scores = " | ".join(f"{perplexity(pieces):.0f}" for pieces in methods)
        print(
            f"| {name} | {scores} | {len(set(readings))} | {longest_copy(readings[:200], passages)} words "
            f"| {borrowed(passages, readings):.0%} | {built - start:.1f} s | {each * 1000:.1f} ms |"
        )


def scaling(data: Path) -> None:
    """Every tenth passage against all of them, since a text that is merely repeated is read only once."""
    print("\n| corpus | kB | build | peak memory |\n|---|---|---|---|")
    for pattern in ("horoscopes", "fiction"):
        documents = read(data, pattern)
        MemoryCorpus(documents).model(Almanac)  # loads the word tables
        for step in (10, 1):
            part = [replace(document, passages=document.passages[::step]) for document in documents]
            start = process_time()
            MemoryCorpus(part).model(Almanac)
            seconds = process_time() - start
            tracemalloc.start()
            MemoryCorpus(part).model(Almanac)
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            size = sum(map(len, paragraphs(part))) // 1000
            print(f"| {pattern} | {size:,} | {seconds:.2f} s | {peak / 1e6:.1f} MB |")


def samples(data: Path, pattern: str) -> None:
    documents = read(data, pattern)
    passages, readings = paragraphs(documents), write(MemoryCorpus(documents), JUDGED)
    methods = {
        f"horoscope ({borrowed(passages, readings):.0%} borrowed)": readings,
        "markovify": markovify_like(passages, readings),
        "loose-word grammar": islice(loose_words(passages), JUDGED),
    }
    for name, pieces in methods.items():
        print(f"\n## {name}\n", *(f"{number}. {piece}" for number, piece in enumerate(pieces, 1)), sep="\n")


if __name__ == "__main__":
    if sys.argv[2:]:
        samples(Path(sys.argv[1]), sys.argv[2])
    else:
        table(Path(sys.argv[1]))
        scaling(Path(sys.argv[1]))
