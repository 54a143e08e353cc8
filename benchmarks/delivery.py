"""The seeded fault run, the time from a mention to its reply, and the idle service's CPU and memory.

Usage: python -m benchmarks.delivery [--seed N] [--only faults|calm]
"""

import argparse
import random
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support.fault_run import fault_run
from support.mastodon_server import POLL, MastodonServer
from support.service_process import ServiceProcess

MENTIONS, SLOTS, KILLS = 1000, 200, 50
CALM_MENTIONS = 100
IDLE_SECONDS = 90


def row(name: str, value: object) -> None:
    print(f"{name:<52}{value}", flush=True)


def spread(seconds: Sequence[float]) -> str:
    median, high = np.percentile(seconds, [50, 99])
    return f"median {median:.3f} s, 99% {high:.3f} s"


def delays_after_poll(server: MastodonServer) -> list[float]:
    """From the poll that first brought a mention to its reply."""
    fetched: dict[str, float] = {}
    for call in server.seen(POLL):
        for note in call.answer if call.status == 200 else ():
            fetched.setdefault(note["status"]["id"], call.time)
    return [post.time - fetched[post.parent] for post in server.posts if post.parent]


def faults(seed: int) -> bool:
    with TemporaryDirectory() as folder:
        outcome = fault_run(folder, seed, MENTIONS, SLOTS, KILLS)
    row("mentions", MENTIONS)
    row("slots, each to three accounts", outcome.slots)
    for name, count in sorted(outcome.faults.items()):
        row(name, count)
    for name, count in outcome.kills.items():
        row(f"kills {name}", count)
    row("duplicates", outcome.duplicates)
    row("lost", outcome.lost)
    row("left unknown", outcome.unknown)
    row("mention to reply, under these faults", spread(outcome.reply_seconds))
    return not (outcome.duplicates or outcome.lost or outcome.unknown)


def calm(seed: int) -> None:
    """A scheduled haiku bot on its sample corpus, and a server that never fails."""
    chance = random.Random(seed)
    bots = {"haikubot": {"kind": "haiku", "accounts": ["fedi"], "schedule": "every 4h"}}
    with (
        TemporaryDirectory() as folder,
        MastodonServer() as server,
        ServiceProcess(folder, accounts={"fedi": server.settings()}, bots=bots) as service,
    ):
        service.start()
        service.until(lambda: len(server.seen(POLL)) > 5)
        asked = {}
        for number in range(CALM_MENTIONS):
            asked[server.say(f"fan{number}", "@bot haiku")] = time.time()
            time.sleep(chance.uniform(0, 0.6))
        service.until(lambda: len(server.posts) == CALM_MENTIONS)
        row(
            "mention to reply, polling every second",
            spread([p.time - asked[p.parent] for p in server.posts]),
        )
        row("  of which after the poll that fetched it", spread(delays_after_poll(server)))

        service.configure(accounts={"fedi": server.settings(poll="30s")}, bots=bots)
        service.until(lambda: "reloaded" in service.log)
        idle(psutil.Process(service.process.pid))


def idle(service: psutil.Process) -> None:
    def processes() -> list[psutil.Process]:
        return [service, *service.children(recursive=True)]

    def cpu_seconds() -> float:
        return sum(sum(process.cpu_times()[:4]) for process in processes())

    time.sleep(5)
    before = cpu_seconds()
    time.sleep(IDLE_SECONDS)
    row("idle CPU, polling every 30 s", f"{(cpu_seconds() - before) / IDLE_SECONDS:.2%}")
    resident = sum(process.memory_info().rss for process in processes())
    row("idle memory (resident, workers included)", f"{resident / 1e6:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", help="unused; the other benchmarks take a data folder here")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=["faults", "calm"])
    arguments = parser.parse_args()
    if arguments.only != "faults":
        calm(arguments.seed)
    sys.exit(0 if arguments.only == "calm" or faults(arguments.seed) else 1)
