"""Turn sentences into clauses: conjunctive normal form, in the numbers that DIMACS uses."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from wumpus.plugins.propositional.sentences import And, Count, Iff, Implies, Not, Or, Sentence

Clause: TypeAlias = frozenset[int]
"""Literals of which one is true. A literal is a variable's number, below 0 if it is negated."""
Labelled: TypeAlias = dict[Clause, str]
"""Clauses, each with the label of the sentence that it came from."""

# Past so many clauses, a part of a sentence gets a helper variable to stand for it.
_MOST_MULTIPLIED_OUT = 64
_MOST_PAIRED = 16


class Variables:
    """Numbers the symbols from 1, and the helper variables that keep clauses few.

    A helper is named ``_1``, ``_2`` and so on. Helpers change nothing that can be proved of
    the symbols: any model of a sentence can be extended to one of its clauses.
    """

    def __init__(self, symbols: Iterable[str] = ()) -> None:
        self.numbers: dict[str, int] = {}
        self.names = [""]
        self.helpers: set[int] = set()
        for symbol in symbols:
            self.number(symbol)

    def number(self, symbol: str) -> int:
        """Return a symbol's number, which is given when it is first asked for."""
        if symbol not in self.numbers:
            self.numbers[symbol] = len(self.names)
            self.names.append(symbol)
        return self.numbers[symbol]

    def helper(self) -> int:
        """Return the number of a new helper variable."""
        number = self.number(f"_{len(self.helpers) + 1}")
        self.helpers.add(number)
        return number

    def literal(self, literal: int) -> str:
        """Write a literal."""
        return ("~" if literal < 0 else "") + self.names[abs(literal)]

    def clause(self, clause: Clause) -> str:
        """Write a clause. The empty one is false."""
        in_order = sorted(clause, key=lambda literal: self.names[abs(literal)])
        return " | ".join(map(self.literal, in_order)) or "False"


def labelled(sentences: Iterable[tuple[str, Sentence]], variables: Variables) -> Labelled:
    """Return the clauses of some sentences, each of which comes with a label."""
    found: Labelled = {}
    for label, sentence in sentences:
        for clause in clauses_of(sentence, variables):
            found.setdefault(clause, label)
    return found


def clauses_of(sentence: Sentence, variables: Variables) -> list[Clause]:
    """Return clauses that can be met just when a sentence can, and by the same symbols."""
    converter = _Converter(variables)
    found = converter.convert(sentence, holds=True)
    return [c for c in dict.fromkeys([*found, *converter.definitions]) if not is_always_met(c)]


def is_always_met(clause: Clause) -> bool:
    """Say whether a clause holds a literal and its opposite."""
    return any(-literal in clause for literal in clause)


def linked_to(start: Iterable[int], clauses: Labelled) -> Labelled:
    """Keep the clauses that share a variable with some literals, or with a clause that is kept.

    If the others can be met at all, they cannot bear on those literals.
    """
    naming: dict[int, list[Clause]] = defaultdict(list)
    for clause in clauses:
        for literal in clause:
            naming[abs(literal)].append(clause)
    kept: set[Clause] = {frozenset()}
    waiting = [abs(literal) for literal in start]
    while waiting:
        for clause in naming.pop(waiting.pop(), ()):
            if clause not in kept:
                kept.add(clause)
                waiting += map(abs, clause)
    return {clause: label for clause, label in clauses.items() if clause in kept}


class _Converter:
    """``definitions`` gathers the clauses that give helper variables their meaning."""

    def __init__(self, variables: Variables) -> None:
        self._variables = variables
        self._done: dict[tuple[int, bool], list[Clause]] = {}
        self.definitions: list[Clause] = []

    def convert(self, sentence: Sentence, *, holds: bool) -> list[Clause]:
        # Each side of <=> is needed both ways, which would double the work at every level.
        key = (id(sentence), holds)
        if key not in self._done:
            self._done[key] = self._convert(sentence, holds)
        return self._done[key]

    def _convert(self, sentence: Sentence, holds: bool) -> list[Clause]:
        match sentence:
            case str():
                number = self._variables.number(sentence)
                return [frozenset([number if holds else -number])]
            case Not(part):
                return self.convert(part, holds=not holds)
            case And(parts) | Or(parts):
                each = [self.convert(part, holds=holds) for part in parts]
                needs_all = isinstance(sentence, And) == holds
                return list(itertools.chain(*each)) if needs_all else self._either(each)
            case Implies(premise, conclusion):
                each = [
                    self.convert(premise, holds=not holds),
                    self.convert(conclusion, holds=holds),
                ]
                return self._either(each) if holds else [*each[0], *each[1]]
            case Iff(left, right):
                forward = [self.convert(left, holds=False), self.convert(right, holds=holds)]
                back = [self.convert(left, holds=True), self.convert(right, holds=not holds)]
                return [*self._either(forward), *self._either(back)]
            case Count(fewest, most, parts) if holds:
                return [*self._at_least(fewest, parts), *self._at_most(most, parts)]
            case Count(fewest, most, parts):
                too_few, too_many = (
                    self._at_most(fewest - 1, parts),
                    self._at_least(most + 1, parts),
                )
                return self._either([too_few, too_many])

    def _either(self, options: Sequence[list[Clause]]) -> list[Clause]:
        """Return clauses that are met when all of one option's are."""
        if math.prod(map(len, options)) > _MOST_MULTIPLIED_OUT:
            return [frozenset(map(self._literal_for, options))]
        merged = (frozenset[int]().union(*picked) for picked in itertools.product(*options))
        return [clause for clause in merged if not is_always_met(clause)]

    def _literal_for(self, clauses: list[Clause]) -> int:
        """Return a literal that can be true only if some clauses are met."""
        if len(clauses) == 1 and len(clauses[0]) == 1:
            return min(clauses[0])
        helper = self._variables.helper()
        self.definitions += [clause | {-helper} for clause in clauses]
        return helper

    def _at_most(self, most: int, parts: Sequence[Sentence]) -> list[Clause]:
        if most >= len(parts):
            return []
        if most < 0:
            return [frozenset()]
        held = [-self._literal_for(self.convert(part, holds=False)) for part in parts]
        if most == 0 or (most == 1 and len(parts) <= _MOST_PAIRED):
            groups = itertools.combinations(held, most + 1)
            return [frozenset(-literal for literal in group) for group in groups]
        # Sinz's sequential counter: so_far[n] is true if more than n of the parts so far hold.
        clauses: list[Clause] = []
        so_far: list[int] = []
        for literal in held:
            if len(so_far) == most:
                clauses.append(frozenset([-literal, -so_far[-1]]))
            now = [self._variables.helper() for _ in range(min(len(so_far) + 1, most))]
            clauses.append(frozenset([-literal, now[0]]))
            clauses += [frozenset([-a, b]) for a, b in zip(so_far, now, strict=False)]
            clauses += [frozenset([-literal, -a, b]) for a, b in zip(so_far, now[1:], strict=False)]
            so_far = now
        return clauses

    def _at_least(self, fewest: int, parts: Sequence[Sentence]) -> list[Clause]:
        if fewest <= 0:
            return []
        if fewest > len(parts):
            return [frozenset()]
        held = [self._literal_for(self.convert(part, holds=True)) for part in parts]
        if fewest == 1 or len(parts) <= 4:
            return list(map(frozenset, itertools.combinations(held, len(held) - fewest + 1)))
        # The same counter, read back: so_far[n] is true only if more than n of them hold.
        clauses: list[Clause] = []
        so_far: list[int] = []
        for literal in held:
            now = [self._variables.helper() for _ in range(min(len(so_far) + 1, fewest))]
            for n, helper in enumerate(now):
                already = so_far[n : n + 1]
                clauses.append(frozenset([-helper, *already, literal]))
                if n:
                    clauses.append(frozenset([-helper, *already, so_far[n - 1]]))
            so_far = now
        return [*clauses, frozenset([so_far[-1]])]
