"""Trains a model in a process of its own, which is this module: a job in, its outcome out."""

import gc
import pickle
import subprocess
import sys

from doggerel.core.errors import DoggerelError
from doggerel.core.job import Job
from doggerel.core.model import Arrays
from doggerel.core.store.database import Database


class Worker:
    """For one job at a time. Each has a new process, so an idle service holds none of training's memory."""

    def __init__(self, database_url: str) -> None:
        self._url = database_url
        self._process: subprocess.Popen[bytes] | None = None

    def run(self, job: Job) -> Arrays:
        command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True) as child:
            self._process = child
            output, errors = child.communicate(pickle.dumps((self._url, job)))
        if child.returncode:
            cause = errors.decode(errors="replace").strip().rpartition("\n")[2] or f"exit {child.returncode}"
            raise DoggerelError(f"training {job.kind.__name__} failed: {cause}")
        outcome: Arrays | DoggerelError = pickle.loads(output)
        if isinstance(outcome, DoggerelError):
            raise outcome
        return outcome

    def kill(self) -> None:
        if self._process:
            self._process.kill()


def _work() -> None:
    gc.disable()  # training makes many objects and few cycles, and the process ends with the job
    # The pipes are our parent's alone; nothing pickled is ever stored.
    url, job = pickle.load(sys.stdin.buffer)
    results, sys.stdout = sys.stdout.buffer, sys.stderr
    outcome: Arrays | DoggerelError
    try:
        outcome = dict(job.run(Database(url)))
    except DoggerelError as error:
        outcome = error
    pickle.dump(outcome, results, pickle.HIGHEST_PROTOCOL)


if __name__ == "__main__":
    _work()
