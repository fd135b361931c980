"""Choose a spot for one room among others that stay where they are."""

import itertools

from wumpus.core import Place
from wumpus.play.maps.links import Neighbours
from wumpus.play.maps.space import (
    CLEARANCE,
    GAP,
    SPAN,
    Spots,
    circle,
    crosses,
    distance_to_line,
    unit,
)

_SIGHT = 4.0
# In a thicket, looking at more tunnels than this costs time and changes little.
_MOST_LINES = 60
_MOST_ANCHORS = 4
_CROSSING = 2.5
_GRAZE = 12.0
_CROWDING = 0.3


def best_spot(
    room: Place, wish: complex, spots: Spots, neighbours: Neighbours, *, loyalty: float = 0.5
) -> complex:
    """Return a free spot for a room that is not on the plan, near its neighbours.

    ``loyalty`` is the cost of each unit of distance from ``wish``.
    """
    anchors = [spots.of[other] for other in neighbours[room] if other in spots.of]
    anchors = sorted(anchors, key=lambda anchor: round(abs(anchor - wish), 6))[:_MOST_ANCHORS]
    choices = [wish, *(wish + step for reach in (0.25, 0.55) for step in circle(8, reach))]
    for anchor in anchors[:2]:
        for reach in (SPAN, SPAN * 1.45):
            choices += [anchor + step for step in circle(16, unit(wish - anchor) * reach)]
    if len(anchors) > 1:
        middle = sum(anchors) / len(anchors)
        choices += [middle, *(middle + step for step in circle(8, 0.7))]
    free = [spot for spot in choices if not spots.near(spot, GAP)]
    around = _Surroundings(wish, anchors, spots, neighbours)
    return min(
        free or free_spots(wish, spots, GAP),
        key=lambda spot: round(around.cost(spot) + loyalty * abs(spot - wish), 6),
    )


def free_spots(wish: complex, spots: Spots, gap: float) -> list[complex]:
    """Return the spots of the smallest ring around ``wish`` that are ``gap`` from every room."""
    ring = 0
    free = [] if spots.near(wish, gap) else [wish]
    while not free:
        ring += 1 + ring // 6
        choices = (wish + step for step in circle(min(6 * ring, 36), ring * gap / 2))
        free = [spot for spot in choices if not spots.near(spot, gap)]
    return free


class _Surroundings:
    def __init__(
        self, centre: complex, anchors: list[complex], spots: Spots, neighbours: Neighbours
    ) -> None:
        near = sorted(spots.near(centre, _SIGHT), key=lambda item: round(abs(item[1] - centre), 6))
        lines = {
            frozenset((room, other)): (spot, spots.of[other])
            for room, spot in near
            for other in neighbours[room]
            if other in spots.of
        }
        self.anchors = anchors
        self.rooms = [spot for _, spot in near]
        self.lines = list(itertools.islice(lines.values(), _MOST_LINES))

    def cost(self, spot: complex) -> float:
        cost = sum(_CROWDING / abs(spot - room) ** 2 for room in self.rooms)
        for start, end in self.lines:
            cost += _graze(spot, start, end)
        for anchor in self.anchors:
            slack = abs(abs(spot - anchor) - SPAN)
            cost += min(slack, slack * slack)
            cost += sum(_graze(room, spot, anchor) for room in self.rooms if room != anchor)
            cost += _CROSSING * sum(crosses(spot, anchor, *line) for line in self.lines)
        return cost


def _graze(room: complex, start: complex, end: complex) -> float:
    return _GRAZE * max(0, CLEARANCE + 0.08 - distance_to_line(room, start, end))
