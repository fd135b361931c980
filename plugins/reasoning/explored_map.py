"""The map, as far as the topology's claim and the frames tell it."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wumpus.core import Frame, Geometry, Graph, Grid, Place, Point, Sighting, claims
from wumpus.plugins.percepts.ranges import neighbours, position

USUAL_EXITS = 3
UNCHANGED = 0.98
"""The chance that a way is as it was, after some ways have changed."""


class Zone(NamedTuple):
    """The places that are ``sure`` to be in some range, and all that ``may`` be.

    ``beyond`` names each unmapped place, with the steps left there, through which the range
    may take in others too.
    """

    sure: frozenset[Place]
    may: frozenset[Place]
    beyond: frozenset[tuple[Place, int]] = frozenset()


class ExploredMap:
    """``public`` is the map that anyone may know, if there is one; walls may be missing from it.

    ``frontier`` holds the unvisited places next to ``visited`` ones. ``always_empty`` lists the
    places found to hold nothing ever. ``reshapes`` counts the changes to the map, and ``version``
    rises with each change to what is known of it.
    """

    def __init__(self, shape: claims.Shaped, first: Frame) -> None:
        self.public: Geometry | None = shape.geometry
        self.two_way = shape.two_way
        self.period: tuple[int, int] | None = first.get("wrap")
        self._shape = shape
        self._walled = shape.walled
        grid = self.public
        if first.size and not (isinstance(grid, Grid) and first.size == (grid.width, grid.height)):
            self.public = Grid(*first.size, wrap=bool(first.get("wrap")))
            if grid is None:
                self._walled = True
        self.visited: dict[Place, None] = {}
        self.frontier: set[Place] = set()
        self.always_empty: list[Place] = []
        self.reshapes = 0
        self.version = 0
        self._zones: dict[tuple[Place, int], Zone] = {}
        self.sightings: dict[Place, Sighting] = {}
        self._walls: set[Place] = set()
        self._floor: set[Place] = set()
        self._exits: dict[Place, dict[Place, None]] = {}
        self._entrances: dict[Place, set[Place]] = {}
        self._plan: dict[Place, Point] = {}
        self._mapped: set[Place] = set()
        self._stale: dict[Place, tuple[Place, ...]] = {}
        if isinstance(self.public, Graph):
            self.always_empty += self.public.passages

    @property
    def size(self) -> int:
        """How many places might hold a thing. Unless it is `counted`, this is a guess."""
        if isinstance(self.public, Grid):
            return self.public.width * self.public.height
        if self.public:
            return len(self.public.places)
        if self.counted:
            return self._shape.places
        usual = self._shape.places + round(self._passages_met) or 2 * len(self._exits) + 10
        return max(usual, len(self._exits) + 2)

    @property
    def _passages_met(self) -> float:
        """The passages, counted by how often an exit leads to one: each has only two ways in."""
        return self._shape.passages * 2 / (self._shape.exits or USUAL_EXITS)

    @property
    def counted(self) -> bool:
        """True if just so many places might hold a thing, for all that is known of the map."""
        if self.public:
            return not self._walled
        return bool(self._shape.places) and not self._shape.passages

    @property
    def has_hidden_passages(self) -> bool:
        """True if an unvisited place may prove to be a passage."""
        return self.public is None and bool(self._shape.passages)

    @property
    def named(self) -> Iterable[Place]:
        """The places that have been heard of, where the map is not public."""
        return self._exits

    # Learning

    def learn(self, frame: Frame) -> None:
        """Take in a frame's exits, sightings and tunnels."""
        for sighting in frame.seen:
            self._see(sighting)
        if self.public is None:
            self.add_exits(frame.at, frame.exits or ())
            for event in frame.events:
                told = event.data.get("tunnels")  # A stranger's rule may mean something else.
                if not isinstance(told, tuple):
                    continue
                for link in told:
                    match link:
                        case (at, to) if type(at) is type(to) is type(frame.at):
                            self._link(at, to)
        if frame.at not in self._floor or frame.at in self._walls:
            self._changed()
        self._floor.add(frame.at)
        self._walls.discard(frame.at)
        if frame.at not in self.visited or self._stale:
            self.visited[frame.at] = None
            self.frontier.discard(frame.at)
            self.frontier.update(to for to in self.exits(frame.at) if to not in self.visited)

    def _changed(self) -> None:
        self.version += 1
        self._zones.clear()

    def _see(self, sighting: Sighting) -> None:
        self._changed()
        at = sighting.at
        self.sightings[at] = sighting
        if sighting.solid:
            self.add_wall(at)
            return
        self._floor.add(at)
        self._walls.discard(at)
        if sighting.passage:
            self.always_empty.append(at)
        if self.public is None:
            self.add_exits(at, sighting.exits)
            self._plan.update(zip(sighting.exits, sighting.exit_plans, strict=False))
            if sighting.plan is not None:
                self._plan[at] = sighting.plan

    def add_wall(self, square: Place) -> None:
        """Take in that a square is solid."""
        self._changed()
        self._walls.add(square)
        self.frontier.discard(square)
        self.always_empty.append(square)

    def add_exits(self, place: Place, exits: Iterable[Place]) -> None:
        """Take in all the exits of a place."""
        if place not in self._mapped and self.public is None:
            self._changed()
            self._exits.setdefault(place, {})
            self._mapped.add(place)
            for to in exits:
                self._link(place, to)

    def _link(self, at: Place, to: Place) -> None:
        exits = self._exits.setdefault(at, {})
        if to not in exits:
            self._changed()
            exits[to] = None
            self._exits.setdefault(to, {})
            self._entrances.setdefault(to, set()).add(at)
            if len(exits) == self._shape.exits:
                self._mapped.add(at)
            if self.two_way == 1:
                self._link(to, at)

    def reshape(self) -> None:
        """Take in that any way may have changed. The old map still guides, but proves nothing."""
        self._changed()
        self.reshapes += 1
        if isinstance(self.public, Grid):
            self._walled = True
            self._floor.clear()
            self._walls.clear()
            self.always_empty = []
            return
        places = self.public.places if self.public else self._exits
        self._stale = {place: self.exits(place) for place in places}
        self._shape = claims.Shaped(self._shape.places, passages=self._shape.passages)
        self._exits = {place: {} for place in places}
        self.public = None
        self.two_way = min(self.two_way, UNCHANGED)
        self._mapped.clear()

    # Asking

    def exits(self, place: Place) -> tuple[Place, ...]:
        """Return the known ways out of a place, of which some may prove to be walled up."""
        if self.public is None:
            known = self._exits.get(place, ())
            if self._stale and place not in self._mapped:
                return tuple(dict.fromkeys((*known, *self._stale.get(place, ()))))
            return tuple(known)
        if place not in self.public:
            return ()
        exits = self.public.exits(place)
        return tuple(to for to in exits if to not in self._walls) if self._walls else exits

    def sure_exits(self, place: Place) -> tuple[tuple[Place, ...], bool]:
        """Return the ways out that are certain, and whether they are all that there are."""
        if self.public is None:
            return tuple(self._exits.get(place, ())), place in self._mapped
        exits = self.exits(place)
        if not self._walled:
            return exits, True
        sure = tuple(to for to in exits if to in self._floor)
        return sure, sure == exits and place in self._floor

    def corners(self) -> set[Place]:
        """Return the unvisited squares of a grid that touch a visited one, if only at a corner."""
        if self.public is None:
            return set()
        near = {to for at in self.visited for to in neighbours(self.public, at, diagonals=True)}
        return near - self.visited.keys() - self._walls

    def is_wall(self, place: Place) -> bool:
        """Say whether a square is known to be solid."""
        return place in self._walls

    def is_floor(self, place: Place) -> bool:
        """Say whether a place of the public map is known not to be solid."""
        return not self._walled or place in self._floor

    def position(self, place: Place) -> Point | None:
        """Return where a place lies on the plan, if that is known."""
        if self.public:
            return position(self.public, place)
        return self._plan.get(place)

    def sure_entrances(self, place: Place) -> Iterable[Place]:
        """Return the places from which an exit is certain to lead to one."""
        if self.public is None:
            return self._entrances.get(place, ())
        around = self.exits(place) if isinstance(self.public, Grid) else self.public.places
        return [at for at in around if place in self.sure_exits(at)[0]]

    def linked(self, place: Place) -> Place | None:
        """Return the other end of the link on a square, if there is one."""
        return self.public.linked(place) if isinstance(self.public, Grid) else None

    def is_passage(self, place: Place) -> bool | None:
        """Say whether a place only leads through, or None if that is not known."""
        if self.public:
            return self.public.is_passage(place)
        if place in self.sightings or not self._shape.passages:
            return place in self.sightings and self.sightings[place].passage
        return False if len(self._exits.get(place, ())) > 2 else None

    def through(self, start: Place, to: Place) -> list[Place]:
        """Return the places from ``to`` on, up to the first that is not known as a passage."""
        trail = [to]
        while self.is_passage(to) and len(trail) <= self.size:
            onward = [place for place in self.exits(to) if place != start]
            if not onward:
                break
            start = to
            to = onward[0]
            trail.append(to)
        return trail

    def ahead(self, place: Place, facing: int) -> Place | None:
        """Return the exit in a direction, if one is known or may be there."""
        if self.public:
            to = self.public.ahead(place, facing) if place in self.public else None
            return None if to in self._walls else to
        return dict(self.ways(place)).get(facing)

    def knows_headings(self, place: Place) -> bool:
        """Say whether it is known which of a place's exits lies in which direction."""
        return self.public is not None or any(self.ways(place))

    def ways(self, place: Place) -> Iterable[tuple[int, Place]]:
        """Yield the headings and ends of the exits that were seen, where the map is not public."""
        sighting = self.sightings.get(place)
        if sighting is None or sighting.ways or sighting.plan is None:
            return sighting.ways if sighting else ()
        x, y = sighting.plan
        return [
            (round(math.degrees(math.atan2(to_x - x, to_y - y))) % 360, to)
            for to, (to_x, to_y) in zip(sighting.exits, sighting.exit_plans, strict=True)
            if to != place
        ]

    def line(self, start: Place, facing: int, most: int) -> Iterator[tuple[Place | None, bool]]:
        """Yield the places straight ahead, each with whether it is sure to be reached.

        None is the last, if the line goes off the known map. A ``most`` of 0 is no limit.
        """
        at = start
        sure = not self._stale
        crossed = set[Place]()
        while len(crossed) < (most or math.inf):
            to = self.ahead(at, facing)
            if to is None:
                if self.public is None and not (sure and any(self.ways(at))):
                    yield None, False
                return
            bends = self.is_passage(to) is not False
            if (at := self.through(at, to)[-1]) in crossed or at == start:
                return
            yield at, sure
            crossed.add(at)
            if self.is_passage(at) is None or (bends and len(crossed) != most):
                yield None, False
                return
            sure = sure and (not self._walled or at in self._floor)
        if self._stale:
            yield None, False

    def zone(self, at: Place, within: int) -> Zone:
        """Return the places that lie 1 to ``within`` exits away. Passages do not count."""
        if (at, within) not in self._zones:
            self._zones[at, within] = self._find_zone(at, within)
        return self._zones[at, within]

    def _find_zone(self, at: Place, within: int) -> Zone:
        if self.public and not (self._walled and within > 1):
            places = frozenset(self.public.around(at, within))
            return Zone(places, places)
        if self.public:
            sure = self._spread(at, within, self._floor)
            return Zone(sure, frozenset(self.public.around(at, within)))
        if self.is_passage(at) is not False:
            unknown = [(at, -within)] if self.is_passage(at) is None else []
            return Zone(frozenset(), frozenset(), frozenset(unknown))
        found: set[Place] = set()
        beyond = set()
        edge = [at]
        for left in range(within, 0, -1):
            beyond |= {(place, left) for place in edge if place not in self._mapped}
            ends = {self.through(place, to)[-1] for place in edge for to in self._exits[place]}
            # One that may be a passage may lead on at no cost. Such steps left are below 0.
            beyond |= {(end, -left) for end in ends if self.is_passage(end) is None}
            edge = [end for end in ends - found if self.is_passage(end) is False]
            found |= ends
        return Zone(frozenset(found), frozenset(found), frozenset(beyond))

    def _spread(self, at: Place, within: int, floor: set[Place]) -> frozenset[Place]:
        found: set[Place] = set()
        edge = {at}
        for _ in range(within):
            edge = {to for place in edge & floor for to in self.exits(place)} - found
            found |= edge
        return frozenset(found)
