"""Chooses facts that suit a creature and agree with each other."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from doggerel.bots.creature.facts import Fact
from doggerel.bots.creature.island import Island, Species
from doggerel.bots.creature.lore import Lore

ROOM = {"looks": 1.5, "habits": 1.8, "aside": 0.35, "prey": 0.3, "predators": 0.3, "diet": 0.3}
"""How many facts of each role an entry has, on average. Frames tell the food web where the corpus doesn't."""
FEWEST = 2
"""Only to reach this many is a fact told of two neighbours."""
STALENESS = 4
"""What each earlier use of a fact's wording takes from the logarithm of its chance."""


def suits(fact: Fact, species: Species) -> bool:
    roles = {"hunter" if species.prey else "grazer", "hunted" if species.predators else ""}
    at_home = fact.terrains is None or species.terrain in fact.terrains
    return fact.build == species.build and at_home and roles.issuperset(fact.needs)


def _uses(creatures: Iterable[Species], lore: Lore) -> Counter[str]:
    facts = (lore.facts[key] for one in creatures for key in one.facts if key in lore.facts)
    return Counter(words for fact in facts for words in fact.wording)


def choose(
    species: Species,
    island: Island,
    lore: Lore,
    first: Sequence[Fact],
    allowed: Callable[[Fact], bool],
    rng: np.random.Generator,
) -> list[Fact]:
    """Facts for one entry, starting with `first`: the fullest and freshest, and no two on one topic."""
    uses, nearby = _uses(island.species.values(), lore), _uses(island.community(species), lore)
    facts = [fact for fact in lore.by_build.get(species.build, ()) if suits(fact, species)]
    staleness = np.array([max(uses[words] + 9 * nearby[words] for words in fact.wording) for fact in facts])
    merits = np.log([fact.interest for fact in facts]) - STALENESS * staleness + rng.gumbel(size=len(facts))
    room = Counter({role: int(share) + (rng.random() < share % 1) for role, share in ROOM.items()})
    room.update(fact.role for fact in first if not room[fact.role])
    chosen: list[Fact] = []
    covered: set[str] = set()
    for fact in (*first, *(facts[at] for at in np.argsort(-merits))):
        worn = fact.role not in ("looks", "habits") and fact not in first and uses[fact.wording[-1]] > 1
        if (
            worn
            or not room[fact.role]
            or (len(chosen) >= FEWEST and any(nearby[words] for words in fact.wording))
        ):
            continue
        marks = {*fact.topics, *(word.removesuffix("s") for word in fact.text.split() if len(word) > 4)}
        if covered.isdisjoint(marks) and allowed(fact):
            room[fact.role] -= 1
            covered |= marks
            chosen.append(fact)
    return chosen
