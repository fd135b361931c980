"""DPLL: set what the clauses force, try a symbol both ways, and back up at a contradiction.

A try that played no part in a contradiction is not made the other way, since it would only
meet the same one.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from wumpus.plugins.propositional.clauses import Clause, Labelled, Variables
from wumpus.plugins.propositional.problem import (
    Entailment,
    SearchResult,
    TooLong,
    Working,
    by_contradiction,
    first_few,
)

MOST_STEPS = 200_000
MOST_TRIES_AT_ONCE = 400


def dpll(problem: Entailment) -> Working:
    """Solve a problem by DPLL. Only what was set on the way to a contradiction is shown."""
    return by_contradiction(problem, lambda clauses, names: _Solver(clauses, names).search())


class _Failure(NamedTuple):
    """A contradiction: the literals, set earlier, that it ``needs``, and how it is reached."""

    needs: set[int]
    lines: list[str]


class _Solver:
    def __init__(self, clauses: Labelled, variables: Variables) -> None:
        self._clauses = clauses
        self._variables = variables
        self._holding: dict[int, list[Clause]] = defaultdict(list)
        for clause in clauses:
            for literal in clause:
                self._holding[literal].append(clause)
        # The literals that are true, in order, each with the clause that forced it.
        self._true: dict[int, Clause | None] = {}
        self._steps = 0

    def search(self) -> SearchResult:
        failure = self._solve([clause for clause in self._clauses if len(clause) <= 1], 0)
        if failure:
            return SearchResult(False, failure.lines)
        helpers = self._variables.helpers
        held = [self._variables.names[n] for n in self._true if n > 0 and n not in helpers]
        named = f"only {first_few(held)}" if held else "no symbol"
        return SearchResult(
            True, [f"  No contradiction: the clauses linked to it are met with {named} true."]
        )

    def _solve(self, touched: Iterable[Clause], depth: int) -> _Failure | None:
        """Go on from the clauses that were just shortened. Leave a model in place, or fail."""
        if depth > MOST_TRIES_AT_ONCE:
            raise TooLong(f"DPLL stops at {MOST_TRIES_AT_ONCE} tries within each other")
        start = len(self._true)
        indent = "  " * (min(depth, 12) + 1)
        failure: _Failure | None
        if (broken := self._propagate(touched)) is not None:
            line = f"{indent}Contradiction: {self._cited(broken)} cannot be met."
            failure = _Failure({-literal for literal in broken}, [line])
        else:
            failure = self._split(depth, indent)
        while failure and len(self._true) > start:
            literal, clause = self._true.popitem()
            if literal in failure.needs and clause:
                failure.needs.remove(literal)
                failure.needs.update(-other for other in clause - {literal})
                failure.lines.insert(0, f"{indent}{self._forced(literal, clause)}")
        return failure

    def _propagate(self, touched: Iterable[Clause]) -> Clause | None:
        """Set each literal that is the last hope of its clause. Return a clause that has none."""
        waiting = list(touched)
        for clause in waiting:
            if self._true.keys().isdisjoint(clause):
                hopes = [literal for literal in clause if -literal not in self._true]
                if not hopes:
                    return clause
                if len(hopes) == 1:
                    waiting += self._set(hopes[0], clause)
        return None

    def _split(self, depth: int, indent: str) -> _Failure | None:
        variable = self._choose()
        if variable is None:
            return None
        both = _Failure(set(), [])
        for literal in (variable, -variable):
            failure = self._solve(self._set(literal, None), depth + 1)
            if failure is None:
                return None
            del self._true[literal]
            if literal not in failure.needs:
                outdented = [line.replace(indent + "  ", indent, 1) for line in failure.lines]
                return _Failure(failure.needs, outdented)
            both.needs.update(failure.needs - {literal})
            both.lines.extend([f"{indent}Try {self._variables.literal(literal)}:", *failure.lines])
        return both

    def _choose(self) -> int | None:
        """Pick from the shortest clause that would fail if all symbols left were false."""
        shortest: list[int] = []
        self._spend(len(self._clauses) // 20)
        for clause in self._clauses:
            if self._true.keys().isdisjoint(clause):
                hopes = [literal for literal in clause if -literal not in self._true]
                if min(hopes) > 0 and (not shortest or len(hopes) < len(shortest)):
                    shortest = hopes
        return min(shortest, default=None)

    def _set(self, literal: int, clause: Clause | None) -> list[Clause]:
        """Make a literal true, and return the clauses that this shortens."""
        self._spend(1)
        self._true[literal] = clause
        return self._holding[-literal]

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise TooLong(f"DPLL stops after {MOST_STEPS:,} steps")

    def _forced(self, literal: int, clause: Clause) -> str:
        name = self._variables.literal(literal)
        if len(clause) == 1:
            return f"{name}   ({self._clauses[clause]})"
        return f"{name}   forced by {self._cited(clause)}"

    def _cited(self, clause: Clause) -> str:
        return f"{self._variables.clause(clause)} ({self._clauses[clause]})"
