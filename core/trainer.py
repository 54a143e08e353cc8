"""Serves models from memory, then from the cache, and trains those that are missing or out of date."""

import logging
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any
from weakref import WeakSet

from doggerel.core.errors import Refusal
from doggerel.core.job import Job
from doggerel.core.model import Arrays, Model
from doggerel.core.store.cache import Stamp
from doggerel.core.store.store import Store
from doggerel.core.turns import Turns, use_every_core
from doggerel.core.worker import Worker

log = logging.getLogger(__name__)

MEMORY = 200_000_000
"""Bytes of models kept loaded, with what they have built in use."""
LIGHT_MEMORY = 64_000_000
"""The same for light models alone."""
OVERHEAD = 100_000
"""Bytes added to each model's arrays, for the objects around them."""
HEAVY = 8_000_000
"""Bytes of arrays from which a model is too slow to load for a run of light ones to push it out."""
QUEUE = 32
REST = 20
"""A model is refreshed at most once in this many times its training time."""
SHORTEST_REST = 20.0
"""Seconds between refreshes of a small model, whose samplers cost more to rebuild than it does to train."""


@dataclass
class _Loaded:
    model: Model
    stamp: Stamp
    size: int
    refresh_after: float = 0.0


def settle(futures: Iterable[Future[Any]]) -> None:
    """Unlike `concurrent.futures.wait`, it also returns for one that a pool's shutdown cancelled."""
    for future in futures:
        with suppress(CancelledError):
            future.exception()


class Trainer:
    """In a service, an addition never delays a reply, and large jobs go to a worker process."""

    def __init__(self, store: Store, in_service: bool = False) -> None:
        self._store = store
        self._in_service = in_service
        self.turns = Turns(threading.Lock())
        self._lock = threading.Lock()
        self._loaded: OrderedDict[str, _Loaded] = OrderedDict()
        self._training: dict[tuple[str, str], Future[_Loaded]] = {}
        self._stale: dict[str, tuple[Stamp, Callable[[], Job]]] = {}
        self._small_jobs: WeakSet[Future[_Loaded]] = WeakSet()
        self._small = ThreadPoolExecutor(2, "train")
        self._large = ThreadPoolExecutor(1, "worker", use_every_core)
        self._saving = ThreadPoolExecutor(1, "save")
        self._worker = Worker(store.database.url)

    def model(self, key: str, stamp: Stamp, kind: type[Model], job: Callable[[], Job]) -> Model:
        loaded = self._find(key, stamp, kind)
        if loaded and loaded.stamp == stamp:
            return loaded.model
        if not self._in_service:
            return self._train(key, stamp, job()).model
        if loaded is None:
            with self.turns.lent():
                return self._submit(key, stamp, job()).result().model
        if time.monotonic() >= loaded.refresh_after:
            with self._lock:
                self._stale[key] = stamp, job
        return loaded.model

    def refresh(self) -> None:
        """Start on the models that were served without their additions. Sooner, it would slow the reply."""
        with self._lock:
            stale, self._stale = self._stale, {}
            self._trim()
        for key, (stamp, make_job) in stale.items():
            if len(self._training) >= QUEUE // 2:
                break
            job = make_job()
            # There is one worker, and a request for a missing model must not queue behind many refreshes.
            if job.is_small or self._small_jobs.issuperset(list(self._training.values())):
                self._submit(key, stamp, job)

    def _find(self, key: str, stamp: Stamp, kind: type[Model]) -> _Loaded | None:
        """A model from which nothing has been removed since, though it may lack additions."""
        with self._lock:
            if (loaded := self._loaded.get(key)) and loaded.stamp.epochs == stamp.epochs:
                self._loaded.move_to_end(key)
                return loaded
        cached = self._store.cache.load(key)
        if cached is None or cached[0].epochs != stamp.epochs:
            return None
        return self._keep(key, kind, *cached)

    def _keep(self, key: str, kind: type[Model], stamp: Stamp, arrays: Arrays) -> _Loaded:
        loaded = _Loaded(kind(arrays), stamp, OVERHEAD + sum(array.nbytes for array in arrays.values()))
        with self._lock:
            self._loaded.pop(key, None)
            self._loaded[key] = loaded
            self._trim()
        return loaded

    def _trim(self) -> None:
        """Let go of the models that were used longest ago, but never of the latest."""
        older = list(self._loaded.items())[:-1]
        light = [(key, loaded) for key, loaded in older if loaded.size < HEAVY]
        for models, room in ((light, LIGHT_MEMORY), (older, MEMORY)):
            for key, loaded in reversed(models):
                if key in self._loaded and (room := room - loaded.size - loaded.model.derived_bytes) < 0:
                    del self._loaded[key]

    def _submit(self, key: str, stamp: Stamp, job: Job) -> Future[_Loaded]:
        """Requests for a model that is being trained share that training."""
        name = (key, str(stamp.epochs))
        with self._lock:
            if running := self._training.get(name):
                return running
            if len(self._training) >= QUEUE:
                raise Refusal("too many models are waiting to be trained")
            pool = self._small if job.is_small else self._large
            future = self._training[name] = pool.submit(self._train, key, stamp, job)
            if pool is self._small:
                self._small_jobs.add(future)
        future.add_done_callback(lambda _: self._training.pop(name))
        return future

    def _train(self, key: str, stamp: Stamp, job: Job) -> _Loaded:
        is_large, is_refresh = self._in_service and not job.is_small, key in self._loaded
        with self.turns.taken() if self._in_service and is_refresh and not is_large else nullcontext():
            started = time.monotonic()
            arrays = self._worker.run(job) if is_large else job.run(self._store.database)
            took = time.monotonic() - started
        log.debug("trained %s on %d characters in %.2f s", job.kind.__name__, job.size, took)
        save = partial(self._store.cache.save, key, stamp, arrays, self._store.epochs)
        if self._in_service and job.is_small:
            self._saving.submit(save)  # a reply need not wait for the disk
        else:
            save()
        loaded = self._keep(key, job.kind, stamp, arrays)
        if is_refresh or is_large:
            loaded.refresh_after = time.monotonic() + max(REST * took, SHORTEST_REST)
        return loaded

    def finish_small_jobs(self) -> None:
        self.refresh()
        with self._lock:
            running = list(self._small_jobs)
        settle(running)

    def forget_outdated(self) -> None:
        """Let go of models from which something was removed, by this process or another."""
        epochs = self._store.epochs()
        with self._lock:
            for key in [key for key, loaded in self._loaded.items() if not loaded.stamp.is_usable(epochs)]:
                del self._loaded[key]

    def close(self) -> None:
        for pool in (self._small, self._large, self._saving):
            pool.shutdown(wait=False, cancel_futures=True)
        self._worker.kill()
