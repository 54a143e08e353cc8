"""From the evidence on names to a cast, with each person once."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping
from dataclasses import dataclass, field

from doggerel.core.text.inflect import is_plural
from doggerel.core.text.tagger import listed_tag
from doggerel.core.world.entities import Character
from doggerel.core.world.lexicon import NAMES, NOUN_KINDS
from doggerel.core.world.names import Evidence, NameSurvey, head_of, is_never_name, is_title

_MOST = 300
_COMPANIONS = 12
_LEAST_NARRATIVE = 0.01
"""Signs, for each sentence, of a named person speaking or acting. With fewer, the names are not a story's."""
_LEAST_EVIDENCE = 3
_MINOR = 20
"""A character who is named this many times less than the first is a minor one."""
_LEAST_OVERLAP = 0.2
"""The share of a short name's mentions that must fall in stories where its owner is named in full."""
_DOMINANT = 0.6
"""The share of a short name's possible owners' mentions that one of them must have to be given it."""
_FIRST_NAME = 10
"""`Jack` alone is this much likelier to be Jack Vane than One-Eyed Jack."""


@dataclass
class _Person:
    forms: dict[str, Evidence] = field(default_factory=dict)
    total: Evidence = field(default_factory=Evidence)
    is_minor: bool = False

    def add(self, form: str, evidence: Evidence) -> None:
        self.forms[form] = evidence
        self.total.absorb(evidence)

    @property
    def name(self) -> str:
        """The commonest form; for a minor character, the commonest that says more than a first name."""
        first_names = {words[0] for words in map(_bare, self.forms) if len(words) > 1 and self.is_minor}
        return max(self.forms, key=lambda form: (form not in first_names, self.forms[form].mentions))

    @property
    def surnames(self) -> set[str]:
        return {words[-1] for words in map(_bare, self.forms) if len(words) > 1}

    @property
    def importance(self) -> float:
        """A regular who is seldom named matters more than one story's guest."""
        return float(self.total.mentions * len(self.total.stories) ** 0.4)

    @property
    def talk(self) -> float:
        """Any name is cried out now and then; a narrator's is hardly met otherwise."""
        addressed = max(0, self.total.addressed / self.total.mentions - 0.15)
        return round(self.total.speaks / self.total.mentions + addressed, 3)

    @property
    def pronoun(self) -> str:
        votes = Counter(self.total.pronouns)
        for form, evidence in self.forms.items():
            if gender := _gender(form):
                votes[gender] += 4 * evidence.mentions
        return _clear_winner(votes) or _clear_winner(self.total.called)


def find_cast(survey: NameSurvey, barred: Container[str]) -> list[Character]:
    """Characters, the most important first. No one with a name in `barred` is among them."""
    forms = {form: seen for form, seen in survey.names.items() if _may_be_person(form, seen)}
    most = max((seen.mentions for seen in forms.values()), default=0)
    given = Counter(words[0] for words in set(map(_bare, forms)) if len(words) > 1)
    # A first name that several people have, and no lead, is no one in particular.
    forms = {form: seen for form, seen in forms.items() if given[form] < 3 or seen.mentions * _MINOR > most}
    people = [person for person in _join_nicknames(_merge(forms)) if _is_person(person)]
    told = sum(one.total.speaks + one.total.pronouns["he"] + one.total.pronouns["she"] for one in people)
    if told < _LEAST_NARRATIVE * survey.sentences:
        return []
    leads = {person.name for person in people if person.total.mentions * _MINOR >= most}
    for person in people:
        # A lead's brother goes by his first name, since the surname is the lead's.
        person.is_minor = leads.isdisjoint({person.name, *(form.split()[-1] for form in person.forms)})
    people = [person for person in people if not any(form.lower() in barred for form in person.forms)]
    # Among several colonels, `the Colonel` is no one in particular.
    titles = Counter(word for person in people for word in {form.split()[0] for form in person.forms})
    people = [one for one in people if not (is_title(one.name) and titles[one.name] > 2)]
    # Nor, among several witches, is `the Witch`, unless she leads.
    heads = Counter(head_of(one.name) for one in people if one.forms[one.name].takes_article)
    people = [one for one in people if heads[one.name.lower()] < 3 or one.total.mentions * 3 > most]
    people = sorted(people, key=lambda person: -person.importance)[:_MOST]
    present = defaultdict(list)
    for person in people:
        for scene in person.total.scenes:
            present[scene].append(person.name)
    cast = []
    for person in people:
        name = person.name
        met = Counter(other for scene in sorted(person.total.scenes) for other in present[scene])
        del met[name]
        cast.append(
            Character(
                name,
                person.pronoun,
                person.forms[name].takes_article or " of " in name,
                sorted(set(person.forms) - {name}),
                person.total.mentions,
                [other for other, _ in met.most_common(_COMPANIONS)],
                person.forms[name].own_stories,
                person.talk,
            )
        )
    return cast


def _clear_winner(votes: Counter[str]) -> str:
    best, count = votes.most_common(1)[0] if votes else ("", 0)
    return best if count >= 3 and count >= 0.65 * votes.total() else ""


def _title(form: str) -> str:
    return form.split()[0].lower().rstrip(".")


def _is_wife(form: str) -> bool:
    return _title(form) in NAMES["married"]


def _gender(form: str) -> str:
    first, head = _title(form), head_of(form)
    for pronoun, kind in (("he", "man"), ("she", "woman")):
        if first in NAMES[pronoun] or (NOUN_KINDS.get(head) == kind and (" " not in form or " of " in form)):
            return pronoun
    return ""


def _bare(form: str) -> tuple[str, ...]:
    """A name's words without titles, unless they are all that it has."""
    words = tuple(form.split())
    while len(words) > 1 and is_title(words[0]) and words[1] != "of":
        words = words[1:]
    return words


def _may_be_person(form: str, seen: Evidence) -> bool:
    if is_never_name(form) or seen.is_ship:
        return False
    first = form.split()[0]
    if " of " not in form and any(word.rstrip(".") in ("Mr", "Mrs", "Miss") for word in _bare(form)[1:]):
        return False  # two names side by side
    if seen.mentions == 1 and first != form and listed_tag(first.lower()) and not is_title(first):
        return listed_tag(first) == "NNP" and first.lower() not in NAMES["never"]  # not `On Sunday Ada left`
    if all(map(is_title, form.split())):
        return seen.takes_article  # `the Queen` may be someone, but `Captain` alone is a form of address
    if is_title(first) and head_of(form) not in ("street", "road"):
        return True
    if head_of(form) in NAMES["place"] and not seen.speaks:
        return False
    return seen.as_place <= max(1, seen.as_person) or seen.as_place * 5 < seen.mentions


def _is_person(person: _Person) -> bool:
    total, name = person.total, person.name
    seen = person.forms[name]
    titled = sum(
        one.mentions for form, one in person.forms.items() if " " in form and is_title(form.split()[0])
    )
    if total.mentions < 2 or total.as_person + titled < max(_LEAST_EVIDENCE, total.mentions / 20):
        return False
    if seen.takes_article or seen.common * 3 > seen.mentions:
        head = head_of(name)
        is_group = not head.endswith("ss") and (is_plural(head) or (head[-1] == "s" and not listed_tag(head)))
        return not is_group and seen.common * 3 <= seen.mentions and bool(total.speaks or titled)
    return True


def _merge(forms: Mapping[str, Evidence]) -> list[_Person]:
    """Longer names come first, and each shorter one joins the one person whom it plainly means."""
    people: list[_Person] = []
    by_word: defaultdict[str, list[_Person]] = defaultdict(list)
    order = sorted(
        forms, key=lambda form: (-len(_bare(form)), form != " ".join(_bare(form)), -forms[form].mentions)
    )
    for form in order:
        words = _bare(form)
        candidates = [person for person in by_word[words[-1]] if _may_mean(form, forms[form], person)]
        counts = [_shared_mentions(form, forms[form], person) for person in candidates]
        if counts and max(counts) >= _DOMINANT * sum(counts):
            person = candidates[counts.index(max(counts))]
        else:
            person = _Person()
            people.append(person)
            for word in dict.fromkeys(words):
                by_word[word].append(person)
        person.add(form, forms[form])
    return people


def _join_nicknames(people: list[_Person]) -> list[_Person]:
    """`Theo` is `Theodore`, unless their pronouns, surnames or stories differ."""
    named = [
        one for one in people if not (is_title(one.name.split()[0]) or one.forms[one.name].takes_article)
    ]
    kept: dict[str, _Person] = {}
    joined = set()
    for person in sorted(named, key=lambda one: -one.total.mentions)[:_MOST]:
        given = person.name.split()[0].lower()
        alike = [one for name, one in kept.items() if _is_nickname(name, given) and _agree(one, person)]
        if len(alike) == 1:
            joined.add(id(person))
            for form, evidence in person.forms.items():
                alike[0].add(form, evidence)
        else:
            kept.setdefault(given, person)
    return [person for person in people if id(person) not in joined]


def _is_nickname(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    is_start = (
        2 < len(short) < len(long) and long.startswith(short) and long not in (f"{short}s", f"{short}son")
    )
    return is_start or not NAMES["nickname"].isdisjoint((f"{one} {other}", f"{other} {one}"))


def _agree(one: _Person, other: _Person) -> bool:
    return (
        len({one.pronoun, other.pronoun} - {""}) == 1
        and min(one.total.as_person, other.total.as_person) > 0
        and len(one.surnames | other.surnames) < 2
        and not one.total.stories.keys().isdisjoint(other.total.stories)
    )


def _shared_mentions(short: str, seen: Evidence, person: _Person) -> float:
    """How much of the short name's use falls in stories where the person is, weighed by their presence."""
    longest = len(_bare(next(iter(person.forms))))
    return sum(
        min(count, seen.stories[story]) * (_FIRST_NAME if _bare(form)[0] == short else 1)
        for form, one in person.forms.items()
        if len(_bare(form)) == longest
        for story, count in one.stories.items()
    )


def _may_mean(form: str, seen: Evidence, person: _Person) -> bool:
    full = next(iter(person.forms))
    words, longer = _bare(form), _bare(full.partition(" of ")[0] if " of " not in form else full)
    shortened = words in (longer[: len(words)], longer[-len(words) :]) or words == (longer[0], longer[-1])
    together = sum(count for story, count in seen.stories.items() if story in person.total.stories)
    if not shortened or together < _LEAST_OVERLAP * seen.mentions:
        return False
    if (seen.takes_article or person.forms[full].takes_article) and words != longer[-len(words) :]:
        return False  # Vane is not the Vane Diamond
    own = _gender(form) or _clear_winner(seen.pronouns)
    if _is_wife(form) != any(map(_is_wife, person.forms)):
        # `Mrs. Vane` is most often the wife of the Vane who is named in full, and never Miss or Judge Vane.
        other, pronoun = (full, person.pronoun) if _is_wife(form) else (form, own)
        if _is_wife(form) and words == longer[-1:] != longer:
            return False
        if words[-1] == longer[-1] and (pronoun != "she" or _title(other) in NAMES["title"] | {"miss"}):
            return False
    if own and person.pronoun:
        return own == person.pronoun
    if _gender(form) == "she" and words == longer[-1:]:  # `Miss Vane` may be a daughter
        return words == longer and _title(full) not in NAMES["title"]
    return True
