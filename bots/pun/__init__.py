"""Puns: "let me take a Pikachu"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from doggerel.bots.pun.lines import Lines, is_grave
from doggerel.bots.pun.options import PunOptions, read_words
from doggerel.bots.pun.swaps import Punster, Swap
from doggerel.core.api import Context, Draft, Kind, Refusal, Request, UnknownWord
from doggerel.core.text.sentences import split_sentences
from doggerel.core.text.tokens import words

BATCH = 32
"""The best pun on this many of the corpus's lines is the one told."""
PATIENCE = 6 * BATCH
"""A pun that is hard to hear, or breaks its sentence, is told only if this many lines hold no other."""
RESTING = 40
"""A word that was swapped in is the last choice for this many pieces."""
REMEMBERED = 5000
"""How many lines' puns are kept for later pieces."""
NO_PUN = "I can't hear a pun in that."


class Pun(Kind[PunOptions]):
    Options = PunOptions
    summary = "I make puns. Say something to me, and I swap in a word that sounds like part of it."
    sample = Path(__file__).parent / "data" / "sayings.txt"
    echoes = True

    def __init__(self, options: PunOptions) -> None:
        super().__init__(options)
        self._words = read_words(options)
        self._punster = Punster(self._words)
        self._found: WeakKeyDictionary[Lines, dict[tuple[str, bool], Swap | None]] = WeakKeyDictionary()
        """Each line's best pun, by whether it had to be clear."""

    @property
    def chance(self) -> float:
        return self.options.chance

    def compose(self, request: Request, context: Context) -> Draft:
        message = " ".join(request.text.removeprefix("/me ").split())
        if request.occasion == "overheard" and is_grave(message):
            raise Refusal("the message is no joking matter")
        if request.occasion == "overheard" or (
            message.lower().strip(".!?") not in ("", "pun") and not request.about
        ):
            return self._answer(message, request, context)
        return self._from_corpus(request, context)

    def _answer(self, message: str, request: Request, context: Context) -> Draft:
        for swap in self._punster.swaps([message], self.options.threshold):
            if draft := _draft(swap, request, context):
                return replace(draft, repeatable=request.occasion != "overheard", sources=("the message",))
        raise Refusal(f"no pun on the message passes the threshold of {self.options.threshold}", NO_PUN)

    def _from_corpus(self, request: Request, context: Context) -> Draft:
        model = context.corpus.model(Lines)
        recent: list[str] = context.state.get("recent", [])
        punster, order = self._about(request.about, model, context.rng.permutation(len(model.lines)))
        numbers = {model.lines[line]: line for line in order[: request.budget * BATCH]}
        for swap in self._best_first(punster, model, list(numbers), recent):
            text = swap.applied()
            if context.history.has(text) or (request.about or "").casefold() not in text.casefold():
                continue
            if draft := _draft(swap, request, context):
                state = {"recent": [*recent[-RESTING:], swap.word]}
                return replace(draft, sources=(model.title(numbers[swap.text]),), state=state)
        if request.about:
            raise UnknownWord(f"no new pun on the corpus holds {request.about!r}")
        raise Refusal(
            f"no new pun on the corpus passes the threshold of {self.options.threshold}; "
            "add words or text, or lower `threshold`",
            "I'm out of puns. Give me a line to work with.",
        )

    def _best_first(
        self, punster: Punster, model: Lines, lines: list[str], recent: list[str]
    ) -> Iterator[Swap]:
        found = self._found.pop(model, {}) if punster is self._punster else {}
        if punster is self._punster and len(found) < REMEMBERED:
            self._found[model] = found

        def best(some: list[str], only_clear: bool) -> list[Swap]:
            """A line's best pun is its only one, so that followers don't see the line come round again."""
            new = [line for line in some if (line, only_clear) not in found]
            found.update({(line, only_clear): None for line in new})
            for swap in punster.swaps(new, self.options.threshold, only_clear):
                found[swap.text, only_clear] = found[swap.text, only_clear] or swap
            return [one for line in some if (one := found[line, only_clear])]

        passed: list[str] = []
        for start in range(0, len(lines), BATCH):
            batch = lines[start : start + BATCH]
            yield from sorted(
                best(batch, only_clear=True),
                key=lambda swap: (
                    swap.word in recent,
                    not model.is_familiar(swap.text, swap.start, swap.end),
                    -swap.merit,
                ),
            )
            passed += [line for line in batch if not found[line, True]]
            if start + BATCH >= min(len(lines), PATIENCE):
                misfits = best(passed, only_clear=False)
                yield from sorted(misfits, key=lambda swap: (not swap.fits, -swap.likeness))
                passed.clear()

    def _about(
        self, about: str | None, model: Lines, order: NDArray[np.intp]
    ) -> tuple[Punster, NDArray[np.intp]]:
        """Narrow the list to the wanted word if it is listed, or else the lines to those that hold it."""
        if not about:
            return self._punster, order
        about = about.casefold()
        if chosen := {word: said for word, said in self._words.items() if word.casefold() == about}:
            return Punster(chosen), order
        holds = np.array([about in line.casefold() and about in words(line) for line in model.lines])
        return self._punster, order[holds[order]]


def _stretches(swap: Swap) -> Iterator[tuple[int, int]]:
    """The whole text, then the sentence that holds the pun, then its clause."""
    yield 0, len(swap.text)
    end = 0
    for sentence in split_sentences(swap.text):
        start = swap.text.find(sentence, end)
        end = start + len(sentence)
        if 0 <= start <= swap.start and swap.end <= end:
            yield start, end
    for clause in re.finditer(r"[^\s,;:.!?()—][^,;:.!?()—]*", swap.text):
        if clause.start() <= swap.start and swap.end <= clause.end() and len(clause[0].split()) > 3:
            yield clause.span()


def _draft(swap: Swap, request: Request, context: Context) -> Draft | None:
    # The words as they were said must pass too, or a pun could carry a barred word or a name by its sound.
    tellings = [
        swap.applied(start, end).strip()
        for start, end in dict.fromkeys(_stretches(swap))
        if context.gate.allows(swap.text[start:end]) and context.gate.allows(swap.applied(start, end))
    ]
    if not all(any(map(limit.fits, tellings)) for limit in request.limits):
        return None
    return Draft(
        (tellings[0],),
        shorter=tuple((telling,) for telling in tellings[1:]),
        fields={"word": swap.word, "replaced": swap.replaced, "likeness": swap.likeness},
    )
