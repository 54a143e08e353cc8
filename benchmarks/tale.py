"""How much of a tale is learned, how varied tales are, and how long they take.

python -m benchmarks.tale DATA_FOLDER [--samples]

The kind is tuned on the odd-numbered stories of the fairy tales; the even-numbered are for reporting.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.kinds import all_runs, cold, paragraphs, runs, warm
from benchmarks.split import read
from doggerel.bots.tale import Tale
from doggerel.core.kind import Draft
from doggerel.core.memory import MemoryCorpus
from doggerel.core.passage import Document
from doggerel.core.text.sentences import split_sentences
from doggerel.core.text.tokens import words

TALES = 30


def tell(documents: Sequence[Document]) -> tuple[list[Draft], list[float]]:
    return warm("tale", MemoryCorpus(documents), TALES, seed=1)


def row(documents: Sequence[Document]) -> str:
    tales, times = tell(documents)
    learned = [one for tale in tales for one in tale.fields["learned"]]
    total = sum(len(words(tale.text)) for tale in tales)
    sentences = [one for tale in tales for act in tale.fields["acts"] for one in split_sentences(act)]
    nines = set(all_runs(paragraphs(documents), 9))
    fives = [run for tale in tales for run in runs(tale.text, 5)]
    acts_named = [sum(tale.fields["cast"][0] in act for act in tale.fields["acts"]) for tale in tales]
    figures = (
        f"{total / TALES:.0f}",
        f"{sum(len(one['phrase'].split()) for one in learned) / total:.0%}",
        f"{np.mean([one['act'] == one['from_act'] for one in learned]):.0%}",
        f"{len(set(sentences)) / len(sentences):.0%} of {len(sentences)}",
        f"{len(set(fives)) / len(fives):.0%}",
        f"{np.mean(acts_named):.1f}",
        f"{sum(run in nines for tale in tales for run in runs(tale.text, 9))}",
        f"{np.median(times):.0f}, {max(times):.0f}",
    )
    return " | ".join(figures)


def main(data: Path) -> None:
    assert Tale.sample
    stories = read(data, "fairy-tales")
    if "--samples" in sys.argv:
        print("\n\n".join(tale.text for tale in tell(stories[1::2])[0]))
        return
    print(
        "| corpus | words a tale | words learned | phrases from the matching act | distinct sentences "
        "| distinct 5-grams | acts naming the hero | copied runs of 9 | warm median, slowest, ms | cold, s |"
    )
    print("|---" * 10 + "|")
    print(f"| fairy tales, tuning half | {row(stories[::2])} | |")
    print(f"| fairy tales, other half | {row(stories[1::2])} | |")
    for path in (data / "fairy-tales", data / "fiction/oz", data / "fiction/holmes", Tale.sample):
        print(f"| {path.name} | {row(read(path.parent, path.name))} | {cold('tale', path):.1f} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
