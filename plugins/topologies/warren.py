"""Caverns joined by bent tunnels, on a board that wraps both ways."""

import itertools
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TypeAlias

from wumpus.core import (
    BadOption,
    Claim,
    Graph,
    Level,
    Topology,
    World,
    claims,
    configurable,
    option,
    place_name,
)
from wumpus.plugins.paths import reachable

_Cell: TypeAlias = tuple[int, int]
_Sides: TypeAlias = tuple[int, ...]
_Border: TypeAlias = tuple[_Cell, int]

_STEPS = {0: (0, 1), 90: (1, 0), 180: (0, -1), 270: (-1, 0)}
# Each way to fill a cell, as the sides that each of its places opens to.
_CAVERN: tuple[_Sides, ...] = ((0, 90, 180, 270),)
_BENDS: tuple[tuple[_Sides, ...], ...] = (((0, 90), (180, 270)), ((0, 270), (90, 180)))
_LETTERS = {"O": _CAVERN, "L": _BENDS[0], "J": _BENDS[1]}
_SHORTEST_SIDE = 3
_LONGEST_SIDE = 200


@configurable
class Warren(Topology):
    """Each cell is a cavern open on four sides, or two tunnels that bend and do not meet.

    It is dug anew for each game, and all of it is connected. With `rows` it is always the same,
    and its caverns are numbered from 1 as the rows are read. Use it with the verb `go`.
    """

    width: int = option(8, low=_SHORTEST_SIDE, high=_LONGEST_SIDE, help="Cells from west to east.")
    height: int = option(
        6, low=_SHORTEST_SIDE, high=_LONGEST_SIDE, help="Cells from south to north."
    )
    caverns: int = option(24, low=1, help="How many of the cells are caverns.")
    rows: tuple[str, ...] = option(
        (),
        help="A map, northmost row first, which overrides the rest. `O` is a cavern. `L` has a "
        "tunnel from north to east, `J` one from north to west, and each a second one opposite.",
    )

    def __attrs_post_init__(self) -> None:
        if self.rows:
            self._check_rows()
        elif self.caverns > (cells := self.width * self.height):
            raise BadOption("caverns", f"there are only {cells} cells. Use {cells} or fewer.")

    def _check_rows(self) -> None:
        width, height = self._size
        for index, row in enumerate(self.rows):
            if len(row) != width:
                cause = f"row {index + 1} has {len(row)} cells, and the first has {width}"
                raise BadOption(f"rows.{index}", f"{cause}. Make them equal.")
            if strays := sorted(set(row) - _LETTERS.keys()):
                raise BadOption(f"rows.{index}", f"{strays[0]!r} is no cell. Use O, L or J.")
        if min(width, height) < _SHORTEST_SIDE or max(width, height) > _LONGEST_SIDE:
            cause = f"each side is from {_SHORTEST_SIDE} to {_LONGEST_SIDE} cells"
            raise BadOption("rows", f"{cause}. Resize the map.")
        if not self._cavern_count:
            raise BadOption("rows", "this map has no cavern. Add an O.")

    @property
    def _size(self) -> tuple[int, int]:
        return (len(self.rows[0]), len(self.rows)) if self.rows else (self.width, self.height)

    @property
    def _cavern_count(self) -> int:
        return "".join(self.rows).count("O") if self.rows else self.caverns

    @cached_property
    def _as_written(self) -> Graph:
        places = [
            ((x, len(self.rows) - index), sides)
            for index, row in enumerate(self.rows)
            for x, letter in enumerate(row, 1)
            for sides in _LETTERS[letter]
        ]
        return self._graph(sorted(places, key=lambda place: place[1] not in _CAVERN))

    def shape(self, world: World) -> Graph:
        if self.rows:
            return self._as_written
        dice = world.dice(self.key)
        board = itertools.product(range(1, self.width + 1), range(1, self.height + 1))
        cells = {
            cell: _CAVERN if index < self.caverns else dice.pick(_BENDS)
            for index, cell in enumerate(dice.shuffled(board))
        }
        self._connect(cells)
        # Numbered at random, so that a number does not tell a cavern from a tunnel.
        return self._graph(dice.shuffled((cell, sides) for cell in cells for sides in cells[cell]))

    def _beyond(self, cell: _Cell, side: int) -> _Cell:
        dx, dy = _STEPS[side]
        width, height = self._size
        return (cell[0] + dx - 1) % width + 1, (cell[1] + dy - 1) % height + 1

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

    def _graph(self, places: Sequence[tuple[_Cell, _Sides]]) -> Graph:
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
            wrap=self._size,
        )

    def review(self, world: World) -> None:
        if not self.rows:
            return
        board = self._as_written
        reached = reachable([world.player.at], board.exits)
        for cavern, (x, y) in zip(board.stops, board.plan, strict=False):
            if cavern not in reached:
                cause = f"no way leads to the cavern at {place_name((int(x), int(y)))}"
                world.warn(f"{self.key}.rows", f"{cause}. Bend a tunnel the other way.")
                return

    def claim(self, level: Level) -> Iterable[Claim]:
        width, height = self._size
        passages = 2 * (width * height - self._cavern_count)
        return [claims.Shaped(self._cavern_count, exits=4, two_way=1, passages=passages)]
