"""Whole processes, start-up and reading included, beside a markovify script that does the same."""

import resource
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import peers

DOGGEREL = str(Path(sys.executable).with_name("doggerel"))
PEER = (sys.executable, peers.__file__)
CONFIG = """
corpora:
  channel: {{files: ["{logs}"], public: true}}
bots:
  haikubot: {{kind: haiku, corpus: channel}}
"""


def milliseconds(command: Sequence[object]) -> float:
    """The CPU time of a command and its children."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(list(map(str, command)), check=True, capture_output=True)
    return 1000 * (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)


def in_turns(ours: Sequence[object], theirs: Sequence[object], turns: int) -> tuple[float, float]:
    """The best of each, so that a slow spell of the machine hits both."""
    mine, others = zip(*((milliseconds(ours), milliseconds(theirs)) for _ in range(turns)), strict=True)
    return min(mine), min(others)


def measure(data: Path, lines: dict[str, list[str]], speaker: str) -> Iterator[tuple[str, float, float]]:
    """Each piece of work, our time and markovify's."""
    logs = sorted((data / "irc-ubuntu").resolve().glob("*.log"))
    for name, some in (("half", logs[::2]), ("all", logs)):
        files = [part for log in some for part in ("--from", log)]
        ours = (DOGGEREL, "generate", "haiku", "-n", 200, *files)
        yield f"process: {name} of the logs to 200 haiku", *in_turns(ours, (*PEER, "haiku", 200, *some), 2)

    with TemporaryDirectory() as folder:
        config, saved = Path(folder, "doggerel.yaml"), Path(folder, "markovify.json")
        config.write_text(CONFIG.format(logs=logs[0].with_name("*.log")))
        everyone = [line for said in lines.values() for line in said]
        for name, said, voice in (
            ("speaker", lines[speaker], ("--author", speaker)),
            ("channel", everyone, ()),
        ):
            saved.write_text(peers.train_markovify(peers.unaddressed(said)).to_json())
            ours = (DOGGEREL, "generate", "haikubot", "-c", config, *voice)
            milliseconds(ours)  # it imports and trains
            yield f"process: one haiku, cached {name}", *in_turns(ours, (*PEER, "cached", saved), 4)
