"""The shape of a world, as plain data.

A topology plugin builds a `Graph` or a `Grid`. Because the result is data, it
goes into the log, and a replay can draw it without the plugin.
"""

import itertools
import math
from collections.abc import Iterator
from functools import cached_property
from typing import TypeAlias

import msgspec

from wumpus.core.engine.frame import Place, Point, Sighting
from wumpus.core.support.files import LONGEST_SIDE, MOST_PLACES

_STEPS = {0: (0, 1), 90: (1, 0), 180: (0, -1), 270: (-1, 0)}


class _Shape(msgspec.Struct, frozen=True, dict=True, omit_defaults=True, tag_field="shape"):
    def exits(self, place: Place) -> tuple[Place, ...]:
        """Return where the ways out of a place lead. A doubled way is listed twice."""
        raise NotImplementedError

    def check(self) -> None:
        """Raise `ValueError` unless the parts fit together."""
        if self._flaw:
            raise ValueError(self._flaw)

    @cached_property
    def _flaw(self) -> str:
        raise NotImplementedError

    def around(self, place: Place, within: int) -> tuple[Place, ...]:
        """Return the places that lie 1 to ``within`` exits away."""
        if within == 1:
            return self.exits(place)
        found: dict[Place, None] = {}
        edge = [place]
        while edge and within > 0:
            beyond = {to: None for at in edge for to in self.exits(at) if to not in found}
            found.update(beyond)
            edge = list(beyond)
            within -= 1
        return tuple(found)


class Graph(_Shape, frozen=True, tag="graph"):
    """Places of any kind, joined by one-way links: a cave, a honeycomb, a subway.

    ``links``, ``names`` and ``plan`` each have one entry for each of ``places``.
    A ``plan`` is public: frames carry it. ``outline`` is the floor of a place,
    as corners around its point on the plan. ``renumbered`` says that a pack's
    place n is ``places[n - 1]``.
    """

    places: tuple[Place, ...]
    links: tuple[tuple[Place, ...], ...]
    names: tuple[str, ...] = ()
    plan: tuple[Point, ...] = ()
    outline: tuple[Point, ...] = ()
    renumbered: bool = False

    @cached_property
    def _index(self) -> dict[Place, int]:
        return dict(zip(self.places, itertools.count()))

    def __contains__(self, place: object) -> bool:
        return place in self._index

    @cached_property
    def _flaw(self) -> str:
        count = len(self.places)
        lengths = {len(self._index), len(self.links), len(self.names or self.places)}
        if lengths | {len(self.plan or self.places)} != {count} or not 0 < count <= MOST_PLACES:
            return f"a graph has 1 to {MOST_PLACES} distinct places, with links for each"
        if len(set(map(type, self.places))) > 1:
            return "a graph's places are all numbers, or all tuples"
        if strays := set(itertools.chain(*self.links)) - self._index.keys():
            return f"a link leads to {strays.pop()}, which is no place"
        return ""

    def exits(self, place: Place) -> tuple[Place, ...]:
        return self.links[self._index[place]]

    def distinct_exits(self, place: Place) -> tuple[Place, ...]:
        """Return the exits as a player sees them: each once, ascending."""
        return tuple(sorted(set(self.exits(place))))

    def ahead(self, place: Place, facing: int) -> Place | None:
        """Return the exit that lies in a direction on the plan, if there is one."""
        if not self.plan:
            return None
        x, y = self.plan[self._index[place]]
        for to in self.exits(place):
            to_x, to_y = self.plan[self._index[to]]
            if to != place and round(math.degrees(math.atan2(to_x - x, to_y - y))) % 360 == facing:
                return to
        return None

    def find(self, written: Place) -> Place | None:
        """Return the place that a pack means, or None if there is no such place."""
        if written not in self._index:
            return None
        return self.places[written - 1] if self.renumbered and isinstance(written, int) else written

    def sighting(self, place: Place, things: tuple[str, ...]) -> Sighting:
        """Describe a place to one who can see it."""
        index = self._index[place]
        exits = self.distinct_exits(place)
        name = self.names[index] if self.names else ""
        if not self.plan:
            return Sighting(place, things, exits, name)
        beyond = tuple(self.plan[self._index[to]] for to in exits)
        return Sighting(place, things, exits, name, False, self.plan[index], beyond, self.outline)

    def everywhere(self) -> Iterator[Place]:
        """Yield all that can be seen."""
        return iter(self.places)


class Grid(_Shape, frozen=True, tag="grid"):
    """Squares from [1, 1] at the bottom left.

    ``rows`` is the map, northmost first, or empty for open floor. The character
    ``wall`` is solid, and packs give the others their meaning.
    """

    width: int
    height: int
    rows: tuple[str, ...] = ()
    wall: str = "X"

    @cached_property
    def places(self) -> tuple[Place, ...]:
        """Every square that is not solid."""
        return tuple(place for place in self.everywhere() if self._is_floor(place))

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
    def _flaw(self) -> str:
        if not (0 < self.width <= LONGEST_SIDE and 0 < self.height <= LONGEST_SIDE):
            return f"each side of a grid is 1 to {LONGEST_SIDE} squares long"
        if self.rows and list(map(len, self.rows)) != [self.width] * self.height:
            return f"the map needs {self.height} rows of {self.width}"
        return ""

    def exits(self, place: Place) -> tuple[Place, ...]:
        exits = self._known_exits.get(place)
        if exits is None and isinstance(place, tuple):
            x, y = place
            exits = ((x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y))
            if self.rows or not (1 < x < self.width and 1 < y < self.height):
                exits = tuple(filter(self._is_floor, exits))
            self._known_exits[place] = exits
        return exits or ()

    def ahead(self, place: Place, facing: int) -> Place | None:
        """Return the open square next to this one, to the north, east, south or west."""
        step = _STEPS.get(facing)
        if step is None or isinstance(place, int):
            return None
        to = (place[0] + step[0], place[1] + step[1])
        return to if self._is_floor(to) else None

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
        """Describe a square to one who can see it. Its exits follow from its neighbours."""
        if self.rows and place not in self:
            return Sighting(place, solid=True)
        return Sighting(place, things)

    def everywhere(self) -> Iterator[Place]:
        """Yield all that can be seen: solid squares too."""
        return ((x, y) for y in range(1, self.height + 1) for x in range(1, self.width + 1))


Geometry: TypeAlias = Graph | Grid
"""The shape of a world."""
