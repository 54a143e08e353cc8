"""The service's slow, regular work, on a thread of its own."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from doggerel.app import corpora, runtime
from doggerel.app.workshop import Workshop
from doggerel.core.bot import Bot, Link, Setup
from doggerel.core.composer import Destination
from doggerel.core.engine import Engine
from doggerel.core.errors import DoggerelError
from doggerel.core.job import SMALL
from doggerel.core.kind import Request
from doggerel.core.store import backups, ledger, traces
from doggerel.core.writer import write

log = logging.getLogger(__name__)

DAY = 86400
WARMING_PAUSE = 0.2
"""Seconds between bots after a reload, when replies must come first."""
REST = 20
"""A chore waits this many times as long as it took, if that is more than its period."""


class Chores:
    def __init__(
        self,
        workshop: Workshop,
        engine: Engine,
        links: Callable[[], Sequence[Link]],
        destinations: Callable[[Bot], Sequence[Destination] | None],
    ) -> None:
        self._workshop = workshop
        self._engine = engine
        self._links = links
        self._destinations = destinations
        self._stopping = threading.Event()
        self._warmed: Setup | None = None
        self._known: set[tuple[str, str]] = set()
        self.is_warm = threading.Event()
        self._erasures: int | None = None
        self._problems: set[str] = set()
        # Apart, so that a long import or a slow server never delays an erasure.
        for name, periods in {
            "files": {self._warm: 2, self._import: 5, self._tidy: 3600, runtime.give_back_memory: 30},
            "store": {self._follow_erasures: 1, workshop.composer.reports.flush: 2},
            "timelines": {self._read_timelines: 20},
        }.items():
            threading.Thread(target=self._run, args=(periods,), name=name, daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()

    def _run(self, periods: dict[Callable[[], None], float]) -> None:
        due = dict.fromkeys(periods, 0.0)
        while not self._stopping.is_set():
            chore = min(due, key=due.__getitem__)
            if self._stopping.wait(due[chore] - time.monotonic()):
                return
            started, pause = time.thread_time(), periods[chore]
            try:
                chore()
            except Exception as error:  # it is tried again
                if not self._stopping.is_set():
                    log.error("%s", error, exc_info=not isinstance(error, DoggerelError))
                pause = 30
            due[chore] = time.monotonic() + max(pause, REST * (time.thread_time() - started))

    def _import(self) -> None:
        workshop = self._workshop
        setup = workshop.setup
        used = corpora.used_by(setup)
        outcomes = corpora.update(
            workshop.config, setup, workshop.store, workshop.now, used, self._stopping.is_set, in_service=True
        )
        for outcome in outcomes:
            if outcome.added:
                log.info("%s: %d new passages", outcome.corpus, outcome.added)
        problems = {problem for outcome in outcomes for problem in outcome.problems}
        for problem in sorted(problems - self._problems):
            log.warning("%s", problem)
        self._problems = problems

    def _warm(self) -> None:
        """Train each bot's main model before anyone has to wait for it."""
        setup, composer = self._workshop.setup, self._workshop.composer
        if self._warmed is setup:
            return
        self._warmed = setup
        known, self._known = self._known, {(bot.name, bot.kind_name) for bot in setup.bots.values()}
        for bot in setup.bots.values():
            for group in composer.by_scope(bot, self._destinations(bot) or ()).values():
                if self._stopping.is_set():
                    return
                view = composer.view(bot, group[0])
                if (bot.name, bot.kind_name) in known and view.size <= SMALL:
                    continue  # its libraries are loaded, and it trains in a moment
                context, _, _ = composer.context(bot, view)
                with suppress(DoggerelError):
                    write(bot.kind, Request(), context)
                composer.catalogue.trainer.refresh()
                if self.is_warm.is_set():
                    self._stopping.wait(WARMING_PAUSE)
        if not self.is_warm.is_set():
            runtime.settle_in()
            self.is_warm.set()

    def _tidy(self) -> None:
        workshop = self._workshop
        corpora.tidy(workshop.setup, workshop.store, workshop.now)
        with workshop.composer.database.write() as connection:
            for link in self._links():
                kept = max(90 * DAY, 2 * link.account.max_age.total_seconds())
                ledger.prune_marks(connection, f"messages {link.name}", workshop.now - kept)
            for name in workshop.setup.bots:
                ledger.prune_marks(connection, f"slots {name}", workshop.now - DAY)

    def _follow_erasures(self) -> None:
        """Whichever process removed something, this one's memory and cache let go of it too."""
        workshop = self._workshop
        with workshop.store.database.read() as connection:
            erasures = ledger.total(connection, "erasures")
            is_behind = traces.unscrubbed(connection) or backups.behind(connection)
        if erasures != self._erasures or is_behind:
            workshop.composer.catalogue.trainer.forget_outdated()
            workshop.store.scrub(workshop.setup.corpora, workshop.setup.aliases, workshop.now)
            if self._erasures is not None:
                self._warmed = None
            self._erasures = erasures

    def _read_timelines(self) -> None:
        for link in self._links():
            if link.account.has_timelines:
                for sender in self._engine.learner.timelines_due(link, self._workshop.now):
                    self._engine.learner.read_timeline(link, sender, self._workshop.now)
