"""Read the value of a percept as evidence: a count, a distance or a bearing.

That the percept was sensed at all is read in `senses`.
"""

import itertools
from collections.abc import Iterable
from typing import NamedTuple

from wumpus.core import Frame, Place, claims
from wumpus.plugins.percepts.ranges import bearing
from wumpus.plugins.reasoning.beliefs import Beliefs
from wumpus.plugins.reasoning.evidence import Clause, Evidence, Support, Tally
from wumpus.plugins.reasoning.reach import Reach, reach_of


class _Reading(NamedTuple):
    """A percept's value in one place. None means that it was not sensed."""

    sensed: claims.Sensed
    at: Place
    facing: int | None
    value: int | None


class _Unfinished(NamedTuple):
    """How often a reading's sources had changed, and its range as it was known when last used."""

    epochs: list[int]
    reach: Reach
    map_version: int


class PerceptValueReader:
    """Keeps each reading whose range is not fully known, to use again as the map grows."""

    def __init__(self, beliefs: Beliefs) -> None:
        self._beliefs = beliefs
        self._map = beliefs.known_map
        self._unfinished: dict[_Reading, _Unfinished] = {}
        self._percepts = beliefs.index.measured

    def read(self, frame: Frame) -> None:
        """Take in a frame's readings, and what its new places add to older ones."""
        new_places = {frame.at, *self._map.exits(frame.at), *(seen.at for seen in frame.seen)}
        for reading, earlier in list(self._unfinished.items()):
            if earlier.epochs != self._epochs(reading.sensed):
                del self._unfinished[reading]
            elif earlier.map_version == self._map.version:
                continue
            elif not self._map.public or self._may_extend(earlier.reach, frame, new_places):
                self._use(reading)
        values = frame.get("readings", {})
        for sensed in self._percepts:
            value = values.get(sensed.percept)
            if value is not None or not sensed.misses:
                facing = frame.facing if sensed.ahead else None
                self._use(_Reading(sensed, frame.at, facing, value))

    @staticmethod
    def _may_extend(reach: Reach, frame: Frame, new_places: set[Place]) -> bool:
        # A bump shows a wall, which is then no exit.
        return bool(frame.events) or not new_places.isdisjoint(reach.may)

    def _epochs(self, sensed: claims.Sensed) -> list[int]:
        beliefs = self._beliefs.of
        return [self._map.reshapes, *(beliefs[kind].epoch for kind in sensed.of if kind in beliefs)]

    def _use(self, reading: _Reading) -> None:
        sensed = reading.sensed
        reach = reach_of(self._map, sensed, reading.at, reading.facing)
        earlier = self._unfinished.pop(reading, None)
        if not reach.is_known:
            self._unfinished[reading] = _Unfinished(self._epochs(sensed), reach, self._map.version)
            for kind in self._kinds(sensed):
                self._beliefs.of[kind].exact = False
        if earlier and earlier.reach == reach:
            return
        evidence = Evidence("percept", reading.at, sensed.percept, reading.value)
        if reading.value is None:
            self._clear(sensed, reach.sure, evidence)
        elif sensed.reading == "count":
            self._count(sensed, reach, reading.value, evidence)
        elif sensed.reading == "distance":
            self._distance(sensed, reach, reading.value, evidence)
        else:
            self._bearing(reading, reach, evidence)

    def _count(self, sensed: claims.Sensed, reach: Reach, count: int, evidence: Evidence) -> None:
        self._beliefs.add_tally(self._clause(sensed, reach.sure), Tally(0, count, evidence))
        if reach.unmapped > sensed.within:
            tally = Tally(count, len(reach.may), evidence)
            self._beliefs.add_tally(self._clause(sensed, reach.may), tally)
            self._beliefs.add_clause(self._clause(sensed, reach.may), Support(0.0, evidence))

    def _distance(
        self, sensed: claims.Sensed, reach: Reach, steps: int, evidence: Evidence
    ) -> None:
        nearer = {place for place, most in reach.sure.items() if most < steps}
        self._clear(sensed, nearer, evidence)
        if reach.unmapped > steps:
            ring = {place for place, fewest in reach.may.items() if fewest <= steps} - nearer
            self._beliefs.add_clause(self._clause(sensed, ring), Support(0.0, evidence))

    def _bearing(self, reading: _Reading, reach: Reach, evidence: Evidence) -> None:
        sensed = reading.sensed
        bearings = self._bearings(reading.at, reach.may)
        if bearings is None:
            return
        that_way = [place for place in reach.may if bearings[place] == reading.value]
        # The nearest is the first by distance, and of those the first by bearing.
        soonest = min([reach.unmapped, *(reach.may[place] for place in that_way)]), reading.value
        before = [at for at, most in reach.sure.items() if (most, bearings[at]) < soonest]
        self._clear(sensed, before, evidence)
        if reach.unmapped > sensed.within:
            self._beliefs.add_clause(self._clause(sensed, that_way), Support(0.0, evidence))
        if reach.is_known and that_way:
            order = sorted(reach.may.keys() - before, key=lambda at: (reach.may[at], bearings[at]))
            runs = itertools.groupby(order, key=that_way.__contains__)
            groups = [self._clause(sensed, places) for _, places in runs]
            if len(groups) % 2 == 0:
                groups.pop()  # Nothing is said of what lies past the last place that way.
            self._beliefs.add_ranking(tuple(groups), evidence)

    def _bearings(self, at: Place, places: Iterable[Place]) -> dict[Place, int] | None:
        """Return the bearing of each place, or None if that of any is not known."""
        start = self._map.position(at)
        bearings = {}
        for place in places:
            end = self._map.position(place)
            if start is None or end is None:
                return None
            bearings[place] = bearing(start, end, self._map.period)
        return bearings

    def _kinds(self, sensed: claims.Sensed) -> list[str]:
        beliefs = self._beliefs.of
        return [kind for kind in sensed.of if kind in beliefs and beliefs[kind].most]

    def _clause(self, sensed: claims.Sensed, places: Iterable[Place]) -> Clause:
        return frozenset(itertools.product(self._kinds(sensed), places))

    def _clear(self, sensed: claims.Sensed, places: Iterable[Place], evidence: Evidence) -> None:
        for kind in self._kinds(sensed):
            self._beliefs.clear(kind, places, evidence)
