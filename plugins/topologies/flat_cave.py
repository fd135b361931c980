"""A cave that is dug anew for each game, and lies flat: no tunnel crosses another."""

import math
from collections.abc import Iterable
from typing import TypeAlias

from wumpus.core import (
    BadOption,
    Claim,
    Dice,
    Graph,
    Level,
    Topology,
    World,
    claims,
    configurable,
    distances,
    option,
)

_Cell: TypeAlias = tuple[int, int]
"""A room's row from the top, and its column in half steps from the left."""
_ROW_HEIGHT = 0.866
_FEWEST_EXITS = 2
_ROWS_A_CHAMBER = 2


@configurable
class FlatCave(Topology):
    """Rooms in staggered rows, like bricks, with two-way tunnels between some neighbours.

    Rooms are numbered row by row from the top. Frames carry the plan.
    """

    rooms: int = option(24, low=6, high=400, help="How many rooms there are.")
    exits: int = option(4, low=3, high=6, help="Tunnels are filled in until rooms have so many.")
    chambers: int = option(
        1, low=1, high=8, help="Into how many bands of rows it is cut. One tunnel joins each two."
    )

    def __attrs_post_init__(self) -> None:
        most = max(1, self.rooms // self._width // _ROWS_A_CHAMBER)
        if self.chambers > most:
            cause = f"{self.rooms} rooms are too few for {self.chambers} chambers"
            raise BadOption("chambers", f"{cause}. Use {most} or fewer.")

    @property
    def _width(self) -> int:
        return math.isqrt(self.rooms)

    def shape(self, world: World) -> Graph:
        dice = world.dice(self.key)
        cells = self._cells()
        exits = {cell: [to for to in _around(cell) if to in cells] for cell in cells}
        rows = self.rooms // self._width
        for chamber in range(1, self.chambers):
            _wall_off(exits, (rows * chamber + self.chambers // 2) // self.chambers, dice)
        self._thin_out(exits, dice)
        links = tuple(tuple(sorted(cells[to] for to in exits[cell])) for cell in cells)
        plan = tuple((column / 2, round(-row * _ROW_HEIGHT, 3)) for row, column in cells)
        return Graph(tuple(cells.values()), links, plan=plan)

    def _cells(self) -> dict[_Cell, int]:
        """Return the number of each room, by its cell. A short last row is centred."""
        cells: dict[_Cell, int] = {}
        for row, first in enumerate(range(0, self.rooms, self._width)):
            length = min(self._width, self.rooms - first)
            indent = (self._width - length) // 2
            for n in range(length):
                cells[row, 2 * (indent + n) + row % 2] = first + n + 1
        return cells

    def _thin_out(self, exits: dict[_Cell, list[_Cell]], dice: Dice) -> None:
        """Fill in tunnels of crowded rooms, but none that is the only way, or leaves a dead end."""
        tunnels = [(at, to) for at in exits for to in exits[at] if at < to]
        for at, to in dice.shuffled(tunnels):
            fewer, more = sorted((len(exits[at]), len(exits[to])))
            if more > self.exits and fewer > _FEWEST_EXITS:
                _fill_in(exits, at, to)
                if to not in distances(at, exits.__getitem__, goal=to):
                    exits[at].append(to)
                    exits[to].append(at)

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Shaped(self.rooms, exits=6, two_way=1, fewest_exits=1)]


def _around(cell: _Cell) -> list[_Cell]:
    row, column = cell
    steps = ((-1, -1), (-1, 1), (0, -2), (0, 2), (1, -1), (1, 1))
    return [(row + down, column + across) for down, across in steps]


def _wall_off(exits: dict[_Cell, list[_Cell]], row: int, dice: Dice) -> None:
    """Fill in all but one of the tunnels between a row and the one above it."""
    tunnels = [(at, to) for at in exits for to in exits[at] if (at[0], to[0]) == (row - 1, row)]
    for at, to in dice.shuffled(tunnels)[1:]:
        _fill_in(exits, at, to)


def _fill_in(exits: dict[_Cell, list[_Cell]], at: _Cell, to: _Cell) -> None:
    exits[at].remove(to)
    exits[to].remove(at)
