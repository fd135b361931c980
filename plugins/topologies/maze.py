"""A map of tiles, dug anew for each game."""

from collections.abc import Iterable
from typing import TypeAlias

import attrs

from wumpus.core import (
    LONGEST_SIDE,
    BadOption,
    Claim,
    Dice,
    Grid,
    Level,
    Topology,
    World,
    claims,
    configurable,
    odds,
    option,
)

_Tile: TypeAlias = tuple[int, int]
_WALL = "X"
_FLOOR = "-"


@configurable
class Maze(Topology):
    """A square maze with loops and halls. One route from its start to its goal is kept clear."""

    size: int = option(15, low=3, high=LONGEST_SIDE, help="Tiles along each side.")
    start: str = option("S", help="The symbol put at the start.")
    goal: str = option("G", help="The symbol put at the far end.")
    loops: float = odds(0.12, help="The chance that a wall between two passages is opened.")
    scatter: dict[str, float] = option(
        attrs.Factory(dict), help="For each symbol, its chance on each tile off the clear route."
    )
    wrap: bool = option(False, help="Join opposite edges.")

    def __attrs_post_init__(self) -> None:
        if any(len(symbol) != 1 for symbol in (self.start, self.goal, *self.scatter)):
            raise BadOption("scatter", "each symbol must be one character.")

    def shape(self, world: World) -> Grid:
        dice = world.dice(self.key)
        tiles = [[_WALL] * self.size for _ in range(self.size)]
        route = self._dig(tiles, dice)
        self._open_up(tiles, dice)
        clear = set(route)
        for symbol, chance in self.scatter.items():
            for y, row in enumerate(tiles):
                for x in dice.sift(range(self.size), chance):
                    if row[x] == _FLOOR and (x, y) not in clear and x + y > 2:
                        row[x] = symbol
        for (x, y), symbol in ((route[0], self.start), (route[-1], self.goal)):
            tiles[y][x] = symbol
        rows = tuple("".join(row) for row in reversed(tiles))
        return Grid(self.size, self.size, rows, wrap=self.wrap)

    def _dig(self, tiles: list[list[str]], dice: Dice) -> list[_Tile]:
        """Dig depth first between the even tiles. Return the route to the far corner."""
        corner = (self.size - 1) // 2 * 2
        trail = [(0, 0)]
        route: list[_Tile] = []
        tiles[0][0] = _FLOOR
        while trail:
            x, y = trail[-1]
            if (x, y) == (corner, corner) and not route:
                route = list(trail)
            onward = [
                (dx, dy)
                for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0))
                if 0 <= x + 2 * dx <= corner
                and 0 <= y + 2 * dy <= corner
                and tiles[y + 2 * dy][x + 2 * dx] == _WALL
            ]
            if not onward:
                del trail[-2:]
                continue
            dx, dy = dice.pick(onward)
            for step in (1, 2):
                tiles[y + step * dy][x + step * dx] = _FLOOR
                trail.append((x + step * dx, y + step * dy))
        return route

    def _open_up(self, tiles: list[list[str]], dice: Dice) -> None:
        for y, row in enumerate(tiles):
            for x in dice.sift(range(1 - y % 2, self.size, 2), self.loops):
                row[x] = _FLOOR
        for _ in range(self.size**2 // 100):
            left = 2 * dice.below((self.size - 1) // 2)
            bottom = 2 * dice.below((self.size - 1) // 2)
            for row in tiles[bottom : bottom + 3]:
                row[left : left + 3] = _FLOOR * 3

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Shaped(0, Grid(self.size, self.size, wrap=self.wrap), walled=True)]
