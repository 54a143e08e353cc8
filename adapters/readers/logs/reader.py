"""Reading a log, a megabyte at a time."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from doggerel.adapters.readers.logs.clock import STAMP, Clock
from doggerel.adapters.readers.logs.layouts import (
    ACTION,
    ANGLED,
    CLOCK_TIME,
    COLOURS,
    EVENT,
    HEADER,
    MARKER,
    RENAME,
    Guess,
    Layout,
)
from doggerel.adapters.readers.logs.origin import PLACE, Origin, lies_among_channels
from doggerel.adapters.readers.options import ReadOptions
from doggerel.adapters.readers.source import Source
from doggerel.adapters.readers.vocabulary import words
from doggerel.core.errors import DoggerelError
from doggerel.core.passage import Document, Passage

_CONTROLS = bytes([*range(9), 11, 12, *range(14, 32), 127])
_RELAYED = re.compile(r"(?:\[\w{1,20}\] )?(?:<([^<>]{1,64})>:? |\[([^\[\]]{1,64})\]:? |\* (\S{1,64}) )(.+)")
_REPLAYED = re.compile(r"\[\d\d:\d\d(?::\d\d)?\] ")
_THIRD_PERSON = re.compile(r"[a-z]+s\b[^#@]*$")
_JOIN = re.compile(r"Joins: |\S+ +(?:\S+@\S+ +)?(?:(?:has )?joined|entered the room)")
_ZERO_WIDTH = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u2060\ufeff"))
_EVENTS = "joins, parts and other events"
_LOST = 20
"""So many timestamped lines in a row that can't be read mean that the layout has changed."""


def without_colours(text: str) -> str:
    data = text.encode(errors="replace")  # far quicker than a search by pattern
    if len(data.translate(None, _CONTROLS)) == len(data):
        return text
    return COLOURS.sub("", text.replace("\x01ACTION ", "/me "))


def unknown_layout(source: Source, number: int, line: str) -> DoggerelError:
    return source.error(
        f"looks like a log, but its layout is unknown: {line[:100]!r}. "
        "If it is no log, set `format` to text, lines or csv",
        number,
    )


def read_log(
    source: Source,
    chunks: Iterable[str],
    guess: Guess,
    origin: Origin,
    options: ReadOptions,
    skipped: Counter[str],
) -> Iterator[Document]:
    """The log's documents, from chunks that are free of colour codes."""
    counts: Counter[str] = Counter()
    reader = _LogReader(source, guess, options, Clock(options.timezone, origin.day), counts)
    for number, chunk in enumerate(chunks):
        for origin, text in _by_place(origin, chunk, guess.layout):  # noqa: B020 (a header holds for the next chunk too)
            passages, renames = reader.read(text)
            if (
                not number
                and not (origin.channel or reader.saw_join)
                and _is_private(source, passages, renames)
            ):
                origin = Origin(skip=origin.skip or "private conversations")
            if origin.skip:
                counts[origin.skip] = 1
            elif passages or renames:
                yield Document(
                    source.path.name,
                    guess.layout.name,
                    "chat",
                    passages,
                    origin.network,
                    origin.channel,
                    "",
                    renames,
                    reader.unfinished,
                )
    skipped.update(counts)


def _by_place(origin: Origin, chunk: str, layout: Layout) -> Iterator[tuple[Origin, str]]:
    """Cut a chunk where a header names another channel."""
    start = 0
    if "Session Ident: " in chunk or "Conversation with " in chunk or "Now talking " in chunk:
        for header in PLACE.finditer(chunk):
            below = origin.under(header)
            # In other layouts, anyone can type a line that looks like this one.
            if header["joined"] and (origin.channel or layout.name not in ("mirc", "hexchat")):
                continue
            if below != origin:
                yield origin, chunk[start : header.start()]
                origin, start = below, header.start()
    yield origin, chunk[start:]


def _is_private(source: Source, passages: list[Passage], renames: list[tuple[str, str]]) -> bool:
    renamed = {new.lower() for _, new in renames}
    people = set()
    for passage in passages:
        if (nick := passage.author.lower()) not in renamed:
            people.add(nick.partition("|")[0].rstrip("_`^0123456789"))
            if len(people) > 3:
                return False
    return bool(people) and lies_among_channels(source)


class _LogReader:
    def __init__(
        self, source: Source, guess: Guess, options: ReadOptions, clock: Clock, skipped: Counter[str]
    ) -> None:
        self._source = source
        self._layout = guess.layout
        self._stamped = guess.stamped
        self._bridges = {bridge.lower() for bridge in options.bridges}
        self._clock = clock
        self._skipped = skipped
        self._nicks: dict[str, str] = {}
        """The nick behind each plain speaker as written."""
        self._known: set[str] = set()
        self._searched = ""
        self.saw_join = False
        self.unfinished = False
        """The last passage came from a line that has no end yet."""
        self._lines_before = 0
        self._replaying = False
        self._passages: list[Passage] = []
        self._renames: list[tuple[str, str]] = []

    def read(self, text: str) -> tuple[list[Passage], list[tuple[str, str]]]:
        """The passages and nick changes of the log's next lines."""
        lines = text.split("\n")
        self._passages, self._renames = [], []
        passages = self._passages
        unread: list[int] = []
        said, nicks, new = self._layout.said.match, self._nicks, tuple.__new__
        prefix, start = "\n", 0
        time: float | None = None
        stamp = ""
        last_said = -2
        for index, line in enumerate(lines):
            if not line.startswith(prefix):  # lines of one minute share their timestamp
                if found := STAMP.match(line):
                    prefix, start = found[0] if found[0][-1] in " \t" else "\n", found.end()
                    time, stamp = self._clock.read(found)
                elif not self._stamped:
                    prefix, start, time, stamp = "\n", 0, None, ""
                else:
                    if index == last_said + 1 and line[:1].isspace() and self._continue(line):
                        last_said = index
                    elif line.startswith("=== ") and self._act(line, time, stamp, text):
                        last_said = index  # Ubuntu's logs give these lines no timestamp
                    elif line.strip() and not self._note(line):
                        unread.append(index)
                    continue
            if match := said(line, start):
                speaker, words_said = match.groups()
                nick = nicks.get(speaker)
                if nick and (words_said := words_said.strip()):
                    passages.append(new(Passage, (words_said, nick, time, stamp)))
                    last_said = index
                elif self._say(speaker, match[2].strip(), time, stamp):
                    last_said = index
            elif self._act(line[start:], time, stamp, text):
                last_said = index
            elif line[start:].strip() and not self._note(line[start:]):
                unread.append(index)
        self.unfinished = last_said == len(lines) - 1
        self._check(lines, unread)
        self._lines_before += len(lines) - 1
        return passages, self._renames

    def _say(self, speaker: str, text: str, time: float | None, stamp: str) -> bool:
        """Keep a message whose speaker is new, or is not simply a person."""
        nick, _, host = speaker.strip().lstrip("@+%&~! ").replace("] ", "]").partition("!")
        if host and text.startswith(("+", "-")):
            text = text[1:]  # dircproxy keeps the server's mark of an identified user
        if nick == "***":
            self._replaying = text.startswith("Buffer Playback")
            self._nicks.clear()
        if self._replaying and (replayed := _REPLAYED.match(text)):
            text, stamp, time = text[replayed.end() :], replayed[0][1:6], None
        if not nick or not text:
            self._skipped["empty messages"] += 1
        elif nick[0] == "*" or (nick.lower().endswith("serv") and nick.lower() in words("services")):
            self._skipped["messages from services"] += 1
        elif "#" in nick and (":" in nick or "/#" in nick):
            self._skipped["messages to operators or another channel"] += 1
        else:
            if not (host or self._replaying or nick.lower() in self._bridges):
                self._nicks[speaker] = nick
            self._known.add(nick)
            return self._keep(nick, text, time, stamp)
        return False

    def _keep(self, nick: str, text: str, time: float | None, stamp: str) -> bool:
        if nick.lower() in self._bridges:
            relayed = _RELAYED.fullmatch(text.removeprefix("/me "))
            name = relayed and (relayed[1] or relayed[2] or relayed[3]).translate(_ZERO_WIDTH).strip("@+ ")
            if not relayed or not name:
                self._skipped["a bridge's own messages"] += 1
                return False
            nick, text = name, f"/me {relayed[4]}" if relayed[3] or text.startswith("/me ") else relayed[4]
        self._passages.append(Passage(text, nick, time, stamp))
        return True

    def _act(self, body: str, time: float | None, stamp: str, chunk: str) -> bool:
        action = ACTION.match(body)
        if not action or not (text := action[3].strip()):
            return False
        nick = (action[1] or action[2]).rstrip()
        if self._layout.starred_events:
            event = body[action.start(1) : 600]
            if EVENT.match(event) or RENAME.match(event):
                return False
            # The client's own notices, in any language, start with a star too.
            if not (nick in self._known or _THIRD_PERSON.match(text) or self._speaks_later(nick, chunk)):
                return False
        return self._keep(nick, f"/me {text}", time, stamp)

    def _speaks_later(self, nick: str, chunk: str) -> bool:
        if self._searched is not chunk:
            self._searched = chunk
            self._known.update(re.findall(r"<[ @+%&~]?([^<>\s]{1,64}+)>", chunk))
        return nick in self._known

    def _continue(self, line: str) -> bool:
        """Join a line that a mail program or an editor wrapped."""
        last = self._passages[-1]
        if len(last.text) > 2000 or not line.strip() or ANGLED.match(line) or STAMP.match(line.lstrip()):
            return False
        self._passages[-1] = last._replace(text=f"{last.text} {line.strip()}")
        return True

    def _note(self, body: str) -> bool:
        """Take in a header or an event; false if the line is neither."""
        marker = MARKER.match(body)
        event = body[marker.end() if marker else 0 : 600].strip()
        if header := HEADER.match(body):
            self._clock.turn_to(body[:200].partition(" at ")[2] if body[0] == "C" else body[:200])
        if rename := RENAME.match(event):
            self._renames.append((rename[1] or rename[2], rename[3].rstrip(".")))
        elif not (marker or header or EVENT.match(event)):
            return False
        self.saw_join = self.saw_join or _JOIN.match(event) is not None
        self._skipped[_EVENTS] += 1
        return True

    def _check(self, lines: list[str], unread: list[int]) -> None:
        if not unread:
            return
        self._skipped["unread lines"] += len(unread)
        run: list[int] = []
        for earlier, index in pairwise([-1, *unread]):
            if index - earlier > 1:
                run = []
            if not self._stamped or CLOCK_TIME.match(lines[index]):  # a pasted message may run on for long
                run.append(index)
            if len(run) >= _LOST:
                break
        if len(run) < _LOST:
            run = unread if len(unread) >= 5 and len(unread) > 0.7 * len(lines) else []
        if run:
            raise unknown_layout(self._source, self._lines_before + run[0] + 1, lines[run[0]])
