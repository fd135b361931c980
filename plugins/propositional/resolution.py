"""Resolution: derive clauses from pairs of others, until the empty one comes or no new one does.

Symbols are resolved away one at a time, the cheapest first, as Davis and Putnam did. That
loses no proof, and makes far fewer clauses than resolving every pair.
"""

import heapq
from collections import defaultdict

from wumpus.plugins.propositional.clauses import Clause, Labelled, Variables, is_always_met
from wumpus.plugins.propositional.problem import (
    Entailment,
    SearchResult,
    TooLong,
    Working,
    by_contradiction,
)

MOST_RESOLUTIONS = 5_000

_EMPTY: Clause = frozenset()


def resolve(problem: Entailment) -> Working:
    """Solve a problem by resolution. Only the steps that a proof rests on are shown."""
    return by_contradiction(problem, lambda clauses, names: _Resolution(clauses, names).search())


class _Resolution:
    def __init__(self, given: Labelled, variables: Variables) -> None:
        self._given = given
        self._variables = variables
        self._parents: dict[Clause, tuple[Clause, Clause, int]] = {}
        self._holding: dict[int, dict[Clause, None]] = defaultdict(dict)
        self._units: list[tuple[int, int]] = []
        self._depths: dict[Clause, int] = {}
        self._resolutions = 0
        # A step with a single literal only shortens a clause, and is not counted against this.
        self._steps_left = MOST_RESOLUTIONS
        self._by_least: dict[int, dict[Clause, None]] = defaultdict(dict)
        for clause in given:
            self._keep(clause, 0)

    def search(self) -> SearchResult:
        while _EMPTY not in self._depths:
            literal = self._next_literal()
            if literal is None:
                done = f"{self._resolutions:,} resolution{'' if self._resolutions == 1 else 's'}"
                return SearchResult(
                    True, [f"  After {done} nothing new follows, and no contradiction."]
                )
            self._resolve_away(literal)
        return SearchResult(False, self._proof())

    def _next_literal(self) -> int | None:
        """Prefer a clause of one literal, which only shortens others, and the soonest found."""
        while self._units:
            _, literal = heapq.heappop(self._units)
            if self._holding[literal]:
                return literal
        held = [literal for literal, clauses in self._holding.items() if clauses]
        return min(held, key=self._cost, default=None)

    def _cost(self, literal: int) -> int:
        return len(self._holding[literal]) * len(self._holding.get(-literal, ()))

    def _resolve_away(self, literal: int) -> None:
        having = list(self._holding[literal])
        opposing = list(self._holding[-literal])
        for clause in (*having, *opposing):
            self._drop(clause)
        if frozenset([literal]) in having:
            having = [frozenset([literal])]
        else:
            self._steps_left -= len(having) * len(opposing)
        if self._steps_left < 0:
            raise TooLong(f"resolution stops after {MOST_RESOLUTIONS:,} steps")
        for first in having:
            for second in opposing:
                self._resolutions += 1
                resolvent = (first | second) - {literal, -literal}
                if self._is_news(resolvent):
                    self._parents[resolvent] = (first, second, abs(literal))
                    self._keep(resolvent, self._depths[first] + self._depths[second] + 1)

    def _is_news(self, clause: Clause) -> bool:
        if clause in self._depths or is_always_met(clause):
            return False
        return not any(other <= clause for literal in clause for other in self._by_least[literal])

    def _keep(self, clause: Clause, depth: int) -> None:
        self._depths[clause] = depth
        for literal in clause:
            self._holding[literal][clause] = None
        self._by_least[min(clause, default=0)][clause] = None
        if len(clause) == 1:
            heapq.heappush(self._units, (depth, min(clause)))

    def _drop(self, clause: Clause) -> None:
        self._by_least[min(clause)].pop(clause, None)
        for literal in clause:
            self._holding[literal].pop(clause, None)

    def _proof(self) -> list[str]:
        used = set[Clause]()
        waiting = [_EMPTY]
        while waiting:
            if (clause := waiting.pop()) not in used:
                used.add(clause)
                waiting += self._parents[clause][:2] if clause in self._parents else ()
        in_order = [clause for clause in self._depths if clause in used]
        numbers = {clause: number for number, clause in enumerate(in_order, 1)}
        texts = {clause: self._variables.clause(clause) for clause in in_order}
        width = min(max(map(len, texts.values())), 64)
        lines = []
        for clause, number in numbers.items():
            source = self._given.get(clause)
            if source is None:
                first, second, variable = self._parents[clause]
                low, high = sorted([numbers[first], numbers[second]])
                source = f"{low} with {high}, on {self._variables.names[variable]}"
            lines.append(f"{number:4}. {texts[clause].ljust(width)}   {source}")
        return [*lines, "  That is the empty clause: a contradiction."]
