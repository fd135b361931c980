"""How far, and which way, one place lies from another: what a percept's value measures."""

import math
from collections.abc import Iterable

from wumpus.core import Geometry, Grid, Place, Point

_CORNERS = ((1, 1), (1, -1), (-1, -1), (-1, 1))


def neighbours(geometry: Geometry, place: Place, *, diagonals: bool) -> Iterable[Place]:
    """Return the places one step away. With ``diagonals``, a grid's corners are a step too."""
    beside = geometry.beside(place)
    if not (diagonals and isinstance(geometry, Grid) and isinstance(place, tuple)):
        return beside
    corners = (geometry.wrapped((place[0] + dx, place[1] + dy)) for dx, dy in _CORNERS)
    return (*beside, *(corner for corner in corners if corner in geometry))


def position(geometry: Geometry, place: Place) -> Point | None:
    """Return where a place lies on a grid or a plan, or None if the world has neither."""
    if isinstance(geometry, Grid):
        return (place[0], place[1]) if isinstance(place, tuple) else None
    return geometry.sighting(place, ()).plan


def bearing(start: Point, end: Point, period: tuple[int, int] | None) -> int:
    """Return whole degrees clockwise from north. Where the world wraps, take the short way."""
    east = end[0] - start[0]
    north = end[1] - start[1]
    if period:
        east = _shortest(east, period[0])
        north = _shortest(north, period[1])
    return round(math.degrees(math.atan2(east, north))) % 360


def _shortest(gap: float, side: int) -> float:
    gap %= side
    return gap if gap <= side / 2 else gap - side
