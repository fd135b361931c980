"""Measure a pack's worlds, since Gymnasium's spaces must be sized before any is played."""

from typing import NamedTuple

from wumpus.core import LONGEST_SIDE, MOST_PLACES, Frame, Game, Pack, Place

SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))
"""The ways out of a square, in the order of their actions: north, east, south and west."""

_DEALS = 12


class Survey(NamedTuple):
    """A first frame, the bounds of any coordinate of a place, and the most exits of one."""

    frame: Frame
    low: int
    high: int
    exits: int


def survey(pack: Pack) -> Survey:
    """Deal a few games. Where their shapes differ, allow for any that the engine does."""
    games = [Game(pack, 0)]
    frame = games[0].frame
    # A huge world is slow to deal, and one will have to do.
    if frame.size is None or frame.size[0] * frame.size[1] < 10_000:
        games += [Game(pack, seed) for seed in range(1, _DEALS)]
    if frame.size is not None:
        varies = any(game.frame.size != frame.size for game in games)
        return Survey(frame, 0, LONGEST_SIDE if varies else max(frame.size), len(SIDES))
    worlds = [game.reveal().places for game in games]
    numbers = [number for world in worlds for place in world for number in _coordinates(place)]
    slack = MOST_PLACES if any(world.keys() != worlds[0].keys() for world in worlds) else 0
    low = min(numbers) - slack if min(numbers) < 0 else 0
    exits = max(len(known.exits) for world in worlds for known in world.values())
    return Survey(frame, low, max(numbers) + slack, max(1, exits))


def _coordinates(place: Place) -> tuple[int, ...]:
    return (place,) if isinstance(place, int) else place
