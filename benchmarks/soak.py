"""A soak of one `doggerel run` on loopback, with reloads and server restarts.

python -m benchmarks.soak DATA_FOLDER [MESSAGES [PER_SECOND [DISTINCT]]]

IRC is a real ngIRCd, where a bridge relays the #ubuntu logs' lines. Mastodon is the tests' stand-in.
With DISTINCT, only so many lines are said, over and over: the models stop growing, and a leak would show.
"""

import random
import re
import signal
import sys
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from time import monotonic, sleep
from typing import Any

import numpy as np
import psutil

from benchmarks import split
from benchmarks.delivery import delays_after_poll
from doggerel.core.passage import Passage

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support.irc_peer import Person
from support.ircd import Ngircd
from support.mastodon_server import MastodonServer
from support.service_process import ServiceProcess
from support.web_server import Fault

REQUEST_EVERY = 100
MENTION_EVERY = 250
RELOADS, RESTARTS = 6, 3
IRC_KINDS = ("haiku", "horoscope", "creature", "grammar", "episode")
CHANNELS = {f"#room{room}": f"irc{room // 5}" for room in range(50)}
FEDI = [f"fedi{number}" for number in range(20)]
NUMBERED = re.compile(r"Post (\d+)\.")


def config(irc: Ngircd, fedi: MastodonServer, edition: int) -> dict[str, Any]:
    """Ten IRC accounts with six bots each, and twenty on Mastodon with two. Each has one counter."""
    accounts: dict[str, Any] = {name: fedi.settings(name) for name in FEDI}
    bots = {
        f"{name}-{kind}": {"kind": kind, "accounts": [name]} for name, kind in zip(FEDI, cycle(IRC_KINDS))
    }
    corpora: dict[str, Any] = {}
    for name in dict.fromkeys(CHANNELS.values()):
        channels = [channel for channel, owner in CHANNELS.items() if owner == name]
        accounts[name] = {
            **irc.settings,
            "nick": name,
            "channels": channels,
            "bridges": "relay",
            "pace": "0s",
        }
        bots |= {f"{name}-{kind}": {"kind": kind, "accounts": [name]} for kind in IRC_KINDS}
        corpora[name] = {}
        bots[f"{name}-haiku"] |= {"corpus": name, "learn": True}
    for name in accounts:
        bots[f"{name}-counter"] = {
            "kind": "counter",
            "accounts": [name],
            "schedule": "every 20s",
            "jitter": "9s",
        }
    rate = {"asker": 1000, "channel": 1000, "hourly": 1000}
    return {
        "block": [f"edition{edition}"],
        "rate": rate,
        "corpora": corpora,
        "accounts": accounts,
        "bots": bots,
    }


class Bridge:
    """Speaks in every channel, and keeps the tally of what the bots say there."""

    def __init__(self, server: Ngircd) -> None:
        self._server = server
        self.waiting: dict[str, deque[float]] = defaultdict(deque)
        self.numbers: dict[str, list[int]] = defaultdict(list)
        self.delays: list[float] = []
        self.notices: Counter[str] = Counter()
        self.unasked = 0
        self.connect()

    def connect(self) -> None:
        self.joined: set[str] = set()
        self._person = Person(self._server.port, "relay").__enter__()
        for channel in CHANNELS:
            self._person.join(channel)
        self._reader = Thread(target=self._read, daemon=True)
        self._reader.start()

    def wait_for_hang_up(self) -> None:
        self._reader.join(10)
        self._person.socket.close()

    def say(self, channel: str, line: Passage) -> None:
        self._person.say(channel, f"<{line.author}> {line.text.encode()[:350].decode(errors='ignore')}")

    def ask(self, channel: str, text: str) -> None:
        # One person's requests are answered in order, so each channel has one asker.
        self.waiting[channel].append(monotonic())
        self._person.say(channel, f"<asker{channel[1:]}> {CHANNELS[channel]}: {text}")

    def _read(self) -> None:
        with suppress(ConnectionError):
            while line := self._person.read(600):
                _, command, channel, text = [*line.split(" ", 3), "", ""][:4]
                if command == "JOIN":
                    self.joined.add(channel.lstrip(":"))
                elif command == "NOTICE":
                    self.notices[channel] += 1
                elif command == "PRIVMSG":
                    self._note(channel, text[1:])

    def _note(self, channel: str, text: str) -> None:
        if numbered := NUMBERED.fullmatch(text):
            self.numbers[channel].append(int(numbered[1]))
        elif self.waiting[channel]:
            self.delays.append(monotonic() - self.waiting[channel].popleft())
        else:
            self.unasked += 1


class Soak:
    def __init__(self, irc: Ngircd, fedi: MastodonServer, service: ServiceProcess) -> None:
        self.irc, self.fedi, self.service = irc, fedi, service
        self.bridge = Bridge(irc)
        self.chance = random.Random(0)
        self.mentions: list[str] = []
        self.megabytes: list[float] = []
        self.lost = self.first_requests = 0

    def run(self, lines: Iterator[Passage], total: int, per_second: int) -> None:
        self.service.start()
        self.service.until(lambda: len(self.bridge.notices) == len(CHANNELS), 120)
        self._greet()
        speakers: dict[str, deque[str]] = defaultdict(lambda: deque(maxlen=100))
        due = monotonic()
        for count, line in enumerate(islice(lines, total), 1):
            # Each channel gets a stretch of one log, so that its speakers have something to their names.
            channel = list(CHANNELS)[count // 100 % len(CHANNELS)]
            if count % REQUEST_EVERY == 1 and speakers:
                self._request(speakers)
            elif count % MENTION_EVERY == 2:
                self.mentions.append(self.fedi.say(f"reader{count % 97}", f"@{self.chance.choice(FEDI)} leo"))
            else:
                self.bridge.say(channel, line)
                speakers[channel].append(line.author)
            if count % per_second == 0:
                self._weigh()
            if count % (total // RELOADS) == total // RELOADS // 3:
                self.service.configure(**config(self.irc, self.fedi, count))
                self.service.process.send_signal(signal.SIGHUP)
            if count % (total // RESTARTS) == total // RESTARTS // 2:
                self._restart_servers()
                due = monotonic()
            due += 1 / per_second
            if count % 10 == 0:
                sleep(max(0, due - monotonic()))
        self._drain()
        with suppress(AssertionError):  # what never comes is counted as lost
            self.service.until(lambda: all(map(self.fedi.replies, self.mentions)), 60)

    def _greet(self) -> None:
        """First requests load libraries and train models, so they are timed apart."""
        for channel, kind in zip(CHANNELS, cycle(IRC_KINDS)):
            self.bridge.ask(channel, kind)
            self._drain()
        self.first_requests = len(self.bridge.delays)

    def _request(self, speakers: dict[str, deque[str]]) -> None:
        channel = self.chance.choice(list(speakers))
        voices = [f"haiku {self.chance.choice(speakers[channel])}"] * 3
        self.bridge.ask(channel, self.chance.choice([*IRC_KINDS, *voices]))

    def _weigh(self) -> None:
        main = psutil.Process(self.service.process.pid)
        with suppress(psutil.NoSuchProcess):
            self.megabytes.append(sum(each.memory_info().rss for each in [main, *main.children(True)]) / 1e6)

    def _drain(self) -> None:
        """Waits for as long as replies keep coming. What is still owed then is lost."""
        bridge = self.bridge
        with suppress(AssertionError):
            while any(bridge.waiting.values()):
                had = len(bridge.delays)
                self.service.until(
                    lambda n=had: len(bridge.delays) > n or not any(bridge.waiting.values()), 30
                )
        for waiting in bridge.waiting.values():
            self.lost += len(waiting)
            waiting.clear()

    def _restart_servers(self) -> None:
        """Mastodon takes each call's effect and cuts the connection, the worst case for posting twice."""
        self._drain()  # a request that dies with the server is no loss of the bot's
        self.fedi.chaos = lambda call: Fault(after=True)
        self.irc.stop()
        self.bridge.wait_for_hang_up()
        sleep(2)
        # The bridge must be back before any bot, or it would miss their posts.
        self.service.process.send_signal(signal.SIGSTOP)
        self.irc.start()
        self.bridge.connect()
        self.service.process.send_signal(signal.SIGCONT)
        self.fedi.chaos = lambda call: None
        self.service.until(lambda: len(self.bridge.joined) == len(CHANNELS), 60)


def tally(series: list[list[int]]) -> tuple[int, int, int]:
    """How many numbered posts were sent, repeated and lost. A place that got none has lost the first."""
    sent = sum(map(len, series))
    distinct = sum(len(set(numbers)) for numbers in series)
    return sent, sent - distinct, sum(max(numbers, default=1) for numbers in series) - distinct


def report(soak: Soak, total: int, seconds: float, status: str) -> None:
    bridge, fedi = soak.bridge, soak.fedi
    timelines: dict[str, list[int]] = defaultdict(list)
    for post in fedi.posts:
        if numbered := NUMBERED.fullmatch(post.text):
            timelines[post.author].append(int(numbered[1]))
    answers = [len(fedi.replies(mention)) for mention in soak.mentions]
    print(f"{total:,} messages in {seconds:.0f} s, {RELOADS} reloads, {RESTARTS} restarts of both servers\n")
    notices, told = bridge.notices.total(), len(bridge.notices)
    tallies = {
        "IRC replies": (len(bridge.delays), bridge.unasked, soak.lost),
        "IRC notices": (notices, notices - told, len(CHANNELS) - told),
        "IRC scheduled": tally([bridge.numbers[channel] for channel in CHANNELS]),
        "Mastodon replies": (sum(answers), sum(count > 1 for count in answers), answers.count(0)),
        "Mastodon scheduled": tally([timelines[name] for name in FEDI]),
    }
    print("| posts | sent | repeated | lost |\n|---|---|---|---|")
    for name, (sent, repeated, lost) in tallies.items():
        print(f"| {name} | {sent} | {repeated} | {lost} |")
    print("\n| reply arrives | median ms | 99% ms | slowest ms | within 250 ms |\n|---|---|---|---|---|")
    waits = {
        "IRC, each bot's first": bridge.delays[: soak.first_requests],
        "IRC, under load": bridge.delays[soak.first_requests :],
        "Mastodon, after the poll": delays_after_poll(fedi),
    }
    for name, delays in waits.items():
        times = " | ".join(f"{time * 1000:.0f}" for time in np.percentile(delays, [50, 99, 100]))
        print(f"| {name} | {times} | {np.mean(np.array(delays) <= 0.25):.1%} |")
    peaks = ", ".join(f"{part.max():.0f}" for part in np.array_split(np.array(soak.megabytes), 5))
    print(f"\nPeak memory in each fifth of the run, workers included: {peaks} MB")
    print(f"Tracebacks in the log: {soak.service.log.count('Traceback')}. `doggerel status`: {status}")


def main(data: Path, total: int = 100_000, per_second: int = 200, distinct: int | None = None) -> None:
    documents = split.read(data, "irc-ubuntu/*.log")
    lines = cycle([passage for document in documents for passage in document.passages][:distinct])
    with (
        TemporaryDirectory() as server_folder,
        TemporaryDirectory() as folder,
        Ngircd(Path(server_folder)) as irc,
        MastodonServer() as fedi,
        ServiceProcess(folder, **config(irc, fedi, 0)) as service,
    ):
        for name in FEDI:
            fedi.add_bot(name)
        soak, start = Soak(irc, fedi, service), monotonic()
        soak.run(lines, total, per_second)
        seconds = monotonic() - start
        status = service.command("status")
        service.stop()
        report(soak, total, seconds, status.stderr if status.returncode else "all is well")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
