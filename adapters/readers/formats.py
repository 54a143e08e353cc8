"""Which reader a file goes to. Each reader is imported when a file needs it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from pathlib import Path

from doggerel.adapters.readers import limits
from doggerel.adapters.readers.junk import junk_reason
from doggerel.adapters.readers.options import FORMATS, LOG_FORMATS, ReadOptions
from doggerel.adapters.readers.signs import Signs, packing_of
from doggerel.adapters.readers.source import Source
from doggerel.core.errors import DoggerelError
from doggerel.core.passage import Document
lazy from doggerel.adapters.readers.archives import read_mastodon, read_x
lazy from doggerel.adapters.readers.lists import is_list, read_list
lazy from doggerel.adapters.readers.logs.layouts import LAYOUTS, guess_layout
lazy from doggerel.adapters.readers.logs.origin import find_origin
lazy from doggerel.adapters.readers.logs.reader import read_log, unknown_layout, without_colours
lazy from doggerel.adapters.readers.packs import Allowance, unpacked
lazy from doggerel.adapters.readers.prose.blocks import split_blocks
lazy from doggerel.adapters.readers.prose.book import Book
lazy from doggerel.adapters.readers.prose.epub import read_epub
lazy from doggerel.adapters.readers.prose.markdown import read_markdown
lazy from doggerel.adapters.readers.prose.markup import parse_html
lazy from doggerel.adapters.readers.tables.columns import read_table
lazy from doggerel.adapters.readers.tables.delimited import parse_delimited, starts_with_header
lazy from doggerel.adapters.readers.tables.objects import parse_json
lazy from doggerel.adapters.readers.tables.table import Table, column_key

_ARCHIVES = ("mastodon", "x")
_TABLES = ("csv", "tsv", "json", "jsonl")


def read_file(path: Path, options: ReadOptions, skipped: Counter[str]) -> Iterator[Document]:
    """The documents in a file. What is left out is counted in `skipped`, by reason."""
    if options.format and options.format.lower() not in FORMATS:
        raise DoggerelError(f"there is no format {options.format!r}; there are {', '.join(FORMATS)}")
    options = replace(options, format=(options.format or "").lower())
    with _reading(path):
        if reason := junk_reason(path) or (path.exists() and not path.is_file() and "pipes and devices"):
            skipped[reason] += 1
            return
        for document in _read(Source.on_disk(path), options, skipped):
            if document.passages or document.renames:
                yield document


def read_rows(path: Path, wanted: tuple[str, ...] = ()) -> list[dict[str, str]]:
    """A table's rows under its headers, in lower case. `wanted` names columns that mark the header."""
    with _reading(path):
        source = Source.on_disk(path)
        if packing_of(source) == "gzip":
            with unpacked(source, "gzip", Allowance(source)) as members:
                return [row for member in members for row in _rows(member, wanted)]
        return _rows(source, wanted)


def _rows(source: Source, wanted: tuple[str, ...]) -> list[dict[str, str]]:
    signs = Signs(source)
    signs.check_is_text()
    is_json = signs.opens_as_json() or source.suffix.startswith("json")
    return _table(source, "json" if is_json else "csv", wanted).rows


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DoggerelError(f"{path}: {error.strerror or error}") from error


def _read(
    source: Source,
    options: ReadOptions,
    skipped: Counter[str],
    depth: int = 0,
    allowance: Allowance | None = None,
) -> Iterator[Document]:
    if packing := packing_of(source):
        yield from _read_pack(source, packing, options, skipped, depth + 1, allowance)
        return
    if source.suffix in ("zip", "gz", "tgz", "epub") or options.format == "epub":
        raise source.error("damaged, or not the packed file that its name or `format` says it is")
    signs = Signs(source)
    if reason := signs.skip_reason():
        skipped[reason] += 1
        return
    signs.check_is_text()
    guess = signs.format()
    # Read as anything else, an archive would give up its private posts.
    yield from _read_as(guess if guess in _ARCHIVES else options.format or guess, source, options, skipped)


def _read_pack(
    source: Source,
    packing: str,
    options: ReadOptions,
    skipped: Counter[str],
    depth: int,
    allowance: Allowance | None,
) -> Iterator[Document]:
    if depth > limits.PACK_DEPTH:
        raise source.error(f"packed more than the limit of {limits.PACK_DEPTH} times over")
    faults = []
    allowance = allowance or Allowance(source)
    with unpacked(source, packing, allowance) as members:
        names = {member.label.removeprefix(f"{source.label}/") for member in members}
        if "META-INF/container.xml" in names or (packing == "zip" and source.suffix == "epub"):
            yield from read_epub(source, members).documents(options, skipped)
            return
        if "[Content_Types].xml" in names:
            raise source.error("an office document; save it as text or CSV first")
        for member in members:
            if reason := junk_reason(member.path):
                skipped[reason] += 1
                continue
            try:
                yield from _read(member, options, skipped, depth, allowance)
            except DoggerelError as error:
                faults.append(error)
    if faults:
        more = f" ({len(faults) - 1} more in {source.label} can't be read)" if len(faults) > 1 else ""
        raise DoggerelError(f"{faults[0]}{more}") from faults[0]


def _read_as(format: str, source: Source, options: ReadOptions, skipped: Counter[str]) -> Iterator[Document]:
    if format in _ARCHIVES:
        yield (read_x if format == "x" else read_mastodon)(source, skipped)
    elif format in _TABLES:
        wanted = tuple(name for name in (options.text_column, options.author_column) if name)
        yield read_table(source, _table(source, format, wanted), format, options, skipped)
    elif format == "html":
        yield from _read_html(source, options, skipped)
    elif format in ("text", "lines"):
        yield from _read_text(format, source, options, skipped)
    else:
        yield from _read_plain(
            format, source, source.is_named_as_log or format in LOG_FORMATS, options, skipped
        )


def _table(source: Source, format: str, wanted: tuple[str, ...]) -> Table:
    if format.startswith("json"):
        return parse_json(source, source.text())
    return parse_delimited(source, source.lines(), [column_key(name) for name in wanted])


def _read_plain(
    format: str, source: Source, is_log: bool, options: ReadOptions, skipped: Counter[str]
) -> Iterator[Document]:
    """A log, or else whatever else the text is."""
    source.check_size(limits.LOG)
    chunks = map(without_colours, source.chunks())
    first = next(chunks, "")
    lines = first.split("\n", 3000)[:3000]
    if format == "markdown":
        lines = ["" if line.startswith(("|", "#")) else line for line in lines]  # tables and headings
    is_book = options.format == "markdown" or (not is_log and "PROJECT GUTENBERG" in first[:30_000])
    guess = None if is_book else guess_layout(lines, is_log)
    if guess and (origin := find_origin(source)).skip:
        skipped[origin.skip] += 1
    elif guess and guess.unread is None:
        if format in LAYOUTS:
            guess = replace(guess, layout=replace(LAYOUTS[format], said=guess.layout.said))
        yield from read_log(source, chain([first], chunks), guess, origin, options, skipped)
    elif not format and starts_with_header(first, options.text_column):
        yield from _read_as("csv", source, options, skipped)
    elif guess and guess.unread is not None:
        raise unknown_layout(source, guess.unread + 1, lines[guess.unread])
    else:
        yield from _read_text(format or ("text" if is_book else ""), source, options, skipped)


def _read_text(
    format: str, source: Source, options: ReadOptions, skipped: Counter[str]
) -> Iterator[Document]:
    text = without_colours(source.lines().replace("\f", "\n"))
    if format == "lines" or (not format and is_list(text)):
        yield read_list(source.path.stem, text)
    elif format == "markdown":
        yield from read_markdown(source, text).documents(options, skipped)
    else:
        yield from Book("text", source.path.stem, list(split_blocks(text))).documents(options, skipped)


def _read_html(source: Source, options: ReadOptions, skipped: Counter[str]) -> Iterator[Document]:
    page = parse_html(source, source.text())
    lines = [line for block in page.blocks for line in block.lines]
    if not options.format and not page.is_work and guess_layout(lines):  # Pidgin and MeetBot write HTML too
        yield from _read_plain("", source.holding("\n".join([*lines, ""]).encode()), True, options, skipped)
    else:
        book = Book("html", source.path.stem, page.blocks, page.title, page.rating, page.is_work, page.items)
        yield from book.documents(options, skipped)
