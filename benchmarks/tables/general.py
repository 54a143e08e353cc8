"""The general English that the ranker's tables are trained on. docs/credits.md has the credits.

It has none of the speakers and books that `benchmarks.split` sets aside.
"""

import html
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks import split
from doggerel.core.model import Material, Source
from doggerel.core.ngram.vocabulary import PAUSE_BITS
from doggerel.core.ngram.voice import Voice
from doggerel.core.sound import is_word

NOVELISTS = ("austen", "bryant", "burgess", "carroll", "chesterton", "edgeworth", "melville")


def _chat_and_books(data: Path) -> tuple[list[Source], frozenset[str]]:
    lines = split.lines_by_speaker(data)
    left_out = split.set_aside(lines) | split.BOTS
    chat = Source("chat", "chat", [line for nick in lines if nick not in left_out for line in lines[nick]])
    books = [document for folder in split.TABLE_BOOKS for document in split.read(data, folder)]
    sources = [Source(book.title, book.genre, [passage.text for passage in book.passages]) for book in books]
    return [chat, *sources], frozenset(lines)


def _nltk_corpora(corpora: Path) -> Iterator[Source]:
    from nltk.tokenize.treebank import TreebankWordDetokenizer

    def texts(pattern: str) -> list[str]:
        return [path.read_text(encoding="latin-1") for path in sorted(corpora.glob(pattern))]

    novels = [text for name in NOVELISTS for text in texts(f"gutenberg/{name}-*.txt")]
    yield Source(
        "novels", "prose", [" ".join(part.split()) for text in novels for part in text.split("\n\n")]
    )
    yield Source("speeches", "prose", "\n".join(texts("state_union/*.txt")).splitlines())
    tagged = "\n".join(texts("masc_tagged/*/*.txt")).splitlines()
    join = TreebankWordDetokenizer().detokenize
    yield Source(
        "MASC", "prose", [join([word.rpartition("_")[0] for word in line.split()]) for line in tagged]
    )
    examples = re.findall(r'"([^"\n]+)"', "\n".join(texts("wordnet/data.*")))
    # Most of the others are bare phrases.
    sentences = [text for text in examples if re.match(r"[A-Z]|(?:s?he|they|we|you|it) ", text)]
    yield Source("WordNet", "list", sentences)
    framed = (re.findall(r"<text>(.*?)</text>", text) for text in texts("framenet_v17/lu/*.xml"))
    distinct = dict.fromkeys(html.unescape(text).replace("`", '"') for some in framed for text in some)
    yield Source("FrameNet", "prose", [join(text.split()) for text in distinct])


def general(data: Path, nltk_data: Path) -> Voice:
    sources, nicks = _chat_and_books(data)
    return Voice.of(Material([*sources, *_nltk_corpora(nltk_data / "corpora")], nicks), order=1)


def common_words(voice: Voice, count: int) -> list[str]:
    by_use = np.argsort(-np.bincount(voice.runs.tokens >> PAUSE_BITS), kind="stable")
    words = dict.fromkeys(voice.vocabulary.words[word].lower() for word in by_use[: 3 * count] if word)
    return [word for word in words if is_word(word)][:count]
