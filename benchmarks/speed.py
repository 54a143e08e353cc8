"""Training, loading and writing, beside markovify and NLTK: `python -m benchmarks.speed DATA_FOLDER`.

Times are CPU time, the best of a few runs; only the ratios within one run count. It draws docs/speed.svg.
"""

import gc
import io
import json
import random
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from benchmarks import peers, process, split
from benchmarks.kinds import paragraphs
from benchmarks.quality import chat, ours
from doggerel.bots.haiku import Haiku
from doggerel.bots.remix import Remix
from doggerel.core.kind import Kind
from doggerel.core.memory import MemoryCorpus
from doggerel.core.model import Material, Source
from doggerel.core.ngram.voice import Voice

CHART = Path(__file__).parent.parent / "docs" / "speed.svg"
RUN = 200


class Row(NamedTuple):
    work: str
    ours: float
    markovify: float
    nltk: float | None = None
    unit: str = "ms"


def milliseconds(work: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        gc.collect()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return 1000 * min(times)


def megabytes(build: Callable[[], object]) -> float:
    """What stays allocated."""
    tracemalloc.start()
    kept = build()
    gc.collect()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    del kept
    return size / 1e6


def training(work: str, material: Material, repeats: int) -> Row:
    """From passages in memory. Ours cleans them too; the peers are given them without their addressees."""
    genre = material.sources[0].genre
    lines = [passage for source in material.sources for passage in source.passages]
    lines = peers.unaddressed(lines) if genre == "chat" else lines
    trainers = (
        partial(Voice.of, material),
        partial(peers.train_markovify, lines, genre == "prose"),
        partial(peers.train_nltk, lines),
    )
    # In turns, so that a slow spell of the machine falls on all alike.
    rounds = [[milliseconds(train) for train in trainers] for _ in range(repeats)]
    return Row(work, *map(min, zip(*rounds, strict=True)))


def warm(kind: Kind[Any], corpus: MemoryCorpus, author: str | None = None) -> float:
    """One piece of a run of 200, from a loaded model. The run has a new seed, so it is drawn afresh."""
    ours(kind, corpus, 1, author, seed=1)
    texts: list[str] = []
    return milliseconds(lambda: texts.extend(ours(kind, corpus, RUN, author))) / len(texts)


def writing(work: str, corpus: MemoryCorpus, said: Sequence[str], author: str | None) -> Row:
    syllables, lines = peers.cmu_syllables(), peers.unaddressed(said)
    chain = peers.train_markovify(lines)
    theirs = milliseconds(lambda: [peers.markovify_haiku(chain, syllables) for _ in range(RUN)]) / RUN
    nltk = None
    if author:
        bigrams, rng = peers.train_nltk(lines), random.Random(0)
        nltk = milliseconds(lambda: [peers.nltk_haiku(bigrams, syllables, rng) for _ in range(20)]) / 20
    return Row(work, warm(Haiku(Haiku.Options()), corpus, author), theirs, nltk)


def keeping(channel: Material, corpus: MemoryCorpus) -> Iterator[Row]:
    import markovify

    packed = io.BytesIO()
    np.savez(packed, allow_pickle=False, **Voice.train(channel))
    saved = peers.train_markovify(peers.unaddressed(channel.sources[0].passages)).to_json()

    def load() -> Voice:
        return Voice(dict(np.load(io.BytesIO(packed.getvalue()))))

    def load_peer() -> Any:
        return markovify.NewlineText.from_dict(json.loads(saved))

    yield Row("load the channel's model", milliseconds(load, 3), milliseconds(load_peer))
    theirs = megabytes(load_peer)
    yield Row("memory of the channel's model", megabytes(load), theirs, unit="MB")
    ready = megabytes(lambda: ours(Haiku(Haiku.Options()), corpus, 1))
    yield Row("the same, with its tables for haiku", ready, theirs, unit="MB")


def measure(data: Path) -> Iterator[Row]:
    random.seed(0)
    lines = split.lines_by_speaker(data)
    nicks, speakers = frozenset(lines), split.busy(lines, "report")
    said = [line for nick in lines for line in lines[nick]]
    channel = Material([Source("", "chat", said)], nicks)
    books = {name: split.read(data, pattern) for name, pattern in split.BOOKS["report"].items()}
    holmes = Material([Source("", "prose", [p.text for p in story.passages]) for story in books["Holmes"]])

    speaker = Material([Source("", "chat", lines[speakers[0]])], nicks)
    yield training(f"train a speaker ({len(lines[speakers[0]]):,} lines)", speaker, 30)
    yield training(f"train the channel ({len(said):,} lines)", channel, 2)
    yield training("train a book (Holmes)", holmes, 3)
    corpus = chat(lines, lines)
    for nick in speakers[0], speakers[-1]:
        yield writing(f"one haiku, speaker ({len(lines[nick]):,} lines)", corpus, lines[nick], nick)
    yield from keeping(channel, corpus)
    yield writing("one haiku, channel", corpus, said, None)
    for name, documents in books.items():
        chain = peers.train_markovify(paragraphs(documents), documents[0].genre == "prose")
        theirs = (
            milliseconds(lambda c=chain: [c.make_short_sentence(280, tries=100) for _ in range(RUN)]) / RUN
        )
        yield Row(f"one remix, {name}", warm(Remix(Remix.Options()), MemoryCorpus(documents)), theirs)
    for work, mine, theirs in process.measure(data, lines, speakers[0]):
        yield Row(work, mine, theirs)


def chart(rows: Sequence[Row]) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    ratios = [row.markovify / row.ours for row in rows]
    figure = Figure(figsize=(8, 0.33 * len(rows) + 0.8), layout="constrained")
    axes = figure.subplots()
    colours = ["#2a7f62" if ratio >= 1 else "#b5533c" for ratio in ratios]
    bars = axes.barh([row.work for row in rows], np.subtract(ratios, 1), left=1, color=colours)
    axes.bar_label(bars, [f"{ratio:.1f}×" for ratio in ratios], padding=3)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set(
        xscale="log", xlim=(min(ratios) / 3, max(ratios) * 3), xlabel="times faster or smaller than markovify"
    )
    axes.invert_yaxis()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "doggerel"}):
        figure.savefig(CHART, metadata={"Date": None})


def main(data: Path) -> None:
    print("| work | Doggerel | markovify | ratio | NLTK bigrams | ratio |\n|---|---|---|---|---|---|")
    rows = []
    for row in measure(data):
        rows.append(row)
        cells = [row.work, _amount(row.ours, row.unit)]
        for peer in row.markovify, row.nltk:
            cells += [_amount(peer, row.unit), f"{peer / row.ours:.1f}×"] if peer else ["", ""]
        print(f"| {' | '.join(cells)} |", flush=True)
    chart(rows)


def _amount(value: float, unit: str) -> str:
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f} {unit}"


if __name__ == "__main__":
    main(Path(sys.argv[1]))
