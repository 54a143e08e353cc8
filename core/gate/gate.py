"""Decides whether a text may be said, and if not, why."""

import re
from collections.abc import Collection, Container, Iterable

from doggerel.core.gate.nicks import nick_reason
from doggerel.core.gate.wordlist import word_list
from doggerel.core.text.private import find_private
lazy from doggerel.core.classifier import Filter

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\U000e0001]")
# A prefix and a word, a substitution, or a file transfer. An ellipsis or a price is no prefix.
_COMMAND = re.compile(
    r"^ *(?:(?:[!/\\~%&+=?;,:^`|<>$-]{1,2}|\.)[^\W\d_]|[!/]\d|! \w|s/[^/\n]+/|DCC (?:SEND|CHAT))",
    re.MULTILINE,
)
_KARMA = re.compile(r"\w\w\+\+(?!\S)")


class Gate:
    """`names` are the nicks of a corpus's people, and `present` those in the channel now, in lower case."""

    def __init__(
        self,
        *,
        block: Iterable[str] = (),
        allow: Iterable[str] = (),
        names: Container[str] = frozenset(),
        present: Collection[str] = frozenset(),
        filter: Filter | None = None,
    ) -> None:
        self.key = (frozenset(block), frozenset(allow))
        """Equal for gates with the same word lists."""
        self._names = names
        self._present = present
        self._filter = filter

    def reject(self, text: str) -> str | None:
        """Why the text may not be said, in words that hold none of it, or None if it may."""
        if _CONTROL.search(text):
            return "control character"
        if reason := self._content_reason(text):
            return reason
        if _COMMAND.search(text) or ("++" in text and _KARMA.search(text)):
            return "command"
        if self._filter and self._filter.flags(text):
            return "classifier"
        return None

    def allows(self, text: str) -> bool:
        return self.reject(text) is None

    def bars(self, word: str) -> bool:
        """Whether a sampler should leave this word out, wherever it would stand."""
        return bool(_CONTROL.search(word) or self._content_reason(word))

    def _content_reason(self, text: str) -> str | None:
        if reason := word_list(*self.key).reason(text):
            return reason
        # Most words of a vocabulary are short and plain, and so can't be private.
        if not (len(text) < 12 and text.isalpha()) and (reason := find_private(text)):
            return reason
        if self._names or self._present:
            return nick_reason(text, self._names, self._present)
        return None
