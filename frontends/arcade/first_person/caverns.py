"""Lay out places whose plan is secret: one chamber at a time, with a mouth for each exit."""

import itertools
import math
from collections.abc import Iterable, Sequence

from wumpus.core import KnownPlace, Place
from wumpus.frontends.arcade.first_person.cells import Cell, CellShape, Side
from wumpus.frontends.arcade.first_person.decor import decor_of
from wumpus.frontends.arcade.first_person.layout import Chunk, SceneLayout, on_floor
from wumpus.frontends.arcade.first_person.space import (
    ZERO,
    Vec,
    bearing,
    chance,
    scaled,
    shortest,
    sub,
    toward,
)

MOST_MOUTHS = 40
_MOUTH_WIDTH = 1.7


class Caverns(SceneLayout):
    """Places whose plan is secret or has no outline: each a chamber, with a mouth for each exit.

    ``glimpse`` gives the exits of the place that is shown, while the player is not in it.
    """

    joined = False
    glimpse: tuple[Place, ...] = ()

    def centre(self, place: Place) -> Vec:
        return ZERO

    def places_in(self, chunk: Chunk) -> Iterable[Place]:
        return ()

    def stand_back(self, place: Place) -> float:
        radius = _radius(len(self._exits(place)) + self._has_mount(place))
        return max(1.6, min(radius * 0.7, 7.4 - radius))

    def cell(self, place: Place) -> Cell:
        exits, mounts = self._exits(place), self._has_mount(place)
        known = self.knowledge.places[place] if self._seen(place) else KnownPlace(place)
        radius = _radius(len(exits) + mounts)
        width = math.degrees(_MOUTH_WIDTH / radius)
        bearings = self._true_bearings(place, exits, width)
        mount = None
        if not bearings:
            bearings = _fanned(len(exits) + mounts, width)
            if mounts:
                mount = scaled(toward(bearings.pop(len(exits) // 2)), radius - 0.48)
        corners, sides = _ring_wall(sorted(angle % 360 for angle in bearings), width)
        outline = tuple(scaled(toward(corner), radius) for corner in corners)
        form = CellShape(
            "cavern", outline, sides, int(chance(place) * 1000), decor_of(known.name), mount
        )
        ways = {to: scaled(toward(b), radius * 0.96) for to, b in zip(exits, bearings, strict=True)}
        return Cell(place, ZERO, form, known.things, ways)

    def _has_mount(self, place: Place) -> bool:
        things = self.knowledge.places[place].things if self._seen(place) else ()
        return any(kind in self._mounted for kind in things)

    def _exits(self, place: Place) -> tuple[Place, ...]:
        """Return the exits from left to right: by number, or west, north, east and south."""
        known = self.knowledge.places.get(place)
        if known and known.ways and not self.glimpse:
            by_heading = sorted(known.ways, key=lambda way: (way[0] + 90) % 360)
            return tuple(dict.fromkeys(to for _, to in by_heading))[:MOST_MOUTHS]
        return tuple(sorted(set(self.glimpse or self.knowledge.exits(place))))[:MOST_MOUTHS]

    def _true_bearings(self, place: Place, exits: Sequence[Place], width: float) -> list[float]:
        """Return where the exits lie on a public plan, if a player who faces a way needs that."""
        plans = [self.knowledge.position(each) for each in (place, *exits)]
        points = [on_floor(plan) for plan in plans if plan is not None]
        if self.knowledge.frame.facing is None or len(points) < len(plans):
            return []
        found = [bearing(sub(point, points[0])) for point in points[1:]]
        apart = all(abs(shortest(a - b)) >= width for a, b in itertools.combinations(found, 2))
        return found if apart else []


def _radius(mouths: int) -> float:
    """Up to seven mouths fit in view at once. More go all the way round."""
    return max(3.1, min(mouths, 7) * 0.62, mouths * _MOUTH_WIDTH / math.tau * 1.01)


def _fanned(count: int, width: float) -> list[float]:
    step = width * (1.25 if count <= 3 else 1)
    return [(n - (count - 1) / 2) * step for n in range(count)]


def _ring_wall(mouths: list[float], width: float) -> tuple[list[float], tuple[Side, ...]]:
    """Divide a circle into mouths at these bearings, and stretches of wall between them."""
    if not mouths:
        return [n * 36.0 for n in range(10)], ("wall",) * 10
    corners: list[float] = []
    sides: list[Side] = []
    for middle, following in itertools.pairwise((*mouths, mouths[0] + 360)):
        gap = following - middle - width
        pieces = math.ceil(gap / width - 0.02)
        corners += [middle - width / 2]
        corners += [middle + width / 2 + gap * n / pieces for n in range(pieces)]
        sides.append("dark")
        sides.extend("wall" for _ in range(pieces))
    return corners, tuple(sides)
