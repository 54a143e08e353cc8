"""Rebuild the ranker's n-grams: `python -m benchmarks.tables.english DATA_FOLDER NLTK_DATA_FOLDER`."""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.tables.general import common_words, general
from doggerel.core.ngram import english
from doggerel.core.ngram.chain import END, START, Floats, Ints, Runs, count_grams
from doggerel.core.ngram.vocabulary import PAUSE_BITS
from doggerel.core.ngram.voice import Voice

SKELETON_WORDS = 200
DISCOUNT = 0.8


def entries(
    keys: english.Keys, sizes: Ints, bounds: english.Keys, order: int, least: int
) -> Iterator[tuple[english.Keys, Floats, Floats, Ints]]:
    """For each length, the hashes, chances, back-off weights and uses, by interpolated Kneser-Ney."""
    symbols = np.append(bounds, np.setdiff1d(keys, bounds))
    by_key = symbols.argsort()
    grams = list(count_grams(Runs(by_key[symbols[by_key].searchsorted(keys)], sizes), order))
    hashes = english.extend(np.zeros_like(symbols), symbols)
    chance = grams[0].uses / grams[0].uses.sum()
    opening = grams[0].token == START
    for length, gram in enumerate(grams, 1):
        backoff, kept = np.ones(len(hashes)), gram.uses >= least
        if length == order:
            yield hashes[kept], chance[kept], backoff[kept], gram.uses[kept]
            return
        longer = grams[length]
        opening = opening[longer.prefix]
        # A shorter gram matters only where the longer is unseen, so it counts the contexts that it follows.
        counts = longer.uses
        if length + 1 < order:
            contexts = np.bincount(grams[length + 1].suffix, minlength=len(counts))
            counts = np.where(opening, counts, contexts.clip(1))
        own = (counts - DISCOUNT) * (longer.uses >= least) / np.bincount(longer.prefix, counts)[longer.prefix]
        backoff -= np.bincount(longer.prefix, own, len(backoff))
        yield hashes[kept], chance[kept], backoff[kept], gram.uses[kept]
        hashes = english.extend(hashes[longer.prefix], symbols[longer.token])
        chance = own + backoff[longer.prefix] * chance[longer.suffix]


def main(voice: Voice) -> None:
    tokens = voice.runs.tokens
    words = np.where(tokens <= END, tokens, (tokens >> PAUSE_BITS) + 1)
    spellings = voice.vocabulary.words[1:]
    common = common_words(voice, SKELETON_WORDS)
    header = "# The words that stand for themselves in a skeleton. Written by benchmarks.tables.english.\n"
    rows = (" ".join(common[start : start + 15]) + "\n" for start in range(0, len(common), 15))
    (english.DATA / "skeleton.txt").write_text(header + "".join(rows), encoding="utf-8")

    models = (
        (english.BOUNDS, english.word_keys(spellings), english.WORD_ORDER, 3),
        (english.BOUNDS + np.uint64(1), english.skeleton_keys(spellings), english.SKELETON_ORDER, 7),
    )
    found = [
        entry
        for bounds, keys, order, least in models
        for entry in entries(np.append(bounds, keys)[words], voice.runs.sizes, bounds, order, least)
    ]
    hashes, chances, backoffs, counts = map(np.concatenate, zip(*found, strict=True))
    # Where two n-grams want one slot, the commoner has it.
    by_count = np.argsort(-counts, kind="stable")
    slots, checks = english.locate(hashes[by_count])
    slots, winners = np.unique(slots, return_index=True)
    table = np.zeros(1 << english.SLOT_BITS, english.SLOT)
    table["check"], table["chance"] = 0, 255
    table["check"][slots] = checks[winners]
    for column, values in (("chance", chances), ("backoff", backoffs)):
        table[column][slots] = (np.log(values[by_count[winners]]) / -english.STEP).round().clip(0, 255)
    np.save(english.DATA / "english.npy", table)
    print(f"{len(tokens):,} tokens, {len(hashes):,} n-grams, {len(slots):,} kept")


if __name__ == "__main__":
    main(general(*map(Path, sys.argv[1:3])))
