"""From request to reply through ngIRCd on loopback, for speakers whose model is not yet trained.

python -m benchmarks.irc_reply DATA_FOLDER
"""

import random
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import numpy as np

from benchmarks import split

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support.irc_peer import Person
from support.ircd import Ngircd
from support.service_process import ServiceProcess

CHANNEL = "#ubuntu"
SPEAKERS = 40
NEW_LINE = "I keep the other {} kettles in the kitchen"


def ask(asker: Person, text: str, after: str = "") -> tuple[float, str]:
    """`after` is a line that the asker says just before, and that the bot must learn first."""
    sleep(0.2)
    if after:
        asker.say(CHANNEL, after)
    start = perf_counter()
    asker.say(CHANNEL, f"haikubot: {text}")
    answer = asker.hear("haikubot", seconds=120)[1]
    return (perf_counter() - start) * 1000, answer


def while_learning(service: ServiceProcess, asker: Person) -> list[tuple[float, str]]:
    """A new line before each request, until the model was trained again in the background and then used."""
    trainings, replies, since = service.log.count("trained Voice"), [], 0
    while since < 10:
        replies.append(ask(asker, "", after=NEW_LINE.format(len(replies))))
        since += service.log.count("trained Voice") > trainings
        assert len(replies) < 2000, "the model was never refreshed"
    return replies


def report(name: str, replies: list[tuple[float, str]]) -> None:
    times, answers = zip(*replies, strict=True)
    haiku = sum(answer.count(" / ") == 2 and "Too little" not in answer for answer in answers)
    print(f"| {name} | {len(replies)} | {haiku} | {np.median(times):.0f} | {max(times):.0f} |", flush=True)


def during_erasure(service: ServiceProcess, asker: Person, nick: str, others: list[str]) -> str:
    """Other voices are asked for, five times a second, until two seconds after the erasure."""
    times = []
    with ThreadPoolExecutor() as pool:
        start = perf_counter()
        erasing = pool.submit(lambda: (service.command("forget", nick).check_returncode(), perf_counter())[1])
        while not erasing.done() or perf_counter() < erasing.result() + 2:
            times.append(ask(asker, others[len(times) % len(others)])[0])
    return (
        f"`forget` of the busiest speaker took {erasing.result() - start:.1f} s. Meanwhile {len(times)} "
        f"other replies took {np.median(times):.0f} ms at the median and {max(times):.0f} ms at worst."
    )


def main(data: Path) -> None:
    logs = (data / "irc-ubuntu").resolve()
    lines = Counter({nick: len(said) for nick, said in split.lines_by_speaker(data).items()})
    ranked = [nick for nick, said in lines.most_common() if said >= 30]
    busiest, others = ranked[:10], random.Random(0).sample(ranked[10:], SPEAKERS + 1)
    requests = {
        "the first request after starting": others[:1],
        "untrained speaker, 30 lines or more": others[1:],
        "untrained speaker, the ten busiest": busiest,
        "speaker asked for lately": others[-10:],
        "whole channel, first request": [""],
        "whole channel, later requests": [""] * 10,
    }
    with (
        TemporaryDirectory() as server_folder,
        TemporaryDirectory() as folder,
        Ngircd(Path(server_folder)) as server,
        Person(server.port, "asker") as asker,
        ServiceProcess(
            folder,
            rate={"asker": 1000, "channel": 1000},
            corpora={"logs": {"files": [f"{logs}/*.log"], "channel": CHANNEL}},
            accounts={"net": {**server.settings, "nick": "haikubot", "channels": [CHANNEL], "pace": "0s"}},
            bots={"haikubot": {"kind": "haiku", "corpus": "logs", "accounts": ["net"], "learn": True}},
        ) as service,
    ):
        asker.join(CHANNEL)
        start = perf_counter()
        service.start("--verbose")
        asker.hear("haikubot", "NOTICE", 120)
        print(f"{lines.total():,} lines imported and the channel joined in {perf_counter() - start:.1f} s\n")
        print("| request | asked | haiku as asked | median ms | slowest ms |\n|---|---|---|---|---|")
        for name, texts in requests.items():
            report(name, [ask(asker, text) for text in texts])
        report("whole channel, just after a new line", while_learning(service, asker))
        print(f"\n{during_erasure(service, asker, busiest[0], others[-10:])}")
        service.stop()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
