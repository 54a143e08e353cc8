"""HTML as blocks of text, without a site's navigation or an archive's notes and tags."""

import re
from dataclasses import dataclass
from html.parser import HTMLParser

from doggerel.adapters.readers import limits
from doggerel.adapters.readers.prose.apparatus import NOTE_HEADING, rating_of
from doggerel.adapters.readers.prose.blocks import Block, is_rule, split_blocks
from doggerel.adapters.readers.source import Source
from doggerel.adapters.readers.vocabulary import words

_BLOCKS = words("html-blocks")
_UNSEEN = words("html-unseen")
_EMPTY = words("html-empty")
_CLOSED_BY = {"p": _BLOCKS, "li": {"li"}, "tr": {"tr"}} | {
    tag: group for group in ({"dt", "dd"}, {"td", "th"}) for tag in group
}
"""Elements that need no end tag, and the start tags that end them."""
_LEVELS = {f"h{level}": level for level in range(1, 7)}
_NAMES = ("class", "id", "role", "epub:type")
_ARCHIVE = re.compile(
    r"""class=["'][\w ]{0,40}userstuff|originally on the <a[^<>]{0,99}>Archive of Our Own"""
)


@dataclass(frozen=True)
class Page:
    blocks: list[Block]
    items: list[str]
    title: str
    rating: str
    is_work: bool
    """It is one work from the Archive of Our Own."""


def parse_html(source: Source, text: str, *, is_work: bool = False) -> Page:
    is_work = is_work or _ARCHIVE.search(text) is not None
    parser = _Parser(source, words("html-asides") | (words("html-archive-asides") if is_work else set()))
    parser.feed(text + "<p>")  # close() takes quadratic time on tags that never end
    if len(parser.rawdata) > 200:
        raise source.error("a tag or a comment is never closed", parser.getpos()[0])
    title = (parser.fields.get("h1") if is_work else "") or parser.fields.get("title", "")
    ratings = [rating_of(name) for name in parser.fields.get("rating", "").split(",")]
    return Page(
        parser.blocks, parser.items, title, "explicit" if "explicit" in ratings else ratings[0], is_work
    )


class _Parser(HTMLParser):
    def __init__(self, source: Source, asides: frozenset[str]) -> None:
        super().__init__()
        self.blocks: list[Block] = []
        self.items: list[str] = []
        self.fields: dict[str, str] = {}
        """The first `title`, `h1` and rating, hidden or not."""
        self._source = source
        self._asides = asides
        self._open: list[str] = []
        self._hidden_from: int | None = None
        """The depth of the outermost element that is left out."""
        self._pieces: list[str] = []
        self._hidden: list[str] = []
        self._linked = 0
        self._in_link = False
        self._ruled = False
        self._previous = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _EMPTY:
            if tag == "br" and self._hidden_from is None:
                self._pieces.append("\n" if "pre" in self._open else "\0")
            elif tag == "hr":
                self._flush()
                self._ruled = True
            return
        if tag == "a":
            self._in_link = any(name == "href" for name, _ in attrs)
        if tag == "body" and "head" in self._open:
            self.handle_endtag("head")
        if tag in _BLOCKS:
            if self._open and tag in _CLOSED_BY.get(self._open[-1], ()):
                self.handle_endtag(self._open[-1])
            self._flush()
        hides = self._hidden_from is None and self._hides(tag, attrs)
        if hides:
            self._hidden_from = len(self._open)
        # Old pages never close `font` and its like, so those are not counted.
        if (
            hides
            or tag in _BLOCKS
            or (self._hidden_from is not None and tag == self._open[self._hidden_from])
        ):
            self._open.append(tag)
            if len(self._open) > limits.NESTING:
                raise self._source.error(
                    f"nested deeper than the limit of {limits.NESTING}", self.getpos()[0]
                )

    def _hides(self, tag: str, attrs: list[tuple[str, str | None]]) -> bool:
        if tag in _UNSEEN or (tag == "code" and self._open[-1:] == ["pre"]):
            return True
        if tag == "blockquote" and NOTE_HEADING.fullmatch(self._previous):
            if self.blocks and " ".join(self.blocks[-1].lines) == self._previous:
                self.blocks.pop()
            return True
        if tag in ("html", "body"):
            return False
        for name, value in attrs:
            if name == "hidden" or (name == "style" and "display:none" in (value or "").replace(" ", "")):
                return True
            if name in _NAMES and any(
                word.rstrip("0123456789") in self._asides for word in (value or "").lower().split()
            ):
                return True
        return False

    def handle_endtag(self, tag: str) -> None:
        if tag == "a":
            self._in_link = False
        if tag not in self._open:
            return
        if tag in _BLOCKS:
            self._flush()
        while self._open.pop() != tag:
            pass
        if self._hidden_from is not None and len(self._open) <= self._hidden_from:
            self._hidden_from = None
            self._hidden.clear()

    def handle_data(self, data: str) -> None:
        if self._hidden_from is not None:
            self._hidden.append(data)
            return
        self._pieces.append(data)
        if self._in_link:
            self._linked += len(data.strip())

    def _flush(self) -> None:
        if not self._pieces and not self._hidden:
            return
        shown, hidden = "".join(self._pieces), "".join(self._hidden)
        linked, self._linked = self._linked, 0
        self._pieces.clear()
        self._hidden.clear()
        tag = self._open[-1] if self._open else ""
        if short := " ".join((shown.strip() or hidden)[:400].split()):
            if tag in ("title", "h1"):
                self.fields.setdefault(tag, short)
            if "dd" in self._open[-3:] and self._previous.lower().rstrip("s:") == "rating":
                self.fields.setdefault("rating", short)
            self._previous = short
        if tag == "pre":
            self.blocks += split_blocks(shown.replace("\0", ""))
        elif shown.strip() and (tag in _LEVELS or linked < 0.8 * len(shown.strip())):  # else it is a menu
            self._add([" ".join(line.split()) for line in shown.split("\0")], _LEVELS.get(tag, 0))
            if "li" in self._open[-2:]:
                self.items.append(" ".join(shown.replace("\0", " ").split()))
        if len(self.blocks) > limits.PARAGRAPHS:
            raise self._source.error(f"holds more than the limit of {limits.PARAGRAPHS:,} paragraphs")

    def _add(self, lines: list[str], level: int) -> None:
        run: list[str] = []
        for line in [" ".join(lines).strip(), ""] if level else [*lines, ""]:
            if not is_rule(line):
                run.append(line)
                continue
            if run:
                self.blocks.append(Block(run, 1, level, self._ruled))
                run, self._ruled = [], False
            self._ruled = self._ruled or bool(line)
