"""Fetching a corpus's `url:` once."""

import hashlib
import mimetypes
import re
import time
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

lazy import requests
lazy from urllib3.exceptions import HTTPError, ReadTimeoutError

from doggerel.core.errors import DoggerelError
from doggerel.core.text.decode import MAX_BYTES

SILENCE_SECONDS = 20.0
TOTAL_SECONDS = 120.0


def download(url: str, folder: Path) -> Path:
    """The copy of a document in `folder`, fetched now if there is none yet."""
    try:
        parts = urlsplit(url)
    except ValueError as error:
        raise DoggerelError(f"a corpus's url is not valid: {error}") from error
    shown = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"  # no password or token
    if parts.scheme not in ("http", "https"):
        raise DoggerelError(f"{shown}: a url must start with https:// or http://; list a file under `files`")
    home = folder / hashlib.sha256(url.encode()).hexdigest()[:16]
    if copies := sorted(home.glob("[!.]*")):
        return copies[0]

    data, media_type = _fetch(url, shown)
    name = re.sub(r"[^\w#.-]+", "_", PurePosixPath(unquote(parts.path)).name, flags=re.ASCII)
    name = name[-100:].lstrip(".") or "document"
    suffix = mimetypes.guess_extension(media_type) or ".bin"
    if suffix != ".bin" and PurePosixPath(name).suffix in ("", ".php", ".aspx", ".cgi"):
        name += suffix
    try:
        home.mkdir(parents=True, exist_ok=True)
        (home / ".partial").write_bytes(data)
        return (home / ".partial").replace(home / name)
    except OSError as error:
        raise DoggerelError(f"{shown}: can't be saved in {folder}: {error.strerror}") from error


def _fetch(url: str, shown: str) -> tuple[bytearray, str]:
    too_large = DoggerelError(f"{shown}: larger than the limit of {MAX_BYTES >> 20} MB")
    too_slow = DoggerelError(f"{shown}: the download timed out")
    deadline = time.monotonic() + TOTAL_SECONDS
    data = bytearray()
    try:
        with requests.get(
            url, stream=True, timeout=SILENCE_SECONDS, headers={"User-Agent": "doggerel"}
        ) as response:
            if not response.ok:
                raise DoggerelError(f"{shown}: the server answered {response.status_code} {response.reason}")
            if (response.raw.length_remaining or 0) > MAX_BYTES:
                raise too_large
            # read1 returns what has come, so a server that drips bytes can't outlast the deadline.
            while chunk := response.raw.read1(2**16, decode_content=True):
                data += chunk
                if len(data) > MAX_BYTES:
                    raise too_large
                if time.monotonic() > deadline:
                    raise too_slow
            return data, response.headers.get("Content-Type", "").partition(";")[0].strip()
    except (requests.Timeout, ReadTimeoutError) as error:
        raise too_slow from error
    except (requests.RequestException, HTTPError) as error:
        raise DoggerelError(f"{shown}: the download failed ({type(error).__name__})") from error
