"""One model to train."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from doggerel.core.model import Arrays, Material, Model, Source
from doggerel.core.scope import CorpusRules
from doggerel.core.store import passages
from doggerel.core.store.database import Database

SMALL = 200_000
"""Characters on which any model trains in less time than a worker takes to start."""
SMALL_VOICE = 1_500_000
"""The same for one speaker's model: those are counts of words, and someone is always waiting for them."""


@dataclass(frozen=True)
class Job:
    kind: type[Model]
    options: Mapping[str, Any]
    speakers: Mapping[CorpusRules, Sequence[int]]
    size: int
    """About how many characters it reads."""
    nicks: frozenset[str]
    own_nicks: Sequence[str]
    weights: Mapping[str, float]
    is_voice: bool = False

    @property
    def is_small(self) -> bool:
        return self.size <= (SMALL_VOICE if self.is_voice else SMALL)

    def run(self, database: Database) -> Arrays:
        with database.read() as connection:
            sources = [
                kept
                for rules, ids in self.speakers.items()
                for source in passages.sources(connection, rules.name, ids)
                for kept in self._sift(source, rules)
            ]
        return self.kind.train(Material(sources, self.nicks, self.weights), **self.options)

    def _sift(self, source: Source, rules: CorpusRules) -> Iterator[Source]:
        texts = source.passages
        if source.genre == "chat" and self.own_nicks:
            names = "|".join(map(re.escape, self.own_nicks))
            request = re.compile(rf"\s*(?:@(?:{names})\b|(?:{names})[_\d]*\s*[:,])", re.IGNORECASE)
            texts = [text for text in texts if not request.match(text)]
        if rules.filter and source.genre == "prose":
            texts = [] if rules.filter.flags("\n".join(texts)) else texts
        elif rules.filter:
            texts = [text for text in texts if not rules.filter.flags(text)]
        if texts:
            yield replace(source, passages=texts)
