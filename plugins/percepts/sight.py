"""Sight: which places go into a frame's ``seen``."""

import functools
import itertools
from collections.abc import Iterable

from wumpus.core import Claim, Grid, Level, Place, Rule, World, claims, configurable, option
from wumpus.plugins.tiles import TILE, Tile, floor_of, tiles_crossed

_NEAR_CORNER = TILE // 2 - 7
_AROUND = tuple(itertools.product((-1, 0, 1), repeat=2))


@configurable
class Sight(Rule):
    """Shows the player their own place and what is in it, and perhaps further."""

    within: int = option(
        0, low=0, high=24, help="How far: in tiles on a grid, where walls stop it; else in exits."
    )

    @property
    def steady(self) -> bool:
        return True

    def sense(self, world: World) -> None:
        at, geometry = world.player.at, world.geometry
        if not self.within:
            world.see((at,))
        elif isinstance(geometry, Grid) and isinstance(at, tuple):
            world.see(_in_view(geometry, at[0], at[1], self.within))
        else:
            world.see((at, *sorted(geometry.around(at, self.within))))

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Seen(self.within)]


def _in_view(grid: Grid, x: int, y: int, radius: int) -> list[Place]:
    """Return what can be seen from anywhere in a tile, so that nothing pops into view within it."""
    floor: list[Tile] = []
    walls: set[Tile] = set()
    unblocked, ground = -1, floor_of(grid)
    for (dx, dy), rays in _rays_through(radius):
        if rays & unblocked:
            if (x + dx, y + dy) in ground:
                floor.append((x + dx, y + dy))
            else:
                unblocked &= ~rays
    for fx, fy in floor if grid.rows else ():
        walls.update((fx + dx, fy + dy) for dx, dy in _AROUND)
    if grid.wrap:
        floor, walls = [*dict.fromkeys(map(grid.wrapped, floor))], set(map(grid.wrapped, walls))
    on_map = (
        w for w in walls.difference(floor) if 0 < w[0] <= grid.width and 0 < w[1] <= grid.height
    )
    return [*floor, *sorted(wall for wall in on_map if wall not in grid)]


@functools.cache
def _rays_through(radius: int) -> list[tuple[Tile, int]]:
    """List nearby tiles, nearest first, each with a bit for every sample ray that crosses it."""
    reach = (radius + 1) * TILE
    along = range(-reach + 11, reach, TILE // 3)
    ends = [end for a in along for side in (-reach, reach) for end in ((a, side), (side, a))]
    starts = [(0, 0), *itertools.product((-_NEAR_CORNER, _NEAR_CORNER), repeat=2)]
    rays: dict[Tile, int] = {(0, 0): -1}
    for number, (start, end) in enumerate(itertools.product(starts, ends)):
        for steps, tile in enumerate(tiles_crossed((start[0], start[1]), end), 1):
            through_a_corner = abs(tile[0]) + abs(tile[1]) != steps
            if through_a_corner or tile[0] ** 2 + tile[1] ** 2 > radius * (radius + 1):
                break
            rays[tile] = rays.get(tile, 0) | 1 << number
    return sorted(rays.items(), key=lambda item: (abs(item[0][0]) + abs(item[0][1]), item[0]))
