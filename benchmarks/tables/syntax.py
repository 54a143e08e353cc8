"""Rebuild the ranker's model of syntax: `python -m benchmarks.tables.syntax DATA_FOLDER NLTK_DATA_FOLDER`.

It needs torch, and half an hour.
"""

import sys
from pathlib import Path

import numpy as np
import torch
from torch import nn

from benchmarks.tables.general import common_words, general
from doggerel.core.ngram.chain import END, START, Floats, Ints, Runs
from doggerel.core.ngram.roles import DATA, classes_of
from doggerel.core.ngram.syntax import FIRST_CLASS, FIRST_WORD, PAUSE, symbols_of
from doggerel.core.ngram.vocabulary import PAUSE_BITS, paused
from doggerel.core.ngram.voice import Voice

WORDS = 10_000
EMBEDDING, HIDDEN = 96, 256
EPOCHS = 5
BATCH_TOKENS = 2000
LONGEST = 28
NORMALISING = 0.1
COMMON, SAMPLED = 400, 400
"""A softmax sums over so many of the first symbols, and a sample of the rest."""


def sentences(voice: Voice, numbers: dict[str, int]) -> Runs:
    """The runs that open a sentence, as symbols."""
    runs = voice.runs.take(
        np.flatnonzero((voice.runs.tokens[voice.runs.starts] == START) & (voice.runs.sizes > 4))
    )
    bounds = runs.tokens <= END
    symbols = np.where(
        bounds, runs.tokens, symbols_of(voice.vocabulary.words, numbers)[runs.tokens >> PAUSE_BITS]
    )
    pauses = paused(runs.tokens)
    tokens = np.insert(symbols, np.flatnonzero(pauses) + 1, PAUSE)
    return Runs(tokens, runs.sizes + np.add.reduceat(pauses, runs.starts))


def batches(runs: Runs, rng: np.random.Generator) -> list[Ints]:
    """Each is (length, sentences), with sentences of one length."""
    found, sizes, starts = [], runs.sizes.clip(max=LONGEST), runs.starts
    for size in np.unique(sizes):
        alike = rng.permutation(starts[sizes == size])
        groups = np.array_split(alike, len(alike) * size // BATCH_TOKENS + 1)
        found += [runs.tokens[group + np.arange(size)[:, None]] for group in groups]
    return [found[place] for place in rng.permutation(len(found))]


class Network(nn.Module):
    """One embedding serves input and output. A word's is added to its class's, so rare words learn too."""

    def __init__(self, classes: Ints, alone: Floats) -> None:
        super().__init__()
        self.classes = torch.from_numpy(classes)
        self.own = nn.Parameter(0.1 * torch.randn(len(alone), EMBEDDING))
        self.shared = nn.Parameter(0.1 * torch.randn(FIRST_WORD, EMBEDDING))
        self.prior = nn.Parameter(torch.tensor(alone, dtype=torch.float32))
        self.lstm, self.output = nn.LSTM(EMBEDDING, HIDDEN), nn.Linear(HIDDEN, EMBEDDING, bias=False)
        self.chances = torch.softmax(0.75 * self.prior.detach()[COMMON:], 0)

    def embed(self, symbols: torch.Tensor) -> torch.Tensor:
        look_up = nn.functional.embedding
        return look_up(symbols, self.own) + look_up(self.classes[symbols], self.shared)

    def loss(self, batch: torch.Tensor) -> torch.Tensor:
        embedded, wanted = self.embed(batch), batch[1:].flatten()
        hidden = self.output(self.lstm(embedded[:-1])[0].flatten(0, 1))
        right = (hidden * embedded[1:].flatten(0, 1)).sum(1) + self.prior[wanted]
        sampled = torch.multinomial(self.chances, SAMPLED, replacement=True)
        rivals = torch.cat([torch.arange(COMMON), sampled + COMMON])
        weights = nn.functional.pad(-(SAMPLED * self.chances[sampled]).log(), (COMMON, 0))
        scores = torch.addmm(self.prior[rivals] + weights, hidden, self.embed(rivals).T)
        # The log of what all the scores sum to, which is pressed towards zero.
        total = scores[:, END] - scores.log_softmax(1)[:, END]
        total = torch.where(wanted < COMMON, total, torch.logaddexp(total, right))
        return (total - right + NORMALISING * total.square()).mean()

    def arrays(self) -> dict[str, torch.Tensor]:
        """As `Syntax` reads them."""
        lstm = self.lstm
        return {
            "embedding": self.embed(torch.arange(len(self.own))),
            "input": lstm.weight_ih_l0.view(4, HIDDEN, -1).mT,
            "recurrent": lstm.weight_hh_l0.view(4, HIDDEN, -1).mT,
            "bias": (lstm.bias_ih_l0 + lstm.bias_hh_l0).view(4, 1, HIDDEN),
            "output": self.output.weight,
            "prior": self.prior,
        }


def train(network: Network, runs: Runs) -> None:
    rng = np.random.default_rng(0)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.02, betas=(0.9, 0.98), fused=True)
    steps = [batch for _ in range(EPOCHS) for batch in batches(runs, rng)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 0.007, len(steps), pct_start=0.02, anneal_strategy="linear", cycle_momentum=False
    )
    for batch in map(torch.from_numpy, steps):
        optimiser.zero_grad()
        network.loss(batch).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 0.5)
        optimiser.step()
        schedule.step()


def main(voice: Voice) -> None:
    words = common_words(voice, WORDS)
    runs = sentences(voice, {word: number for number, word in enumerate(words, FIRST_WORD)})
    alone = np.log((np.bincount(runs.tokens) + 1) / (runs.tokens != START).sum())
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    network = Network(np.append(np.arange(FIRST_WORD), classes_of(words) + FIRST_CLASS), alone)
    train(network, runs)
    weights = {name: array.detach().contiguous().half().numpy() for name, array in network.arrays().items()}
    text = np.frombuffer(" ".join(words).encode(), np.uint8)
    np.savez(DATA / "syntax.npz", words=text, alone=alone.astype(np.float16), **weights)


if __name__ == "__main__":
    main(general(*map(Path, sys.argv[1:3])))
