"""The `doggerel` command. It imports only the subcommand that runs, to start quickly."""

import atexit
import gc
import os
import sys
from importlib import import_module
from typing import Any

import click

from doggerel.core.errors import DoggerelError
lazy from doggerel.app.console import printable

COMMANDS = {
    "demo": "Print one piece from every kind of bot.",
    "init": "Write a config that works at once.",
    "check": "Validate the config and corpora.",
    "generate": "Print pieces, and post nothing.",
    "chat": "Talk to a bot in the terminal.",
    "run": "Run the bots.",
    "post": "Post once, now.",
    "status": "Show what was posted and what needs you.",
    "review": "Approve pieces for a bot's next slots.",
    "outbox": "Trace, retry, drop or delete a post.",
    "inspect": "Show what files hold.",
    "import": "Bring the corpora up to date.",
    "forget": "Erase a person, and keep them out.",
    "syllables": "Count syllables.",
    "classifier": "Train and test a classifier of unwanted text.",
    "token": "Get a Mastodon access token.",
    "backup": "Copy the database.",
    "restore": "Go back to a backup.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = "import_" if cmd_name == "import" else cmd_name
        command: click.Command = import_module(f"doggerel.app.commands.{module}").command
        command.name = cmd_name
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        # Our arrays are small: a pool of BLAS threads only costs start-up time and idle memory.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # Or pydantic reads a file of every installed package, to look for plug-ins of its own.
        os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
        # Importing and reading make many objects and few cycles: a short command ends before any collection.
        gc.set_threshold(300_000)
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when the reader has gone
        except (DoggerelError, OSError) as error:
            raise click.ClickException(printable(str(error))) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="doggerel")
def main() -> None:
    """Bots that write, for IRC, Mastodon and X."""


def script() -> None:
    """`main` as a whole process. After a success Python is spared freeing its objects one by one."""
    atexit.register(_leave)  # first, so that it runs last
    try:
        main()
    except BaseException as error:
        if not isinstance(error, SystemExit) or error.code:
            atexit.unregister(_leave)
        raise


def _leave() -> None:
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(0)
