"""Choose where on the page each room of a cave goes."""

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from wumpus.core import Place, Point

Spot: TypeAlias = tuple[int, int]
"""A column and a row, from the top left."""

ROW_STEP = 4
_SWEEPS = 12


def by_links(links: Mapping[Place, Sequence[Place]], step: int, width: int) -> dict[Place, Spot]:
    """Seat rooms on a lattice, ``step`` columns apart, so that tunnels come out short.

    ``links`` go both ways. Rooms are seated in its order, so a map changes little as it grows.
    """
    across = max(1, width // step)
    down = math.ceil(len(links) / across) + 2
    lattice = list(itertools.product(range(across), range(down)))
    middle = (across // 2, down // 2)
    seats: dict[Place, Spot] = {}

    def strain(room: Place, seat: Spot) -> float:
        # The pull to the middle keeps unlinked parts together.
        pull = 0.02 * _distance(seat, middle)
        return pull + sum(_distance(seat, seats[to]) for to in links[room] if to in seats)

    def swap(room: Place, seat: Spot, other: Place | None) -> float:
        """Exchange two seats, and return by how much the strain grew."""
        pair = [room] if other is None else [room, other]
        before = sum(strain(one, seats[one]) for one in pair)
        seats.update(zip(pair, (seat, seats[room]), strict=False))
        return sum(strain(one, seats[one]) for one in pair) - before

    for room in links:
        taken = set(seats.values())
        seats[room] = min((strain(room, seat), seat) for seat in lattice if seat not in taken)[1]
    for _ in range(_SWEEPS):
        settled = dict(seats)
        for room, seat in itertools.product(links, lattice):
            old, other = seats[room], next((r for r in seats if seats[r] == seat), None)
            if other != room and swap(room, seat, other) > -1e-9:
                swap(room, old, other)
        if seats == settled:
            break
    return _from_corner({room: (x * step, y * ROW_STEP) for room, (x, y) in seats.items()})


def by_plan(
    points: Mapping[Place, Point], centre: Place, step: int, width: int
) -> dict[Place, Spot]:
    """Scale a public plan to the page, north up, and keep what fits round the ``centre``."""
    if not all(abs(part) < 1e9 for point in points.values() for part in point):
        return {}
    gaps = (math.dist(a, b) for a, b in itertools.combinations(points.values(), 2))
    unit = min(gaps, default=1)
    if unit < 1e-6:
        return {}
    spots = {
        room: (round(x / unit * step), round(-y / unit * ROW_STEP))
        for room, (x, y) in points.items()
    }
    column, row = spots[centre]
    reach, xs = width - step, [x for x, _ in spots.values()]
    left = max(min(xs), min(column - reach // 2, max(xs) - reach))
    return _from_corner(
        {
            room: (x, y)
            for room, (x, y) in spots.items()
            if left <= x <= left + reach and abs(y - row) <= 5 * ROW_STEP
        }
    )


def _distance(a: Spot, b: Spot) -> float:
    return float((abs(a[0] - b[0]) + abs(a[1] - b[1])) ** 1.5)


def _from_corner(spots: dict[Place, Spot]) -> dict[Place, Spot]:
    left = min((x for x, _ in spots.values()), default=0)
    top = min((y for _, y in spots.values()), default=0)
    return {room: (x - left, y - top) for room, (x, y) in spots.items()}
