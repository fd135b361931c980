"""Lay a cave out as it is explored, from what the player knows and nothing else."""

import cmath
import math
from collections.abc import Iterable, Sequence

from wumpus.core import Frame, Knowledge, KnownPlace, Place
from wumpus.play.maps.links import both_ways, hops_from, numbered
from wumpus.play.maps.placing import best_spot, free_spots
from wumpus.play.maps.space import SPAN, Box, Spots, circle, unit
from wumpus.play.maps.untangling import MOST_TUNNELS, evened, untangled

_ELBOW_ROOM = 2.1
_LOOSE_FOR_A_FAMILIAR_PLAN = 3
"""A revealed cave may have so many times the fewest crossing tunnels, to keep its shape."""


class Growth:
    """A plan that grows with one game's knowledge.

    A room that the player has not been in was only a guess, and moves when a new tunnel shows
    that the guess was poor. The others move only if the plan would else tangle or sprawl.
    """

    def __init__(self) -> None:
        self._spots = Spots()
        self._neighbours: dict[Place, dict[Place, None]] = {}
        self._pinned: set[Place] = set()
        self._read = self._loose = 0
        self._size = (0, 0)
        self._retraced = Knowledge()
        self._turns = 0
        # Each spot ever given, with how many changes had been read by then.
        self._moves: list[tuple[int, Place, complex]] = []

    def follow(self, knowledge: Knowledge, frames: Sequence[Frame] = ()) -> dict[Place, complex]:
        """Take in what is new, and return the spots of the known rooms.

        Knowledge from any turn of the same game will do. Given the ``frames`` that led to it,
        the plan is the one that the player had then, however many turns were skipped.
        """
        for frame in frames[self._turns :]:
            self._retraced.learn(frame)
            self._take_in(self._retraced)
            self._turns += 1
        self._take_in(knowledge)
        then = {room: spot for read, room, spot in self._moves if read <= len(knowledge.changes)}
        return {room: then.get(room, self._spots.of[room]) for room in knowledge.places}

    def completed(self, world: Knowledge) -> dict[Place, complex]:
        """Return spots for a whole cave, in which the rooms that were walked keep their places.

        They move only if that is far more tangled than need be. This plan stays as it is.
        """
        whole = Growth()
        whole._spots = Spots(self._spots.of)
        whole._pinned = set(self._pinned)
        whole._neighbours = {room: dict(own) for room, own in self._neighbours.items()}
        exits = {room: known.exits for room, known in world.places.items()}
        for room in hops_from(both_ways(exits), world.frame.at) | exits:
            whole._learn(room, exits[room])
        whole._settle_guesses()
        rooms = list(whole._neighbours)
        links = numbered(whole._neighbours, rooms)
        spots, loose = untangled(links, [whole._spots.of[room] for room in rooms], MOST_TUNNELS)
        if loose:
            whole._untangle()
            if loose > _LOOSE_FOR_A_FAMILIAR_PLAN * whole._loose:
                return {room: whole._spots.of[room] for room in exits}
        familiar = dict(zip(rooms, spots, strict=True))
        return {room: familiar[room] for room in exits}

    def _settle_guesses(self) -> None:
        """Move each room that was not walked to the best spot among all its neighbours."""
        guesses = [room for room in self._neighbours if room not in self._pinned]
        for room in guesses * 2:
            old = self._spots.of[room]
            self._spots.lift(room)
            self._put(room, best_spot(room, old, self._spots, self._neighbours, loyalty=0))

    def _take_in(self, knowledge: Knowledge) -> None:
        changed = knowledge.changes[self._read :]
        self._read += len(changed)
        for room in dict.fromkeys(changed):
            known = knowledge.places.get(room) or KnownPlace(room)  # It may be forgotten by now.
            self._learn(room, known.exits)
            if known.visited:
                self._pinned.add(room)
        if changed and len(self._neighbours) <= MOST_TUNNELS:
            self._untangle()

    def _untangle(self) -> None:
        rooms = list(self._neighbours)
        size = len(rooms), sum(map(len, self._neighbours.values())) // 2
        if size == self._size:
            return
        old = [self._spots.of[room] for room in rooms]
        self._size = size
        links = numbered(self._neighbours, rooms)
        new, self._loose = untangled(links, old, self._loose)
        if (even := evened(links, new)) is not new:
            new = even
            self._loose = 0
        if new != old:
            for room, spot in zip(rooms, new, strict=True):
                self._put(room, spot)

    def _put(self, room: Place, spot: complex) -> None:
        self._spots.put(room, spot)
        self._moves.append((self._read, room, spot))

    def _learn(self, room: Place, exits: Iterable[Place]) -> None:
        spots = self._spots
        own = self._neighbours.setdefault(room, {})
        joined = [to for to in exits if to != room and to not in own]
        for to in joined:
            own[to] = self._neighbours.setdefault(to, {})[room] = None
        met = [to for to in joined if to in spots.of]
        if room not in spots.of:
            self._set_down(room)
        elif met:
            self._reconsider(room)
        for to in met:
            self._reconsider(to)
        self._fan_out(room)

    def _set_down(self, room: Place) -> None:
        spots = self._spots
        beside = [spots.of[to] for to in self._neighbours[room] if to in spots.of]
        if beside:
            self._put(room, best_spot(room, beside[0] + SPAN, spots, self._neighbours, loyalty=0))
        else:
            # Screens are wide, so an island goes to the side.
            centre = Box.around(spots.of.values()).centre
            free = free_spots(centre, spots, _ELBOW_ROOM)
            self._put(room, min(free, key=lambda spot: round(abs((spot - centre).imag), 6)))

    def _reconsider(self, room: Place) -> None:
        if room in self._pinned:
            return
        spots = self._spots
        neighbours = self._neighbours
        old = spots.of[room]
        leaves = [to for to in neighbours[room] if len(neighbours[to]) == 1]
        for lifted in (room, *(leaf for leaf in leaves if leaf not in self._pinned)):
            spots.lift(lifted)
        beside = [spots.of[to] for to in neighbours[room] if to in spots.of]
        if len(beside) == 1 and abs(beside[0] - old) > 2 * SPAN:
            old = beside[0] + unit(old - beside[0]) * SPAN
        self._put(room, best_spot(room, old, spots, neighbours, loyalty=0.3))
        self._fan_out(room)

    def _fan_out(self, room: Place) -> None:
        """Spread a room's unplaced neighbours over the widest gap between its tunnels."""
        spots = self._spots
        centre = self._spots.of[room]
        waiting = [to for to in self._neighbours[room] if to not in spots.of]
        taken = sorted(
            cmath.phase(spots.of[to] - centre) for to in self._neighbours[room] if to in spots.of
        )
        if taken:
            gaps = zip(taken, [*taken[1:], taken[0] + math.tau], strict=True)
            start, end = max(gaps, key=lambda gap: round(gap[1] - gap[0], 6))
            step = (end - start) / (len(waiting) + 1)
            ways = [cmath.rect(1, start + step * (n + 1)) for n in range(len(waiting))]
        else:
            ways = circle(len(waiting), 1 if len(waiting) < 3 else -1j)
        for to, way in zip(waiting, ways, strict=True):
            # Leaning toward the start keeps the plan compact, and wider than it is tall.
            lean = complex(centre.real / 20, centre.imag / 4)
            wish = centre + unit(way - lean / max(1, abs(lean) / 0.7)) * SPAN
            self._put(to, best_spot(to, wish, spots, self._neighbours, loyalty=1))
