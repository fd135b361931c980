"""Verbs for walking and shooting freely over a grid, a tick at a time."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

from wumpus.core import (
    BadOption,
    Claim,
    Grid,
    Level,
    Meaning,
    Move,
    Param,
    Verb,
    World,
    claims,
    configurable,
    option,
)
from wumpus.plugins.tiles import (
    GLIDES,
    STRIDE,
    TILE,
    Position,
    floor_of,
    heading,
    in_tiles,
    on_grid,
    position_of,
    slide,
    tile_of,
    tiles_crossed,
)
from wumpus.plugins.verbs.arrows import FLIGHT, spend_arrow

_TICKS = Param("ticks", low=1, high=300)
_DEGREES = {
    (1, 0): 0, (1, 1): 45, (0, 1): 90, (-1, 1): 135,
    (-1, 0): 180, (-1, -1): 225, (0, -1): 270, (1, -1): 315,
}  # fmt: skip


@configurable
class RealTimeWalk(Verb):
    """Holds the walking keys for some ticks; 15 ticks cover a tile. Frames hold `pos`."""

    modes: tuple[str, ...] = option(("", FLIGHT), help="Outside ordinary play, only time passes.")
    stat: str = option("movement", help="The stat that measures the way walked.")
    per_tile: int = option(20, low=0, help="What a tile's length adds to it.")

    @property
    def params(self) -> tuple[Param, ...]:
        return (Param("ahead", low=-1, high=1), Param("right", low=-1, high=1), _TICKS)

    @property
    def frame_keys(self) -> Mapping[str, Meaning]:
        return {"pos": "position"}

    def lay(self, world: World) -> None:
        if not isinstance(world.geometry, Grid):
            raise BadOption("", "walking freely needs a grid. Use a world of tiles.")

    def act(self, world: World, args: tuple[Any, ...]) -> int:
        return int(args[2])

    def tick(self, world: World, args: tuple[Any, ...]) -> None:
        degrees = _DEGREES.get(args[:2])
        player = world.player
        if degrees is None or world.mode:
            return
        start = position_of(player)
        step = heading(player.props.get("facing", 0) + degrees)
        end = slide(start, step, floor_of(world.geometry))
        if end == start:
            return
        dx, dy = end[0] - start[0], end[1] - start[1]
        end = on_grid(end, world.geometry)
        tile = tile_of(end)
        if tile != player.at and not world.attempt(Move(player, tile)):
            return
        world.set(player, "pos", end)
        world.add("walked", STRIDE if (dx, dy) == step else math.isqrt(dx * dx + dy * dy))
        world.set_count(self.stat, world.count("walked") * self.per_tile // TILE)

    def sense(self, world: World) -> None:
        world.show("pos", in_tiles(position_of(world.player)))

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Acts(ticks=None, sure=True), claims.Silent(("act", *sorted(self.phases)))]


@configurable
class Face(Verb):
    """Turns at once to a heading, in degrees clockwise from north."""

    @property
    def params(self) -> tuple[Param, ...]:
        return (Param("degrees", low=0, high=359, lenient=True),)

    def act(self, world: World, args: tuple[Any, ...]) -> int:
        world.set(world.player, "facing", args[0])
        return 0

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Acts(ticks=0, sure=True)]


@configurable
class Wait(Verb):
    """Lets some ticks pass."""

    modes: tuple[str, ...] = option(("", FLIGHT), help="The modes that offer it.")

    @property
    def params(self) -> tuple[Param, ...]:
        return (_TICKS,)

    def act(self, world: World, args: tuple[Any, ...]) -> int:
        return int(args[0])

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Acts(ticks=None, sure=True)]


@configurable
class ShootLevel(Verb):
    """Looses an arrow along the heading, which flies as ticks pass. Events: `shot`, `nothing`.

    Frames in flight hold `missile`, its position.
    """

    ammo: str = option("", help="The stat that a shot spends; empty for no limit.")
    speed: int = option(4, low=1, high=15, help="How many times faster than walking it flies.")
    range: int = option(
        0, low=0, help="How many tiles it flies; 0 is to the wall, or once round a grid that wraps."
    )

    @property
    def frame_keys(self) -> Mapping[str, Meaning]:
        keys: dict[str, Meaning] = {"missile": "missile"}
        if self.ammo:
            keys[self.ammo] = "ammunition"
        return keys

    def act(self, world: World, args: tuple[Any, ...]) -> int:
        spend_arrow(world, self.ammo)
        world.set(world.player, "missile", position_of(world.player))
        if tiles := self.range or min(world.geometry.period or (0,)):
            world.remember(self.key, world.tick + math.ceil(tiles * TILE / STRIDE / self.speed))
        world.set_mode(FLIGHT)
        world.tell("shot")
        return 0

    def beat(self, world: World) -> None:
        if start := world.player.props.get("missile"):
            dx, dy = heading(world.player.props.get("facing", 0))
            end = (start[0] + dx * self.speed, start[1] + dy * self.speed)
            landed = self._lands(world, start, end)
            if not landed and world.tick >= world.recall(self.key, math.inf):
                landed = self._misses(world)
            world.set(world.player, "missile", None if landed else on_grid(end, world.geometry))
            if landed:
                world.set_mode("")

    def _lands(self, world: World, start: Position, end: Position) -> bool:
        floor = floor_of(world.geometry)
        x, y = tile_of(start)
        # Something may have glided in behind the arrow's point since the last tick.
        stepped_in = (world.level.kinds[thing.kind].traits for thing in world.things_at((x, y)))
        if any(GLIDES in traits for traits in stepped_in) and world.strike((x, y), "arrow"):
            return True
        for tile in tiles_crossed(start, end):
            pinched = (x, tile[1]) not in floor and (tile[0], y) not in floor
            if pinched or tile not in floor:
                return self._misses(world)
            struck = tile_of(on_grid((tile[0] * TILE, tile[1] * TILE), world.geometry))
            if world.strike(struck, "arrow"):
                return True
            x, y = tile
        return False

    def _misses(self, world: World) -> bool:
        world.tell("nothing")
        world.signal("miss")
        return True

    def sense(self, world: World) -> None:
        if position := world.player.props.get("missile"):
            world.show("missile", in_tiles(position))

    def claim(self, level: Level) -> Iterable[Claim]:
        acts = claims.Acts(ticks=0, sure=not self.ammo)
        return [acts, claims.Silent(("act", *sorted(self.phases)))]
