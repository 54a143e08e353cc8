"""A file to read, on disk or inside a packed one."""

import codecs
import io
import os
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path, PurePath
from typing import IO

from doggerel.adapters.readers import limits
from doggerel.core.errors import DoggerelError
from doggerel.core.text.decode import decode, unix_lines

_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_LOG_NAME = re.compile(r"\.(?:weechat)?log(?![a-z])", re.IGNORECASE)


@dataclass(frozen=True)
class Source:
    path: PurePath
    """Where it would be if everything were unpacked."""
    label: str
    """What messages call it."""
    size: int
    open: Callable[[], IO[bytes]]
    pack: Mapping[PurePath, Mapping[str, Source]] | None = field(default=None, repr=False)
    """The folders of the zip or tar that it is in."""

    @classmethod
    def on_disk(cls, path: Path) -> Source:
        return cls(PurePath(os.path.abspath(path)), str(path), path.stat().st_size, lambda: path.open("rb"))  # noqa: PTH100

    @property
    def suffix(self) -> str:
        return self.path.suffix[1:].lower()

    @property
    def is_named_as_log(self) -> bool:
        return _LOG_NAME.search(self.path.name) is not None

    def holding(self, data: bytes) -> Source:
        return Source(self.path, self.label, len(data), partial(io.BytesIO, data), self.pack)

    def error(self, cause: str, line: int | None = None) -> DoggerelError:
        return DoggerelError(f"{self.label}, line {line}: {cause}" if line else f"{self.label}: {cause}")

    def beside(self, name: str) -> Source | None:
        """Another file of the same folder."""
        if self.pack is not None:
            return self.pack.get(self.path.parent, {}).get(name)
        path = Path(self.path.with_name(name))
        return Source.on_disk(path) if path.is_file() else None

    def names_in(self, folder: PurePath) -> tuple[str, ...]:
        if self.pack is None:
            return _list(folder, Path(folder).stat().st_mtime_ns) if os.access(folder, os.R_OK) else ()
        return (*self.pack.get(folder, ()), *(inner.name for inner in self.pack if inner.parent == folder))

    def head(self, size: int) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def opening(self, size: int) -> str:
        """Its first bytes as text. Only their ASCII is sure to be right, which is enough to tell a format."""
        data = self.head(size)
        return decode(data) if data.startswith(_WIDE_MARKS) else data.decode("utf-8-sig", "replace")

    def check_size(self, limit: int) -> None:
        if self.size > limit:
            raise self.error(f"larger than the limit of {limit >> 20} MB for a file of its kind; split it")

    def text(self, limit: int = limits.DOCUMENT) -> str:
        """All of it, however long its lines."""
        self.check_size(limit)
        return unix_lines(decode(self.head(self.size + 1)))

    def lines(self) -> str:
        """All of a file that is made of lines."""
        self.check_size(limits.DOCUMENT)
        text = "".join(self.chunks()).replace("\0", "")
        if text.count("\n") > 2 * limits.PARAGRAPHS:
            raise self.error(f"holds more than the limit of {2 * limits.PARAGRAPHS:,} lines; split it")
        return text

    def chunks(self) -> Iterator[str]:
        """Its text, about a megabyte of whole lines at a time."""
        if self.head(4).startswith(_WIDE_MARKS):
            yield from self.holding(self.text(limits.POSTS).encode(errors="replace")).chunks()
            return
        lines = 0
        with self.open() as stream:
            rest = b""
            while data := stream.read(limits.LINE + 1 - len(rest)):
                data = rest + data
                end = (
                    len(data) if len(data) <= limits.LINE else data.rfind(b"\n") + 1 or data.rfind(b"\r") + 1
                )
                if not end:
                    raise self.error(f"longer than the limit of {limits.LINE >> 20} MB for a line", lines + 1)
                rest = data[end:]
                chunk = _decode_lines(data[:end])
                lines += chunk.count("\n")
                yield chunk
            if rest:
                yield _decode_lines(rest)


def _decode_lines(data: bytes) -> str:
    try:
        text = data.decode().removeprefix("\ufeff").replace("\n\ufeff", "\n")  # files may have been joined
    except UnicodeDecodeError:
        # Each speaker's client chose its own encoding, and a log keeps their bytes as they came.
        text = "".join([line.decode() if line.isascii() else decode(line) for line in data.splitlines(True)])
    return unix_lines(text).replace("\xa0", " ")


@lru_cache(maxsize=8)
def _list(folder: PurePath, changed: int) -> tuple[str, ...]:
    return tuple(os.listdir(folder))  # noqa: PTH208
