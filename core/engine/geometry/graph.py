"""A world of places that are joined by one-way links."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self

from wumpus.core.engine.dice import Dice
from wumpus.core.engine.frame import Place, Point, Sighting, Way, place_name
from wumpus.core.engine.geometry.shape import Change, Shape
from wumpus.core.support.caching import cached_property
from wumpus.core.support.files import MOST_PLACES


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


class Graph(Shape, frozen=True, tag="graph"):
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
        if not self.passages:
            return self.places
        return tuple(itertools.filterfalse(self.is_passage, self.places))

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
        if self.is_passage(place):
            return ()
        ends = (self.through(place, to)[-1] for to in exits)
        return tuple(itertools.filterfalse(self.is_passage, ends))

    def draw(self, dice: Dice) -> Place:
        """Return one of the `stops`, drawn evenly."""
        return dice.pick(self.stops)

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
        return Sighting(
            place,
            things,
            exits,
            name,
            plan=self.plan[index] if self.plan else None,
            exit_plans=tuple(self.plan[self._index[to]] for to in exits) if self.plan else (),
            outline=self.outline,
            ways=self._open_ways(place),
            passage=self.is_passage(place),
        )

    def everywhere(self) -> Iterator[Place]:
        """Yield all that can be seen."""
        return iter(self.places)
