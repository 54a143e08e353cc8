"""A corpus that is read straight from documents, with nothing stored."""

import json
from collections.abc import Iterable
from functools import cached_property
from typing import Any, cast

from doggerel.core.errors import TooLittle
from doggerel.core.model import Corpus, Material, Model, Source
from doggerel.core.passage import Document
from doggerel.core.people import joined


class MemoryCorpus(Corpus):
    def __init__(self, documents: Iterable[Document]) -> None:
        self._documents = list(documents)
        self._models: dict[tuple[type[Model], str | None, str], Model] = {}

    @cached_property
    def _authors(self) -> set[str]:
        return {passage.author for document in self._documents for passage in document.passages} - {""}

    @cached_property
    def nicks(self) -> frozenset[str]:
        return frozenset(name.lower() for author in self._authors for name in (author, joined(author)))

    def model[M: Model](self, kind: type[M], author: str | None = None, **options: Any) -> M:
        key = (kind, author, json.dumps(options, sort_keys=True))
        if key not in self._models:
            self._models[key] = kind.of(self._material(author), **options)
        return cast(M, self._models[key])

    def _material(self, author: str | None) -> Material:
        spellings = None
        if author is not None:
            wanted = joined(author).casefold()
            spellings = {nick for nick in self._authors if joined(nick).casefold() == wanted}
            if not spellings:
                raise TooLittle(f"there are no lines by {author!r}")
        sources = [
            Source(document.title, document.genre, texts)
            for document in self._documents
            if (texts := [p.text for p in document.passages if spellings is None or p.author in spellings])
        ]
        return Material(sources, self.nicks)
