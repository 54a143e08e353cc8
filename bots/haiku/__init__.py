"""Haiku, and other verse that is counted in syllables, in the words of a speaker or a corpus."""

import re
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, PositiveInt, WithJsonSchema

from doggerel.bots.haiku.poet import Poet
from doggerel.core.api import Context, Draft, Kind, Refusal, Request, Settings, TooLittle, UnknownWord
from doggerel.core.ngram.voice import Order, Voice

FORMS = {"haiku": (5, 7, 5), "tanka": (5, 7, 5, 7, 7)}

MOST_SYLLABLES = 80


def _counts(form: Any) -> Any:
    """Read a name, or counts that are written as `5-7-5`."""
    if not isinstance(form, str | int):
        return form
    counts = re.split(r"[-,/ ]+", str(form).strip("[] "))
    if all(count.isdecimal() for count in counts):
        return counts
    if (name := str(form).lower()) not in FORMS:
        raise ValueError(
            f"{form!r} is no form; write haiku, tanka, or each line's syllables, as in [5, 7, 5]"
        )
    return FORMS[name]


def _short_enough(form: tuple[int, ...]) -> tuple[int, ...]:
    if sum(form) > MOST_SYLLABLES:
        raise ValueError(f"a form may have {MOST_SYLLABLES} syllables in all, and this has {sum(form)}")
    return form


Form = Annotated[
    tuple[PositiveInt, ...],
    Field(min_length=1),
    BeforeValidator(_counts),
    AfterValidator(_short_enough),
    WithJsonSchema({"type": ["string", "array"], "items": {"type": "integer", "minimum": 1}}),
]


class HaikuOptions(Settings):
    form: Form = FORMS["haiku"]
    """`haiku` (5-7-5), `tanka` (5-7-5-7-7), or a list of each line's syllables, up to 80 in all."""
    order: Order = "auto"
    """The length of the n-grams, from 1 to 4: `2` is a pure bigram model. `auto` uses the longest context
    that the data supports."""


class Haiku(Kind[HaikuOptions]):
    Options = HaikuOptions
    summary = "I write haiku. Give me a nick, or say me, or about WORD."
    sample = Path(__file__).with_name("sample.log")
    voices = True

    def compose(self, request: Request, context: Context) -> Draft:
        voice = context.corpus.model(Voice, request.author, order=self.options.order)
        form, one_speaker = self.options.form, request.author is not None

        # A kept line that was edited may be one that the voice can't lead into.
        for locked in (request.locked, {}) if request.locked else ({},):
            key = (Poet, form, one_speaker, context.gate.key, request.about, *sorted(locked.items()))
            poet = voice.keep(
                key, partial(Poet, voice, form, context.gate, request.about, locked, one_speaker)
            )
            if lines := poet.choose(request, context):
                return Draft(lines, "verse", fields={"lines": list(lines)})
        if not request.fits("\n".join("x" * 3 * syllables for syllables in form)):
            raise Refusal("verse of this form is too long for the account")
        if request.about:
            raise UnknownWord(f"there is too little to go on for a new haiku about {request.about!r}")
        raise TooLittle("there is too little to go on for a new haiku")
