"""A config's store and bots, opened for a command that works on them."""

from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from doggerel.app import corpora
from doggerel.app.assembly import assemble, open_store
from doggerel.app.console import warn
from doggerel.config.loader import Config
from doggerel.core.adapter import Account
from doggerel.core.bot import Bot, Clock, Link, Setup, system_clock
from doggerel.core.composer import Composer, Destination, destinations
from doggerel.core.store import backups
from doggerel.core.store.database import Database
from doggerel.core.store.store import Store
from doggerel.core.trainer import Trainer
from doggerel.core.view import Catalogue
lazy from doggerel.core.inbox import AccountInbox


@dataclass
class Workshop:
    config: Config
    store: Store
    composer: Composer

    @property
    def setup(self) -> Setup:
        return self.composer.catalogue.setup

    @property
    def now(self) -> float:
        return self.composer.clock().timestamp()

    def prepare(self, is_stopping: Callable[[], bool] = bool) -> None:
        corpora.prepare(self.config, self.setup, self.store, self.now, warn, is_stopping)

    def inbox(self, name: str, account: Account) -> AccountInbox:
        composer = self.composer
        return AccountInbox(
            name, account.server, lambda: self.setup, composer.clock, composer.database, self.store.database
        )

    def link(self, name: str, inbox: AccountInbox | None = None) -> Link:
        """Its secrets may be placeholders: ask `config.account` first where it must connect."""
        account = self.config.accounts[name]
        adapter = account.open(inbox or self.inbox(name, account))
        return Link(name, self.setup.networks[name.lower()], account, adapter)

    def destinations(self, bot: Bot) -> list[Destination]:
        return destinations(bot, map(self.link, bot.accounts))


@contextmanager
def open_workshop(
    config: Config,
    bots: Collection[str] | None = None,
    *,
    seed: int | None = None,
    store: Store | None = None,
    in_service: bool = False,
    dry_run: bool = False,
    clock: Clock = system_clock,
) -> Iterator[Workshop]:
    """In a dry run the outbox is a throwaway, which starts from where the accounts and schedules stand."""
    with ExitStack() as stack:
        store = stack.enter_context(closing(store or open_store(config)))
        trainer = stack.enter_context(closing(Trainer(store, in_service)))
        outbox = store.database
        if dry_run:
            folder = Path(stack.enter_context(TemporaryDirectory(prefix="doggerel-")))
            outbox = stack.enter_context(Database.at(folder / "dry-run.db"))
            backups.copy_cursors(store.database, outbox)
        catalogue = Catalogue(store.database, assemble(config, store, bots), trainer)
        yield Workshop(config, store, Composer(outbox, catalogue, clock, np.random.default_rng(seed)))
