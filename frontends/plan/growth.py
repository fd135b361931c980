"""Lay a cave out as it is explored, from what the player knows and nothing else."""

import cmath
import math
from collections.abc import Iterable

from wumpus.core import Knowledge, Place
from wumpus.frontends.plan.placing import best_spot, free_spots
from wumpus.frontends.plan.space import SPAN, Box, Spots, circle, unit

_ELBOW_ROOM = 2.1


class Growth:
    """A plan that grows with one game's knowledge.

    Once the player has been in a room, it never moves. Any other room was only a guess,
    and moves when a new tunnel shows that the guess was poor.
    """

    def __init__(self) -> None:
        self._spots = Spots()
        self._neighbours: dict[Place, dict[Place, None]] = {}
        self._pinned: set[Place] = set()
        self._read = 0

    def follow(self, knowledge: Knowledge) -> dict[Place, complex]:
        """Take in what is new, and return the spots of the known rooms.

        Knowledge from any turn of the same game will do. It is read in the order in which
        it was learnt, so a replay that jumps to a turn gets the plan that the player had.
        """
        changes, index = knowledge.changes, self._read
        while index < len(changes):
            room, index = changes[index], index + 1
            known = knowledge.places[room]
            # A room's new exits are listed straight after it.
            fresh: list[Place] = []
            while index < len(changes) and self._is_new(changes[index], known.exits, room, fresh):
                fresh.append(changes[index])
                index += 1
            exits = [to for to in known.exits if to in self._neighbours or to in fresh]
            if fresh or room in self._neighbours:
                self._learn(room, exits)
            else:
                self._learn(room, ())
            # A visit lists the room twice: once as seen, and once as stood in.
            if known.visited and changes[index : index + 1] == [room]:
                self._learn(room, exits)
                self._pinned.add(room)
        self._read = max(self._read, index)
        for room, known in knowledge.places.items():
            if room not in self._neighbours or (known.visited and room not in self._pinned):
                self._learn(room, known.exits)
                self._pinned.update([room] if known.visited else [])
        return {room: self._spots.of[room] for room in knowledge.places}

    def _is_new(self, to: Place, exits: tuple[Place, ...], room: Place, fresh: list[Place]) -> bool:
        return to in exits and to != room and to not in self._neighbours and to not in fresh

    def _learn(self, room: Place, exits: Iterable[Place]) -> None:
        spots, own = self._spots, self._neighbours.setdefault(room, {})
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
            spots.put(room, best_spot(room, beside[0] + SPAN, spots, self._neighbours, loyalty=0))
        else:
            # Screens are wide, so an island goes to the side.
            centre = Box.around(spots.of.values()).centre
            free = free_spots(centre, spots, _ELBOW_ROOM)
            spots.put(room, min(free, key=lambda spot: round(abs((spot - centre).imag), 6)))

    def _reconsider(self, room: Place) -> None:
        if room in self._pinned:
            return
        spots, neighbours = self._spots, self._neighbours
        old = spots.of[room]
        leaves = [to for to in neighbours[room] if len(neighbours[to]) == 1]
        for lifted in (room, *(leaf for leaf in leaves if leaf not in self._pinned)):
            spots.lift(lifted)
        beside = [spots.of[to] for to in neighbours[room] if to in spots.of]
        if len(beside) == 1 and abs(beside[0] - old) > 2 * SPAN:
            old = beside[0] + unit(old - beside[0]) * SPAN
        spots.put(room, best_spot(room, old, spots, neighbours, loyalty=0.3))
        self._fan_out(room)

    def _fan_out(self, room: Place) -> None:
        """Spread a room's unplaced neighbours over the widest gap between its tunnels."""
        spots, centre = self._spots, self._spots.of[room]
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
            spots.put(to, best_spot(to, wish, spots, self._neighbours, loyalty=1))
