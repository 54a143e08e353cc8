"""From blocks of lines to paragraphs: hard wraps undone, and typists' marks taken out."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from doggerel.adapters.readers.prose.blocks import Block
from doggerel.adapters.readers.vocabulary import any_of, words

LABEL = re.compile(rf"[\s*_(\[~]{{0,40}}({any_of('note-labels')})[*_ ]{{0,3}}:(?!\d\d)[*_ ]*", re.IGNORECASE)
"""The start of a note or a header field, such as `Rating:`."""
CHAPTER = re.compile(r"\s*(?:chapter|part|book) \w+\W*$|\s*(?:chapter|part) \w+ ?[:.–—-]", re.IGNORECASE)
_ASIDE = re.compile(
    r"\[ ?(?:illustration|footnote|sidenote|image|picture|transcriber|decoration)", re.IGNORECASE
)
_BRACKET = re.compile(r"[\[\]]")
_INSERTS = re.compile(
    r" ?(?:\[(?:\^?\d{1,3}|[A-Z*]|(?:[Pp]g|[Pp]age|p)\.? ?\w{1,6}|[Ss]ymbol[^\[\]]{0,30})\]|\{\d{1,4}\}"
    r"|[(\[] ?(?:[Aa]/[Nn]\b|AN ?[:–—-]|(?i:author['’]?s note))[^()\[\]]{0,1000}[)\]])"
)
_EMPHASIS = re.compile(r"(?<![^\W_])[_*]++(?=[^\s_*])|(?<=[^\s_*])[_*]++(?![^\W_])")
_STYLE = re.compile(r"[<\[]/?(?:[ibu]|em|strong|center)[>\]]")
"""The HTML and BBCode that forum posts are typed with."""
_BOLD = re.compile(r"(?<!\w)=([^=\s][^=]{0,100})=(?!\w)")
_COLUMNS = re.compile(r" (?<=\S ) {4,}\S|\. ?(?:\. ?){4}\d|   \d+$|\|.*[|¦]|¦.*[|¦]")
"""Each alternative starts with a fixed character, so that the search can skip ahead."""
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\ufeff]")
_INITIAL = re.compile(r"\b(?:[A-Z]|Mrs?|Dr|St)\.$")
_WIDEST = 130


@dataclass(slots=True)
class Paragraph:
    text: str
    gap: int = 1
    level: int = 0
    ruled: bool = False
    indented: bool = False


def ends_sentence(text: str) -> bool:
    return text.rstrip("\"'”’)]_*» ").endswith((".", "!", "?", "…"))


def is_title_case(text: str) -> bool:
    small = words("small-words")
    return not text[:1].islower() and all(not word[0].islower() or word in small for word in text.split())


def wrap_width(blocks: Sequence[Block]) -> int:
    """The width at which the lines were wrapped, or 0 if they end where their writer chose."""
    breaks = [pair for block in blocks[:2000] for pair in pairwise(block.lines[:2000])]
    unfinished = [
        (len(line), following.split(None, 1)[0]) for line, following in breaks if not ends_sentence(line)
    ]
    if not unfinished or len(unfinished) < len(breaks) / 4:
        return 0
    width = sorted(length for length, _ in unfinished)[int(len(unfinished) * 0.8)]
    full = [word for length, word in unfinished if length + len(word) >= 0.8 * width]
    running = sum(word[0].islower() for word in full)
    wrapped = len(full) > len(unfinished) / 2 and running >= len(full) / 3
    return width if wrapped and 25 <= width <= _WIDEST else 0


def to_paragraphs(blocks: Sequence[Block], skipped: Counter[str], *, paged: bool) -> list[Paragraph]:
    blocks = _single_spaced(blocks) if paged else blocks
    joiner = _Joiner(blocks)
    width = wrap_width(blocks)
    paragraphs: list[Paragraph] = []
    gap = 0
    for block in _without_asides(blocks, skipped):
        gap = max(gap, block.gap)
        if not block.level and len(block.lines[0]) < _WIDEST and all(map(_COLUMNS.search, block.lines[:3])):
            skipped["contents and tables"] += 1
            continue
        ruled = block.ruled
        for lines in [block.lines] if block.level else _runs(block.lines, width or wrap_width([block])):
            if text := _clean(joiner.join(lines)):
                paragraphs.append(Paragraph(text, gap, block.level, ruled, lines[0].startswith("     ")))
                gap, ruled = 0, False
    return paragraphs


def run_together(blocks: Sequence[Block]) -> list[Block]:
    """The opening lines, as if no blank ones stood between them."""
    return [Block([line for block in blocks[:500] for line in block.lines[:500]])]


def _single_spaced(blocks: Sequence[Block]) -> Sequence[Block]:
    """Undo a blank line after every line of wrapped text."""
    if any(len(block.lines) > 1 for block in blocks) or not wrap_width(run_together(blocks)):
        return blocks
    joined: list[Block] = []
    for block in blocks:
        if joined and block.gap == 1 and not (block.level or block.ruled or joined[-1].level):
            joined[-1].lines.extend(block.lines)
        else:
            joined.append(block._replace(lines=[*block.lines], gap=block.gap // 2))
    return joined


def _runs(lines: list[str], width: int) -> Iterator[list[str]]:
    """The paragraphs of a block, where no blank line parts them."""
    start = 0
    for index, (line, following) in enumerate(pairwise(lines), 1):
        if _breaks(line, following, width, first=index == start + 1):
            yield lines[start:index]
            start = index
    yield lines[start:]


def _breaks(line: str, following: str, width: int, first: bool) -> bool:
    bare = following.lstrip()
    if bare[0].islower() and not (ends_sentence(line) and not width):
        return (
            first and ":" in line[:30] and bool(LABEL.match(line) and (len(line) < 30 or LABEL.match(bare)))
        )
    if ":" in bare[:30] and LABEL.match(bare):
        return True
    full = bool(width) and 0.8 * width <= len(line) + len(bare.partition(" ")[0]) < 1.4 * width
    if ends_sentence(line) and not (width and _INITIAL.search(line[-6:])):
        indent = len(following) - len(bare)
        return not full or indent > len(line) - len(line.lstrip()) + 1
    if full or line.endswith((",", ";")):
        return False
    if CHAPTER.match(line) or LABEL.match(line):
        return True
    if not width:
        return not 45 <= len(line) <= _WIDEST or is_title_case(line.strip())
    # A title right above its text, but not the first line of a title or of a verse.
    return first and is_title_case(line.strip()) and not is_title_case(bare)


class _Joiner:
    def __init__(self, blocks: Sequence[Block]) -> None:
        self._blocks = blocks

    @cached_property
    def _vocabulary(self) -> set[str]:
        tokens = {token for block in self._blocks for line in block.lines for token in line.split()}
        return {token.strip(".,;:!?\"'“”").lower() for token in tokens}

    def join(self, lines: list[str]) -> str:
        pieces = []
        for line, following in pairwise([*lines, ""]):
            line = line.strip()
            if following and line.endswith("-") and line[-2:-1].isalpha():
                # The book's own spelling tells `some-thing` from `well-known`.
                word = line[:-1].rpartition(" ")[2] + following.split()[0].rstrip(".,;:!?\"'”")
                pieces.append(line[:-1] if word.lower() in self._vocabulary else line)
            else:
                pieces.append(line if line.endswith(("--", "—")) and line[-3:-2] != " " else line + " ")
        return "".join(pieces)


def _clean(text: str) -> str:
    if "</" in text or "[/" in text:
        text = _STYLE.sub("", text)
    if "[" in text or "(" in text or "{" in text:
        text = _INSERTS.sub("", text)
    if "_" in text or "*" in text:
        text = _EMPHASIS.sub("", text)
    if "=" in text:
        text = _BOLD.sub(r"\1", text)
    if text.isprintable() and "  " not in text:
        return text.strip()
    return " ".join(_INVISIBLE.sub("", text).split())


def _without_asides(blocks: Sequence[Block], skipped: Counter[str]) -> Iterator[Block]:
    """Take out `[Illustration: ...]` and the like, which may run over a few blocks."""
    depth = age = gap = 0
    for block in blocks:
        text = "\n".join(block.lines)
        age += 1
        if age > 6:  # the bracket was never closed
            depth = 0
        if depth or ("[" in text and _ASIDE.search(text)):
            kept, start = [], 0
            for bracket in _BRACKET.finditer(text):
                if depth:
                    depth += 1 if bracket[0] == "[" else -1
                    start = bracket.end()
                elif _ASIDE.match(text, bracket.start()):
                    kept.append(text[start : bracket.start()])
                    depth, age = 1, 0
                    skipped["illustrations and footnotes"] += 1
            rest = "".join(kept) + ("" if depth else text[start:])
            block = block._replace(lines=[line for line in rest.split("\n") if line.strip()])
        gap = max(gap, block.gap)
        if block.lines:
            yield block if gap == block.gap else block._replace(gap=gap)
            gap = 0
