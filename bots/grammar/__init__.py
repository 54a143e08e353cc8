"""Writes from the operator's own grammar, which may draw on a corpus."""

import logging
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from doggerel.bots.grammar.steering import towards
from doggerel.bots.grammar.symbols import SYMBOLS, CorpusSymbols
from doggerel.core.errors import Refusal, UnknownWord
from doggerel.core.grammar import DeadEnd, Rules, TooLarge, expand, load_grammar
from doggerel.core.kind import Context, Draft, Kind, Request
from doggerel.core.settings import ConfigPath, Settings
from doggerel.core.text.private import find_private
from doggerel.core.text.tokens import holds

log = logging.getLogger(__name__)

_DATA = Path(__file__).parent / "data"
_DRAWS_A_ROUND = 10
_SENTENCE_START = re.compile(r"(?:^|(?<=[.!?] ))\w")
_HASHTAG = re.compile(r"(?<!\w)#(\d{0,20}[^\W\d]\w*+)")


class GrammarOptions(Settings):
    grammar: ConfigPath | None = None
    """A Tracery grammar in JSON or YAML, or an NLTK CFG or PCFG. Without it, a sample of parish notices."""
    start: str | None = None
    """The first rule: unless set, Tracery's `origin` or NLTK's start symbol."""
    distinct: bool = True
    """A rule that comes up twice in one piece gives two different picks."""


class Grammar(Kind[GrammarOptions]):
    Options = GrammarOptions
    summary = "I write short pieces from a grammar. Mention me for one, or add: about WORD."
    sample = _DATA / "skerry-holm.txt"

    def __init__(self, options: GrammarOptions) -> None:
        super().__init__(options)
        path = options.grammar or _DATA / "notices.yaml"
        self.rules = load_grammar(path, options.start, SYMBOLS)
        _warn_once((*self.rules.warnings, *_unpostable(self.rules, path)))

    def compose(self, request: Request, context: Context) -> Draft:
        symbols = CorpusSymbols(context, request.author)
        used = [name for name in SYMBOLS if name in self.rules.reached and name not in self.rules.by_name]
        if request.author and not used:
            raise Refusal("this grammar draws on no corpus, so it can't write in anyone's voice")
        preferred = towards(request.about, self.rules, symbols, used) if request.about else None

        repeat = None
        failure = Refusal("the grammar has nothing new to say")
        draws = request.budget * _DRAWS_A_ROUND
        while draws > 0:
            draws -= 1
            try:
                text = expand(
                    self.rules,
                    context.rng,
                    given=symbols.rule,
                    preferred=preferred,
                    distinct=self.options.distinct,
                )
            except (DeadEnd, TooLarge) as error:
                failure = error
                draws -= _DRAWS_A_ROUND  # these are the costly draws
                continue
            if used and self.rules.spaced:
                # NLTK's notation has no modifier with which to raise `the Wizard`.
                text = _SENTENCE_START.sub(lambda letter: letter[0].upper(), text)
            lines = _lines(text)
            text = "\n".join(lines)
            if not text:
                failure = Refusal("the grammar gives no text")
            elif request.about and not holds(text, request.about):
                failure = UnknownWord("the grammar can't use that word")
            elif not request.fits(text):
                failure = Refusal("the grammar's pieces are too long for a post")
            elif reason := context.gate.reject(text):
                failure = Refusal(f"the gate held back the grammar's pieces (the last: {reason})")
            elif context.history.has(text):
                repeat = repeat or lines
            else:
                return Draft(lines, "verse")
        if repeat is None:
            raise failure
        if request.occasion == "preview":
            raise Refusal("the grammar has nothing new to say")
        # A small grammar that has said everything goes round again, as it would on any other host.
        return Draft(repeat, "verse", repeatable=True)


def _lines(text: str) -> tuple[str, ...]:
    lines = (_without_hashtags(line) if "#" in line else line for line in text.expandtabs(4).splitlines())
    return tuple("\n".join(line.rstrip() for line in lines).strip().split("\n"))


def _without_hashtags(line: str) -> str:
    """The gate passes no hashtag. Those that end a line go, and one within it becomes a word."""
    words = line.rstrip().split(" ")
    while words and _HASHTAG.fullmatch(words[-1]):
        words.pop()
    return _HASHTAG.sub(r"\1", " ".join(words) or line)


def _unpostable(rules: Rules, path: Path) -> Iterator[str]:
    if any(_HASHTAG.search(text) or text.endswith("#") for _, text in rules.texts()):
        yield f"{path}: hashtags are taken out of the text; list them in the bot's `hashtags`"
    if found := find_private("\n".join(_HASHTAG.sub("", text) for _, text in rules.texts())):
        yield f"{path}: no piece that holds a link, address or the like is posted (found: {found})"


@lru_cache(maxsize=32)
def _warn_once(warnings: tuple[str, ...]) -> None:
    for warning in warnings:
        log.warning("%s", warning)
