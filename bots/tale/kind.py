"""The `tale` kind: draw a plot, and tell each act in the language of that part of the corpus's stories."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path
from random import Random

from doggerel.bots.tale.language import Language
from doggerel.bots.tale.phrasebook import STOCK, NoPhrase, Phrasebook, mark
from doggerel.bots.tale.plots import Length, Plots
from doggerel.bots.tale.teller import Teller, head
from doggerel.core.api import Context, Draft, Kind, Refusal, Request, Settings, UnknownWord
from doggerel.core.text.sentences import split_sentences
from doggerel.core.text.tokens import holds

_TRIES_A_ROUND = 2
_TRIES_AWAKE = 12
"""After these, a word that has found no place in the plot is dreamed of."""
_OUTLINES = 8
"""Wordings of one plot, of which the freshest is told."""
_REMEMBERED = {"strands": 45, "wordings": 500, "phrases": 400}
"""Marks: nine, twenty and six tales' worth."""
_POSTS = {"short": 8, "medium": 11, "long": 13}
"""Of 280 characters."""
_MAJOR_WORD = re.compile(r"(?<![\w'])(?!(?:and|the|in)\b)[a-z]")


class TaleOptions(Settings):
    length: Length = "medium"
    """About 290, 390 or 490 words. A tale always has six acts."""


class Tale(Kind[TaleOptions]):
    Options = TaleOptions
    summary = "I tell fairy tales in six acts. Mention me for one, or say `about WORD`."
    sample = Path(__file__).parent / "sample"

    def __init__(self, options: TaleOptions) -> None:
        super().__init__(options)
        self._plots = Plots()

    @property
    def posts_per_slot(self) -> int:
        return _POSTS[self.options.length]

    def compose(self, request: Request, context: Context) -> Draft:
        language, about = context.corpus.model(Language), request.about
        wanted = language.holding(about) if about else frozenset()
        if about and not any(map(context.gate.allows, wanted)):
            raise UnknownWord("the word is in none of the phrases that tales may take from the corpus")
        reason = "each draft quoted the corpus or was stopped by the gate"
        for tried in range(request.budget * _TRIES_A_ROUND):
            try:
                draft = self._draft(language, context, wanted, dreams=bool(about) and tried >= _TRIES_AWAKE)
            except NoPhrase as lack:
                reason = str(lack)
                continue
            if (
                (not about or holds(draft.text, about))
                and context.gate.allows(draft.text)
                and not _quotes(language, draft.fields["acts"])
            ):
                return draft
        if about:
            raise UnknownWord("no tale could be made about that word")
        raise Refusal(f"no tale could be told: {reason}")

    def _draft(self, language: Language, context: Context, wanted: Collection[str], dreams: bool) -> Draft:
        rng = Random(int(context.rng.integers(2**63)))  # quicker for single picks
        lately = {name: Counter(context.state.get(name, ())) for name in _REMEMBERED}
        plot = {name: _fresh(kinds, lately["strands"], rng) for name, kinds in self._plots.choices.items()}
        names = {pronoun: _fresh(some, lately["strands"], rng) for pronoun, some in language.names.items()}
        heading, *templates = min(
            (
                self._plots.outline(plot, self.options.length, context.rng, dreams=dreams)
                for _ in range(_OUTLINES)
            ),
            key=lambda outline: sum(lately["wordings"][mark(one)] for one in _wordings(outline[1:])),
        )
        book = Phrasebook(language, rng, context.gate, lately["phrases"], wanted)
        teller = Teller(book, rng, names)
        acts = [teller.tell(template, act) for act, template in enumerate(templates)]
        title = _MAJOR_WORD.sub(lambda letter: letter[0].upper(), teller.tell(heading, 0))
        hero = teller.people["hero"].name
        called = {role: f"the {head(phrase)}" for role, phrase in teller.nouns.items()}
        learned = [(phrase, act) for phrase, act in book.used if phrase.story != STOCK]
        said = {
            "strands": [*plot.values(), hero],
            "wordings": _wordings(templates),
            "phrases": [phrase.text for phrase, _ in book.used],
        }
        return Draft(
            (f"{title}\n{acts[0]}", *acts[1:]),
            "thread",
            fields={
                "title": title,
                "acts": acts,
                "cast": [hero, called["helper"], called["foe"]],
                "place": called["place"],
                "thing": called["thing"],
                "plot": plot,
                "learned": [
                    {"phrase": phrase.text, "act": act + 1, "from_act": phrase.act + 1}
                    for phrase, act in learned
                ],
            },
            sources=tuple(dict.fromkeys(language.titles[phrase.story] for phrase, _ in learned)),
            state={
                name: [*context.state.get(name, ()), *map(mark, said[name])][-most:]
                for name, most in _REMEMBERED.items()
            },
        )


def _fresh(choices: Sequence[str], lately: Collection[int], rng: Random) -> str:
    """Mostly one that was not used lately; but any may come up, in case the fresh ones can't be used."""
    return rng.choices(choices, [0.01 if mark(choice) in lately else 1 for choice in choices])[0]


def _wordings(templates: Sequence[str]) -> list[str]:
    return [sentence.strip() for template in templates for sentence in template.split(". ")]


def _quotes(language: Language, acts: Sequence[str]) -> bool:
    return any(language.copies.copied(text) for act in acts for text in (act, *split_sentences(act)))
