"""Choose where on the page each room of a cave goes."""

import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from wumpus.core import Place, Point
from wumpus.play.maps.links import both_ways, hops_from, numbered, pairs_of
from wumpus.play.maps.sketches import sprung
from wumpus.play.maps.space import SPAN, Box
from wumpus.play.maps.untangling import aligned, crossers, untangled
from wumpus.play.maps.whole import upright

Spot: TypeAlias = tuple[int, int]
"""A column and a row, from the top left."""
LastSeats: TypeAlias = dict[Place, Spot]
"""Where the last drawing of a cave had its rooms, so that the next is not turned over."""

ROW_STEP = 4
_TRIES = 3
_SWEEPS = 6
_REACH = 2.3
"""How far a room may move in one go, in seats."""
_MEETING = 12
"""What two tunnels that meet weigh, beside 1 for the shortest tunnel."""
_MOST_UNTANGLED = 50


def by_links(
    links: Mapping[Place, Sequence[Place]], step: int, width: int, last: LastSeats
) -> dict[Place, Spot]:
    """Seat rooms on a lattice, ``step`` columns apart, so that tunnels are short and seldom cross.

    ``links`` go both ways. The seating faces the way of the ``last``, and takes its place.
    """
    own = numbered(links, list(links))
    drafts = [untangled(own, upright(draft))[0] for draft in sprung(own, _TRIES)]
    if wishes := _like_the_last(links, last):
        drafts = [aligned(draft, wishes) for draft in drafts]
    tries = (_Seating(links, draft, max(1, width // step)) for draft in drafts)
    best = min(tries, key=lambda seating: sum(map(seating.tangle, links, seating.seats.values())))
    if len(best.tunnels) <= _MOST_UNTANGLED:
        best.settle(best.tangle)
    last.clear()
    last.update(best.seats)
    return _from_corner({room: (x * step, y * ROW_STEP) for room, (x, y) in best.seats.items()})


def _like_the_last(links: Mapping[Place, Sequence[Place]], last: LastSeats) -> list[complex]:
    """Return where each room was drawn, or the nearest that was. With none drawn, nothing."""
    drawn = {room: complex(x, -y) * SPAN for room, (x, y) in last.items() if room in links}
    if len(drawn) < 2:
        return []
    middle = sum(drawn.values()) / len(drawn)
    return [
        next((drawn[near] for near in hops_from(links, room) if near in drawn), middle)
        for room in links
    ]


class _Seating:
    def __init__(
        self, links: Mapping[Place, Sequence[Place]], draft: list[complex], across: int
    ) -> None:
        rooms = list(links)
        box = Box.around(draft)
        down = max(math.ceil(len(links) / across) + 1, round(box.size.imag / SPAN) + 1)
        pairs = pairs_of(numbered(links, rooms))
        # Tunnels that cross in the draft will go round, or be left out: they decide no seat.
        loose = crossers(draft, pairs)
        self.tunnels = [(rooms[a], rooms[b]) for a, b in pairs if (a, b) not in loose]
        self._links = both_ways({room: [b for a, b in self.tunnels if a == room] for room in rooms})
        self._middle = (across // 2, down // 2)
        self._lattice = list(itertools.product(range(across), range(down)))
        self.seats: dict[Place, Spot] = {}
        scale = min(1 / SPAN, (across - 1) / (box.size.real or 1))
        for room, point in zip(rooms, (spot - box.centre for spot in draft), strict=True):
            aim = ((across - 1) / 2 + point.real * scale, (down - 1) / 2 - point.imag / SPAN)
            free = set(self._lattice) - set(self.seats.values())
            self.seats[room] = min((math.dist(seat, aim), seat) for seat in free)[1]

    def length(self, room: Place, seat: Spot) -> float:
        """Weigh a seat by its tunnels. A slight pull to the middle keeps loose parts together."""
        ends = (self.seats[to] for to in self._links[room] if to in self.seats)
        return 0.02 * _distance(seat, self._middle) + sum(_distance(seat, end) for end in ends)

    def tangle(self, room: Place, seat: Spot) -> float:
        """Weigh a seat by its tunnels, and by how many others they meet."""
        seats = self.seats
        meetings = sum(
            _meet(seat, seats[to], seats[a], seats[b])
            for to in self._links[room]
            for a, b in self.tunnels
            if a != room and b != room and a != to and b != to
        )
        for to in self._links[room]:
            end = seats[to]
            for other in (seats[each] for each in self._links[to] if each != room):
                meetings += _meet(seat, end, other, other) or _meet(other, end, seat, seat)
        return self.length(room, seat) + _MEETING * meetings

    def settle(self, strain: Callable[[Place, Spot], float]) -> None:
        """Move or exchange rooms, a short way at a time, while that eases the strain."""
        seats = self.seats
        for _ in range(_SWEEPS):
            before = dict(seats)
            for room, seat in itertools.product(self._links, self._lattice):
                if 0 < math.dist(seat, seats[room]) < _REACH:
                    movers = [room, *(other for other in seats if seats[other] == seat)]
                    old = {one: seats[one] for one in movers}
                    worst = sum(strain(one, seats[one]) for one in movers)
                    seats.update(zip(movers, (seat, seats[room]), strict=False))
                    if sum(strain(one, seats[one]) for one in movers) > worst - 1e-9:
                        seats.update(old)
            if seats == before:
                return


def _meet(a: Spot, b: Spot, c: Spot, d: Spot) -> bool:
    """Say whether the straight lines ab and cd cross or touch."""
    for axis in (0, 1):
        p = a[axis]
        q = b[axis]
        r = c[axis]
        s = d[axis]
        if (p < r > q and p < s > q) or (p > r < q and p > s < q):
            return False
    return _side(a, b, c) * _side(a, b, d) <= 0 and _side(c, d, a) * _side(c, d, b) <= 0


def _side(a: Spot, b: Spot, point: Spot) -> int:
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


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
    reach = width - step
    xs = [x for x, _ in spots.values()]
    left = max(min(xs), min(column - reach // 2, max(xs) - reach))
    return _from_corner(
        {
            room: (x, y)
            for room, (x, y) in spots.items()
            if left <= x <= left + reach and abs(y - row) <= 6 * ROW_STEP
        }
    )


def _distance(a: Spot, b: Spot) -> float:
    return float((abs(a[0] - b[0]) + abs(a[1] - b[1])) ** 1.5)


def _from_corner(spots: dict[Place, Spot]) -> dict[Place, Spot]:
    left = min((x for x, _ in spots.values()), default=0)
    top = min((y for _, y in spots.values()), default=0)
    return {room: (x - left, y - top) for room, (x, y) in spots.items()}
