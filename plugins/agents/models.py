"""Model checking: go through every way that pits could lie, and see which fit the breezes.

A *clause* is what one breeze says: at least one of these squares is a pit. A *model*
says of each square whether it is a pit. The models that satisfy every clause are
weighed by how likely each was to be dealt. A square's chance of a pit is the share
of that weight in which it has one, so a chance of 0 or 1 is a proof.

Listing the 2^n models would be slow. But clauses that share no square can be checked
apart, and part-built models that leave the same clauses unmet can be carried on as one.
"""

import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from wumpus.core import Dice, Place

Clause: TypeAlias = frozenset[Place]
_Weights: TypeAlias = dict[frozenset[Clause], float]
"""Part-built models, by the clauses that they have begun and not yet met."""

MOST_MODELS = 2000
"""With more part-built models than this, chances are estimated from a sample."""

_SAMPLE_EFFORT, _FRESH_STARTS = 300_000, 30


class Verdict(NamedTuple):
    """The chance of a pit in each square that a clause names."""

    chances: dict[Place, float]
    exact: bool


def check(clauses: Iterable[Clause], pit_chance: float) -> Verdict:
    """Weigh all the models of some clauses, none of which may be empty."""
    verdicts = [_check_group(group, pit_chance, MOST_MODELS) for group in _groups(set(clauses))]
    chances = {square: chance for each in verdicts for square, chance in each.chances.items()}
    return Verdict(chances, all(verdict.exact for verdict in verdicts))


def _by_square(clauses: Iterable[Clause]) -> dict[Place, set[Clause]]:
    naming = defaultdict(set)
    for clause in clauses:
        for square in clause:
            naming[square].add(clause)
    return naming


def _linked(first: Place, naming: dict[Place, set[Clause]]) -> list[Place]:
    """List the squares that clauses link to one, depth first, which keeps few clauses open."""
    found: dict[Place, None] = {}
    waiting = [first]
    while waiting:
        square = waiting.pop()
        if square not in found:
            found[square] = None
            waiting += sorted(set().union(*naming[square]))
    return list(found)


def _groups(clauses: set[Clause]) -> Iterator[frozenset[Clause]]:
    naming = _by_square(clauses)
    while naming:
        squares = _linked(next(iter(naming)), naming)
        yield frozenset(clause for square in squares for clause in naming.pop(square))


@functools.lru_cache(maxsize=4096)
def _check_group(clauses: frozenset[Clause], pit_chance: float, most: int) -> Verdict:
    naming = _by_square(clauses)
    squares = _linked(min(naming), naming)
    rank = {square: index for index, square in enumerate(squares)}
    begun = {s: {c for c in naming[s] if min(c, key=rank.__getitem__) == s} for s in squares}
    ended = {s: {c for c in naming[s] if max(c, key=rank.__getitem__) == s} for s in squares}

    def ways_on(
        unmet: frozenset[Clause], square: Place
    ) -> Iterator[tuple[bool, frozenset[Clause], float]]:
        """Yield each way to decide one more square: if it is a pit, what is unmet, the odds."""
        yield True, unmet - naming[square], pit_chance
        still_unmet = unmet | begun[square]
        if still_unmet.isdisjoint(ended[square]):
            yield False, still_unmet, 1 - pit_chance

    # Forwards: the weight of all the ways to decide the squares before each one.
    before: list[_Weights] = [{frozenset(): 1.0}]
    for square in squares:
        weights: _Weights = defaultdict(float)
        for unmet, weight in before[-1].items():
            for _, then, odds in ways_on(unmet, square):
                weights[then] += weight * odds
        if len(weights) > most:
            return Verdict(_sampled(squares, naming, pit_chance), exact=False)
        before.append(_scaled(weights))

    # Backwards: the weight of all the ways to finish, and with both, each square's chance.
    chances: dict[Place, float] = {}
    after = before.pop()
    for square in reversed(squares):
        finishes: _Weights = defaultdict(float)
        whole = {True: 0.0, False: 0.0}
        for unmet, weight in before.pop().items():
            for pit, then, odds in ways_on(unmet, square):
                finishes[unmet] += odds * after.get(then, 0)
                whole[pit] += weight * odds * after.get(then, 0)
        chances[square] = whole[True] / (whole[True] + whole[False])
        after = _scaled(finishes)
    return Verdict(chances, exact=True)


def _sampled(
    squares: list[Place], naming: dict[Place, set[Clause]], pit_chance: float
) -> dict[Place, float]:
    """Wander among the models, dealing one square anew at a time (Gibbs sampling)."""
    dice = Dice("models")
    sweeps = max(4, _SAMPLE_EFFORT // _FRESH_STARTS // len(squares))
    needed = dict.fromkeys(squares, 0)
    for _ in range(_FRESH_STARTS):
        pits, order = set(squares), dice.shuffled(squares)
        # The sweeps below 0 are not counted: they only get away from the start.
        for sweep in range(-sweeps // 2, sweeps):
            for square in order:
                pits.discard(square)
                must = any(map(pits.isdisjoint, naming[square]))
                if must or dice.chance(pit_chance):
                    pits.add(square)
                needed[square] += must and sweep >= 0
    chances = {}
    for square, count in needed.items():
        # An estimate must not pass for a proof.
        proved = frozenset([square]) in naming[square]
        share = min(count / (_FRESH_STARTS * sweeps), 0.99)
        chances[square] = 1.0 if proved else share + (1 - share) * pit_chance
    return chances


def _scaled(weights: _Weights) -> _Weights:
    # Only ratios matter, and a long product of odds would sink to 0.
    total = sum(weights.values())
    return {unmet: weight / total for unmet, weight in weights.items()}
