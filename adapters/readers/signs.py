"""What a file's name and first bytes show it to be."""

import re

from doggerel.adapters.readers.source import Source

_SUFFIXES = {
    **{suffix: suffix for suffix in ("csv", "tsv", "json", "jsonl", "html", "markdown")},
    **{"ndjson": "jsonl", "tab": "tsv", "htm": "html", "xhtml": "html", "md": "markdown"},
}
_HTML = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|!--|html|head|body|meta |(?:p|div|h1)[ >].*</)", re.I
)
_JSON = re.compile(r'\s*(?:\{\s*"[^"\n]*"\s*:|\[\s*(?:\{\s*"|"[^\n]*"\s*[,\]]))')
_X_POSTS = re.compile(r'\s*(?:window\.YTD\.tweets?\.|Grailbird\.data\.tweets|\[\s*\{\s*"tweet"\s*:\s*\{)')
_ODD_BYTE = re.compile(r"[\x05\x06\x0e\x10\x12-\x15\x17-\x19\x1c]")
"""The control characters that neither IRC's formatting nor a terminal's uses."""
_OPENING = 4096


def packing_of(source: Source) -> str:
    """`gzip`, `zip`, `tar`, or nothing."""
    data = source.head(263)
    if data.startswith(b"\x1f\x8b"):
        return "gzip"
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return "zip"
    return "tar" if data[257:] in (b"ustar\0", b"ustar ") else ""


class Signs:
    """Those of a file that is not packed."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._opening = source.opening(_OPENING)

    def skip_reason(self) -> str:
        """Why the file is no corpus, whatever `format` says, or nothing."""
        source = self._source
        named_as_text = source.is_named_as_log or source.suffix in ("txt", "js", *_SUFFIXES)
        if not named_as_text and self._is_binary():
            return "other files that are not text"
        if not self._opening.strip() and source.size <= _OPENING:
            return "empty files"
        return "an archive's other files" if self._is_side_file() else ""

    def check_is_text(self) -> None:
        if self._is_binary():
            raise self._source.error("holds NUL or control bytes, so it is not text; save it as UTF-8 text")
        if self._opening.startswith("{\\rtf"):
            raise self._source.error("rich text (RTF); save it as plain text")

    def format(self) -> str:
        """Nothing for the kinds of plain text."""
        opening, named = self._opening, _SUFFIXES.get(self._source.suffix)
        if _X_POSTS.match(opening):
            return "x"
        if self.opens_as_json():
            is_outbox = '"orderedItems"' in opening or "/ns/activitystreams" in opening
            return "mastodon" if is_outbox else "jsonl" if named == "jsonl" else "json"
        return named or ("html" if _HTML.match(opening) else "")

    def opens_as_json(self) -> bool:
        return _JSON.match(self._opening) is not None

    def _is_binary(self) -> bool:
        opening = self._opening
        if self._source.is_named_as_log and "\0" in opening:  # a crash may leave a run of NULs in a log
            opening = re.sub(r"(?<=\n)\x00+", "", opening)
        odd = len(_ODD_BYTE.findall(opening))
        return opening.count("\0") > 2 or odd > max(2, len(opening) / 100) or opening.startswith("%PDF-")

    def _is_side_file(self) -> bool:
        """Direct messages, likes and the rest of an archive."""
        source, opening = self._source, self._opening
        if source.suffix == "js" or opening.lstrip().startswith("window.YTD."):
            return not _X_POSTS.match(opening)
        if source.path.name.lower() in ("actor.json", "likes.json", "bookmarks.json"):
            return "activitystreams" in opening or source.beside("outbox.json") is not None
        return not _X_POSTS.match(opening) and any(
            folder.name in ("assets", "data") and "Your archive.html" in source.names_in(folder.parent)
            for folder in source.path.parents
        )
