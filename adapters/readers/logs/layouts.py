"""What each client writes after the timestamp, and which client wrote a log."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from doggerel.adapters.readers.logs.clock import STAMP
from doggerel.adapters.readers.vocabulary import any_of, words

_NICK = r"[\w\[\]\\`^{|}][\w\[\]\\`^{|}./-]{0,63}+"
_MODE = r"[ @+%&~!]{0,3}"

# These see one line at a time. With DOTALL, `.*` leaps to its end instead of testing each character.
ANGLED = re.compile(r"[ \t|]{0,30}+<([^<>\t=/?-][^<>\t]{0,150}+)>(?: |: |\t|)(.*)", re.DOTALL)
TABBED = re.compile(rf"{_MODE}({_NICK})\t(.*)", re.DOTALL)
_FULL_NAME = r"[A-Z][\w.'-]{0,30}(?: [A-Z][\w.'-]{0,30}){1,2}"
COLON = re.compile(rf"{_MODE}({_NICK}|{_FULL_NAME}):(?: (?!\(notice\) )|\t|$)(.*)", re.DOTALL)

_STAR = r"(?:\*|===|-\*-|•|—|Action:)[ \t]"
ACTION = re.compile(
    rf"[ \t]{{0,30}}(?:(?:{_STAR}|\*\*\*(?=\S)){_MODE}({_NICK}):? +"
    rf"|\[({_NICK})!\S{{1,150}}\] ACTION )(.*)"
)
# An arrow before `nick: text` or a subtitle's time marks no join.
_ARROW = rf"(?:-{{1,3}}>\|?|\|?<-{{1,3}}>?|[→←⇐⇒»«]++)(?![ \t]+(?:{_NICK}: |\d\d?:\d\d))"
MARKER = re.compile(
    rf"[ \t]{{0,30}}+(?:{_STAR}|(?:-!-|\*\*\*|{_ARROW}|--+|=[!-]=|-=-|ⓘ|\[INFO\])(?:[ \t]|$)"
    r"|-[^\s<>]{1,200}-[ \t]|>\S{1,64}<\s|!\S{1,64} |\[(?:notice|msg|ctcp)\()|\t"
)
"""What starts a join, a notice or another line that nobody said to the channel."""
EVENT = re.compile(any_of("irc-events"))
RENAME = re.compile(
    rf"(?:{_MODE}({_NICK})(?: [(\[]\S{{1,150}}[)\]])? (?:is now known as|changed nick to|is now called)"
    rf"|Nick change: ({_NICK}) ->) {_MODE}({_NICK})$"
)
HEADER = re.compile(
    r"--- |\*{4} (?:BEGIN|ENDING) LOGGING|Session (?:Start|Time|Close|Ident):|Conversation with \S"
    r"|(?:Start|End) of \S+ buffer:|[\[{]?Day changed"
)
# The control character comes first, so that the search can skip to it.
COLOURS = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f](?:(?<=\x03)\d\d?(?:,\d\d?)?"
    r"|(?<=\x04)[0-9a-fA-F]{6}(?:,[0-9a-fA-F]{6})?|(?<=\x1b)\[[\d;]{0,20}m)?"
)


@dataclass(frozen=True)
class Layout:
    name: str
    said: re.Pattern[str]
    """A nick and what it said."""
    signature: str = ""
    """The start of a line that only this client writes."""
    starred_events: bool = False
    """Joins and the like look just like `/me` lines."""


_TIME = r"\d\d:\d\d:\d\d"
LAYOUTS = {
    layout.name: layout
    for layout in (
        Layout("weechat", TABBED, r".{0,40}\t"),
        Layout("pidgin", COLON, r"\(|Conversation with "),
        Layout("hexchat", ANGLED, r"\*{4} BEGIN LOGGING|.{0,40}(?:\*|\S>)\t(?!.*\t)", starred_events=True),
        Layout("meetbot", ANGLED, rf"{_TIME} +(?:-\*- |<\S+> #startmeeting)|{_TIME}  <"),
        Layout("irssi", ANGLED, r"--- (?:Log opened|Day changed)|.{0,20}-!- |\d\d:\d\d [ <]"),
        Layout("limnoria", ANGLED, rf"[\d-]{{10}}T{_TIME}\S{{0,6}}  "),
        Layout("thelounge", ANGLED, rf"\[[\d-]{{10}}(?:T{_TIME}\.\d+Z| {_TIME}\] \*\*\* \S+ \()"),
        Layout("textual", ANGLED, rf"\[[\d-]{{10}}T{_TIME}[+-]|\S+ • "),
        Layout("eggdrop", ANGLED, r"\[[\d:]+\] (?:Action: |Nick change: |\S+ (?:\(\S+\) )?joined #)"),
        Layout(
            "mirc",
            ANGLED,
            r"Session Start: |\[[\d:]+\] \* \S+ (?:\(\S+\) )?has (?:joined #|quit IRC)",
            True,
        ),
        Layout("znc", ANGLED, rf"\[{_TIME}\] \*\*\* (?:Joins|Parts|Quits): "),
        Layout("irc", ANGLED, starred_events=True),
    )
}

CLOCK_TIME = re.compile(r".{0,50}?(?:(?<![\d:])\d\d?:[0-5]\d(?!\d)|\b1\d{9}\b| PRIVMSG )")
_SUBTITLE = re.compile(r"[\d:.,]{8,12} --> \d")
_LATE_NICK = re.compile(rf"[^<]{{0,40}}\d[^<]{{0,30}}<{_MODE}{_NICK}>\s")
"""A speaker after a timestamp of some unknown form."""
_ARROWS = ("-->\t", "<--\t", "--\t", " *\t")
_SPEAKER = re.compile(rf"[\[({{«]?({_NICK})(?:[>)}}»]| ?[|│]|\t| ?(?:::|>>|=>|->)| says:|(?<=\]))\s*\S")


def is_event(body: str) -> bool:
    return bool(MARKER.match(body) or EVENT.match(body) or RENAME.match(body) or HEADER.match(body))


@dataclass(frozen=True)
class Guess:
    layout: Layout
    stamped: bool
    """Its messages have timestamps."""
    unread: int | None
    """If the layout doesn't fit, the index of the first line that it can't read."""


def guess_layout(lines: Sequence[str], is_log: bool = False) -> Guess | None:
    """The layout that reads the most lines, or nothing if they are no log."""
    for size in (40, 3000):  # a log may open with a long run of joins
        sample = [(index, line[:600]) for index, line in enumerate(lines[:size]) if line.strip()]
        stamps = [(index, line[stamp.end() :]) for index, line in sample if (stamp := STAMP.match(line))]
        stamped = bool(stamps) and len(stamps) >= 0.3 * sum(not line[0].isspace() for _, line in sample)
        bodies = stamps if stamped else sample
        speakers = {said: _speakers(said, bodies, stamped) for said in (ANGLED, TABBED, COLON)}
        said = max(speakers, key=lambda said: len(speakers[said]))
        if len(speakers[said]) >= 10 or not (stamped or is_log or any(is_event(line) for _, line in sample)):
            break
    if not sample:
        return None
    spoken = speakers[said]
    unread = [i for i, body in bodies if i not in spoken and not (ACTION.match(body) or is_event(body))]
    fits = len(unread) <= 0.4 * len(bodies)
    if fits and not stamped and not is_log:
        fits = len(spoken) >= max(1, len(unread)) and (said is not COLON or _is_chat(list(spoken.values())))
    if fits:
        return Guess(_name(said, [line for _, line in sample]), stamped, None)
    if is_log or _is_some_log([line for _, line in sample]):
        return Guess(LAYOUTS["irc"], stamped, (unread or [sample[0][0]])[0])
    return None


def _speakers(said: re.Pattern[str], bodies: list[tuple[int, str]], stamped: bool) -> dict[int, str]:
    if said is TABBED and not stamped and not any(body.startswith(_ARROWS) for _, body in bodies):
        return {}  # without WeeChat's marks, it may be any table
    levels = words("log-levels")
    return {
        index: match[1]
        for index, body in bodies
        if (match := said.match(body))
        and match[1].lower() not in levels
        and (stamped or said is TABBED or body[match.end(1) + 1 :][:1].isspace())
        and not (said is not ANGLED and (match[1][0].isdigit() or "\t" in match[2]))
    }


def _is_chat(speakers: list[str]) -> bool:
    """Tell `bob: hello` from a play's `HAMLET: ...` and a horoscope's `Aries: ...`."""
    nicks = set(speakers)
    return 1 < len(nicks) <= 0.75 * len(speakers) and any(nick[0].islower() for nick in nicks)


def _is_some_log(lines: list[str]) -> bool:
    timed = sum(bool(CLOCK_TIME.match(line) or _LATE_NICK.match(line)) for line in lines)
    if timed >= max(3, 0.3 * len(lines)) or timed == len(lines) > 1 or any(map(_SUBTITLE.match, lines)):
        return True
    speakers = Counter(match[1] for line in lines if (match := _SPEAKER.match(line)))
    return speakers.total() >= max(3, 0.7 * len(lines)) and len(speakers) <= 0.75 * speakers.total()


def _name(said: re.Pattern[str], lines: list[str]) -> Layout:
    for layout in LAYOUTS.values():
        if layout.said is said and any(map(re.compile(layout.signature).match, lines)):
            return layout
    return Layout("irc", said)
