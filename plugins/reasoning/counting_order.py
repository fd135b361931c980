"""Prepare a problem for `counting`: simplify it, split it, and put its places in order."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from wumpus.core import Place
from wumpus.plugins.reasoning.constraints import Constraint, Table
from wumpus.plugins.reasoning.odds import Atom, Clauses, Contradiction, Prior, Weights

_Counts: TypeAlias = tuple[Weights | None, ...]
Machine: TypeAlias = tuple[frozenset[int], tuple[tuple[int, Table, Table], ...]]
"""A constraint's kinds, and each of its sites with the tables for when it is empty, and not."""


def simplest(priors: Sequence[Prior], clauses: Clauses) -> dict[frozenset[Atom], float]:
    """Drop from clauses what cannot be, and then the clauses that a lone suspect meets."""
    kept: dict[frozenset[Atom], float] = {}
    for clause, factor in clauses.items():
        atoms = frozenset(a for a in clause if priors[a[0]].weights.get(a[1], priors[a[0]].rest))
        if atoms:
            kept[atoms] = kept.get(atoms, 1.0) * factor
        elif not factor:
            raise Contradiction
    proved = {atom for c, factor in kept.items() if len(c) == 1 and not factor for atom in c}
    return {c: factor for c, factor in kept.items() if len(c) == 1 or proved.isdisjoint(c)}


class Component(NamedTuple):
    """Clauses and constraints that share places, with those in an order that keeps few open."""

    places: list[Place]
    clauses: list[frozenset[Atom]]
    constraints: list[Constraint]


def linked(clauses: Clauses, constraints: Iterable[Constraint] = ()) -> Iterator[Component]:
    """Split a problem into the parts that share no place."""
    naming: dict[Place, list[frozenset[Atom]]] = defaultdict(list)
    for clause in clauses:
        for _, place in clause:
            naming[place].append(clause)
    binding: dict[Place, list[Constraint]] = defaultdict(list)
    for constraint in constraints:
        for place in constraint.places:
            binding[place].append(constraint)
    left = {*naming, *binding}
    for first in sorted(left):
        places: list[Place] = []
        found: dict[frozenset[Atom], None] = {}
        bound: dict[Constraint, None] = {}
        waiting = [first]
        while waiting:
            if (place := waiting.pop()) in left:
                left.remove(place)
                places.append(place)
                found.update(dict.fromkeys(naming[place]))
                bound.update(dict.fromkeys(binding[place]))
                near = {at for clause in naming[place] for _, at in clause}
                near.update(*(constraint.places for constraint in binding[place]))
                waiting += sorted(near & left)
        if bound:
            places = _closing_soonest(places, ([at for _, at in c] for c in found), bound)
        if places:
            yield Component(places, list(found), list(bound))


def _closing_soonest(
    places: Sequence[Place], clauses: Iterable[Iterable[Place]], constraints: Iterable[Constraint]
) -> list[Place]:
    """Order places so that whatever has been begun with the fewest left is finished next."""
    unbegun = [*map(set, clauses), *(set(constraint.places) for constraint in constraints)]
    begun: list[set[Place]] = []
    order: list[Place] = []
    while len(order) < len(places):
        shortest = min(begun, key=len, default={places[0]})
        place = min(shortest)
        order.append(place)
        begun += [group for group in unbegun if place in group]
        unbegun = [group for group in unbegun if place not in group]
        for group in begun:
            group.discard(place)
        begun = [group for group in begun if group]
    return order


class Sites(NamedTuple):
    """The places of a problem, in the order in which they are filled.

    First come the ``places`` that a clause or a constraint names, and then the ``free`` ones: each
    some weights, and how many places have them. ``alike`` lists those that have weights of their
    own, and all others have ``rest``.
    """

    places: list[Place]
    free: list[tuple[Weights, int]]
    alike: dict[Weights, list[Place]]
    rest: Weights
    numbered: "NumberedProblem"


class NumberedProblem(NamedTuple):
    """A problem with numbers for its places, so that like problems are weighed only once."""

    sites: tuple[tuple[Weights, int], ...]
    clauses: tuple[tuple[frozenset[tuple[int, int]], float], ...]
    machines: tuple[Machine, ...]
    counts: _Counts


def sites_of(
    priors: Sequence[Prior], clauses: Clauses, size: int, constraints: Iterable[Constraint] = ()
) -> Sites:
    """Put the places of a world of ``size`` in order. Clauses must be `simplest`."""
    parts = list(linked(clauses, constraints))
    places = [place for part in parts for place in part.places]
    named = {*places, *itertools.chain.from_iterable(prior.weights for prior in priors)}

    def weights_at(place: Place) -> Weights:
        return tuple([prior.weights.get(place, prior.rest) for prior in priors])

    # Places that no clause names differ only in their weights.
    alike: dict[Weights, list[Place]] = defaultdict(list)
    for place in named.difference(places):
        alike[weights_at(place)].append(place)
    rest = tuple(prior.rest for prior in priors)
    unnamed = max(0, size - len(named))
    sizes = {weights: len(members) for weights, members in alike.items()}
    if unnamed:
        sizes[rest] = sizes.get(rest, 0) + unnamed
    free = sorted(item for item in sizes.items() if any(item[0]))

    index = {place: position for position, place in enumerate(places)}
    counts = tuple(prior.counts for prior in priors)
    sites = tuple((weights_at(place), 1) for place in places)
    numbered = tuple(
        (frozenset([(kind, index[place]) for kind, place in clause]), clauses[clause])
        for part in parts
        for clause in part.clauses
    )
    machines = tuple(_machine(rule, index) for part in parts for rule in part.constraints)
    return Sites(
        places, free, alike, rest, NumberedProblem((*sites, *free), numbered, machines, counts)
    )


def _machine(constraint: Constraint, index: Mapping[Place, int]) -> Machine:
    order = sorted(constraint.places, key=index.__getitem__)
    tables = zip(order, constraint.tables(order), strict=True)
    return constraint.kinds, tuple((index[place], *pair) for place, pair in tables)
