"""Steers a grammar to a word, however rarely chance would bring it up."""

from collections import defaultdict, deque
from collections.abc import Iterable
from contextlib import suppress

from doggerel.bots.grammar.symbols import CorpusSymbols
from doggerel.core.errors import UnknownWord
from doggerel.core.grammar import Alternative, DeadEnd, Rule, Rules, Symbol
from doggerel.core.text.tokens import holds


def towards(word: str, rules: Rules, symbols: CorpusSymbols, used: Iterable[str]) -> dict[str, Rule]:
    """For each symbol that can lead to the word, the alternatives that do."""
    leading: dict[str, list[Alternative]] = defaultdict(list)
    users: dict[str, list[tuple[str, Alternative]]] = defaultdict(list)
    for name in used:
        with suppress(DeadEnd, UnknownWord):
            for alternative in symbols.rule(name, word).alternatives:
                if holds(str(alternative.parts[0]), word):
                    leading[name].append(alternative)
    for name, rule in rules.by_name.items():
        for alternative in rule.alternatives if name in rules.reached else ():
            parts = list(alternative.walk())
            if any(isinstance(part, str) and holds(part, word) for part in parts):
                leading[name].append(alternative)
                continue
            for symbol in dict.fromkeys(part.name for part in parts if isinstance(part, Symbol)):
                users[symbol].append((name, alternative))
    if not leading:
        raise UnknownWord("that word is not in the grammar")

    waiting = deque(leading)
    while waiting:
        for name, alternative in users[waiting.popleft()]:
            if name not in leading:
                waiting.append(name)
            leading[name].append(alternative)
    return {name: Rule(alternatives) for name, alternatives in leading.items()}
