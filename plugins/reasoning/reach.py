"""How many steps away the places in a percept's range lie, as far as the map is known."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from wumpus.core import Place, claims, distances
from wumpus.plugins.percepts.ranges import neighbours
from wumpus.plugins.reasoning.known_map import KnownMap


class Reach(NamedTuple):
    """The places that are ``sure`` to be in range, each with the most steps that it can be away.

    ``may`` holds all that may be in range, each with the fewest. That list is complete below
    ``unmapped`` steps; from there on, the range may run off the map.
    """

    sure: dict[Place, int]
    may: dict[Place, int]
    unmapped: float = math.inf

    @property
    def is_known(self) -> bool:
        """True if no more of the map could change it."""
        return self.unmapped == math.inf and self.sure == self.may


def reach_of(known_map: KnownMap, sensed: claims.Sensed, at: Place, facing: int | None) -> Reach:
    """Return the range of a percept that is sensed in a place."""
    if sensed.ahead:
        reach = _line(known_map, at, facing or 0, sensed.within)
    elif known_map.public:
        reach = _on_public_map(known_map, sensed, at)
    else:
        reach = _on_explored_map(known_map, at, sensed.within)
    for places in (reach.sure, reach.may):
        if sensed.here or not sensed.within:
            places[at] = 0
        else:
            places.pop(at, None)
    return reach


def _line(known_map: KnownMap, at: Place, facing: int, within: int) -> Reach:
    reach = Reach({}, {})
    if not within:
        return reach
    for steps, (place, is_sure) in enumerate(known_map.line(at, facing, within), 1):
        if place is None:
            return reach._replace(unmapped=1)
        reach.may[place] = steps
        if is_sure:
            reach.sure[place] = steps
    return reach


def _on_public_map(known_map: KnownMap, sensed: claims.Sensed, at: Place) -> Reach:
    geometry = known_map.public
    assert geometry

    def through(is_open: Callable[[Place], bool]) -> dict[Place, int]:
        def onward(place: Place) -> Iterable[Place]:
            if not is_open(place):
                return ()
            return neighbours(geometry, place, diagonals=sensed.diagonals)

        away = distances(at, onward, sensed.within)
        return {place: steps for place, steps in away.items() if not known_map.is_wall(place)}

    return Reach(through(known_map.is_floor), through(lambda place: not known_map.is_wall(place)))


def _on_explored_map(known_map: KnownMap, at: Place, within: int) -> Reach:
    away: dict[Place, int] = {}
    unmapped = math.inf
    for steps in range(1, within + 1):
        zone = known_map.zone(at, steps)
        if zone.beyond:
            unmapped = min(unmapped, steps)
        if not zone.sure.difference(away):
            break
        away = dict.fromkeys(sorted(zone.sure), steps) | away
    return Reach(away, away.copy(), unmapped)
