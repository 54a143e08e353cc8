"""The running service: the config's accounts, schedules and chores, and reloading them."""

import logging
import random
import threading
import time
from collections.abc import Collection
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from doggerel.app import logs
from doggerel.app.assembly import assemble
from doggerel.app.chores import Chores
from doggerel.app.station import Station, stop_all
from doggerel.app.timetable import Timetable
from doggerel.app.workshop import Workshop
from doggerel.config.loader import Config, load_config
from doggerel.core.bot import Bot, Link, Setup
from doggerel.core.composer import Destination, destinations
from doggerel.core.engine import Engine
from doggerel.core.errors import DoggerelError
from doggerel.core.learning import Learner
from doggerel.core.store import ledger, outbox
from doggerel.core.store.database import StoreError
from doggerel.core.store.locks import AccountLock
from doggerel.core.view import Catalogue
lazy from doggerel.app.health import serve_health

log = logging.getLogger(__name__)

TICK = 0.5
WARM_UP = 5.0
"""Seconds for which a bot stays out of chat while its models load: people there expect an answer at once."""
FIXED = ("database", "cache", "cache_megabytes", "health")
"""Keys that only a restart can change."""


class Service:
    def __init__(self, workshop: Workshop, only: Collection[str] = (), dry_run: bool = False) -> None:
        """`only` names this process's share of the accounts."""
        self._workshop = workshop
        self._only = only
        self._dry_run = dry_run
        self._stations: dict[str, Station] = {}
        self._retired: dict[str, Station] = {}
        self._switching = threading.Lock()
        self._others: dict[str, Link] = {}
        self._locks: dict[tuple[str, str], AccountLock] = {}
        self._is_stopping = self._is_reloading = False

    def stop(self) -> None:
        self._is_stopping = True

    def ask_to_reload(self) -> None:
        self._is_reloading = True

    def run(self) -> None:
        workshop = self._workshop
        with ExitStack() as stack:
            stack.callback(self._release, ())
            if not self._accounts(workshop.config):
                raise DoggerelError(
                    f"no bot in {workshop.config.path} has `accounts`, so there is nothing to run"
                )
            self._lock(workshop.config)
            if health := workshop.config.general.health:
                stack.enter_context(serve_health(workshop, health))
            workshop.prepare(lambda: self._is_stopping)
            if self._is_stopping:
                return
            self._engine = Engine(workshop.store, workshop.composer, random.Random())
            self._timetable = Timetable(workshop.composer, self._destinations)
            stack.callback(workshop.composer.reports.flush)
            stack.callback(self._engine.close)
            stack.callback(lambda: stop_all(list(self._stations.values())))
            stack.callback(self._timetable.stop)
            workshop.composer.queued = self._wake
            stations = self._apply(workshop.config, workshop.setup)
            chores = Chores(workshop, self._engine, self._links, self._destinations)
            stack.callback(chores.stop)
            deadline = time.monotonic() + WARM_UP
            for station in sorted(stations, key=lambda station: station.link.account.is_chat):
                if station.link.account.is_chat:
                    chores.is_warm.wait(deadline - time.monotonic())
                station.start()
            log.info("running %d bots on %s", len(self._own_bots()), ", ".join(self._stations))
            self._watch()
        log.info("stopped")

    def _watch(self) -> None:
        path = self._workshop.config.path
        loaded = seen = _signature(path)
        while not self._is_stopping:
            time.sleep(TICK)
            if not all(lock.is_held() for lock in self._locks.values()):
                raise DoggerelError(
                    "the database let go of this process's locks, so it stops; start it again"
                )
            # An editor may save in several steps: wait until the file holds still.
            before, seen = seen, _signature(path)
            if self._is_reloading or loaded != seen == before:
                self._is_reloading, loaded = False, seen
                self._reload(path)
            try:
                with self._workshop.composer.database.read() as connection:
                    due = outbox.accounts_due(connection, self._workshop.now)
            except StoreError as error:
                log.error("%s", error)
                continue
            for name in due:
                self._wake(name)

    def _wake(self, account: str) -> None:
        if station := self._stations.get(account):
            station.courier.wake()

    def _reload(self, path: Path) -> None:
        workshop = self._workshop
        try:
            config = load_config(path)
            for key in FIXED:
                if getattr(config.general, key) != getattr(workshop.config.general, key):
                    raise DoggerelError(f"{config.where(key)}: a change of `{key}` needs a restart")
            setup = assemble(config, workshop.store)
            self._lock(config)
        except (DoggerelError, OSError) as error:
            trouble = f"the config was not reloaded, and the old one still runs: {error}"
            log.error("%s", trouble)
            self._release(self._accounts(workshop.config))
            self._report(trouble)
            return
        with self._switching:
            new = self._apply(config, setup)
        for name, station in self._stations.items():
            if station in new:
                station.start(after=self._retired.pop(name, None))
            else:
                station.introduce()
        log.info("reloaded %s", path)

    def _report(self, trouble: str | None) -> None:
        try:
            with self._workshop.composer.database.write() as connection:
                ledger.remember(connection, ledger.STORE, "config trouble", trouble)
        except StoreError as error:
            log.error("%s", error)

    def _accounts(self, config: Config) -> list[str]:
        used = dict.fromkeys(name for bot in config.bots.values() for name in bot.settings.accounts)
        if unused := set(self._only) - set(used):
            raise DoggerelError(f"no bot in {config.path} uses an account called {min(unused)!r}")
        return [name for name in used if not self._only or name in self._only]

    def _lock(self, config: Config) -> None:
        """Before anything changes, so that a busy account or a missing secret leaves all as it was."""
        for name in self._accounts(config):
            identity = config.account(name).identity
            if self._dry_run:
                continue
            database = self._workshop.store.database
            if ("name", name) not in self._locks:
                self._locks["name", name] = AccountLock.in_database(database, name)
            if ("identity", identity) not in self._locks:
                self._locks["identity", identity] = AccountLock.on_machine(name, identity)

    def _release(self, keep: Collection[str]) -> None:
        accounts = self._workshop.config.accounts
        kept = {key for name in keep for key in (("name", name), ("identity", accounts[name].identity))}
        for key in self._locks.keys() - kept:
            self._locks.pop(key).release()

    def _apply(self, config: Config, setup: Setup) -> list[Station]:
        """Return the stations that are new, for the caller to start."""
        workshop = self._workshop
        logs.configure(config)
        for problem in setup.broken.values():
            log.error("%s", problem)
        if self._dry_run:
            setup = replace(
                setup, bots={name: replace(bot, learns_into=None) for name, bot in setup.bots.items()}
            )
        names = self._accounts(config)
        outdated = [
            name
            for name, station in self._stations.items()
            if name not in names
            or (station.link.account, station.link.network)
            != (config.accounts[name], setup.networks[name.lower()])
        ]
        self._retired |= {name: self._stations.pop(name) for name in outdated}
        stop_all([self._retired[name] for name in outdated])
        workshop.config = config
        self._release(names)
        workshop.composer.catalogue = Catalogue(
            workshop.store.database, setup, workshop.composer.catalogue.trainer
        )
        self._engine.learner = Learner(workshop.store, setup)
        new = {
            name: Station(workshop, self._engine, name, self._dry_run)
            for name in names
            if name not in self._stations
        }
        self._stations = self._stations | new
        shared = {name for bot in self._own_bots() for name in bot.accounts} - set(names)
        self._others = {name: workshop.link(name) for name in shared}
        self._timetable.follow(self._own_bots())
        self._report("\n".join(setup.broken.values()) or None)
        return list(new.values())

    def _own_bots(self) -> list[Bot]:
        return [bot for bot in self._workshop.setup.bots.values() if self._stations.keys() & bot.accounts]

    def _links(self) -> list[Link]:
        return [station.link for station in list(self._stations.values())]

    def _destinations(self, bot: Bot) -> list[Destination] | None:
        """All of a bot's, even those that another process delivers, as a slot is filled once for them all.

        None for a bot that this process doesn't run, or that a reload has replaced.
        """
        with self._switching:
            if bot not in self._own_bots():
                return None
            known = self._others | {link.name: link for link in self._links()}
        to = destinations(bot, (known[name] for name in bot.accounts))
        return [each for each in to if not self._engine.policy.is_hushed(each.link, each.target.channel)]


def _signature(path: Path) -> list[tuple[int, int] | None]:
    """Of the config and the `.env` beside it."""
    stats = (file.stat() if file.exists() else None for file in (path, path.with_name(".env")))
    return [stat and (stat.st_mtime_ns, stat.st_size) for stat in stats]
