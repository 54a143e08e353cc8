"""What is wrong with an account just now."""

from collections.abc import Callable
from threading import Lock

from doggerel.core.adapter import Inbox


class Troubles:
    """The inbox shows one report, but its subjects go wrong and recover apart."""

    def __init__(self, inbox: Inbox, quotable: Callable[[str], str] = str) -> None:
        """`quotable` makes a trouble fit for a log, where it may hold a server's words."""
        self._inbox = inbox
        self._quotable = quotable
        self._lock = Lock()
        self._by_subject: dict[str, str] = {}
        self._reported: str | None = None

    def note(self, subject: str, trouble: str) -> None:
        with self._lock:
            self._by_subject[subject] = self._quotable(trouble)
            self._report()

    def clear(self, subject: str) -> None:
        with self._lock:
            self._by_subject.pop(subject, None)
            self._report()

    def _report(self) -> None:
        report = "; ".join(dict.fromkeys(self._by_subject.values()))
        if report != self._reported:
            self._inbox.report(report)
            self._reported = report
