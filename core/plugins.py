"""Finds kinds and platforms, built in or not, through their entry points."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from doggerel.core.errors import DoggerelError
lazy from doggerel.core.adapter import Account
lazy from doggerel.core.kind import Kind
lazy from doggerel.core.settings import Settings


class BrokenPlugin(DoggerelError):
    """It is installed, but can't be loaded."""


_entry_points = cache(entry_points)  # it reads a file of every installed package


@cache
def _installed(group: str) -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in _entry_points().select(group=f"doggerel.{group}")}


def _load(group: str, name: str, base: type) -> Any:
    if name not in _installed(group):
        raise DoggerelError(f"{name!r} is not one of the {group}: {', '.join(_installed(group))}")
    entry = _installed(group)[name]
    try:
        loaded = entry.load()
    except Exception as error:  # other people's code can raise anything
        raise BrokenPlugin(f"the plug-in {name!r} ({entry.value}) failed to load: {error!r}") from error
    if not (isinstance(loaded, type) and issubclass(loaded, base)):
        raise BrokenPlugin(f"the plug-in {name!r} ({entry.value}) is not a subclass of {base.__name__}")
    return loaded


def kind_names() -> list[str]:
    return list(_installed("kinds"))


def built_in_kinds() -> list[str]:
    """Haiku first, as it is what most people come for."""
    names = [name for name, entry in _installed("kinds").items() if entry.module.startswith("doggerel.bots.")]
    return sorted(names, key=lambda name: name != "haiku")


def platform_names() -> list[str]:
    return list(_installed("platforms"))


def load_kind(name: str) -> type[Kind[Any]]:
    kind: type[Kind[Any]] = _load("kinds", name, Kind)
    return kind


def start_kind(name: str, options: Settings) -> Kind[Any]:
    try:
        return load_kind(name)(options)
    except DoggerelError:
        raise
    except Exception as error:  # other people's code can raise anything
        raise BrokenPlugin(f"the plug-in {name!r} failed to start: {error!r}") from error


def load_platform(name: str) -> type[Account]:
    account: type[Account] = _load("platforms", name, Account)
    return account
