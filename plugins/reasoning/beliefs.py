"""All that is known of where things are: a `Belief` for each kind, and the clauses over them."""

import copy
import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from wumpus.core import PLAYER, Frame, Place
from wumpus.plugins.reasoning import problem_terms
from wumpus.plugins.reasoning.constraints import Constraint
from wumpus.plugins.reasoning.evidence import (
    Clause,
    Evidence,
    Ranking,
    Support,
    Tally,
    kinds_of,
    places_of,
)
from wumpus.plugins.reasoning.index import ClaimIndex
from wumpus.plugins.reasoning.kind_belief import NEGLIGIBLE, Belief
from wumpus.plugins.reasoning.known_map import KnownMap
from wumpus.plugins.reasoning.odds import Clauses, Contradiction, Odds, TooMany, unproved
from wumpus.plugins.reasoning.solving import Problem

JOINT_EFFORT = 60_000
"""The most steps spent on counting kinds together, or on evidence that may err."""
EFFORT = 400_000
"""The most steps spent on counting one kind, before its odds are estimated."""


class Visit(NamedTuple):
    """The last ``frame`` that was read in a place, and how often the map had changed by then."""

    frame: Frame
    reshapes: int


class Beliefs:
    """``of`` holds each kind's belief. Whatever tells it something may raise `Contradiction`.

    ``provisional`` are clauses that will be thought out afresh as the map grows, by their percept.
    Counts give ``tallies``, and bearings give ``rankings``.
    """

    def __init__(self, index: ClaimIndex, known_map: KnownMap, start: Place) -> None:
        self.index = index
        self.known_map = known_map
        self.of: dict[str, Belief] = {}
        self.clauses: dict[Clause, Support] = {}
        self.provisional: dict[str, dict[Clause, Support]] = {}
        self.tallies: dict[Clause, Tally] = {}
        self.rankings: dict[Ranking, Evidence] = {}
        self.turn = 0
        self.visits: dict[Place, Visit] = {}
        self._odds: dict[str, Odds] = {}
        for kind, placed in index.placed.items():
            taken = sum(sum(index.placed[k].count) / 2 for k in placed.apart if k in self.of)
            free = known_map.size - (1 if PLAYER in placed.apart else 0) - taken
            belief = self.of[kind] = Belief(
                placed, index.most_extra(kind, known_map.size), known_map.size, free
            )
            if PLAYER in placed.apart:
                belief.clear(start, Evidence("visit"))
        self._related = {
            kind: [
                self.of[other] for other in {*self.kept_apart_from(kind), *index.sources_with(kind)}
            ]
            for kind in self.of
        }

    # Telling

    def clear(self, kind: str, places: Iterable[Place], evidence: Evidence | None = None) -> None:
        """Take in that no thing of a kind is in any of some places."""
        belief = self.of[kind]
        if not belief.most:
            return
        for place in places:
            if belief.clear(place, evidence):
                self.invalidate(kind)

    def find(self, kind: str, place: Place, evidence: Evidence) -> None:
        """Take in that a thing of a kind is in a place."""
        belief = self.of[kind]
        if place not in belief.present:
            if not belief.allows(place):
                raise Contradiction
            belief.present[place] = evidence
            self.add_clause(frozenset([(kind, place)]), Support(0.0, evidence))
            for other in self.of.keys() & belief.apart:
                self.clear(other, [place], Evidence("apart", by=kind))

    def add_clause(self, clause: Clause, support: Support) -> None:
        """Take in a clause."""
        kinds = {kind for kind, _ in clause}
        known = self.clauses.get(clause)
        if not clause and not support.factor:
            raise Contradiction
        if not clause or (known and not known.factor):
            return
        if len(kinds) == 1 and (belief := self.of[min(kinds)]).lone:
            belief.add_clause({place for _, place in clause}, support.factor, support.evidence)
        else:
            factor = support.factor * (known.factor if known else 1.0)
            self.clauses[clause] = Support(
                factor and min(max(factor, NEGLIGIBLE), 1e12), support.evidence
            )
        for kind in kinds:
            self.invalidate(kind)

    def add_tally(self, clause: Clause, tally: Tally) -> None:
        """Take in how many of a clause's places hold one of its kinds."""
        size = len(places_of(clause))
        if known := self.tallies.get(clause):
            tally = Tally(
                max(tally.fewest, known.fewest), min(tally.most, known.most), tally.evidence
            )
        if tally.fewest > min(tally.most, size):
            raise Contradiction
        things = sum(self.of[kind].most for kind in kinds_of(clause))
        if tally != known and (tally.fewest > 1 or tally.most < min(size, things)):
            self.tallies[clause] = tally
            for kind in kinds_of(clause):
                self.invalidate(kind)

    def add_ranking(self, ranking: Ranking, evidence: Evidence) -> None:
        """Take in which groups of places may hold the nearest thing. Add its clause as well."""
        kinds = kinds_of(ranking[0])
        several = sum(self.of[kind].most for kind in kinds) > 1
        if several and len(ranking) > 1 and ranking not in self.rankings:
            self.rankings[ranking] = evidence
            for kind in kinds:
                self.invalidate(kind)

    def invalidate(self, kind: str) -> None:
        """Note that what is known of a kind has changed."""
        self._odds.pop(kind, None)
        if self._odds and not self._is_independent(kind):
            self._odds.clear()

    def fold_clauses(self, kind: str) -> None:
        """Fold the clauses about a kind into its weights, now that only one is left."""
        for clause in [c for c in self.clauses if all(k == kind for k, _ in c)]:
            self.add_clause(clause, self.clauses.pop(clause))

    def drop_from_clauses(self, kind: str) -> None:
        """Take in that none of a kind is left, so that other kinds must meet its clauses."""
        naming = [item for item in self.clauses.items() if any(k == kind for k, _ in item[0])]
        self.forget(kind)
        for clause, support in naming:
            self.add_clause(frozenset(atom for atom in clause if atom[0] != kind), support)

    def keep_apart(self, kind: str) -> None:
        """Rule a kind out of the places that are known to hold what it keeps apart from."""
        if not self.of[kind].moved:
            return
        for other in self.of[kind].apart:
            if other in self.of:
                self.clear(kind, self.of[other].present, Evidence("apart", by=other))

    def forget(self, kind: str, places: Collection[Place] | None = None) -> None:
        """Drop the clauses that need a kind to be where it was, anywhere or in some places."""

        def holds(clause: Clause) -> bool:
            return not any(k == kind and (places is None or at in places) for k, at in clause)

        self.clauses = {clause: why for clause, why in self.clauses.items() if holds(clause)}
        for percept, provisional in self.provisional.items():
            self.provisional[percept] = {c: why for c, why in provisional.items() if holds(c)}
        self.rankings = {r: why for r, why in self.rankings.items() if all(map(holds, r))}
        for clause in [clause for clause in self.tallies if not holds(clause)]:
            tally = self.tallies.pop(clause)
            if places is not None:
                self._shorten_tally(clause, tally, places)
        present = self.of[kind].present
        for place in list(present if places is None else places):
            present.pop(place, None)
        self._odds.clear()

    def _shorten_tally(self, clause: Clause, tally: Tally, without: Collection[Place]) -> None:
        """Keep what a tally says of the rest of its places."""
        dropped = places_of(clause).intersection(without)
        filled = {at for kind, at in clause if at in dropped and at in self.of[kind].present}
        rest = frozenset(atom for atom in clause if atom[1] not in dropped)
        fewest = max(0, tally.fewest - len(dropped))
        if rest and rest not in self.tallies:
            self.tallies[rest] = Tally(
                fewest, tally.most - len(filled), Evidence("earlier", value=self.turn)
            )

    def keep_proofs_of_others(self, kind: str) -> None:
        """Keep what was proved of other kinds by evidence that is about to go out of date."""
        others = [other for other in self._group(kind) if other != kind]
        earlier = Evidence("earlier", by=kind, value=self.turn)
        for other, odds in [(other, self.odds(other)) for other in others]:
            belief = self.of[other]
            for place, chance in odds.chances.items():
                if chance == 0 and belief.allows(place):
                    belief.clear(place, earlier)
                elif chance == 1 and not belief.lone:
                    self.clauses.setdefault(frozenset([(other, place)]), Support(0.0, earlier))

    def allow_sharing(self, kind: str, keeps_from: Collection[str]) -> None:
        """Take in that a kind may now share a place with any but these."""
        for other in self.of[kind].apart.difference(keeps_from):
            self.of[kind].apart.discard(other)
            if other in self.of:
                self.of[other].apart.discard(kind)

    # Asking

    def supposing(self, kind: str, place: Place, *, there: bool) -> "Beliefs":
        """Return a copy, only to be asked, in which a kind is known to be in a place, or not."""
        supposed = copy.copy(self)
        supposed.of = {each: copy.copy(belief) for each, belief in self.of.items()}
        supposed.clauses = dict(self.clauses)
        supposed._odds = dict(self._odds)
        belief = supposed.of[kind]
        belief.weights = dict(belief.weights)
        belief.clauses = {}
        if there:
            supposed.add_clause(frozenset([(kind, place)]), Support(0.0, Evidence("supposed")))
        else:
            supposed.clear(kind, [place])
        return supposed

    def kept_apart_from(self, kind: str) -> list[str]:
        """Return the kinds whose odds are weighed together with one's, as they keep apart."""
        tracked_kinds = self.index.tracked_kinds
        return (
            [k for k in tracked_kinds if k in self.of[kind].apart] if kind in tracked_kinds else []
        )

    def _is_independent(self, kind: str) -> bool:
        return not any(other.most for other in self._related[kind])

    def _is_measured(self, kind: str) -> bool:
        """Say whether a tally or a ranking speaks of a kind."""
        return any(kind in kinds_of(clause) for clause in self._measured_clauses())

    def _measured_clauses(self) -> Iterator[Clause]:
        yield from self.tallies
        for ranking in self.rankings:
            yield ranking[0]

    def is_exact(self, kind: str) -> bool:
        """Say whether a kind's odds leave out nothing that bears on them."""
        belief = self.of[kind]
        if not belief.most:
            return True
        for other in self.of.values():
            if other.was_dealt and other.kind in belief.began_apart:
                weighed = other.kind in self.index.tracked_kinds and other.exact
                if not (weighed and belief.is_numbered and other.is_numbered):
                    return False
        return belief.exact

    def may_hold(self, kind: str, place: Place) -> bool:
        """Say whether a kind is not proved absent from a place."""
        if not self.of[kind].allows(place):
            return False
        is_free = self.of[kind].lone or self.of[kind].counts is None
        if is_free and self._is_independent(kind) and not self._is_measured(kind):
            return True
        return self.odds(kind).at(place) > 0

    def odds(self, kind: str) -> Odds:
        """Return a kind's chances, in the light of everything."""
        if kind not in self._odds:
            self._odds.update(self._solve(self._group(kind), together=True))
        return self._odds[kind]

    def own_odds(self, kind: str) -> Odds:
        """Return a kind's chances as if it could share a place with any other."""
        return self._solve(self._group(kind, together=False), together=False)[kind]

    def expected(self, kind: str) -> float:
        """Return how many places a kind is expected to fill."""
        odds = self.odds(kind)
        return sum(odds.chances.values()) + odds.rest * max(
            0, self.known_map.size - len(odds.chances)
        )

    def any_in(self, kind: str, places: Iterable[Place]) -> float:
        """Return the chance that at least one of some places holds a kind."""
        odds = self.odds(kind)
        belief = self.of[kind]
        places = set(places)
        chances = [chance for place in places if (chance := odds.at(place))]
        if not chances or 1 in chances:
            return float(bool(chances))
        suspects = [[at for at, p in odds.chances.items() if p]] if belief.fewest else []
        if odds.rest:
            suspects = []
        for clause, support in self.clauses.items():
            if not support.factor and all(k == kind for k, _ in clause):
                suspects.append([at for _, at in clause if odds.at(at)])
        if any(places.issuperset(some) for some in suspects):
            return 1.0
        # With all else ruled out, these may be the last places, though no warning names them.
        is_cornered = belief.lone and odds.rest and math.isclose(sum(chances), 1)
        if (is_cornered or self._is_measured(kind)) and not self._could_lack(kind, places):
            return 1.0
        none = 1.0
        for chance in chances:
            none = none - chance if belief.lone else none * (1 - chance)
        return unproved(1 - none)

    def _could_lack(self, kind: str, places: Iterable[Place]) -> bool:
        supposed = self
        try:
            for place in places:
                supposed = supposed.supposing(kind, place, there=False)
            supposed.odds(kind)
        except Contradiction:
            return False
        return True

    def all_clauses(self) -> Iterator[tuple[Clause, Support]]:
        """Yield every clause, the provisional ones too."""
        yield from self.clauses.items()
        for provisional in self.provisional.values():
            yield from provisional.items()

    def _group(self, kind: str, *, together: bool = True) -> list[str]:
        """Return the kinds that bear on one, through clauses or by keeping apart."""
        if self._is_independent(kind) or not self.of[kind].most:
            return [kind]
        group = [kind]
        shared = [kinds_of(clause) for clause, _ in self.all_clauses()]
        shared += map(kinds_of, self._measured_clauses())
        for member in group:
            tied = set().union(*(kinds for kinds in shared if member in kinds))
            if together:
                tied.update(
                    k for k in self.index.tracked_kinds if self.are_weighed_apart(member, k)
                )
            group += [k for k in self.of if k in tied and k not in group and self.of[k].most]
        return [k for k in self.of if k in group]

    def are_weighed_apart(self, one: str, other: str) -> bool:
        """Say whether two kinds keep apart: now, or where they began if one has ``origins``."""
        first = self.of[one]
        second = self.of[other]
        if first.origins is None and second.origins is None:
            return other in first.apart
        at_first = all(belief.origins is not None or not belief.moved for belief in (first, second))
        return at_first and other in first.began_apart

    def problem_with(self, kind: str, *, together: bool) -> tuple[list[str], Problem]:
        """Return the kinds that bear on one, and the problem of laying them out."""
        group = self._group(kind, together=together)
        return group, self._problem(group, *self._evidence(group), together=together)

    def _evidence(self, group: Sequence[str]) -> tuple[Clauses, list[Constraint]]:
        clauses = problem_terms.numbered_clauses(group, self.all_clauses())
        return clauses, list(problem_terms.constraints_of(group, self.tallies, self.rankings))

    def _solve(self, group: Sequence[str], *, together: bool) -> dict[str, Odds]:
        clauses, constraints = self._evidence(group)
        if len(group) == 1 and self.of[group[0]].lone and not (clauses or constraints):
            belief = self.of[group[0]]
            return {group[0]: belief.lone_odds(belief.weights, self.known_map.size)}
        problem = self._problem(group, clauses, constraints, together=together)
        effort = JOINT_EFFORT if problem.apart or any(problem.clauses.values()) else EFFORT
        try:
            found = problem.solve(effort)
        except TooMany:
            if problem.apart:
                return {kind: self.own_odds(kind)._replace(exact=False) for kind in group}
            found = problem.estimate(effort)
        return {
            kind: problem_terms.by_present_place(self.of[kind], prior, odds)
            for kind, prior, odds in zip(group, problem.priors, found, strict=True)
        }

    def _problem(
        self,
        group: Sequence[str],
        clauses: Clauses,
        constraints: Sequence[Constraint],
        *,
        together: bool,
    ) -> Problem:
        number = {kind: position for position, kind in enumerate(group)}
        priors = problem_terms.priors_of([self.of[kind] for kind in group], clauses, constraints)
        apart = frozenset(
            (number[a], number[b])
            for a in group
            for b in group
            if together and self.are_weighed_apart(a, b)
        )
        return Problem(priors, clauses, constraints, apart, self.known_map.size).simplified()
