"""The shape of a world, as plain data.

A topology plugin builds a `Graph` or a `Grid`. Because the result is data, it
goes into the log, and a replay can draw it without the plugin. A shape never
changes: `altered` makes another, which shares with it all that is the same.
"""

import bisect
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self, TypeAlias

import msgspec

from wumpus.core.engine.dice import Dice
from wumpus.core.engine.frame import Place, Point, Sighting, Way, place_name
from wumpus.core.support.caching import cached_property
from wumpus.core.support.files import LONGEST_SIDE, MOST_PLACES

Change: TypeAlias = tuple[Place, bool | tuple[Place, ...]]
"""A square and whether it is open, or a place of a graph and its exits."""

_STEPS = {0: (0, 1), 90: (1, 0), 180: (0, -1), 270: (-1, 0)}


class _Shape(msgspec.Struct, frozen=True, dict=True, omit_defaults=True, tag_field="shape"):
    def exits(self, place: Place) -> tuple[Place, ...]:
        """Return where the ways out of a place lead. A doubled way is listed twice."""
        raise NotImplementedError

    def is_passage(self, place: Place) -> bool:
        """Say whether a place only leads through."""
        return False

    def beside(self, place: Place) -> tuple[Place, ...]:
        """Return where the ways out end, past any passages. Nothing is beside a passage."""
        return self.exits(place)

    @cached_property
    def _distinct(self) -> dict[Place, tuple[Place, ...]]:
        return {}

    def distinct_exits(self, place: Place) -> tuple[Place, ...]:
        """Return the exits as a player sees them: each once, ascending."""
        known = self._distinct
        if place not in known:
            known[place] = (*sorted({*self.exits(place)}),)
        return known[place]

    def through(self, start: Place, to: Place) -> list[Place]:
        """Return the places passed from ``to`` on, until one is no passage or a dead end."""
        trail = {start: None}
        while self.is_passage(to) and to not in trail:
            onward = [place for place in self.exits(to) if place != start]
            if not onward:
                break
            trail[to] = None
            start = to
            to = onward[0]
        return [*trail, to][1:]

    def check(self) -> None:
        """Raise `ValueError` unless the parts fit together."""
        if self._problem:
            raise ValueError(self._problem)

    @cached_property
    def _problem(self) -> str:
        raise NotImplementedError

    def around(self, place: Place, within: int) -> tuple[Place, ...]:
        """Return the places that lie 1 to ``within`` exits away. Passages do not count."""
        if within == 1:
            return self.beside(place)
        found: dict[Place, None] = {}
        edge = [place]
        while edge and within > 0:
            beyond = {to: None for at in edge for to in self.beside(at) if to not in found}
            found.update(beyond)
            edge = list(beyond)
            within -= 1
        return tuple(found)

    def _copy_with(self, kept: Iterable[str], **fields: Any) -> Self:
        """Return a copy with other fields, and with the cached values that still hold."""
        twin = msgspec.structs.replace(self, **fields)
        vars(twin).update((name, getattr(self, name)) for name in kept)
        return twin


class _PatchedLinks(Sequence[tuple[Place, ...]]):
    """A graph's links with a few replaced, at no cost for the rest."""

    def __init__(self, links: Sequence[tuple[Place, ...]], patches: dict[int, Any]) -> None:
        self._links: Sequence[tuple[Place, ...]] = getattr(links, "_links", links)
        self._patches: dict[int, Any] = getattr(links, "_patches", {}) | patches

    def __len__(self) -> int:
        return len(self._links)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return tuple(self)[index]
        return self._patches.get(index % len(self._links), self._links[index])

    def __eq__(self, other: object) -> bool:
        return tuple(self) == other

    def __hash__(self) -> int:
        return hash(tuple(self))


class Graph(_Shape, frozen=True, tag="graph"):
    """Places of any kind, joined by one-way links: a cave, a honeycomb, a subway.

    ``links``, ``names`` and ``plan`` each have one entry for each of ``places``.
    A ``plan`` is public: frames carry it. ``outline`` is the floor of a place,
    as corners around its point on the plan. ``renumbered`` says that a pack's
    place n is ``places[n - 1]``.

    ``ways`` gives each place's exits with their headings, where the plan cannot tell
    them. ``wrap`` is the width and height after which the plan repeats. ``passages``
    only lead through, as a bent tunnel does: they hold nothing, and add no distance.
    """

    places: tuple[Place, ...]
    links: tuple[tuple[Place, ...], ...]
    names: tuple[str, ...] = ()
    plan: tuple[Point, ...] = ()
    outline: tuple[Point, ...] = ()
    renumbered: bool = False
    ways: tuple[tuple[Way, ...], ...] = ()
    passages: tuple[Place, ...] = ()
    wrap: tuple[int, int] | None = None

    @cached_property
    def stops(self) -> tuple[Place, ...]:
        """The places that are no passages."""
        places = self.places
        return tuple(itertools.filterfalse(self.is_passage, places)) if self.passages else places

    @cached_property
    def _passages(self) -> frozenset[Place]:
        return frozenset(self.passages)

    @property
    def period(self) -> tuple[int, int] | None:
        """The width and height after which the world repeats, if it wraps."""
        return self.wrap

    @cached_property
    def _index(self) -> dict[Place, int]:
        return dict(zip(self.places, itertools.count()))

    def __contains__(self, place: object) -> bool:
        return place in self._index

    @cached_property
    def _problem(self) -> str:
        count = len(self.places)
        lengths = {len(self._index), len(self.links), len(self.names or self.places)}
        lengths |= {len(self.plan or self.places), len(self.ways or self.places)}
        if lengths != {count} or not 0 < count <= MOST_PLACES:
            return f"a graph has 1 to {MOST_PLACES} distinct places, with links for each"
        if len({*map(type, self.places)}) > 1:
            return "a graph's places are all numbers, or all tuples"
        if strays := set(self.passages).union(*self.links).difference(self._index):
            return f"a link leads to {strays.pop()}, which is no place"
        return "" if self.stops else "a graph needs a place that is no passage"

    def exits(self, place: Place) -> tuple[Place, ...]:
        return self.links[self._index[place]]

    def is_passage(self, place: Place) -> bool:
        return place in self._passages

    def beside(self, place: Place) -> tuple[Place, ...]:
        exits = self.links[self._index[place]]
        if not self.passages:
            return exits
        ends = () if self.is_passage(place) else (self.through(place, to)[-1] for to in exits)
        return tuple(itertools.filterfalse(self.is_passage, ends))

    def draw(self, dice: Dice) -> Place:
        """Return one of the `stops`, drawn evenly."""
        return dice.pick(self.stops if self.passages else self.places)

    def altered(self, changes: Iterable[Change]) -> Self:
        """Return this graph with other exits for some places. Raises `ValueError`."""
        patches = {}
        for place, exits in changes:
            if not isinstance(exits, tuple) or not all(map(self.__contains__, (place, *exits))):
                raise ValueError(f"{place_name(place)} needs a list of exits, all places here")
            patches[self._index[place]] = exits
        kept = ("_index", "_problem", "_passages", "stops")
        return self._copy_with(kept, links=_PatchedLinks(self.links, patches))

    def whole(self) -> Self:
        """Private. Return this shape as a log can hold it."""
        return self if type(self.links) is tuple else self._copy_with((), links=tuple(self.links))

    def _open_ways(self, place: Place) -> tuple[Way, ...]:
        ways = self.ways[self._index[place]] if self.ways else ()
        return tuple(way for way in ways if way[1] in self.exits(place))

    def ahead(self, place: Place, facing: int) -> Place | None:
        """Return the exit that lies in a direction on the plan, if there is one."""
        if self.ways or not self.plan:
            return dict(self._open_ways(place)).get(facing)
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
        if not (self.plan or self.ways or self.passages):
            return Sighting(place, things, exits, name)
        beyond = tuple(self.plan[self._index[to]] for to in exits if self.plan)
        return Sighting(
            place, things, exits, name, False, self.plan[index] if self.plan else None, beyond,
            self.outline, self._open_ways(place), self.is_passage(place),
        )  # fmt: skip

    def everywhere(self) -> Iterator[Place]:
        """Yield all that can be seen."""
        return iter(self.places)


class Grid(_Shape, frozen=True, tag="grid"):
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
        return [x for x, tile in enumerate(row, 1) if tile != self.wall][index - before[y - 1]], y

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


Geometry: TypeAlias = Graph | Grid
"""The shape of a world."""
