"""`doggerel forget`: erases a person, and keeps them out."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

import click

from doggerel.app.console import config_option, json_option, say, say_json, warn
from doggerel.app.workshop import Workshop, open_workshop
from doggerel.config.loader import load_config
from doggerel.core import consent
from doggerel.core.errors import DoggerelError
from doggerel.core.people import joined
from doggerel.core.store.consents import EVERYWHERE
from doggerel.core.store.speakers import Roster, every_roster


@click.command()
@click.argument("nick")
@config_option
@click.option("--network", metavar="ACCOUNT", help="Only on this account's network.")
@click.option("--undo", is_flag=True, help="Let them be learned from again.")
@json_option
def command(nick: str, config_path: Path, network: str | None, undo: bool, as_json: bool) -> None:
    """Erase all that NICK said, from the store, its models and its backups, and keep them out."""
    nick = _as_typed(nick)
    with open_workshop(load_config(config_path), ()) as workshop:
        store, setup = workshop.store, workshop.setup
        with store.database.read() as connection:
            rosters = every_roster(connection, setup.corpora)
        on = _network(workshop, rosters, network)
        people = [consent.by_operator(name, on) for name in _names(workshop, nick, on)]
        if undo and not all(consent.allow(store, setup, person, workshop.now) for person in people):
            raise DoggerelError(f"{nick} is out on every network; leave out --network to undo that")
        outcomes = [] if undo else [consent.stop(store, setup, person, workshop.now) for person in people]
        consent.scrub(store, setup, workshop.now)
    erased = sum(outcome.erased for outcome in outcomes)
    others = [other for outcome in outcomes for other in outcome.others]
    if as_json:
        say_json({"nick": nick, "erased": erased, "others": others})
    elif undo:
        say(f"{nick}: may be learned from again; the next import reads their lines")
    elif erased:
        say(f"{nick}: {erased:,} passages erased; they stay out of later imports")
    else:
        say(f"Nothing is stored under the name {nick}, so nothing was erased. It stays out of later imports.")
    for other in others:
        warn(f"The account {other} has used this nick, and is stopped. If it is theirs, forget it too.")
    if not (erased or undo) and (near := _near(joined(nick.lower()), rosters)):
        warn(f"Did you mean {' or '.join(near)}?")


def _as_typed(text: str) -> str:
    """People paste `<moss>`, `moss:`, `@moss@example.social` or a profile's address."""
    if profile := re.fullmatch(r"https?://([^/]+)/(?:@|users/)([^/?#]+)/?", text.strip()):
        return profile[2] if "@" in profile[2] else f"{profile[2]}@{profile[1]}"
    if not (nick := text.strip().strip("<>").lstrip("@+").rstrip(":,")):
        raise DoggerelError("name the person to forget")
    return nick


def _names(workshop: Workshop, nick: str, network: str) -> set[str]:
    """A handle with no server is one on the bot's own."""
    accounts = (name for name, account in workshop.config.accounts.items() if account.has_timelines)
    links = (link for link in map(workshop.link, accounts) if network in (EVERYWHERE, link.network))
    return {nick.lower(), *(link.adapter.fold(nick) for link in links)}


def _near(nick: str, rosters: Sequence[Roster]) -> list[str]:
    known = {joined(name) for roster in rosters for name in roster.nicks} - {nick}
    return sorted(name for name in known if name.startswith(f"{nick}@")) or get_close_matches(
        nick, known, 3, 0.75
    )


def _network(workshop: Workshop, rosters: Sequence[Roster], name: str | None) -> str:
    if name is None:
        return EVERYWHERE
    setup = workshop.setup
    logged = {roster.scope(speaker).network for roster in rosters for speaker in roster.speakers.values()}
    others = (logged | {rules.network for rules in setup.corpora}) - {"", *setup.networks.values()}
    network = setup.networks.get(name.lower(), name.lower())
    if network not in others and network not in setup.networks.values():
        choices = ", ".join([*workshop.config.accounts, *sorted(others)]) or "none"
        raise DoggerelError(f"there is no network {name!r}; there are: {choices}")
    return network
