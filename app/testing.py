"""The test kit for plug-in authors: the real engine, gate and outbox, in tests that read as transcripts."""

import json
import random
import re
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from textwrap import dedent
from typing import Any, Self

from doggerel.adapters.terminal import TerminalAdapter
from doggerel.app.workshop import open_workshop
from doggerel.config.loader import load_config
from doggerel.core import slots
from doggerel.core.adapter import Style, Target
from doggerel.core.composer import destinations
from doggerel.core.courier import Courier
from doggerel.core.engine import Engine
from doggerel.core.events import Event, Message, Sender
from doggerel.core.kind import Limit
from doggerel.core.testing import NOON, pieces

__all__ = ["Chat", "pieces"]

BOT = "bot"
_LINE = re.compile(
    r"(?:(?P<where>#\S+|private) )?<(?P<op>@?)(?P<nick>[^>/]+)(?:/(?P<account>[^>]+))?> (?P<text>.*)"
)


class _Rooms(TerminalAdapter):
    """Stands in for an account's server."""

    def __init__(self, channels: Sequence[str], said: list[str]) -> None:
        super().__init__(said.append)
        self._channels = channels
        self.present: frozenset[str] = frozenset()

    def _target(self, channel: str) -> Target:
        return Target(Limit(400, line_break=" / "), {}, channel, self.present)

    def targets(self, style: Style) -> Sequence[Target]:
        return [self._target(channel) for channel in self._channels]

    def reply_target(self, message: Message, style: Style) -> Target:
        return self._target(message.channel)


class Chat:
    """A config's bots in channels that exist only here. Nothing connects, and the clock is `now`."""

    def __init__(self, config: Path, seed: int = 0) -> None:
        self.now: datetime = NOON
        self._stack = ExitStack()
        self._said: list[str] = []
        opened = open_workshop(load_config(config), seed=seed, clock=lambda: self.now)
        self.workshop = workshop = self._stack.enter_context(opened)
        workshop.prepare()
        self.engine = self._stack.enter_context(
            closing(Engine(workshop.store, workshop.composer, random.Random(seed)))
        )
        self.engine.gathering = 0
        self._rooms = {
            name: _Rooms(each.channel_names, self._said) for name, each in workshop.config.accounts.items()
        }
        self.links = {
            name: replace(workshop.link(name), adapter=rooms) for name, rooms in self._rooms.items()
        }

    @classmethod
    def with_bot(cls, folder: Path, kind: str, corpus: str | None = None, **options: Any) -> Self:
        """One bot, `bot`, in `#test`. `corpus` is the text of its file; without it, the kind's sample."""
        bot = {"kind": kind, "accounts": ["test"], **options}
        account = {"platform": "irc", "host": "localhost", "nick": BOT, "channels": ["#test"]}
        config: dict[str, Any] = {"accounts": {"test": account}, "bots": {BOT: bot}}
        if corpus is not None:
            (folder / "corpus.txt").write_text(dedent(corpus), encoding="utf-8")
            config["corpora"], bot["corpus"] = {"test": {"files": ["corpus.txt"]}}, "test"
        (folder / "doggerel.yaml").write_text(json.dumps(config), encoding="utf-8")
        return cls(folder / "doggerel.yaml")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def hear(self, event: Event, account: str | None = None) -> list[str]:
        """All that the bots say in answer."""
        self.engine.hear(self.links[account or next(iter(self.links))], event).result(timeout=120)
        return self.deliver()

    def deliver(self) -> list[str]:
        composer = self.workshop.composer
        for link in self.links.values():
            courier = Courier(composer.database, link, composer.clock)
            while not courier.step():
                pass
        said, self._said[:] = list(self._said), []
        return said

    def say(
        self, line: str, account: str | None = None, after: timedelta = timedelta(minutes=1)
    ) -> list[str]:
        """One line of a transcript: `<nick> bot: text`, perhaps after `#channel` or `private`.

        `<@nick>` is a channel operator, and `<nick/account>` is logged in to services.
        """
        found = _LINE.fullmatch(line.strip())
        assert found, f"not a line of chat: {line!r}"
        link = self.links[account or next(iter(self.links))]
        self.now += after
        nick, text, is_private = found["nick"], found["text"], found["where"] == "private"
        channel = "" if is_private else found["where"] or link.account.channel_names[0]
        self._rooms[link.name].present |= {nick.lower()}
        name, colon, rest = text.partition(":")
        is_named = bool(colon) and name in link.account.own_nicks
        sender = Sender(nick, found["account"] or "", f"{nick}!user@host", is_moderator=bool(found["op"]))
        message = Message(sender, rest.strip() if is_named else text, self.now, channel=channel)
        return self.hear(replace(message, addressed=is_named or is_private, private=is_private), link.name)

    def expect(self, transcript: str, account: str | None = None) -> None:
        """Lines by `<bot>` are the answers due (`*` is any text). A line with none after it gets silence."""
        turns: list[tuple[str, list[str]]] = []
        for line in filter(None, map(str.strip, transcript.splitlines())):
            if line.startswith(f"<{BOT}> "):
                turns[-1][1].append(line.partition(" ")[2])
            else:
                turns.append((line, []))
        for line, due in turns:
            answers = self.say(line, account)
            patterns = [".*".join(map(re.escape, text.split("*"))) for text in due]
            is_right = len(answers) == len(due) and all(map(re.fullmatch, patterns, answers, strict=True))
            assert is_right, f"after {line!r} the bot said {answers}, not {due}"

    def wait(self, span: timedelta) -> list[str]:
        """Let time pass, and return what was posted on schedule."""
        composer, until, said = self.workshop.composer, self.now + span, []
        while True:
            dues = []
            for bot in self.workshop.setup.bots.values():
                to = destinations(bot, (self.links[name] for name in bot.accounts))
                dues += [slots.fill(composer, bot, bot.schedule, to.copy)] if bot.schedule else []
            said += self.deliver()
            if self.now >= until:
                return said
            self.now = min([until, *dues])
