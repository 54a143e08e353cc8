"""Reads the YAML that people type, for configs and grammars: values stay text, and each keeps its line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

lazy from ruamel.yaml import YAML, events
lazy from ruamel.yaml.error import MarkedYAMLError, YAMLError
lazy from ruamel.yaml.reader import ReaderError

Keys = tuple[str | int, ...]
"""The way from the top of a file to one value."""

MAX_DEPTH = 20
MAX_ALIASED = 50_000
"""How many values aliases may stand for in one file."""

_HASH_FIX = "an unquoted # starts a comment, so what follows is lost; put the value in quotes"
_MARK_FIX = "a value that starts with *, &, !, @, % or ` needs quotes around it"
_VARIABLE_FIX = 'inside { } or [ ], a variable needs quotes around it, as in "${NAME}"'
_LOST_VALUE = re.compile(r"[:-]\s+(#[^\s#]\S*|##\w\S*)")
_PASTED_SPACE = re.compile(r"^[ \xa0]++|(?<=[:-])\xa0++", re.MULTILINE)
"""Web pages lay YAML out with no-break spaces."""
_CUT_OFF = re.compile(r"[ \t]+#\S")
_NEEDS_QUOTES = re.compile(
    r"""(?<![^\s\[{,:])(?:"(?:[^"\\]|\\.)*+"?|'[^']*+'?)"""  # already quoted
    r"|(?:(?<=[\[,])|(?<=[:,\[] ))(?P<hash>\#[^\s,\]}]{1,200}+)(?=\ ?[,\]}])"
    r"|(?<!\S)\#.*"  # a comment
    r"|(?:(?<=[\[,])|(?<=[:,\[] ))(?P<variable>\$\{[^}]{1,200}+\})(?=\ ?[,\]}])"
    r"|(?<=[:-] )(?P<mark>(?:[@%`]|\*[ /!])[^\"\#}]*+)"
)


@dataclass
class YamlFile:
    value: Any = None
    """Dicts, lists, strings and None. An unquoted scalar is `Plain`."""
    lines: dict[Keys, int] = field(default_factory=dict)
    problems: list[tuple[int, str]] = field(default_factory=list)
    """Line and message. No message quotes a value, which might be a secret."""
    complete: bool = True
    """False if a problem stopped the reading."""

    def line(self, keys: Keys) -> int:
        """The line of the value, or else of the nearest thing that holds it."""
        while keys and keys not in self.lines:
            keys = keys[:-1]
        return self.lines.get(keys, 1)


class Plain(str):
    """A scalar that was written without quotes."""


class _Stop(Exception):
    """Its arguments are a line and a message."""


def read_yaml(text: str, hashes_are_text: bool = False) -> YamlFile:
    """With `hashes_are_text`, a `#word` after an unquoted value is reported too, not taken for a comment."""
    text = _PASTED_SPACE.sub(lambda found: " " * len(found[0]), text)
    file = _read(text, hashes_are_text)
    if file.complete:
        return file
    # Missing quotes are the usual cause. Supplying them lets the rest of the file be checked too.
    missing: list[tuple[int, str]] = []
    lines = [_quote(line, number, missing) for number, line in enumerate(text.split("\n"), 1)]
    if missing:
        file = _read("\n".join(lines), hashes_are_text)
        file.problems += dict.fromkeys(missing)
    return file


def _quote(line: str, number: int, problems: list[tuple[int, str]]) -> str:
    def mend(found: re.Match[str]) -> str:
        if not found.lastgroup:
            return found[0]
        fixes = {"hash": _HASH_FIX, "variable": _VARIABLE_FIX, "mark": _MARK_FIX}
        problems.append((number, fixes[found.lastgroup]))
        return "'" + found[0].strip().replace("'", "''") + "' "

    return _NEEDS_QUOTES.sub(mend, line)


def _read(text: str, hashes_are_text: bool) -> YamlFile:
    reader = _Reader(text, hashes_are_text)
    try:
        reader.read()
    except _Stop as stop:
        reader.file.problems.append((stop.args[0], stop.args[1]))
    except MarkedYAMLError as error:
        reader.file.problems.append(_syntax(error))
    except ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        reader.file.problems.append((line, "there is a control character here; delete it"))
    except YAMLError, ValueError, AssertionError:  # ruamel.yaml's answers to bad escapes and directives
        reader.file.problems.append((1, "this is not YAML; check its \\ escapes and any % line"))
    else:
        return reader.file
    reader.file.complete = False
    return reader.file


def _syntax(error: MarkedYAMLError) -> tuple[int, str]:
    problem, context = str(error.problem), str(error.context)
    line = error.problem_mark.line + 1
    if "'\\t'" in problem:
        return line, "YAML allows no tab here; use spaces"
    if "escape" in problem:
        return line, "a backslash inside double quotes starts an escape; use single quotes"
    if "quoted scalar" in context:
        return error.context_mark.line + 1, "a quote is opened here and never closed"
    if "flow" in context and error.context_mark:
        opened = error.context_mark.line + 1
        return opened, f"the bracket opened here is not closed, or a comma or quote is missing by line {line}"
    if "could not find expected ':'" in problem:
        return error.context_mark.line + 1, "a key needs a colon and a space after it"
    if "cannot start any token" in problem or "alias" in context or "tag" in context:
        return line, _MARK_FIX
    return line, (
        "this line doesn't fit the one before; check their indentation, that each key has a colon and "
        "a space after it, and that any value holding ': ' or a bracket is in quotes"
    )


class _Reader:
    """Builds values from the parser's events, since its own loader stops at the first mistake."""

    def __init__(self, text: str, hashes_are_text: bool) -> None:
        self.file = YamlFile()
        self._hashes_are_text = hashes_are_text
        self._text = text
        self._lost = [_LOST_VALUE.search(line) for line in text.split("\n")]
        self._events: Iterator[Any] = YAML(typ="safe", pure=True).parse(text)
        self._anchors: dict[str, Any] = {}
        self._aliased = 0

    def read(self) -> None:
        if self._text.lstrip().startswith("```"):
            raise _Stop(1, "the ``` lines are Markdown, not YAML; remove them")
        for event in self._events:
            if isinstance(event, events.NodeEvent):
                value = self._value(event, ())
                if self.file.value is not None and value is not None:
                    raise _Stop(event.start_mark.line + 1, "a second document starts here; remove the ---")
                self.file.value = self.file.value if value is None else value

    def _value(self, event: Any, keys: Keys) -> Any:
        line = self.file.lines.setdefault(keys, event.start_mark.line + 1)
        if len(keys) > MAX_DEPTH:
            raise _Stop(line, f"values are nested more than {MAX_DEPTH} deep")
        if isinstance(event, events.AliasEvent):
            if event.anchor in self._anchors:
                return self._copy(self._anchors[event.anchor], len(keys), line)
            raise _Stop(line, f"no anchor above has this name; {_MARK_FIX}")
        value: Any
        if isinstance(event, events.MappingStartEvent):
            value = self._mapping(keys)
        elif isinstance(event, events.SequenceStartEvent):
            value = [self._value(item, (*keys, index)) for index, item in enumerate(self._children())]
        else:
            value = self._scalar(event, line)
        if event.tag is not None and event.tag != "tag:yaml.org,2002:str":
            self.file.problems.append((line, _MARK_FIX))
        if event.anchor:
            self._anchors[event.anchor] = value
        return value

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), events.CollectionEndEvent):
            yield event

    def _scalar(self, event: Any, line: int) -> str | None:
        if event.style or event.tag:
            return str(event.value)
        if event.value:
            end = event.end_mark
            if self._hashes_are_text and _CUT_OFF.match(self._text, end.index):
                self.file.problems.append((end.line + 1, _HASH_FIX))
            return Plain(event.value)
        if event.anchor:
            self.file.problems.append((line, _MARK_FIX))
            return f"&{event.anchor}"
        if line <= len(self._lost) and (lost := self._lost[line - 1]):
            self.file.problems.append((line, _HASH_FIX))
            return lost[1]
        return None

    def _mapping(self, keys: Keys) -> dict[str, Any]:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for event in self._children():
            line = event.start_mark.line + 1
            if not isinstance(event, events.ScalarEvent):
                raise _Stop(line, "a key must be plain text; put a value that starts with [ or { in quotes")
            key = str(event.value)
            if key in own:
                first = self.file.lines[*keys, key]
                self.file.problems.append(
                    (line, f"duplicate key {key!r}, first given on line {first}; remove or rename one")
                )
            self.file.lines[*keys, key] = line
            value = self._value(next(self._events), (*keys, key))
            if key != "<<":
                own[key] = value
                continue
            for source in value if isinstance(value, list) else [value]:
                if not isinstance(source, dict):
                    raise _Stop(line, "<< takes an alias of keys and values, as in <<: *defaults")
                merged = source | merged
        return merged | own

    def _copy(self, value: Any, depth: int, line: int) -> Any:
        self._aliased += 1 + (len(value) // 100 if isinstance(value, str) else 0)
        if self._aliased > MAX_ALIASED or depth > MAX_DEPTH:
            raise _Stop(line, f"aliases expand to more than {MAX_ALIASED:,} values or {MAX_DEPTH} levels")
        if isinstance(value, dict):
            return {key: self._copy(item, depth + 1, line) for key, item in value.items()}
        if isinstance(value, list):
            return [self._copy(item, depth + 1, line) for item in value]
        return value
