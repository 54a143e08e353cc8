"""Episodes: the cost of a world and of a piece, variety, copying, and the pieces to label by docs/rubric.md.

python -m benchmarks.episode DATA_FOLDER            the table
python -m benchmarks.episode DATA_FOLDER CORPUS     50 pieces in a row by each method, from a file or folder
"""

import gc
import random
import resource
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from time import process_time

import numpy as np

from benchmarks.kinds import longest_copy, paragraphs, warm
from benchmarks.peers import train_markovify
from benchmarks.split import read
from doggerel.bots.episode import Episode
from doggerel.core.memory import MemoryCorpus
from doggerel.core.model import Material, Source
from doggerel.core.passage import Document
from doggerel.core.testing import pieces
from doggerel.core.text.inflect import infinitive, present, with_article
from doggerel.core.text.tagger import tag_word
from doggerel.core.text.tokens import words
from doggerel.core.world import World

CORPORA = {"Holmes": "fiction/holmes", "Oz": "fiction/oz", "Andersen": "fairy-tales"}
LABELLED = 50
SEED = 100


def build(data: Path, corpus: str, copies: int) -> None:
    """Run in a process of its own, so that imports are paid for and memory is its alone."""
    sources = [Source(one.title, one.genre, paragraphs([one])) for one in read(data, corpus)]
    gc.disable()  # as in the service's worker
    start = process_time()
    World.of(Material(sources * copies))
    print(f"{process_time() - start:.1f} s, {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


def cost(data: Path, corpus: str, copies: int) -> str:
    command = [sys.executable, "-m", "benchmarks.episode", str(data), corpus, str(copies)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def table(data: Path) -> None:
    # A child's peak memory starts from its parent's, so these come first.
    builds = {name: cost(data, corpus, 1) for name, corpus in CORPORA.items()}
    print(f"Holmes's world ten times over: {cost(data, CORPORA['Holmes'], 10)}\n")
    print("| corpus | world | piece, median | 99th percentile | distinct of 1,000 | longest copied run |")
    print("|---|---|---|---|---|---|")
    for name, corpus in CORPORA.items():
        documents = read(data, corpus)
        drafts, times = warm("episode", MemoryCorpus(documents), 1000)
        summaries = [draft.fields["summary"] for draft in drafts]
        median, slow = np.percentile(times, [50, 99])
        copied = longest_copy(summaries, paragraphs(documents))
        row = (name, builds[name], f"{median:.1f} ms", f"{slow:.1f} ms", len(set(summaries)), copied)
        print("|", " | ".join(map(str, row)), "|")


def loose_words(documents: list[Document]) -> Iterator[str]:
    """A grammar filled with the same cast, and with single words by their tags."""
    by_tag = defaultdict(list)
    for word in words(" ".join(paragraphs(documents))):
        by_tag[tag_word(word)].append(word)
    cast = MemoryCorpus(documents).model(World).cast[:6]
    while True:
        lead, other = (one.text for one in random.sample(cast, 2))
        nouns, adjectives, verbs = (random.choices(by_tag[tag], k=3) for tag in ("NN", "JJ", "VBD"))
        does = [present(infinitive(verb, "VBD")) for verb in verbs]
        yield (
            f"When the {adjectives[0]} {nouns[0]} {does[0]}, {lead} {does[1]} the {nouns[1]}. "
            f"Meanwhile, {other} {does[2]} {with_article(nouns[2])}."
        )


def markov(documents: list[Document]) -> Iterator[str]:
    model = train_markovify(paragraphs(documents), prose=True)
    while True:
        yield " ".join(model.make_short_sentence(110, tries=100) for _ in range(2))


def samples(data: Path, corpus: str) -> None:
    documents = read(data, corpus)
    random.seed(SEED)
    methods = {
        "episode": (draft.text for draft in pieces(Episode, documents, LABELLED, SEED)),
        "loose-word grammar": loose_words(documents),
        "markovify": markov(documents),
    }
    for name, texts in methods.items():
        print(f"\n## {name}\n")
        for number in range(1, LABELLED + 1):
            print(f"{number}. {next(texts)}")


if __name__ == "__main__":
    folder, rest = Path(sys.argv[1]), sys.argv[2:]
    if len(rest) == 2:
        build(folder, rest[0], int(rest[1]))
    elif rest:
        samples(folder, rest[0])
    else:
        table(folder)
