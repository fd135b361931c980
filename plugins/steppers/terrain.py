"""All that depends on the map alone, worked out once by the engine's own geometry.

A *board* is a set of places in one integer: the nth of the geometry's places is bit n. A *pose*
numbers a place together with a heading.
"""

import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wumpus.core import PLAYER, Graph, Level, Place, claims

Boards: TypeAlias = NDArray[Any]
Layouts: TypeAlias = dict[str, Boards]
"""For each kind, the player too, its board in each layout; or one board, if that is fixed."""
Indexes: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]
constant = functools.cache(np.array)
"""A number as an array of some type, which NumPy need not convert at each use."""
_SLICE = 16
_SIZES = np.unpackbits(np.arange(2**_SLICE, dtype=np.uint16)[:, None].view(np.uint8), 1).sum(
    1, np.uint8
)


class Terrain:
    """``bits`` has each place's board, and ``here`` each pose's."""

    def __init__(self, level: Level) -> None:
        said = level.claims
        geometry = said.of(claims.Shaped)[0].geometry
        assert geometry is not None  # The level is covered.
        self.geometry, self.places = geometry, geometry.places
        self.number = {place: n for n, place in enumerate(self.places)}
        self.dtype = np.min_scalar_type((1 << len(self.places)) - 1)
        self.bits = self.boards([place] for place in self.places)
        self.everywhere = self.board(self.places)

        self.headings = [said.of(claims.Placed, PLAYER)[0].facing or 0]
        for heading in self.headings:
            turned = {(heading + turn.degrees) % 360 for turn in said.of(claims.Turns)}
            self.headings += sorted(turned.difference(self.headings))
        self.poses = [(place, heading) for place in self.places for heading in self.headings]
        self.here = self.by_pose(lambda place: [place])

    def board(self, places: Iterable[Place]) -> Any:
        return self.dtype.type(sum({1 << self.number[place] for place in places}))

    def boards(self, sets: Iterable[Iterable[Place]]) -> Boards:
        return np.array([self.board(places) for places in sets], self.dtype)

    def by_pose(self, zone: Callable[[Place], Iterable[Place]]) -> Boards:
        """Return the board of a zone, for each pose."""
        return np.repeat(self.boards(map(zone, self.places)), len(self.headings))

    def pose(self, place: Place, heading: int) -> int:
        return self.number[place] * len(self.headings) + self.headings.index(heading)

    def numbers(self, boards: Boards) -> Indexes:
        """Return the number of the one place on each board."""
        return np.frexp(boards)[1].astype(np.intp) - 1

    def first_poses(self, starts: Boards) -> Any:
        """Return the pose in which a game begins, for one start or for each of several."""
        numbers = self.numbers(starts) if starts.ndim else int(starts).bit_length() - 1
        return numbers * len(self.headings)

    def sizes(self, boards: Boards) -> NDArray[np.uint8]:
        """Return how many places each board has."""
        return functools.reduce(np.add, map(_SIZES.take, self._slices(boards)))

    def _slices(self, boards: Boards) -> Iterator[NDArray[np.uint16]]:
        """Cut boards into parts that are small enough to look up in a table."""
        for first in range(0, len(self.places), _SLICE):
            yield (boards >> first).astype(np.uint16)

    def choices(self, place: Place) -> Sequence[Place]:
        """Return the exits that a place's frame lists."""
        return self.geometry.distinct_exits(place) if isinstance(self.geometry, Graph) else ()

    def line_ahead(self, start: Place, heading: int) -> list[Place]:
        """Return the places that lie straight ahead, to the wall or right round the world."""
        line = [start]
        while (to := self.geometry.ahead(line[-1], heading)) is not None and to not in line:
            line.append(to)
        return line[1:]

    def rows(self, lists: Iterable[Sequence[Place]]) -> Boards:
        """Return a row of boards for each list of places, in order, padded with empty ones."""
        rows = [[1 << self.number[place] for place in places] for places in lists]
        width = max(1, *map(len, rows))
        return np.array([row + [0] * (width - len(row)) for row in rows], self.dtype)

    def spreader(self, zone: Callable[[Place], Iterable[Place]]) -> Callable[[Boards], Boards]:
        """Return a function that joins the zones of all the places on each board."""
        zones, tables = self.boards(map(zone, self.places)), []
        for first in range(0, len(zones), _SLICE):
            table = np.zeros(1, self.dtype)
            for each in zones[first : first + _SLICE]:
                table = np.concatenate([table, table | each])
            tables.append(table)

        def spread(boards: Boards) -> Boards:
            return functools.reduce(np.bitwise_or, map(np.take, tables, self._slices(boards)))

        return spread
