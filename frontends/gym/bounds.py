"""Measure a pack's worlds, since Gymnasium's spaces must be sized before any is played."""

import functools
from typing import NamedTuple

from wumpus.core import LONGEST_SIDE, MOST_PLACES, Frame, Game, Grid, Pack, Place

SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))
"""The ways out of a square, in the order of their actions: north, east, south and west."""

_DEALS = 12


class Bounds(NamedTuple):
    """A first frame, the bounds of any coordinate of a place, and the most exits of one.

    ``places`` holds every place that the deals had, in order, unless the world is a grid.
    With ``varies``, the deals differed in those places, or in the grid's size.
    """

    frame: Frame
    low: int
    high: int
    exits: int
    places: tuple[Place, ...]
    varies: bool


@functools.lru_cache(maxsize=8)  # A vector's environments share one pack.
def measure_bounds(pack: Pack) -> Bounds:
    """Deal a few games. Where their shapes differ, allow for any that the engine does."""
    games = [Game(pack, 0)]
    frame = games[0].frame
    # A huge world is slow to deal, and one will have to do.
    if frame.size is None or frame.size[0] * frame.size[1] < 10_000:
        games += [Game(pack, seed) for seed in range(1, _DEALS)]
    if frame.size is not None:
        varies = any(game.frame.size != frame.size for game in games)
        high = LONGEST_SIDE if varies else max(frame.size)
        return Bounds(frame, 0, high, len(SIDES), (), varies)
    worlds = [game.reveal().places for game in games]
    places = tuple(sorted({place for world in worlds for place in world}))
    numbers = [number for place in places for number in _coordinates(place)]
    varies = any(world.keys() != worlds[0].keys() for world in worlds)
    slack = MOST_PLACES if varies else 0
    low = min(numbers) - slack if min(numbers) < 0 else 0
    exits = max(len(known.exits) for world in worlds for known in world.values())
    return Bounds(frame, low, max(numbers) + slack, max(1, exits), places, varies)


def sides(frame: Frame) -> list[Place]:
    """Return what lies on each side of the player's square, be it a wall or off the grid."""
    assert isinstance(frame.at, tuple)
    x, y = frame.at[:2]
    beside = [(x + dx, y + dy) for dx, dy in SIDES]
    if period := frame.get("wrap"):
        return [*map(Grid(period[0], period[1], wrap=True).wrapped, beside)]
    return [*beside]


def _coordinates(place: Place) -> tuple[int, ...]:
    return (place,) if isinstance(place, int) else place
