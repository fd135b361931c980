"""Sight: which places go into a frame's ``seen``."""

import functools
import itertools
from collections.abc import Iterable, Mapping

from wumpus.core import (
    Claim,
    Geometry,
    Grid,
    Level,
    Meaning,
    Place,
    Rule,
    Thing,
    World,
    claims,
    configurable,
    option,
)
from wumpus.plugins.tiles import (
    GLIDES,
    STRIDE,
    TILE,
    Tile,
    floor_of,
    heading,
    in_tiles,
    position_of,
    tile_of,
    tiles_crossed,
)

_NEAR_CORNER = TILE // 2 - 7
# A thing stands in the middle of its tile, so it is seen only by a ray that passes this near.
_NEAR_MIDDLE = TILE // 8
_DEGREES_APART = 2
_AROUND = tuple(itertools.product((-1, 0, 1), repeat=2))


@configurable
class Sight(Rule):
    """Shows the player their own place and what is in it, and perhaps further.

    In real time, frames hold `gliding`: the kind and the position of each pursuer in view.
    """

    within: int = option(
        0, low=0, high=24, help="How far: in tiles on a grid, where walls stop it; else in exits."
    )
    field: int = option(
        360, low=10, high=360, help="On a grid, the degrees that are seen, round the way one faces."
    )

    @property
    def steady(self) -> bool:
        return self.field == 360

    @property
    def frame_keys(self) -> Mapping[str, Meaning]:
        return {"gliding": "gliders"} if self.within else {}

    def sense(self, world: World) -> None:
        if not self.within:
            world.see((world.player.at,))
            return
        places = self.view(world.geometry, world.player)
        world.see(places)
        if isinstance(world.geometry, Grid) and world.level.presentation.controls.real_time:
            kinds = [
                name for name, k in world.level.kinds.items() if GLIDES in k.traits and k.visible
            ]
            if kinds:
                self._follow(world, places, kinds)

    def view(self, geometry: Geometry, viewer: Thing) -> list[Place]:
        """Return the places that a viewer sees, walls included."""
        at = viewer.at
        if not (self.within and isinstance(geometry, Grid) and isinstance(at, tuple)):
            return [at, *sorted(geometry.around(at, self.within))]
        if self.field == 360:
            return _in_view(geometry, at[0], at[1], self.within)
        return _faced(geometry, viewer, self.within, self.field)

    def _follow(self, world: World, tiles: list[Place], kinds: list[str]) -> None:
        """Show where exactly gliding things are, and take one off the tile that it has left."""
        things = [thing for at in tiles for thing in world.things_at(at) if thing.kind in kinds]
        if things:
            world.show("gliding", tuple((t.kind, *in_tiles(position_of(t))) for t in things))
        before = world.recall(self.key, ())
        left = [at for at in before if not world.holds((at,), kinds)]
        world.see(left)
        now = tuple(sorted({*before, *(thing.at for thing in things)}.difference(left)))
        if now != before:
            world.remember(self.key, now)

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Seen(self.within if self.field == 360 else 0)]


def _in_view(grid: Grid, x: int, y: int, radius: int) -> list[Place]:
    """Return what can be seen from anywhere in a tile, so that nothing pops into view within it."""
    floor: list[Tile] = []
    walls: set[Tile] = set()
    unblocked = -1
    ground = floor_of(grid)
    for (dx, dy), rays in _rays_through(radius):
        if rays & unblocked:
            if (x + dx, y + dy) in ground:
                floor.append((x + dx, y + dy))
            else:
                unblocked &= ~rays
    if grid.rows:
        for fx, fy in floor:
            walls.update((fx + dx, fy + dy) for dx, dy in _AROUND)
    if grid.wrap:
        floor = [*dict.fromkeys(map(grid.wrapped, floor))]
        walls = set(map(grid.wrapped, walls))
    on_map = (
        w for w in walls.difference(floor) if 0 < w[0] <= grid.width and 0 < w[1] <= grid.height
    )
    return [*floor, *sorted(wall for wall in on_map if wall not in grid)]


def _faced(grid: Grid, viewer: Thing, radius: int, field: int) -> list[Place]:
    """Return what is seen from exactly where one stands, looking one way; and the walls at hand."""
    start = position_of(viewer)
    x, y = start
    ground = floor_of(grid)
    here = tile_of(start)
    facing = viewer.props.get("facing", 0)
    beside = ((here[0] + dx, here[1] + dy) for dx, dy in _AROUND if not (dx and dy))
    seen = {here, *(tile for tile in beside if tile not in ground)}
    for degrees in range(facing - field // 2, facing + field // 2 + 1, _DEGREES_APART):
        dx, dy = heading(degrees)
        last = here
        reach = radius * TILE // STRIDE
        for tile in tiles_crossed(start, (x + dx * reach, y + dy * reach)):
            if (last[0], tile[1]) not in ground and (tile[0], last[1]) not in ground:
                break  # Two walls meet at this corner.
            if tile not in ground:
                seen.add(tile)
                break
            if abs((tile[0] * TILE - x) * dy - (tile[1] * TILE - y) * dx) < _NEAR_MIDDLE * STRIDE:
                seen.add(tile)
            last = tile
    on_map = map(grid.wrapped, seen) if grid.wrap else seen
    return sorted({(a, b) for a, b in on_map if 0 < a <= grid.width and 0 < b <= grid.height})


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
