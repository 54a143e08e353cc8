"""The plain text of a post, whether it comes from a server, an archive or a table."""

import html
import re

_QUOTED = re.compile(
    r'<blockquote\b.*?(?:</blockquote>|$)|<(p|span) class="quote-inline">.*?(?:</\1>|$)', re.DOTALL
)
_BREAK = re.compile(r"</?(?:br|p|div|li|blockquote|pre|h[1-6])\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"<[^<>]*>")
_CONTROLS = re.compile(r"\x1b\[[\d;]{0,20}m|[\x00-\x1f\x7f]")
_HUGE_ENTITY = re.compile(r"&#\d{10,};?")


def plain_text(content: str) -> str:
    """What a reader sees of the HTML that servers write, in which every `<` of the text is escaped."""
    return unescape(_TAG.sub("", _BREAK.sub("\n", content))).strip()


def own_words(content: str) -> str:
    """The same, without what it quotes."""
    return plain_text(_QUOTED.sub(" ", content))


def unescape(text: str) -> str:
    return html.unescape(_HUGE_ENTITY.sub("", text)) if "&" in text else text


def one_line(text: str) -> str:
    return " ".join((text if text.isprintable() else _CONTROLS.sub(" ", sound_text(text))).split())


def sound_text(text: str) -> str:
    """JSON can hold half of an emoji, which no encoding can store."""
    return text if text.isascii() else text.encode(errors="ignore").decode()
