"""What the benchmarks of the kinds share."""

import gc
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from time import process_time

import numpy as np

from benchmarks.process import DOGGEREL, milliseconds
from doggerel.core.gate import Gate
from doggerel.core.history import History
from doggerel.core.kind import Context, Draft, Request
from doggerel.core.memory import MemoryCorpus
from doggerel.core.passage import Document
from doggerel.core.plugins import load_kind
from doggerel.core.testing import NOON
from doggerel.core.text.tokens import words
from doggerel.core.writer import preview


def paragraphs(documents: Iterable[Document]) -> list[str]:
    return [passage.text for document in documents for passage in document.passages]


def cold(name: str, path: Path) -> float:
    """The seconds of a whole `doggerel generate`: start-up, reading, training and one piece."""
    return milliseconds((DOGGEREL, "generate", name, "--from", path)) / 1000


def warm(
    name: str, corpus: MemoryCorpus, count: int, seed: int = 0, now: datetime = NOON
) -> tuple[list[Draft], list[float]]:
    """Consecutive pieces, and the milliseconds of each but the first, which trains the model."""
    kind = load_kind(name)
    context = Context(name, corpus, np.random.default_rng(seed), now, Gate(names=corpus.nicks), History(), {})
    drafts, moments = [], []
    for draft in preview(kind(kind.Options()), Request(), context, count):
        if not drafts:
            gc.freeze()  # the service trains in another process, and never searches what training leaves
        drafts.append(replace(draft, state={}))
        moments.append(process_time())
    return drafts, list(np.diff(moments) * 1000)


def runs(text: str, size: int) -> list[tuple[str, ...]]:
    said = words(text)
    return list(zip(*(said[at:] for at in range(size)), strict=False))


def all_runs(texts: Iterable[str], size: int) -> Iterator[tuple[str, ...]]:
    return (run for text in texts for run in runs(text, size))


def longest_copy(texts: Sequence[str], source: Sequence[str]) -> int:
    """In words. Found by plain search, apart from the product's own check."""
    size = 1
    while not set(all_runs(texts, size)).isdisjoint(all_runs(source, size)):
        size += 1
    return size - 1
