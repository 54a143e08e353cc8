"""Reads Tracery grammars, from JSON or YAML."""

import json
import re
from collections import Counter
from collections.abc import Container
from typing import Any

from doggerel.core.grammar.findings import Findings
from doggerel.core.grammar.modifiers import modifier
from doggerel.core.grammar.rules import Action, Alternative, Parts, Rule, Symbol
lazy from doggerel.core import yamlfile

MAX_NESTING = 10

_HOST_TAG = re.compile(
    r"(?<!\\)\{(?:(img|svg|vid|alt|cut)\s(?:\\.|[^\\}])*+(?:\}|\\?$)|(hide|show|public|unlisted|private|direct)\})",
    re.DOTALL,
)
"""What Tracery bot hosts read as an attachment or an instruction."""
_SPECIAL = re.compile(r"\\.|[#\[\],:]", re.DOTALL)
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_DOT = re.compile(r"((?:\\.|\([^()]*+\)|[^.])*+)(?:\.|$)", re.DOTALL)
_BY_HAND = re.compile(r'("(?:\\.|[^"\\])*+"?)|//.*|,(?=(?:\s|//.*+)*+[\]}])')
"""Strings, and the comments and last commas that JavaScript allows but JSON doesn't."""
_NAME = re.compile(r"\w*")
_SURROGATE = re.compile("[\ud800-\udfff]")


def read_json(text: str, findings: Findings) -> dict[str, Rule]:
    def members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        for name, count in Counter(name for name, _ in pairs).items():
            if count > 1:
                findings.warn(f"{name!r} is defined {count} times; as in Tracery, only the last counts")
        return dict(pairs)

    if text.lstrip().startswith("```"):
        raise findings.fatal("the ``` lines are Markdown, not JSON; remove them", 1)
    try:
        value = json.loads(
            _BY_HAND.sub(_blanked, text),
            strict=False,
            parse_int=str,
            parse_float=str,
            object_pairs_hook=members,
        )
    except json.JSONDecodeError as error:
        fix = "check the commas and double quotes before it, and write a backslash as \\\\"
        raise findings.fatal(f"not JSON at column {error.colno} ({error.msg}); {fix}", error.lineno) from None
    except RecursionError:
        raise findings.fatal("its brackets are nested too deeply") from None
    return _rules(value, findings)


def _blanked(found: re.Match[str]) -> str:
    return found[1] or " " * len(found[0])


def read_yaml(text: str, findings: Findings) -> dict[str, Rule]:
    file = yamlfile.read_yaml(text, hashes_are_text=True)
    for line, message in sorted(file.problems):
        findings.fail(message, line)
    findings.settle()
    findings.lines = {str(keys[0]): line for keys, line in file.lines.items() if len(keys) == 1}
    return _rules(file.value, findings)


def _rules(value: Any, findings: Findings) -> dict[str, Rule]:
    if not isinstance(value, dict) or not value:
        raise findings.fatal(
            'there are no rules; write them as in {"origin": ["hello #name#"], "name": [...]}'
        )
    rules = {}
    for name, written in value.items():
        alternatives = []
        for item in written if isinstance(written, list) else [written]:
            try:
                alternatives.append(_alternative(item, name, value, findings))
            except ValueError as error:
                findings.fault(name, str(error))
        # Tracery bots declare a variable as an empty list, and that expands to nothing.
        rules[name] = Rule(alternatives or [Alternative(1.0, ())])
    return rules


def _alternative(item: Any, rule: str, names: Container[str], findings: Findings) -> Alternative:
    def parse(text: Any) -> Parts:
        if isinstance(text, list | dict):
            raise ValueError("an alternative must be text; put one that holds [ ] { } or ': ' in quotes")
        text = json.dumps(text) if isinstance(text, bool) else str(text or "")
        if _SURROGATE.search(text):
            raise ValueError("it holds half of a \\u escape pair; type the character itself")
        for tag in _HOST_TAG.finditer(text):
            if tag[1] in ("img", "svg", "vid", "alt"):
                findings.warn("image tags are dropped, since bots post only text")
            else:
                advice = "set the bot's `content_warning` or `visibility` instead"
                findings.warn(f"{{{tag[1] or tag[2]}}} is dropped; {advice}")
        return _Parser(_HOST_TAG.sub("", text), names).parts()

    if isinstance(item, dict) and "normal" in item:
        forms = {modifier(name).name: parse(text) for name, text in item.items() if name != "normal"}
        return Alternative(1.0, parse(item["normal"]), forms)
    return Alternative(1.0, parse(item))


class _Parser:
    """One alternative: text, `#[action]symbol.modifier#` and `[name:value,value]`."""

    def __init__(self, text: str, names: Container[str]) -> None:
        self.text = text
        self.names = names
        self.at = 0
        self.depth = 0

    def parts(self, ends: str = "") -> Parts:
        """Read up to one of the marks in `ends`, which is left unread."""
        parts: list[str | Symbol | Action] = []
        while True:
            if plain := self._until("#[" + ends):
                parts.append(_ESCAPE.sub(r"\1", plain))
            if self._take("#"):
                parts.append(self._symbol())
            elif self._take("["):
                parts.append(self._action())
            else:
                return tuple(parts)

    def _until(self, marks: str) -> str:
        start = self.at
        found = (mark.start() for mark in _SPECIAL.finditer(self.text, start) if mark[0] in marks)
        self.at = next(found, len(self.text))
        return self.text[start : self.at]

    def _take(self, mark: str) -> bool:
        if found := self.text.startswith(mark, self.at):
            self.at += len(mark)
        return found

    def _symbol(self) -> Symbol | Action | str:
        start = self.at
        actions, written = [], ""
        while True:
            written += self._until("#[")
            if not self._take("["):
                break
            actions.append(self._action())
        if not self._take("#"):
            word = _NAME.findall(written[:100])[0]
            if actions or word in self.names:
                raise ValueError(f"#{word} has no closing #; add it, or write a plain one as \\#")
            self.at = start
            return "#"
        if not written:
            return Action("", (tuple(actions),))
        name, *modifiers = [piece for piece in _DOT.findall(written) if piece] or [written]
        return Symbol(name, tuple(modifier(_ESCAPE.sub(r"\1", each)) for each in modifiers), tuple(actions))

    def _action(self) -> Action:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise ValueError(f"actions are nested more than {MAX_NESTING} deep")
        start = self.at
        name = self._until("#[]:")
        values = []
        if not self._take(":"):
            name, self.at = "", start
        if not (name and self.text.startswith("POP]", self.at) and self._take("POP")):
            values.append(self.parts(",]"))
            while self._take(","):
                values.append(self.parts(",]"))
        if not self._take("]"):
            raise ValueError("a [ has no closing ]; add it, or write a plain one as \\[")
        self.depth -= 1
        return Action(name, tuple(values))
