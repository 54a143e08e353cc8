"""The HTTP session under both client libraries, and what each failure means for a post."""

from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from email.utils import parsedate_to_datetime
from http.client import responses
from typing import Any

import requests
from urllib3.exceptions import MaxRetryError, NewConnectionError, ProxyError

from doggerel.core.adapter import Doubtful, NotSent, Rejected
from doggerel.core.errors import DoggerelError

NOT_OFFERED = (400, 404, 405, 410, 501)
"""How servers answer a call that they don't know."""
LONGEST_WAIT = 24 * 3600.0
CLOCK_SLACK = timedelta(seconds=60)
"""How much older than its first try a post may seem, and still be the one that was sent."""

Causes = Mapping[int | str, str]
"""What an error means in our words: by its status, or else by lower-case text in its body."""


class Failure(DoggerelError):
    """A call that failed. The message is in our own words, since a server's may quote a post or a token."""

    def __init__(
        self, reason: str, status: int = 0, *, arrived: bool = True, wait: float | None = None
    ) -> None:
        super().__init__(reason)
        self.status = status
        """The HTTP status, or 0 where no usable answer came."""
        self.arrived = arrived
        """Whether the server may have seen the request."""
        self.wait = wait

    @property
    def needs_operator(self) -> bool:
        return self.status in (401, 402) or 300 <= self.status < 400

    @property
    def is_doubtful(self) -> bool:
        return self.arrived and (self.status == 0 or self.status >= 500)

    def not_sent(self) -> NotSent:
        return NotSent(str(self), self.wait)

    def of_post(self) -> NotSent | Rejected | Doubtful:
        if self.is_doubtful:
            return Doubtful(str(self))
        if not self.arrived or self.needs_operator or self.status in (408, 409, 425, 429):
            return self.not_sent()
        return Rejected(str(self))

    def of_search(self) -> NotSent | Doubtful:
        """Where an account's own posts can never be read, a doubtful one is left to the operator."""
        if self.status in (403, *NOT_OFFERED):
            return Doubtful(f"can't read the account's own posts: {self}")
        return self.not_sent()

    def of_deletion(self) -> NotSent | Rejected | Doubtful:
        """Deleting twice does no harm."""
        return self.not_sent() if self.is_doubtful else self.of_post()


class Session(requests.Session):
    """Gives every call a time-out, and raises `Failure` for all but a 2xx answer."""

    def __init__(self, timeout: timedelta, now: Callable[[], datetime], causes: Causes) -> None:
        super().__init__()
        self._timeout = timeout.total_seconds()
        self._now = now
        self._causes = causes
        self._skew = timedelta(0)

    def server_time(self, ours: datetime) -> datetime:
        """What the server's clock read when ours read that, going by its latest answer."""
        return ours + self._skew

    def request(self, method: Any, url: Any, *args: Any, **options: Any) -> requests.Response:
        reads = method == "GET"
        # A redirect would turn a POST into a GET, which then looks like success.
        options |= {"timeout": self._timeout, "allow_redirects": reads}
        try:
            try:
                response = super().request(method, url, *args, **options)
            except requests.ConnectionError as error:
                if not reads or _never_connected(error):
                    raise
                response = super().request(method, url, *args, **options)  # an idle connection was cut
        except requests.RequestException as error:
            raise _network_failure(error) from None
        self._read_clock(response.headers.get("Date", ""))
        status = response.status_code
        if 200 <= status < 300:
            return response
        cause = self._cause(status, response.text[:2000].lower())
        reason = f"HTTP {status} {responses.get(status, '')}".strip() + (f": {cause}" if cause else "")
        wait = _wait(response.headers, self.server_time(self._now())) if status in (429, 503) else None
        raise Failure(reason, status, wait=wait)

    def _cause(self, status: int, body: str) -> str:
        if status >= 500:
            return ""
        if 300 <= status < 400:
            return "the server has moved; mend `url`"
        shown = (cause for sign, cause in self._causes.items() if isinstance(sign, str) and sign in body)
        return self._causes.get(status) or next(shown, "")

    def _read_clock(self, header: str) -> None:
        if (theirs := _moment(header)) is not None:
            skew = theirs - self._now().timestamp()
            # The header has whole seconds and takes time to arrive, so a small difference means nothing.
            self._skew = timedelta(seconds=skew if abs(skew) > 2 else 0)


def _never_connected(error: requests.RequestException) -> bool:
    cause = error.args[0] if error.args else None
    return isinstance(error, requests.ConnectTimeout) or (
        isinstance(cause, MaxRetryError) and isinstance(cause.reason, NewConnectionError | ProxyError)
    )


def _network_failure(error: requests.RequestException) -> Failure:
    if _never_connected(error):
        return Failure("can't connect to the server", arrived=False)
    if isinstance(error, requests.exceptions.SSLError) and "CERTIFICATE_VERIFY_FAILED" in str(error):
        return Failure("the server's TLS certificate is not valid", arrived=False)
    if isinstance(error, requests.Timeout):
        return Failure("the server did not answer in time")
    return Failure("the connection was cut")


def _moment(text: str) -> float | None:
    """Servers give times as epoch seconds, in ISO 8601, or as HTTP dates."""
    try:
        if text.replace(".", "", 1).isdigit():
            return float(text)
        return (
            datetime.fromisoformat(text) if text[:4].isdigit() else parsedate_to_datetime(text)
        ).timestamp()
    except ValueError, OverflowError:
        return None


def _wait(headers: Mapping[str, str], now: datetime) -> float | None:
    """Seconds until the latest reset that the headers name, if any is still to come."""
    names = ["Retry-After", "X-RateLimit-Reset", "X-Rate-Limit-Reset"]
    for daily in ("X-User-Limit-24hour", "X-App-Limit-24hour"):
        if headers.get(f"{daily}-Remaining") == "0":
            names.append(f"{daily}-Reset")
    moments = [moment for name in names if (moment := _moment(headers.get(name, ""))) is not None]
    # A number too small to be a date is a count of seconds.
    wait = max((moment if moment < 1e9 else moment - now.timestamp() for moment in moments), default=0)
    return min(wait, LONGEST_WAIT) if wait > 0 else None
