"""A world of squares, some of which may be solid."""

import bisect
import itertools
from collections.abc import Iterable, Iterator
from typing import Any, Self

from wumpus.core.engine.dice import Dice
from wumpus.core.engine.frame import Place, Sighting, place_name
from wumpus.core.engine.geometry.shape import Change, Shape
from wumpus.core.support.caching import cached_property
from wumpus.core.support.files import LONGEST_SIDE

_STEPS = {0: (0, 1), 90: (1, 0), 180: (0, -1), 270: (-1, 0)}


class Grid(Shape, frozen=True, tag="grid"):
    """Squares from [1, 1] at the bottom left.

    ``rows`` is the map, northmost first, or empty for open floor. The character
    ``wall`` is solid, and packs give the others their meaning. ``wrap`` joins opposite
    edges, and each of ``links`` joins two squares both ways.
    """

    width: int
    height: int
    rows: tuple[str, ...] = ()
    wall: str = "X"
    wrap: bool = False
    links: tuple[tuple[Place, Place], ...] = ()

    @cached_property
    def places(self) -> tuple[Place, ...]:
        """Every square that is not solid."""
        return tuple(place for place in self.everywhere() if self._is_floor(place))

    @cached_property
    def stops(self) -> tuple[Place, ...]:
        """The places that are no passages: on a grid, all of them."""
        return self.places

    @property
    def period(self) -> tuple[int, int] | None:
        """The width and height after which the world repeats, if it wraps."""
        return (self.width, self.height) if self.wrap else None

    @cached_property
    def _other_ends(self) -> dict[Place, Place]:
        return dict(self.links) | {to: at for at, to in self.links}

    @cached_property
    def _floor_by_row(self) -> list[int]:
        """How many squares of each row are open, southmost first."""
        if not self.rows or len(self.wall) != 1:
            return [self.width] * self.height
        return [self.width - row.count(self.wall) for row in reversed(self.rows)]

    @cached_property
    def _known_exits(self) -> dict[Place, tuple[Place, ...]]:
        return {}

    def __contains__(self, place: object) -> bool:
        return place in self._known_exits or self._is_floor(place)

    def _is_floor(self, place: object) -> bool:
        if not isinstance(place, tuple) or len(place) != 2:
            return False
        x, y = place
        if 0 < x <= self.width and 0 < y <= self.height:
            return not self.rows or self.rows[-y][x - 1] != self.wall
        return False

    @cached_property
    def _problem(self) -> str:
        if not (0 < self.width <= LONGEST_SIDE and 0 < self.height <= LONGEST_SIDE):
            return f"each side of a grid is 1 to {LONGEST_SIDE} squares long"
        if self.rows and list(map(len, self.rows)) != [self.width] * self.height:
            return f"the map needs {self.height} rows of {self.width}"
        if strays := [end for end in self._other_ends if end not in self._bounds]:
            return f"a link ends at {place_name(strays[0])}, which is not on the grid"
        if len(self._other_ends) != 2 * len(self.links):
            return "a link joins two squares, and a square has at most one link"
        return ""

    def exits(self, place: Place) -> tuple[Place, ...]:
        exits = self._known_exits.get(place)
        if exits is None and isinstance(place, tuple):
            x, y = place
            exits = ((x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y))
            if self.rows or not (1 < x < self.width and 1 < y < self.height):
                sides = map(self.wrapped, exits) if self.wrap else exits
                exits = tuple(filter(self._is_floor, sides))
            if self.links and (end := self.linked(place)):
                exits += (end,)
            if self._is_floor(place):
                self._known_exits[place] = exits
        return exits or ()

    def beside(self, place: Place) -> tuple[Place, ...]:
        return self._known_exits.get(place) or self.exits(place)

    def wrapped(self, square: Any) -> tuple[int, int]:
        """Return the square that one past an edge stands for. A side of 1 does not wrap."""
        x, y = square
        if self.wrap and self.width > 1:
            x = (x - 1) % self.width + 1
        if self.wrap and self.height > 1:
            y = (y - 1) % self.height + 1
        return x, y

    def linked(self, place: Place) -> Place | None:
        """Return the other end of the link on a square, if there is one and it is open."""
        end = self._other_ends.get(place)
        return end if self._is_floor(end) else None

    def ahead(self, place: Place, facing: int) -> Place | None:
        """Return the open square next to this one, to the north, east, south or west."""
        step = _STEPS.get(facing)
        if step is None or isinstance(place, int):
            return None
        to = (place[0] + step[0], place[1] + step[1])
        if self.wrap:
            to = self.wrapped(to)
        return to if to in self._known_exits or self._is_floor(to) else None

    def draw(self, dice: Dice) -> Place:
        """Return one of the `places`, drawn evenly, without listing them all."""
        if "places" in vars(self):
            return dice.pick(self.places)
        before = [0, *itertools.accumulate(self._floor_by_row)]
        index = dice.below(before[-1])
        y = bisect.bisect(before, index)
        row = self.rows[-y] if self.rows else [None] * self.width
        open_columns = [x for x, tile in enumerate(row, 1) if tile != self.wall]
        return open_columns[index - before[y - 1]], y

    def altered(self, changes: Iterable[Change]) -> Self:
        """Return this grid with some squares open, or solid. Raises `ValueError`."""
        floor = "," if self.wall == "." else "."
        counts = self._floor_by_row.copy()
        rows = list(self.rows or [floor * self.width] * self.height)
        bounds = self._bounds
        for square, is_open in changes:
            if isinstance(square, int) or square not in bounds or type(is_open) is not bool:
                raise ValueError(f"{place_name(square)} must be on the grid, and open or solid")
            if not is_open and len(self.wall) != 1:
                raise ValueError("the grid has no character for a wall")
            x, y = square
            if is_open == (rows[-y][x - 1] == self.wall):
                rows[-y] = rows[-y][: x - 1] + (floor if is_open else self.wall) + rows[-y][x:]
                counts[y - 1] += 1 if is_open else -1
        twin = self._copy_with(("_problem", "_other_ends", "_bounds"), rows=tuple(rows))
        vars(twin)["_floor_by_row"] = counts
        return twin

    @cached_property
    def _bounds(self) -> "Grid":
        return Grid(self.width, self.height)

    def whole(self) -> Self:
        """Private. Return this shape as a log can hold it."""
        return self

    def find(self, written: Place) -> Place | None:
        """Return the place that a pack means, or None if there is no such place."""
        return written if written in self else None

    def marked(self, symbol: str) -> list[Place]:
        """Return the squares that bear a character on the map."""
        return [
            (x, self.height - down)
            for down, row in enumerate(self.rows)
            if symbol in row
            for x, character in enumerate(row, 1)
            if character == symbol
        ]

    def sighting(self, place: Place, things: tuple[str, ...]) -> Sighting:
        """Describe a square to one who can see it. Its ``exits`` name only a link's other end."""
        if self.rows and place not in self:
            return Sighting(place, solid=True)
        if self.links and (end := self.linked(place)):
            return Sighting(place, things, (end,))
        return Sighting(place, things)

    def everywhere(self) -> Iterator[Place]:
        """Yield all that can be seen: solid squares too."""
        return ((x, y) for y in range(1, self.height + 1) for x in range(1, self.width + 1))
