"""Draw among the places that hold none of some kinds, without going through them all."""

import bisect
import itertools
from collections.abc import Sequence

from wumpus.core import Dice, Geometry, Grid, Place, World

# Up to so many places, going through them all is the quicker way.
_MOST_PLACES_LISTED = 40


class FreePlaces:
    """Gives what ``dice.pick`` would from a list of the free places. It lasts for one turn."""

    def __init__(self, world: World, kinds: Sequence[str]) -> None:
        self._world = world
        self._kinds = kinds
        self._geometry: Geometry | None = None

    def _taken(self) -> set[Place]:
        return {thing.at for kind in self._kinds for thing in self._world.things(kind)}

    def _survey(self) -> None:
        world = self._world
        self._geometry = world.geometry
        self._seen = len(world.touched)
        self._stops = world.geometry.stops
        on_grid = isinstance(world.geometry, Grid)
        self._numbers = {} if on_grid else dict(zip(self._stops, itertools.count()))
        self._barred = sorted(n for n in map(self._number, self._taken()) if n is not None)

    def _number(self, place: Place) -> int | None:
        if self._numbers:
            return self._numbers.get(place)
        return bisect.bisect_left(self._stops, _row_first(place), key=_row_first)

    def _bar(self, place: Place, barred: bool) -> None:
        if (number := self._number(place)) is not None:
            index = bisect.bisect_left(self._barred, number)
            is_listed = self._barred[index : index + 1] == [number]
            if barred and not is_listed:
                self._barred.insert(index, number)
            elif is_listed and not barred:
                del self._barred[index]

    def draw(self, dice: Dice, but: Place) -> Place | None:
        """Return a free place other than one, or None if there is none."""
        world = self._world
        if len(stops := world.geometry.stops) <= _MOST_PLACES_LISTED:
            taken = {but, *self._taken()}
            places = [place for place in stops if place not in taken]
            return dice.pick(places) if places else None
        if world.geometry is not self._geometry:
            self._survey()
        barred = self._barred
        for place in world.touched[self._seen :]:
            self._bar(place, world.holds((place,), self._kinds))
        self._seen = len(world.touched)
        self._bar(but, True)
        drawn = None
        if free := len(self._stops) - len(barred):
            nth = dice.below(free)
            passed = bisect.bisect(range(len(barred)), nth, key=lambda n: barred[n] - n)
            drawn = self._stops[nth + passed]
        self._bar(but, world.holds((but,), self._kinds))
        return drawn


def _row_first(square: Place) -> tuple[int, ...]:
    return square[::-1] if isinstance(square, tuple) else (square,)
