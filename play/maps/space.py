"""Plane geometry on complex numbers, and an index of what lies where."""

import cmath
import math
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from wumpus.core import Place

ROOM = 0.3
"""The radius of a room. Every other length on a cave's plan follows from it."""
GAP = 0.95
"""The least distance between the centres of two rooms."""
SPAN = 1.25
"""The length that a tunnel likes to have."""
CLEARANCE = 0.45
"""How far a tunnel keeps from the centre of a room that it passes."""

_CELL = 2.0


class Box(NamedTuple):
    """An upright rectangle, by its south-west and north-east corners."""

    low: complex
    high: complex

    @classmethod
    def around(cls, spots: Iterable[complex]) -> "Box":
        """Return the smallest box that holds the spots, or the origin if there are none."""
        xs, ys = zip(*[(spot.real, spot.imag) for spot in spots] or [(0, 0)], strict=True)
        return cls(complex(min(xs), min(ys)), complex(max(xs), max(ys)))

    @property
    def size(self) -> complex:
        return self.high - self.low

    @property
    def centre(self) -> complex:
        return (self.low + self.high) / 2

    def grown(self, margin: float) -> "Box":
        """Return the box with a margin on every side."""
        return Box(self.low - margin * (1 + 1j), self.high + margin * (1 + 1j))

    def holds(self, spot: complex) -> bool:
        """Say whether a spot is inside."""
        low, high = self
        return low.real <= spot.real <= high.real and low.imag <= spot.imag <= high.imag

    def nearest(self, spot: complex) -> complex:
        """Return the point of the box that is nearest to a spot."""
        low, high = self
        return complex(
            min(max(spot.real, low.real), high.real), min(max(spot.imag, low.imag), high.imag)
        )


def unit(vector: complex) -> complex:
    """Return a vector's direction, or north if it has none."""
    return vector / abs(vector) if vector else 1j


def bearing(degrees: float) -> complex:
    """Return the direction of a heading, which runs clockwise from north."""
    return cmath.rect(1, math.radians(90 - degrees))


def circle(count: int, first: complex = 1j) -> list[complex]:
    """Return spots evenly spaced around the origin."""
    return [first * cmath.rect(1, math.tau * index / count) for index in range(count)]


def distance_to_line(spot: complex, start: complex, end: complex) -> float:
    """Return how far a spot is from the straight stretch between two others."""
    if start == end:
        return abs(spot - start)
    along = ((spot - start) / (end - start)).real
    if along < 0:
        return abs(spot - start)
    if along > 1:
        return abs(spot - end)
    return abs(spot - (start + along * (end - start)))


def crosses(a: complex, b: complex, c: complex, d: complex) -> bool:
    """Say whether the stretch from a to b crosses that from c to d. Touching is not crossing."""
    first = (b - a).conjugate()
    if (first * (c - a)).imag * (first * (d - a)).imag > -1e-12:
        return False
    second = (d - c).conjugate()
    return (second * (a - c)).imag * (second * (b - c)).imag < -1e-12


def along(path: tuple[complex, ...], share: float) -> tuple[complex, complex]:
    """Return the spot that lies a share of the way along a path, and the direction there."""
    if len(path) < 2:
        return path[0], 1j
    steps = min(max(share, 0), 1) * (len(path) - 1)
    index = min(int(steps), len(path) - 2)
    step = path[index + 1] - path[index]
    return path[index] + step * (steps - index), unit(step)


class Spots:
    """Where rooms lie. Finding those near a spot costs the same in a cave of any size."""

    def __init__(self, spots: Mapping[Place, complex] | None = None) -> None:
        self.of: dict[Place, complex] = {}
        self._cells: dict[tuple[int, int], dict[Place, complex]] = {}
        for room, spot in (spots or {}).items():
            self.put(room, spot)

    def put(self, room: Place, spot: complex) -> None:
        """Set a room down, or move it."""
        self.lift(room)
        self.of[room] = self._cells.setdefault(_cell(spot), {})[room] = spot

    def lift(self, room: Place) -> None:
        """Take a room off the plan, if it is on it."""
        if room in self.of:
            del self._cells[_cell(self.of.pop(room))][room]

    def within(self, box: Box) -> Iterator[tuple[Place, complex]]:
        """Yield the rooms in a box, and some that lie just outside it."""
        (left, bottom), (right, top) = _cell(box.low), _cell(box.high)
        if (right - left + 1) * (top - bottom + 1) > len(self._cells):
            yield from (item for item in self.of.items() if box.holds(item[1]))
            return
        for x in range(left, right + 1):
            for y in range(bottom, top + 1):
                if (x, y) in self._cells:
                    yield from self._cells[x, y].items()

    def near(self, spot: complex, reach: float) -> list[tuple[Place, complex]]:
        """Return the rooms that are nearer to a spot than ``reach``."""
        found = self.within(Box(spot, spot).grown(reach))
        return [item for item in found if abs(item[1] - spot) < reach]


def _cell(spot: complex) -> tuple[int, int]:
    return int(spot.real // _CELL), int(spot.imag // _CELL)
