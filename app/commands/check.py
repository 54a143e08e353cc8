"""`doggerel check`: validates the config and corpora, and shows what the bots would do."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from sqlalchemy import make_url

from doggerel.app import corpora
from doggerel.app.console import config_option, say, working
from doggerel.app.workshop import Workshop, open_workshop
from doggerel.config.loader import Config, ConfigError, load_config
from doggerel.core.bot import Bot
from doggerel.core.errors import DoggerelError, Refusal
from doggerel.core.kind import Request
from doggerel.core.people import joined
from doggerel.core.scope import TERMINAL, CorpusRules, Scope
from doggerel.core.slots import slots_between
from doggerel.core.store import backups, imports, passages
from doggerel.core.store.database import Database
from doggerel.core.store.schema import stored_version
from doggerel.core.store.speakers import Roster
from doggerel.core.store.store import Store
from doggerel.core.writer import write

X_TERMS = (
    "X's developer terms forbid training models on its posts, and make no exception for small models or for "
    "your own archive. Whether they reach an archive is not settled: using it is your decision."
)
MONTH = timedelta(days=30)
FAR = timedelta(days=36500)


@click.command()
@config_option
@click.option("--online", is_flag=True, help="Also try each account's credentials. Nothing is posted.")
def command(config_path: Path, online: bool) -> None:
    """Report every mistake in the config and its files, or show each bot. The store is left as it is."""
    config = load_config(config_path, strict=True)
    with _copy_of_store(config) as store, open_workshop(config, store=store) as workshop:
        setup = workshop.setup
        outcomes = corpora.update(config, setup, store, workshop.now, setup.corpora)
        problems = [problem for outcome in outcomes for problem in outcome.problems]
        for rules, outcome in zip(setup.corpora, outcomes, strict=True):
            if rules.name in config.corpora:
                problems += _corpus(workshop, rules, outcome)
        for bot in setup.bots.values():
            problems += _bot(workshop, bot)
        for name in config.accounts:
            problems += _account(workshop, name, online)
    if problems:
        raise ConfigError(problems)
    say(f"{config.path} is sound.")


@contextmanager
def _copy_of_store(config: Config) -> Iterator[Store]:
    """Chat stays once it is imported, so a glob that is only being tried must not reach the real store."""
    url = make_url(config.database_url)
    with TemporaryDirectory(prefix="doggerel-") as folder:
        copy = Path(folder) / "copy.db"
        if url.get_backend_name() != "sqlite" or Path(str(url.database)).exists():
            with Database(config.database_url) as database:
                if stored_version(database):
                    backups.snapshot(database, copy)
        yield Store(Database.at(copy).url, Path(folder) / "cache", config.general.cache_megabytes * 1_000_000)


def _corpus(workshop: Workshop, rules: CorpusRules, outcome: corpora.Outcome) -> Iterator[str]:
    roster = Roster(rules)
    with workshop.store.database.read() as connection:
        roster.sync(connection)
        total, dropped = passages.total(connection, rules.name), imports.dropped(connection, rules.name)
        formats = imports.formats(connection, rules.name)
    people = f" by {len(set(map(joined, roster.nicks))):,} people" if roster.nicks else ""
    say(f"corpus {rules.name}: {total:,} passages{people}; files: {outcome.files:,}")
    for reason, count in outcome.skipped.most_common():
        say(f"  skipped {count:,}: {reason}")
    for path in dropped:
        say(f"  dropped: {path}")
    if "x" in formats:
        say(f"  {X_TERMS}")
    where = workshop.config.where("corpora", rules.name)
    scopes = {roster.scope(speaker) for speaker in roster.speakers.values() if speaker.origin == "log"}
    for scope in sorted(scopes):
        place = f"{scope.channel or 'an unknown channel'} on {scope.network or 'an unknown network'}"
        reach = (
            "repeated only there" if scope in rules.heard_in else "where none of its bots is, so not repeated"
        )
        say(f"  logs of {place}: {'public' if rules.public else reach}")
    if scopes and rules.offered_on and not rules.public:
        channels = {scope.channel for scope in rules.heard_in}
        if any(not scope.channel or (not scope.network and scope.channel in channels) for scope in scopes):
            yield (
                f"{where}: it is not clear where the logs of {rules.name} were written; "
                "set `channel` and `network`, or `public: true` if they may be repeated anywhere"
            )
        elif scopes.isdisjoint(rules.heard_in):
            yield (
                f"{where}: no bot is in the channel where the logs of {rules.name} were written, so none may "
                "use them; correct `channel` or `network`, or set `public: true`"
            )


def _bot(workshop: Workshop, bot: Bot) -> Iterator[str]:
    composer = workshop.composer
    source = ", ".join(rules.name for rules in bot.corpora) or "no corpus"
    say(f"bot {bot.name}: {bot.kind_name} from {source}, on {', '.join(bot.accounts) or 'no account'}")
    context, _, _ = composer.context(bot, composer.catalogue.view(bot, TERMINAL))
    try:
        with working("Learning"):
            draft = write(bot.kind, Request(), context)
        say("  " + draft.text.replace("\n", "\n  "))
    except DoggerelError as error:
        if isinstance(error, Refusal) and (bot.learns_into or bot.opt_in):
            say(f"  nothing to write from yet: {error}")
        else:
            yield f"{workshop.config.where('bots', bot.name)}: {bot.name} can't write: {error}"
    yield from _places(workshop, bot)
    if bot.schedule:
        now = composer.clock()
        times = islice(slots_between(bot.schedule, now, now + FAR), 3)
        say(
            "  next posts: "
            + "; ".join(f"{slot.astimezone(bot.timezone):%a %Y-%m-%d %H:%M %Z}" for slot in times)
        )


def _places(workshop: Workshop, bot: Bot) -> Iterator[str]:
    """The sample came from all that the operator may read, which may be more than an account may repeat."""
    catalogue = workshop.composer.catalogue
    if catalogue.view(bot, TERMINAL).emptiness:
        return
    for name in bot.accounts:
        account = workshop.config.accounts[name]
        for channel in account.channel_names if account.is_chat else [""]:
            why = catalogue.view(bot, Scope(workshop.setup.networks[name.lower()], channel)).emptiness
            problem = f"{name} {channel}".rstrip() + f": {why}"
            if why and bot.schedule and not (channel and (bot.learns_into or bot.opt_in)):
                yield f"{workshop.config.where('bots', bot.name)}: {bot.name} can't post to {problem}"
            elif why:
                say(f"  {problem}")


def _account(workshop: Workshop, name: str, online: bool) -> Iterator[str]:
    account = workshop.config.accounts[name]
    say(f"account {name}: {account.platform} at {account.server}")
    posts = workshop.inbox(name, account).scheduled_posts(workshop.composer.clock() + MONTH)
    if estimate := account.estimate(posts):
        say(f"  {estimate}")
    if online:
        try:
            problems = workshop.link(name).adapter.check()
        except DoggerelError as error:
            problems = [str(error)]
        if not problems:
            say("  the credentials work")
        yield from (f"{workshop.config.where('accounts', name)}: {name}: {problem}" for problem in problems)
