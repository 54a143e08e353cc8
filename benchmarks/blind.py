"""Pieces to label for sense, shuffled with markovify's: `python -m benchmarks.blind DATA_FOLDER`.

It prints them numbered. Add the numbers of the good ones, and it prints each method's share.
"""

import random
import sys
from collections import Counter
from pathlib import Path

from benchmarks import peers, split
from benchmarks.kinds import paragraphs
from benchmarks.quality import chat, distinct, equal_lengths, ours, peer_haiku
from doggerel.bots.haiku import Haiku
from doggerel.bots.remix import Remix
from doggerel.core.memory import MemoryCorpus

EACH = 48


def pieces(data: Path) -> dict[str, list[str]]:
    """The first pieces of each method, none skipped."""
    lines, haiku, found = split.lines_by_speaker(data), Haiku(Haiku.Options()), {}
    for name, speakers in ("busy", split.busy(lines, "report")), ("quiet", split.quiet(lines, "report")):
        corpus, count = chat(lines, speakers), EACH // len(speakers)
        found[f"haiku, {name} speakers"] = [
            text for nick in speakers for text in ours(haiku, corpus, count, nick)
        ]
        theirs = peer_haiku(lines, speakers, count)["markovify"]
        found[f"haiku, {name} speakers, markovify"] = [text for some in theirs.values() for text in some]
    found["haiku, channel"] = ours(haiku, chat(lines, lines), EACH)
    chain = peers.train_markovify(peers.unaddressed([line for said in lines.values() for line in said]))
    syllables = peers.cmu_syllables()
    found["haiku, channel, markovify"] = distinct(lambda: peers.markovify_haiku(chain, syllables), EACH)
    for name, pattern in split.BOOKS["report"].items():
        documents = split.read(data, pattern)
        found[f"remix, {name}"] = texts = ours(Remix(Remix.Options()), MemoryCorpus(documents), EACH)
        model = peers.train_markovify(paragraphs(documents), documents[0].genre == "prose")
        found[f"remix, {name}, markovify"] = equal_lengths(model, texts)
    return found


def main(data: Path, good: set[int]) -> None:
    shuffled = [(method, text) for method, texts in pieces(data).items() for text in texts]
    random.Random(0).shuffle(shuffled)
    if not good:
        for number, (_, text) in enumerate(shuffled):
            print(number, " ".join(text.lower().split()))
        return
    passed = Counter(shuffled[number][0] for number in good)
    for method, count in sorted(Counter(method for method, _ in shuffled).items()):
        print(f"| {method} | {passed[method]} of {count} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]), set(map(int, sys.argv[2:])))
