"""The model of a collection: for each of the six acts, the phrases of that part of its stories."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from doggerel.bots.tale.harvest import harvest
from doggerel.bots.tale.patterns import DATA
from doggerel.core.api import Arrays, Material, Model, TooLittle, pack_json, unpack_json
from doggerel.core.ngram.copying import Copies
from doggerel.core.text.sentences import split_sentences
from doggerel.core.text.tokens import holds, words
from doggerel.core.text.wordlists import word_lists

ACTS = 6
NAMES = word_lists(DATA / "names.txt")
_DEEDS = ("leave", "go", "run", "return", "rest", "grieve", "fear", "ponder", "rejoice", "gloat", "rage")
_FEWEST_DEEDS = 12
_NEEDED = {
    "helper": "small animal that could be a helper",
    "foe": "witch, giant, king, wolf or the like that could be a foe",
    "thing": "ring, key, cup or the like that could be wanted",
}


class Phrase(NamedTuple):
    text: str
    act: int
    uses: int
    story: int
    """The first story that has it in that act, as a position in `Language.titles`."""


class Language(Model):
    version = 3

    @classmethod
    def train(cls, material: Material, /, **options: Any) -> Arrays:
        stories = [source for source in material.sources if source.genre == "prose"]
        if not stories:
            raise TooLittle("tales are learned from stories, and the corpus has only chat, posts or lists")
        uses: Counter[tuple[str, str, int]] = Counter()
        first: dict[tuple[str, str, int], int] = {}
        said: set[str] = set()
        for number, story in enumerate(stories):
            said.update(words(" ".join([story.title, *story.passages])))
            for act, sentence in _by_act(story.passages):
                for theme, text in harvest(sentence):
                    uses[theme, text, act] += 1
                    first.setdefault((theme, text, act), number)
        phrases = defaultdict(list)
        for (theme, text, act), count in uses.items():
            phrases[theme].append(Phrase(text, act, count, first[theme, text, act]))
        _check(phrases)
        learned = {
            "titles": [story.title for story in stories],
            "phrases": phrases,
            "names": {
                pronoun: sorted({name for name in names if name.lower() not in said} or names)
                for pronoun, names in NAMES.items()
            },
        }
        return {"language": pack_json(learned), **Copies.train(material)}

    def __init__(self, arrays: Arrays) -> None:
        learned = unpack_json(arrays["language"])
        self.titles: list[str] = learned["titles"]
        self.names: dict[str, list[str]] = learned["names"]
        """Heroes' names by pronoun, without those that the corpus uses."""
        self.phrases: dict[str, list[Phrase]] = {
            theme: [Phrase(*row) for row in rows] for theme, rows in learned["phrases"].items()
        }
        self.copies = Copies(arrays)

    def holding(self, word: str) -> frozenset[str]:
        """The phrases that hold a word."""
        texts = {phrase.text for phrases in self.phrases.values() for phrase in phrases}
        first = "".join(words(word)[:1])
        return frozenset(text for text in texts if first in text.lower() and holds(text, word))


def _by_act(paragraphs: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Each sentence with the sixth of the story that its middle falls in."""
    sentences = [one for paragraph in dict.fromkeys(paragraphs) for one in split_sentences(paragraph)]
    total, done = sum(map(len, sentences)) + 1, 0
    for sentence in sentences:
        yield (done + len(sentence) // 2) * ACTS // total, sentence
        done += len(sentence)


def _check(phrases: dict[str, list[Phrase]]) -> None:
    deeds = {phrase.text for theme in _DEEDS for phrase in phrases.get(theme, ())}
    if len(deeds) < _FEWEST_DEEDS:
        raise TooLittle(
            f"the corpus has too little storytelling: {len(deeds)} usable clauses tell what someone did or "
            f"felt, and tales need {_FEWEST_DEEDS}. Give it English stories in the past tense"
        )
    for role, description in _NEEDED.items():
        if role not in phrases:
            raise TooLittle(f"the corpus has no {description}. Give it fairy tales, or more of them")
