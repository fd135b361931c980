"""Caverns joined by bent tunnels, on a board that wraps both ways."""

import itertools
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
    option,
)

_Cell: TypeAlias = tuple[int, int]
_Sides: TypeAlias = tuple[int, ...]
_Border: TypeAlias = tuple[_Cell, int]

_STEPS = {0: (0, 1), 90: (1, 0), 180: (0, -1), 270: (-1, 0)}
# Each way to fill a cell, as the sides that each of its places opens to.
_CAVERN: tuple[_Sides, ...] = ((0, 90, 180, 270),)
_BENDS: tuple[tuple[_Sides, ...], ...] = (((0, 90), (180, 270)), ((0, 270), (90, 180)))


@configurable
class Warren(Topology):
    """Each cell is a cavern open on four sides, or two tunnels that bend and do not meet.

    It is dug anew for each game, and all of it is connected. Use it with the verb `go`.
    """

    width: int = option(8, low=3, high=200, help="Cells from west to east.")
    height: int = option(6, low=3, high=200, help="Cells from south to north.")
    caverns: int = option(24, low=1, help="How many of the cells are caverns.")

    def __attrs_post_init__(self) -> None:
        if self.caverns > (cells := self.width * self.height):
            raise BadOption("caverns", f"there are only {cells} cells. Use {cells} or fewer.")

    def shape(self, world: World) -> Graph:
        dice = world.dice(self.key)
        board = itertools.product(range(1, self.width + 1), range(1, self.height + 1))
        cells = {
            cell: _CAVERN if index < self.caverns else dice.pick(_BENDS)
            for index, cell in enumerate(dice.shuffled(board))
        }
        self._connect(cells)
        return self._graph(cells, dice)

    def _beyond(self, cell: _Cell, side: int) -> _Cell:
        dx, dy = _STEPS[side]
        return (cell[0] + dx - 1) % self.width + 1, (cell[1] + dy - 1) % self.height + 1

    def _connect(self, cells: dict[_Cell, tuple[_Sides, ...]]) -> None:
        """Bend the other way each pair of tunnels that belong to two parts, which joins those."""
        joined: dict[_Border, _Border] = {}

        def part(cell: _Cell, side: int) -> _Border:
            border = (cell, side) if side < 180 else (self._beyond(cell, side), side - 180)
            while border in joined:
                joined[border] = joined.get(joined[border], joined[border])
                border = joined[border]
            return border

        def join(cell: _Cell, sides: Iterable[int]) -> bool:
            first, *others = dict.fromkeys(part(cell, side) for side in sides)
            joined.update(dict.fromkeys(others, first))
            return bool(others)

        for cell, places in cells.items():
            for sides in places:
                join(cell, sides)
        for cell, places in cells.items():
            if join(cell, _STEPS):
                cells[cell] = _BENDS[1] if places == _BENDS[0] else _BENDS[0]

    def _graph(self, cells: dict[_Cell, tuple[_Sides, ...]], dice: Dice) -> Graph:
        # Numbered at random, so that a number does not tell a cavern from a tunnel.
        places = dice.shuffled((cell, sides) for cell in cells for sides in cells[cell])
        number = {(cell, side): n for n, (cell, sides) in enumerate(places, 1) for side in sides}
        ways = tuple(
            tuple((side, number[self._beyond(cell, side), (side + 180) % 360]) for side in sides)
            for cell, sides in places
        )
        return Graph(
            tuple(range(1, len(places) + 1)),
            tuple(tuple(to for _, to in own) for own in ways),
            plan=tuple((float(x), float(y)) for (x, y), _ in places),
            ways=ways,
            passages=tuple(n for n, own in enumerate(ways, 1) if len(own) == 2),
            wrap=(self.width, self.height),
        )

    def claim(self, level: Level) -> Iterable[Claim]:
        passages = 2 * (self.width * self.height - self.caverns)
        return [claims.Shaped(self.caverns, exits=4, two_way=1, passages=passages)]
