"""Brings the config's corpora up to date from their files and URLs."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from doggerel.adapters import readers
from doggerel.app.assembly import SAMPLE
from doggerel.app.console import progress
from doggerel.config.loader import Config
from doggerel.config.schema import CorpusSettings
from doggerel.core.bot import Setup
from doggerel.core.errors import DoggerelError
from doggerel.core.plugins import load_kind
from doggerel.core.scope import CorpusRules
from doggerel.core.store import erasure, passages
from doggerel.core.store.catchup import catch_up
from doggerel.core.store.database import StoreError
from doggerel.core.store.imports import Importer
from doggerel.core.store.store import BackupError, Store
lazy from doggerel.app.previews import nothing_read


@dataclass
class Outcome:
    corpus: str
    files: int = 0
    read: int = 0
    added: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)


def update(
    config: Config,
    setup: Setup,
    store: Store,
    now: float,
    corpora: Iterable[CorpusRules],
    is_stopping: Callable[[], bool] = bool,
    in_service: bool = False,
) -> list[Outcome]:
    """One bad file spoils no other: it is named in its corpus's outcome."""
    outcomes = []
    for rules in corpora:
        importer = Importer(store.database, rules, setup.aliases, now, in_service)
        outcomes.append(_Update(config, importer, rules.name).run(is_stopping))
    return outcomes


def tidy(setup: Setup, store: Store, now: float) -> None:
    """Apply old opt-outs and `retention`, and leave no trace of what was removed."""
    catch_up(store.database, setup.corpora, setup.aliases)
    if any(rules.retention for rules in setup.corpora):
        with store.database.write() as connection:
            erasure.age_out(connection, setup.corpora, now)
    store.scrub(setup.corpora, setup.aliases, now)


def prepare(
    config: Config,
    setup: Setup,
    store: Store,
    now: float,
    warn: Callable[[str], None],
    is_stopping: Callable[[], bool],
) -> None:
    """Before bots write. A bad file is only a warning, unless it leaves a bot with nothing to go on."""
    outcomes = update(config, setup, store, now, used_by(setup), is_stopping)
    learned = {bot.learns_into.name for bot in setup.bots.values() if bot.learns_into}
    for outcome in outcomes:
        if (outcome.problems or outcome.skipped) and outcome.corpus not in learned:
            with store.database.read() as connection:
                if not passages.total(connection, outcome.corpus):
                    raise DoggerelError(
                        "\n".join(outcome.problems) or nothing_read(outcome.corpus, outcome.skipped)
                    )
        for problem in outcome.problems:
            warn(problem)
    try:
        tidy(setup, store, now)
    except BackupError as error:
        warn(str(error))


def stored_name(path: Path) -> str:
    """A file's name need not be valid UTF-8, but the database's text must."""
    return os.fsencode(path.resolve()).decode(errors="backslashreplace")


def used_by(setup: Setup) -> list[CorpusRules]:
    return list(dict.fromkeys(rules for bot in setup.bots.values() for rules in bot.corpora))


class _Update:
    def __init__(self, config: Config, importer: Importer, name: str) -> None:
        self._config = config
        self._importer = importer
        self._outcome = Outcome(name)
        self._settings = settings = config.corpora.get(name, CorpusSettings())
        self._options = readers.ReadOptions(
            format=settings.format,
            text_column=settings.text_column,
            author_column=settings.author_column,
            bridges=settings.bridges,
            explicit=settings.explicit,
            timezone=config.general.timezone,
        )
        self._key = f"{readers.VERSION} {self._options}"

    def run(self, is_stopping: Callable[[], bool]) -> Outcome:
        found: dict[str, Path | None] = {stored_name(path): path for path in self._find()}
        found |= dict.fromkeys(self._settings.url)
        if not self._outcome.problems:
            self._importer.keep_only(found)
        self._outcome.files = len(found)
        changed = [
            name for name, path in found.items() if not self._importer.is_current(name, self._key, path)
        ]
        for name in progress(changed, f"Importing {self._outcome.corpus}"):
            if is_stopping():
                break
            try:
                self._take(name, found[name])
            except StoreError:
                raise
            except (DoggerelError, OSError) as error:
                self._outcome.problems.append(str(error))
        self._outcome.added, skipped = self._importer.finish()
        self._outcome.skipped += skipped
        return self._outcome

    def _find(self) -> Iterable[Path]:
        name = self._outcome.corpus
        patterns: Sequence[str] = self._settings.files
        if name.startswith(SAMPLE):
            patterns = [str(load_kind(name.removeprefix(SAMPLE)).sample)]
        for position, pattern in enumerate(patterns):
            try:
                yield from readers.find_files([pattern], self._config.base)
            except DoggerelError as error:
                self._outcome.problems.append(
                    f"{self._config.where('corpora', name, 'files', position)}: {error}"
                )

    def _take(self, name: str, path: Path | None) -> None:
        if path is None:
            # Only its passages are kept, so that erasure has no download to reach.
            with TemporaryDirectory(prefix="doggerel-") as folder:
                self._take(name, readers.download(name, Path(folder)))
            return
        read = partial(readers.read_file, path, self._options, self._outcome.skipped)
        self._importer.take(name, self._key, path, read)
        self._outcome.read += 1
