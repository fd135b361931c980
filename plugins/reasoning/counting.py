"""Weigh every layout that fits the evidence, without listing them.

A *clause* says that at least one of some kinds is in one of some places. Layouts are built
a place at a time, and part-built ones that leave the same clauses unmet, and have used as
many of each kind, are carried on as one. A pass back then gives each place's chances.
Whether any layout remains is kept apart from its weight, so only a proof gives 0 or 1.
What a clause cannot say is in `constraints`.
"""

import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from wumpus.plugins.reasoning.constraints import BROKEN, Constraint, Table
from wumpus.plugins.reasoning.counting_order import Machine, NumberedProblem, sites_of
from wumpus.plugins.reasoning.odds import (
    Clauses,
    Contradiction,
    Odds,
    Prior,
    TooMany,
    Weights,
    unproved,
)

_Apart: TypeAlias = frozenset[tuple[int, int]]
_COUNT_BITS = 9
_FULL = 1 << _COUNT_BITS - 1
MOST_COUNTED = _FULL // 2 - 1
"""The most things of one kind whose number can be kept count of."""
_FEW = 8


def count(
    priors: Sequence[Prior],
    clauses: Clauses,
    apart: _Apart,
    size: int,
    effort: int,
    constraints: Iterable[Constraint] = (),
) -> list[Odds]:
    """Return each kind's exact odds in a world of ``size`` places. Clauses must be `simplest`."""
    places, free, alike, rest, numbered = sites_of(priors, clauses, size, constraints)
    found = _weigh(numbered, apart, effort)
    if isinstance(found, type):
        raise found
    by_place = dict(zip(places, found, strict=False))
    by_weights = dict(zip((weights for weights, _ in free), found[len(places) :], strict=True))
    nothing = (0.0,) * len(priors)
    for weights, members in alike.items():
        by_place.update(dict.fromkeys(members, by_weights.get(weights, nothing)))
    return [
        Odds({place: chances[kind] for place, chances in by_place.items()}, elsewhere)
        for kind, elsewhere in enumerate(by_weights.get(rest, nothing))
    ]


class _Field(NamedTuple):
    """Where a state keeps one constraint's number, and the table that a way applies to it."""

    shift: int
    mask: int
    table: Table


class _Way(NamedTuple):
    """One way to fill a place: what it adds to the counts, its weight, and the kinds in it."""

    adds: int
    weight: float
    kinds: tuple[int, ...] = ()

    def added(self, kind: int) -> int:
        """Return how many places it fills with a kind whose number is kept count of."""
        return (self.adds >> kind * _COUNT_BITS) % _FULL


class _Step(NamedTuple):
    """A site's ways, the clauses that each meets, and the clauses that end with this site."""

    site: int
    ways: Sequence[_Way]
    meets: Sequence[int]
    must: int = 0
    should: Sequence[tuple[int, float]] = ()
    fields: Sequence[Sequence[_Field]] = ()


_Edges: TypeAlias = list[tuple[int, int, int, float]]
"""Each a state, the state that follows, the number of the way between them, and its weight."""


class Paths(NamedTuple):
    """Every layout that fits, as a path of states.

    For each of the ``steps``, ``trail`` has the weight of each state before it, and its edges.
    ``reached`` weighs the paths to each last state, and ``ends`` the numbers of things in it.
    """

    steps: list[_Step]
    trail: list[tuple[dict[int, float], _Edges]]
    reached: dict[int, float]
    ends: dict[int, float]


@functools.lru_cache(maxsize=512)
def _weigh(
    numbered: NumberedProblem, apart: _Apart, effort: int
) -> list[Weights] | type[Exception]:
    """Return each site's chances, or the error to raise, so that the cache keeps that too."""
    try:
        paths = paths_of(numbered, apart, effort)
    except (TooMany, Contradiction) as error:
        return type(error)
    totals = _backwards(paths.trail, paths.ends)
    firsts = zip(paths.steps[: len(numbered.sites)], totals, strict=False)
    return [_chances(step.ways, total, len(numbered.counts)) for step, total in firsts]


def paths_of(numbered: NumberedProblem, apart: _Apart, effort: int) -> Paths:
    """Fill the sites in every way that fits. Raises `TooMany` or `Contradiction`.

    A site is some weights and how many places have them. A state is one integer: a field
    for each kind's count, which overflows into its top bit, a bit for each unmet clause, and
    a field for each constraint's number.
    """
    sites, clauses, machines, counts = numbered
    start = overflow = 0
    for kind, weights in enumerate(counts):
        if weights is not None:
            start += _FULL - len(weights) << kind * _COUNT_BITS
            overflow += _FULL << kind * _COUNT_BITS
    first_bit = len(counts) * _COUNT_BITS
    meeting: dict[tuple[int, int], int] = defaultdict(int)
    ending: dict[int, list[tuple[int, float]]] = defaultdict(list)
    for number, (atoms, factor) in enumerate(clauses):
        for atom in atoms:
            meeting[atom] |= 1 << first_bit + number
        ending[max(site for _, site in atoms)].append((1 << first_bit + number, factor))

    fields = _fields(machines, first_bit + len(clauses))
    counted = tuple(weights is not None for weights in counts)
    steps = []
    others = []
    for site, (weights, repeats) in enumerate(sites):
        ways = _ways(weights, counted, apart)
        meets = [_union(meeting.get((kind, site), 0) for kind in way.kinds) for way in ways]
        closing = ending.get(site, ())
        must = _union(bit for bit, factor in closing if not factor)
        applied = [
            [empty if kinds.isdisjoint(way.kinds) else filled for kinds, empty, filled in here]
            for way in ways
            if (here := fields.get(site))
        ]
        should = [(bit, factor) for bit, factor in closing if factor]
        steps.append(_Step(site, ways, meets, must, should, applied))
        if repeats > _FEW and overflow:
            numbers = (
                min(len(c), repeats) for c, w in zip(counts, weights, strict=True) if c and w
            )
            effort -= math.prod(numbers) ** 2 * repeats.bit_length() // 2
            if effort < 0:
                raise TooMany
            many = _many(ways, repeats - 1, start, overflow)
            others.append(_Step(site, many, [0] * len(many)))
        elif overflow:
            others += [steps[-1]] * (repeats - 1)

    def finish(state: int) -> float:
        weight = 1.0
        for kind, weights in enumerate(counts):
            if weights is not None:
                weight *= weights[(state - start >> kind * _COUNT_BITS) % _FULL] or 0.0
        return weight

    unmet = (1 << len(clauses)) - 1 << first_bit
    steps += others
    trail, reached = _forwards(steps, start + unmet, overflow, effort)
    ends = {state: weight for state in reached if (weight := finish(state))}
    if not ends:
        raise Contradiction
    return Paths(steps, trail, reached, ends)


def _fields(
    machines: Iterable[Machine], shift: int
) -> dict[int, list[tuple[frozenset[int], _Field, _Field]]]:
    """Give each constraint its bits of a state, from ``shift`` on, and sort its tables by site."""
    by_site = defaultdict(list)
    for kinds, sites in machines:
        width = len(sites[0][1]).bit_length()
        mask = (1 << width) - 1
        for site, empty, filled in sites:
            by_site[site].append((kinds, _Field(shift, mask, empty), _Field(shift, mask, filled)))
        shift += width
    return by_site


def _advanced(state: int, fields: Iterable[_Field]) -> int:
    """Return a state with its constraints' next numbers, or `BROKEN`."""
    for shift, mask, table in fields:
        before = state >> shift & mask
        if (after := table[before]) == BROKEN:
            return BROKEN
        state += after - before << shift
    return state


def _union(masks: Iterable[int]) -> int:
    return functools.reduce(int.__or__, masks, 0)


@functools.lru_cache(maxsize=512)
def _ways(weights: Weights, counted: tuple[bool, ...], apart: _Apart) -> tuple[_Way, ...]:
    ways = [_Way(0, 1.0)]
    for kind, weight in enumerate(weights):
        one = 1 << kind * _COUNT_BITS if counted[kind] else 0
        ways += [
            _Way(way.adds + one, way.weight * weight, (*way.kinds, kind))
            for way in ways
            if weight and not any((other, kind) in apart for other in way.kinds)
        ]
    return tuple(ways)


@functools.lru_cache(maxsize=1024)
def _many(ways: tuple[_Way, ...], repeats: int, start: int, overflow: int) -> list[_Way]:
    """Return the ways to fill many like places at once, by repeated squaring."""
    parts: list[Sequence[_Way]] = []
    if repeats > 1:
        half = _many(ways, repeats // 2, start, overflow)
        parts += [half, half]
    if repeats % 2:
        parts.append(ways)
    total = {0: 1.0}
    for part in parts:
        product: dict[int, float] = defaultdict(float)
        for (adds, weight), way in itertools.product(total.items(), part):
            if not (start + adds + way.adds) & overflow:
                product[adds + way.adds] += weight * way.weight
        total = _scaled(product)
    return [_Way(adds, weight) for adds, weight in total.items()]


def _forwards(
    steps: Sequence[_Step], state: int, overflow: int, effort: int
) -> tuple[list[tuple[dict[int, float], _Edges]], dict[int, float]]:
    trail = []
    before = {state: 1.0}
    for _, ways, meets, must, should, fields in steps:
        effort -= len(before) * len(ways)
        if effort < 0:
            raise TooMany
        edges: _Edges = []
        after: dict[int, float] = defaultdict(float)
        barred = overflow | must
        for number, (adds, weight, _) in enumerate(ways):
            keeps = ~meets[number]
            for state, so_far in before.items():
                then = (state & keeps) + adds
                if fields and (then := _advanced(then, fields[number])) == BROKEN:
                    continue
                if not then & barred:
                    odds = weight
                    for bit, factor in should:
                        if then & bit:
                            then = then ^ bit
                            odds = odds * factor
                    edges.append((state, then, number, odds))
                    after[then] += so_far * odds
        trail.append((before, edges))
        before = _scaled(after)
    return trail, before


def _backwards(
    trail: Sequence[tuple[dict[int, float], _Edges]], after: dict[int, float]
) -> list[dict[int, float]]:
    """Return, for each step, the weight of each of its ways that some whole layout takes."""
    totals = []
    for before, edges in reversed(trail):
        finishes: dict[int, float] = defaultdict(float)
        total: dict[int, float] = defaultdict(float)
        for state, then, number, odds in edges:
            if then in after:
                onward = odds * after[then]
                finishes[state] += onward
                total[number] += before[state] * onward
        totals.append(total)
        after = _scaled(finishes)
    return totals[::-1]


def _chances(ways: Sequence[_Way], total: Mapping[int, float], kinds: int) -> Weights:
    whole = sum(total.values()) or 1.0
    chances = []
    for kind in range(kinds):
        having = [weight for number, weight in total.items() if kind in ways[number].kinds]
        proved = len(having) in (0, len(total))
        chances.append(float(bool(having)) if proved else unproved(sum(having) / whole))
    return tuple(chances)


def _scaled(weights: dict[int, float]) -> dict[int, float]:
    # Only ratios matter, and a long product of odds would sink to 0.
    total = sum(weights.values())
    if 1e-20 < total < 1e20 or not total:
        return weights
    return {state: weight / total for state, weight in weights.items()}
