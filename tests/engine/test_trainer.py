import threading
import weakref
from contextlib import closing
from functools import partial

import numpy as np
import pytest

from doggerel.core import trainer as module
from doggerel.core.job import SMALL, Job
from doggerel.core.model import Model
from doggerel.core.store.cache import Stamp
from doggerel.core.store.store import Store
from doggerel.core.trainer import Trainer


class Ballast(Model):
    derived_bytes = 0

    @classmethod
    def train(cls, material, /, *, size=1, name=""):
        return {"ballast": np.zeros(size, np.uint8)}

    def __init__(self, arrays):
        pass


@pytest.fixture
def trainer(tmp_path):
    store = Store(f"sqlite:///{tmp_path}/doggerel.db", tmp_path / "cache.db", 10**9)
    with closing(store), closing(Trainer(store, in_service=True)) as trainer:
        yield trainer


def ask(trainer, name, revision="1", characters=1, size=1):
    job = partial(Job, Ballast, {"size": size, "name": name}, {}, characters, frozenset(), (), {})
    return trainer.model(name, Stamp({}, revision), Ballast, job)


def test_what_a_model_builds_in_use_counts_against_the_memory_limit(trainer):
    names = ["heavy", "first", "second", "third", "latest"]
    for name in names:
        ask(trainer, name, size=module.HEAVY if name == "heavy" else 1)
    models = {name: weakref.ref(ask(trainer, name)) for name in names}
    for model in models.values():
        model().derived_bytes = int(module.LIGHT_MEMORY * 0.4)
    trainer.refresh()
    assert [name for name, model in models.items() if model() is None] == ["first"]


def test_a_busy_speaker_waits_for_no_worker(trainer, monkeypatch):
    monkeypatch.setattr(module.Worker, "run", lambda *_: pytest.fail("a worker was started"))
    job = partial(Job, Ballast, {}, {}, 2 * SMALL, frozenset(), (), {}, is_voice=True)
    assert isinstance(trainer.model("voice", Stamp({}, "1"), Ballast, job), Ballast)


def test_a_missing_model_waits_for_one_refresh_at_most(trainer, monkeypatch):
    trained, free = [], threading.Event()

    def in_worker(worker, job):
        assert free.wait(30)
        trained.append(job.options["name"])
        return Ballast.train(None)

    monkeypatch.setattr(module.Worker, "run", in_worker)
    for name in "abc":
        ask(trainer, name)
    for name in "abc":
        ask(trainer, name, revision="2", characters=SMALL + 1)
    trainer.refresh()
    free.set()
    ask(trainer, "missing", characters=SMALL + 1)
    assert trained == ["a", "missing"]
