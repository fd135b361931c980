"""All that is certain in the reasoner's beliefs, as plain statements with their evidence.

Nothing is worked out here, and no rule is modelled anew. `prover` draws the conclusions.
"""

import functools
import itertools
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from wumpus.core import Place
from wumpus.plugins.reasoning.beliefs import Beliefs
from wumpus.plugins.reasoning.evidence import Evidence
from wumpus.plugins.reasoning.kind_belief import Belief

Atom: TypeAlias = tuple[str, Place]
"""That a thing of a kind is in a place."""
Option: TypeAlias = tuple[Atom, ...]
"""Atoms that count as one: it is met if any of them is true."""

# A world of so few places is spoken of whole. In a larger one, only what has been seen is.
_SMALL_WORLD = 36


class Premise(NamedTuple):
    """That ``fewest`` to ``most`` of some ``options`` are met.

    Besides the reasoner's own, the ``how`` of its evidence may be ``number``, for how many
    there are of the kind ``by``, or ``apart``, for two kinds that share no place.
    """

    options: tuple[Option, ...]
    fewest: int
    most: int
    evidence: Evidence
    given: Atom | None = None
    """If there is one, the premise holds only where this atom does."""

    @property
    def atoms(self) -> list[Atom]:
        """The atoms of all its options."""
        return [atom for option in self.options for atom in option]


class Premises:
    """What is certain of some ``kinds``. ``places`` are those spoken of, ``also`` among them."""

    def __init__(
        self, beliefs: Beliefs, kinds: Sequence[str], also: Collection[Place] = ()
    ) -> None:
        self.beliefs = beliefs
        self.kinds = kinds
        self._also = also
        self._absences: dict[Atom, list[Evidence]] = {}

    @functools.cached_property
    def places(self) -> list[Place]:
        known_map = self.beliefs.known_map
        places = {*known_map.visited, *known_map.frontier, *known_map.named, *self._also}
        if known_map.public and known_map.size <= _SMALL_WORLD:
            places.update(known_map.public.places)
        for kind in self.kinds:
            places.update(self.beliefs.of[kind].weights, self.beliefs.of[kind].absent)
        places.update(place for warning in self.warnings for _, place in warning.atoms)
        places.update(premise.given[1] for premise in self.bearings if premise.given)
        return sorted(places)

    def absence(self, atom: Atom) -> list[Evidence]:
        """Return each piece of evidence that rules an atom out by itself."""
        if atom not in self._absences:
            self._absences[atom] = self._find_absence(atom)
        return self._absences[atom]

    def _find_absence(self, atom: Atom) -> list[Evidence]:
        kind, place = atom
        belief = self.beliefs.of[kind]
        if not belief.most:
            return [Evidence("none")]
        if belief.allows(place):
            return list(self._first_places(kind, place))
        found = [e for e in belief.absent.get(place, ()) if not self._is_apart_from(e, atom)]
        if found or belief.absent.get(place):
            return found
        move = belief.last_move
        if move and not move.after.at(place):
            return [Evidence("unreached")]
        if any(place not in places for places in _lone_clauses(belief)):
            return []
        if place in self.beliefs.known_map.always_empty:
            return [Evidence("barren")]
        return [Evidence("earlier")]

    @functools.cached_property
    def taught(self) -> Sequence[str] | None:
        """The ideas that a teaching level counts on, the newest last."""
        return next((deal.ideas for deal in self.beliefs.index.redeals if deal.ideas), None)

    def is_taught(self, idea: str) -> bool:
        """Say whether a player of this level is expected to know an idea."""
        return self.taught is None or idea in self.taught

    def _first_places(self, kind: str, place: Place) -> Iterator[Evidence]:
        """Yield that a thing which has moved began in a place, and so apart from a kind."""
        for other in self.beliefs.of.values():
            if other.origins is not None and self.beliefs.are_weighed_apart(kind, other.kind):
                began = {
                    first for at in other.origins if other.allows(at) for first in other.origins[at]
                }
                if began == {place} and other.fewest and not self.beliefs.of[kind].moved:
                    yield Evidence("began", by=other.kind)

    def _is_apart_from(self, evidence: Evidence, atom: Atom) -> bool:
        """Say whether some evidence of absence is only that a thing, still there, is in the way."""
        kind, place = atom
        if evidence.how != "apart" or evidence.by not in self.kinds:
            return False
        return place in self.beliefs.of[evidence.by].present and evidence.by in self.rivals[kind]

    @functools.cached_property
    def rivals(self) -> dict[str, list[str]]:
        """For each kind, the others with which the reasoner lets it share no place."""
        beliefs = self.beliefs
        return {
            kind: [
                other
                for other in beliefs.kept_apart_from(kind)
                if other != kind and other in self.kinds and beliefs.of[other].most
            ]
            for kind in self.kinds
        }

    @functools.cached_property
    def warnings(self) -> list[Premise]:
        """The premises that things are somewhere: warnings, counted or not, and what was met."""
        beliefs = self.beliefs
        found = []
        for clause, tally in beliefs.tallies.items():
            by_place: dict[Place, list[Atom]] = defaultdict(list)
            for atom in sorted(clause):
                by_place[atom[1]].append(atom)
            options = tuple(tuple(by_place[place]) for place in sorted(by_place))
            found.append(Premise(options, tally.fewest, tally.most, tally.evidence))
        for clause, support in beliefs.all_clauses():
            is_counted = clause in beliefs.tallies and beliefs.tallies[clause].fewest
            if not (support.factor or is_counted):
                found.append(_one_of(clause, support.evidence))
        for kind in self.kinds:
            for places, evidence in _lone_clauses(beliefs.of[kind]).items():
                found.append(_one_of(((kind, place) for place in places), evidence))
        return [p for p in found if all(kind in self.kinds for kind, _ in p.atoms)]

    @functools.cached_property
    def bearings(self) -> list[Premise]:
        """The premises that a thing off a percept's bearing is not the nearest."""
        found = []
        for groups, evidence in self.beliefs.rankings.items():
            if all(kind in self.kinds for group in groups for kind, _ in group):
                for index in range(1, len(groups), 2):
                    nearer = _one_of(itertools.chain(*groups[0:index:2]), evidence)
                    found += [nearer._replace(given=atom) for atom in sorted(groups[index])]
        return found

    @functools.cached_property
    def numbers(self) -> list[Premise]:
        """The premises of how many places each kind fills, at least and at most."""
        return [premise for kind in self.kinds for premise in self._numbers(self.beliefs.of[kind])]

    def numbers_in_full(self) -> list[Premise]:
        """Return `numbers` as rules of the game, which stay the same from turn to turn.

        In a large world that would cost too many clauses, so what is ruled out stays left out.
        """
        if self.beliefs.known_map.size > _SMALL_WORLD:
            return self.numbers
        beliefs = [self.beliefs.of[kind] for kind in self.kinds]
        return [premise for belief in beliefs for premise in self._numbers(belief, in_full=True)]

    def _numbers(self, belief: Belief, *, in_full: bool = False) -> Iterator[Premise]:
        if belief.counts is None or not belief.most:
            return
        kind = belief.kind
        known_map = self.beliefs.known_map
        move = belief.last_move
        possible = [number for number, weight in enumerate(belief.counts) if weight]
        evidence = Evidence("number", by=kind)
        open_ = [place for place in self.places if in_full or not self.absence((kind, place))]
        if possible[-1] < len(open_):
            yield Premise(_options(kind, open_), 0, possible[-1], evidence)
        if move and not move.after.rest:
            reached = [place for place in self.places if move.after.at(place)]
            if possible[0]:
                evidence = Evidence("reached", by=kind)
                yield Premise(_options(kind, reached), possible[0], len(reached), evidence)
        elif known_map.public or known_map.counted:
            fewest = possible[0] - max(0, known_map.size - len(self.places))
            if fewest > 0:
                yield Premise(_options(kind, self.places), fewest, len(self.places), evidence)

    def only_one(self, kind: str) -> Premise | None:
        """Return the premise that a kind fills one place at most, if that is so."""
        counts = self.beliefs.of[kind].counts
        if counts is None or any(counts[2:]) or not self.beliefs.of[kind].most:
            return None
        return Premise(_options(kind, self.places), 0, 1, Evidence("number", by=kind))

    def apart(self, atom: Atom) -> Iterator[Premise]:
        """Yield the premises that an atom's place holds no other kind with it."""
        kind, place = atom
        for other in self.rivals[kind]:
            options = tuple(((each, place),) for each in sorted([kind, other]))
            yield Premise(options, 0, 1, Evidence("apart"))


def other_warnings(beliefs: Beliefs, evidence: Evidence) -> list[str]:
    """List the warnings that were sensed where some evidence says that one was not."""
    index = beliefs.index
    if evidence.how != "percept" or evidence.at not in beliefs.visits:
        return []
    return [
        percept
        for percept in beliefs.visits[evidence.at].frame.percepts
        if percept != evidence.by
        and any(kind in index.dangers for each in index.sensed.get(percept, ()) for kind in each.of)
    ]


def _lone_clauses(belief: Belief) -> dict[frozenset[Place], Evidence]:
    """Return the clauses of a lone thing, which hold unless it may have left the world."""
    is_there = belief.lone and belief.counts and not belief.counts[0]
    return belief.clauses if is_there else {}


def _one_of(atoms: Iterable[Atom], evidence: Evidence) -> Premise:
    options = tuple((atom,) for atom in sorted(atoms))
    return Premise(options, 1, len(options), evidence)


def _options(kind: str, places: Iterable[Place]) -> tuple[Option, ...]:
    return tuple(((kind, place),) for place in places)
