"""Find the odds that fit some clauses and constraints: exactly if that is quick enough.

Kinds are named by their position in the problem. `counting` and `estimating` do the sums.
"""

import sys
from collections.abc import Sequence
from typing import NamedTuple

from wumpus.core import Place
from wumpus.plugins.reasoning import counting, counting_order
from wumpus.plugins.reasoning.constraints import Between, Constraint, Nearest
from wumpus.plugins.reasoning.estimating import estimate
from wumpus.plugins.reasoning.odds import Atom, Clauses, Contradiction, Odds, Prior, TooMany


class Problem(NamedTuple):
    """Kinds to lay out in a world of ``size`` places. The pairs in ``apart`` share no place."""

    priors: Sequence[Prior]
    clauses: Clauses
    constraints: Sequence[Constraint]
    apart: frozenset[tuple[int, int]]
    size: int

    def simplified(self) -> "Problem":
        """Return the same problem, with all that follows from one constraint alone worked in."""
        if not self.constraints:
            return self._replace(clauses=counting_order.simplest(self.priors, self.clauses))
        return _Propagation(self).finish()

    def solve(self, effort: int) -> list[Odds]:
        """Return each kind's odds in a `simplified` problem, or raise `TooMany`."""
        if all(prior.counts is None for prior in self.priors):
            return self._by_parts(effort)
        return counting.count(
            self.priors, self.clauses, self.apart, self.size, effort, self.constraints
        )

    def estimate(self, effort: int) -> list[Odds]:
        """Return odds for a `simplified` problem that is too large to count."""
        if not self.constraints:
            return estimate(self.priors, self.clauses, self.size)
        # Whatever is proved without the number of each kind holds with it too.
        uncounted = self._replace(priors=[prior._replace(counts=None) for prior in self.priors])
        return [odds._replace(exact=False) for odds in uncounted._by_parts(effort)]

    def _by_parts(self, effort: int) -> list[Odds]:
        """With no number to keep to, the parts that share no place can be weighed apart."""
        whole = counting.count(self.priors, {}, self.apart, self.size + 1, sys.maxsize)
        chances = [dict(odds.chances) for odds in whole]
        exact = True
        for part in counting_order.linked(self.clauses, self.constraints):
            priors = [
                Prior({p: prior.weights.get(p, prior.rest) for p in part.places}, 0, None)
                for prior in self.priors
            ]
            clauses = {clause: self.clauses[clause] for clause in part.clauses}
            try:
                found = counting.count(priors, clauses, self.apart, 0, effort, part.constraints)
            except TooMany:
                found = estimate(priors, clauses, 0, part.constraints)
                exact = False
            for known, odds in zip(chances, found, strict=True):
                known.update(odds.chances)
        return [Odds(known, odds.rest, exact) for known, odds in zip(chances, whole, strict=True)]


class _Propagation:
    """Rules places out, and in, by each constraint in turn, until none has more to say."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._priors = [prior._replace(weights=dict(prior.weights)) for prior in problem.priors]
        self._clauses = counting_order.simplest(self._priors, problem.clauses)
        self._ruled_out: set[Atom] = set()
        self._changed = True

    def finish(self) -> Problem:
        """Return the problem that is left."""
        constraints = self._problem.constraints
        while self._changed:
            self._changed = False
            reduced = (self._reduce(constraint) for constraint in constraints)
            constraints = list(dict.fromkeys(left for left in reduced if left))
            for kind, prior in enumerate(self._priors):
                zeros = {place: 0.0 for of, place in self._ruled_out if of == kind}
                self._priors[kind] = prior._replace(weights={**prior.weights, **zeros})
            self._clauses = counting_order.simplest(self._priors, self._clauses)
        return self._problem._replace(
            priors=self._priors, clauses=self._clauses, constraints=constraints
        )

    def _possible(self, kinds: frozenset[int], place: Place) -> frozenset[Atom]:
        return frozenset(
            (kind, place)
            for kind in kinds
            if self._priors[kind].weights.get(place, self._priors[kind].rest)
            if (kind, place) not in self._ruled_out
        )

    def _is_filled(self, atoms: frozenset[Atom]) -> bool:
        return any(self._clauses.get(frozenset([atom])) == 0 for atom in atoms)

    def _reduce(self, constraint: Constraint) -> Constraint | None:
        """Return a constraint without the places that are settled, or None if it says no more."""
        possible = {place: self._possible(constraint.kinds, place) for place in constraint.places}
        possible = {place: atoms for place, atoms in possible.items() if atoms}
        if isinstance(constraint, Between):
            return self._reduce_count(constraint, possible)
        return self._reduce_nearest(constraint, possible)

    def _reduce_count(
        self, count: Between, possible: dict[Place, frozenset[Atom]]
    ) -> Between | None:
        unsettled = {at: atoms for at, atoms in possible.items() if not self._is_filled(atoms)}
        filled = len(possible) - len(unsettled)
        fewest = max(count.fewest - filled, 0)
        most = min(count.most - filled, len(unsettled))
        if fewest > most:
            raise Contradiction
        if fewest == 0 and most == len(unsettled):
            return None
        if most == 0:
            self._ruled_out.update(*unsettled.values())
        elif fewest == len(unsettled):
            self._clauses.update(dict.fromkeys(unsettled.values(), 0.0))
        else:
            return Between(count.kinds, tuple(unsettled), fewest, most)
        self._changed = True
        return None

    def _reduce_nearest(
        self, nearest: Nearest, possible: dict[Place, frozenset[Atom]]
    ) -> Nearest | None:
        pairs = zip(nearest.places, nearest.ranks, strict=True)
        ranks = {place: rank for place, rank in pairs if place in possible}
        filled = [rank for place, rank in ranks.items() if self._is_filled(possible[place])]
        last = min(filled, default=max(nearest.ranks))
        allowed = [rank for rank in ranks.values() if rank % 2 == 0 and rank <= last]
        if not allowed:
            raise Contradiction
        for place, rank in ranks.items():
            if rank < min(allowed):
                self._ruled_out.update(possible[place])
                self._changed = True
        kept = {
            place: rank for place, rank in ranks.items() if min(allowed) <= rank <= max(allowed)
        }
        return Nearest(nearest.kinds, tuple(kept), tuple(kept.values()))
