"""Exact odds in Yob's cave, by Bayes' rule over every way that it could have been filled.

Pits and bats never move, so what is learnt of them only rules sets of rooms out.
The wumpus moves, so it is tracked as a weight for each pair of its first room and
its present one. The three meet only in having started in different rooms.
"""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TypeAlias

from wumpus.core import Place

Tunnels: TypeAlias = Mapping[Place, Sequence[Place]]
Rooms: TypeAlias = frozenset[Place]


class Dwellers:
    """What is known of a kind of thing that stays where it is."""

    def __init__(self, rooms: Tunnels, count: int) -> None:
        self._count = count
        self._possible = set(rooms)
        self._somewhere_in: set[Rooms] = set()

    def learn(self, rooms: Sequence[Place], *, present: bool) -> None:
        """Take in that one is in at least one of some rooms, or in none of them."""
        if present:
            self._somewhere_in.add(frozenset(rooms))
        else:
            self._possible.difference_update(rooms)

    def at_most(self) -> int:
        """Return how many sets of rooms `layouts` will have to try."""
        return math.comb(len(self._possible), self._count)

    def layouts(self) -> list[Rooms]:
        """List the sets of rooms that fit all that was learnt."""
        tried = map(frozenset, itertools.combinations(self._possible, self._count))
        return [rooms for rooms in tried if all(rooms & some for some in self._somewhere_in)]


class Trail:
    """For each room where the wumpus may have begun: how likely it is to be in each room now."""

    def __init__(self, tunnels: Tunnels, start: Place) -> None:
        self._tunnels = tunnels
        self.weights = {(room, room): Fraction(1) for room in tunnels if room != start}

    def weigh(self, likelihood: Callable[[Place], Fraction | bool]) -> None:
        """Take in something seen, given its chance for each room that the wumpus may be in."""
        by_room = {room: likelihood(room) for room in {now for _, now in self.weights}}
        self.weights = {
            (first, now): weight * by_room[now]
            for (first, now), weight in self.weights.items()
            if by_room[now]
        }

    def learn(self, rooms: Sequence[Place], *, present: bool) -> None:
        """Take in that it is in one of some rooms, or in none of them."""
        self.weigh(lambda room: (room in rooms) == present)

    def stir(self, chance: Fraction) -> None:
        """Let it take a random tunnel, with some chance."""
        weights: dict[tuple[Place, Place], Fraction] = defaultdict(Fraction)
        for (first, now), weight in self.weights.items():
            exits = self._tunnels[now] or (now,)
            weights[first, now] += weight * (1 - chance)
            for to in exits:
                weights[first, to] += weight * chance / len(exits)
        self.weights = {rooms: weight for rooms, weight in weights.items() if weight}

    def missed_by(self, start: Place, path: Sequence[Place]) -> None:
        """Take in that an arrow, shot from ``start``, hit neither the wumpus nor the player."""
        self.weigh(lambda room: self._chance_to_avoid({room, start}, start, path))

    def _chance_to_avoid(self, rooms: set[Place], start: Place, path: Sequence[Place]) -> Fraction:
        flying, fallen = {start: Fraction(1)}, Fraction(0)
        for aim in path:
            onward: dict[Place, Fraction] = defaultdict(Fraction)
            for at, chance in flying.items():
                ways = (aim,) if aim in self._tunnels[at] else self._tunnels[at]
                fallen += 0 if ways else chance
                for to in ways:
                    if to not in rooms:
                        onward[to] += chance / len(ways)
            flying = onward
        return fallen + sum(flying.values())


def chances(trail: Trail, pits: Dwellers, bats: Dwellers) -> dict[str, dict[Place, float]] | None:
    """Return the chance of `pit`, `wumpus` and `bats` by room, or None if no layout fits."""
    # Whole numbers keep the sums exact, and are far quicker than fractions.
    scale = math.lcm(*(weight.denominator for weight in trail.weights.values()))
    began: Counter[Place] = Counter()
    for (first, _), weight in trail.weights.items():
        began[first] += int(weight * scale)
    anywhere = began.total()

    totals: dict[str, Counter[Place]] = {kind: Counter() for kind in ("pit", "wumpus", "bats")}
    pairs, whole = 0, 0
    taken: Counter[Place] = Counter()
    for pit_rooms, bat_rooms in _apart(pits.layouts(), bats.layouts()):
        share = anywhere - sum(began[room] for room in pit_rooms | bat_rooms)
        pairs, whole = pairs + 1, whole + share
        for kind, rooms in (("pit", pit_rooms), ("bats", bat_rooms)):
            for room in rooms:
                totals[kind][room] += share
                taken[room] += 1
    for (first, now), weight in trail.weights.items():
        totals["wumpus"][now] += int(weight * scale) * (pairs - taken[first])
    if not whole:
        return None
    return {kind: {room: n / whole for room, n in found.items()} for kind, found in totals.items()}


def _apart(some: list[Rooms], others: list[Rooms]) -> Iterator[tuple[Rooms, Rooms]]:
    return ((one, other) for one in some for other in others if one.isdisjoint(other))
