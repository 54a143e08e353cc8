"""What commands share: common options, results on stdout, progress on stderr."""

import json
import re
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any

import click
lazy from rich.console import Console
lazy from rich.progress import Progress

PATIENCE = 0.4
"""Seconds before a bar appears: loading the library that draws it would slow a quick command."""
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

config_option = click.option(
    "-c",
    "--config",
    "config_path",
    type=click.Path(path_type=Path),
    default="doggerel.yaml",
    show_default=True,
    help="The config file.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object per line.")


def printable(text: str) -> str:
    """Text with nothing in it that a terminal would obey."""
    return _CONTROLS.sub("\ufffd", text)


def say(text: str = "") -> None:
    click.echo(printable(text))


def warn(text: str) -> None:
    click.echo(printable(text), err=True)


def say_json(value: Any) -> None:
    click.echo(json.dumps(value, default=_plain))


def _plain(value: object) -> str:
    return value.isoformat() if isinstance(value, date) else str(value)


@contextmanager
def working(label: str, total: int | None = None, done: Callable[[], int] = int) -> Iterator[None]:
    """Show someone who is watching that work is under way, once it has taken a while."""
    if not sys.stderr.isatty():
        yield
        return
    ended = threading.Event()

    def show() -> None:
        if ended.wait(PATIENCE):
            return
        with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(label, total=total)
            while not ended.wait(0.1):
                bar.update(task, completed=done())

    thread = threading.Thread(target=show, name="progress", daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()


def progress[T](items: Sequence[T], label: str) -> Iterator[T]:
    """Yield the items, with a bar if someone is watching."""
    done = 0
    with working(label, len(items), lambda: done):
        for item in items:
            yield item
            done += 1
