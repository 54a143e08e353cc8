"""`doggerel generate`: prints pieces and posts nothing."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from doggerel.app.console import config_option, json_option, say, say_json, working
from doggerel.core.errors import DoggerelError, Refusal
from doggerel.core.gate import Gate
from doggerel.core.kind import Context, Kind, Request
from doggerel.core.plugins import kind_names, load_kind, start_kind
from doggerel.core.settings import Settings
from doggerel.core.writer import preview
lazy from doggerel.app.assembly import build_bot
lazy from doggerel.app.previews import file_context, read_corpus
lazy from doggerel.app.workshop import open_workshop
lazy from doggerel.config.loader import Config, load_config
lazy from doggerel.config.options import parse_options
lazy from doggerel.core.scope import TERMINAL


@click.command()
@click.argument("bot")
@config_option
@click.option(
    "--from", "paths", multiple=True, metavar="PATH", help="Read this file or folder; store nothing."
)
@click.option("--author", metavar="NICK", help="Write in this speaker's voice.")
@click.option("--about", metavar="WORD", help="Use this word.")
@click.option("-n", "count", type=click.IntRange(1, 1_000_000), default=1, help="How many, all different.")
@click.option("--seed", type=click.IntRange(0), help="The same seed and data give the same text.")
@click.option(
    "--set", "assignments", multiple=True, metavar="OPTION=VALUE", help="Set an option of the kind."
)
@json_option
def command(
    bot: str,
    config_path: Path,
    paths: Sequence[str],
    author: str | None,
    about: str | None,
    count: int,
    seed: int | None,
    assignments: Sequence[str],
    as_json: bool,
) -> None:
    """Print pieces from BOT, a bot in the config or a kind, and post nothing."""
    config = _config_for(bot, config_path, paths)
    request = Request(author=author, about=about)
    with ExitStack() as stack:
        if config and bot in config.bots:
            kind, context, sources = _configured(stack, config, bot, paths, assignments, seed)
        else:
            kind_class = load_kind(bot)
            kind = start_kind(bot, _options(kind_class, assignments, None))
            corpus = read_corpus(kind_class, paths)
            context, sources = file_context(bot, corpus, seed), list(paths) or ["sample"]
            if config:
                gate = Gate(block=config.general.block, allow=config.general.allow, names=corpus.nicks)
                context = replace(context, gate=gate)
        if author and not kind.voices:
            raise DoggerelError(f"{bot} does not write in one speaker's voice, so --author can't be used")
        done = 0
        try:
            drafts = preview(kind, request, context, count)
            with working("Learning"):
                first = next(drafts)
            for done, draft in enumerate(chain([first], drafts), 1):
                if as_json:
                    say_json({"text": draft.text, "sources": draft.sources or sources, **draft.fields})
                else:
                    say(("\n" if done > 1 and "\n" in draft.text else "") + draft.text)
        except Refusal as refusal:
            if not done:
                raise
            raise Refusal(f"stopped after {done} of {count}: {refusal}") from refusal


def _config_for(bot: str, path: Path, paths: Sequence[str]) -> Config | None:
    """A kind needs no config, and with `--from` reads one only if it is named."""
    is_named = click.get_current_context().get_parameter_source("config_path") != ParameterSource.DEFAULT
    if bot in kind_names() and not is_named and (paths or not path.exists()):
        return None
    kinds = f"a kind ({', '.join(kind_names())})"
    if not is_named and not path.exists():
        raise DoggerelError(f"{bot!r} is not {kinds}, and there is no {path} here in which to look for it")
    config = load_config(path)
    if bot not in config.bots and bot not in kind_names():
        unknown = f"{bot!r} is neither {kinds} nor a bot in {path} ({', '.join(config.bots)})"
        raise DoggerelError(config.broken.get(bot, unknown))
    return config


def _configured(
    stack: ExitStack,
    config: Config,
    name: str,
    paths: Sequence[str],
    assignments: Sequence[str],
    seed: int | None,
) -> tuple[Kind[Any], Context, list[str]]:
    settings = config.bots[name]
    settings = replace(settings, options=_options(settings.kind, assignments, settings.options))
    if paths:
        bot, corpus = build_bot(config, settings, {}), read_corpus(settings.kind, paths)
        context = file_context(name, corpus, seed)
        now = context.now.astimezone(bot.timezone)
        return bot.kind, replace(context, gate=bot.gate(corpus.nicks), now=now), list(paths)
    workshop = stack.enter_context(
        open_workshop(replace(config, bots=config.bots | {name: settings}), [name], seed=seed)
    )
    workshop.prepare()
    bot = workshop.setup.bots[name]
    context, _, _ = workshop.composer.context(bot, workshop.composer.catalogue.view(bot, TERMINAL))
    return bot.kind, context, [rules.name for rules in bot.corpora]


def _options(kind: type[Kind[Any]], assignments: Sequence[str], base: Settings | None) -> Settings:
    if base is not None and not assignments:
        return base
    return parse_options(kind, assignments, base)
