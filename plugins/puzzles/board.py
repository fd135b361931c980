"""The cave as the player sees it before a step is taken: its tunnels, and its landmarks."""

import functools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wumpus.core import PLAYER, Dice, Geometry, Place, Thing, distances
from wumpus.plugins.puzzles.room_sets import RoomSet, each_room, union
from wumpus.plugins.puzzles.terms import PuzzleTerms

_FEWEST_ROOMS_BEFORE_A_LOCK = 3


class Tunnels:
    """The rooms of a cave and the ways between them, as `RoomSet`s."""

    def __init__(self, geometry: Geometry) -> None:
        self.places: dict[RoomSet, Place] = {1 << n: at for n, at in enumerate(geometry.places)}
        self.everywhere = union(self.places)
        rooms = {at: room for room, at in self.places.items()}
        self.exits = {
            room: union(rooms[to] for to in geometry.exits(at)) for at, room in rooms.items()
        }
        self.away = {room: distances(room, self._onward) for room in self.places}
        self.rings = {room: _rings(away) for room, away in self.away.items()}
        """For each room, those that are one tunnel away, then two, and so on."""
        # A search asks the same few questions over and over.
        self.beside = functools.cache(self._beside)
        self.near = functools.cache(self._near)
        self.stands_for = functools.cache(self._stands_for)

    def _onward(self, room: RoomSet) -> Iterable[RoomSet]:
        return each_room(self.exits[room])

    def _beside(self, rooms: RoomSet) -> RoomSet:
        """Return where the tunnels of some rooms lead."""
        return union(map(self.exits.__getitem__, each_room(rooms)))

    def _near(self, room: RoomSet, within: int) -> RoomSet:
        """Return the rooms that are 1 to so many tunnels from one."""
        return union(self.rings[room][:within])

    def reachable(self, start: RoomSet, barred: RoomSet) -> RoomSet:
        """Return the rooms that one can walk to, entering no barred one."""
        reached = edge = start
        while edge:
            edge = self.beside(edge) & ~(reached | barred)
            reached |= edge
        return reached

    def _stands_for(self, suspects: RoomSet, reach: int) -> RoomSet:
        """Return the rooms from which one arrow can pass through all of some suspects."""
        if suspects.bit_count() > reach:
            return 0
        stands = self.everywhere
        for suspect in each_room(suspects):
            stands &= self.near(suspect, reach)
        return union(at for at in each_room(stands) if self._flies(at, at, suspects, reach))

    def _flies(self, at: RoomSet, passed: RoomSet, suspects: RoomSet, reach: int) -> bool:
        if not suspects:
            return True
        if any(self.away[at][room] > reach for room in each_room(suspects)):
            return False
        return any(
            self._flies(to, passed | to, suspects & ~to, reach - 1)
            for to in each_room(self.exits[at] & ~passed)
        )


def _rings(away: dict[RoomSet, int]) -> list[RoomSet]:
    rings = [0] * (max(away.values()) + 1)
    for room, steps in away.items():
        rings[steps] |= room
    return rings[1:]


class Landmarks(NamedTuple):
    """The ``rooms`` of the things that are in sight, by their ids. The player is one of them.

    A win must reach all the ``goals``. Each of the ``locks`` is paired with its key's room.
    The ``obstacles`` hold a danger.
    """

    rooms: dict[int, RoomSet]
    start: RoomSet
    goals: RoomSet
    obstacles: RoomSet
    locks: tuple[tuple[RoomSet, RoomSet], ...]


def set_out(
    tunnels: Tunnels, terms: PuzzleTerms, things: Sequence[Thing], dice: Dice
) -> Landmarks | None:
    """Place the things in sight far apart, with each lock across the way and its key before it.

    Return None if the start and the destination that were drawn leave no place for a lock.
    """
    middle = dice.pick([*tunnels.places])
    start = _far_from(tunnels, middle, tunnels.everywhere, dice)
    by_kind = {PLAYER: start}
    if terms.destination:
        by_kind[terms.destination] = _far_from(tunnels, start, tunnels.everywhere ^ start, dice)
    if terms.locks:
        locked = _lock_the_way(tunnels, terms, start, by_kind.get(terms.destination, 0), dice)
        if locked is None:
            return None
        by_kind |= locked
    rooms: dict[int, RoomSet] = {}
    taken = union(by_kind.values())
    for thing in things:
        room = by_kind.get(thing.kind) or _far_from(
            tunnels, taken, tunnels.everywhere ^ taken, dice
        )
        rooms[thing.id] = room
        taken |= room
    wanted = (terms.destination, *terms.prizes)
    goals = union(rooms[thing.id] for thing in things if thing.kind in wanted)
    locks = tuple((by_kind[lock], by_kind[key]) for lock, key in terms.locks.items())
    obstacles = union(rooms[thing.id] for thing in things if thing.kind in terms.obstacles)
    return Landmarks(rooms, start, goals, obstacles, locks)


def _far_from(tunnels: Tunnels, others: RoomSet, among: RoomSet, dice: Dice) -> RoomSet:
    """Draw one of the three rooms that are farthest from the nearest of some others."""

    def gap(room: RoomSet) -> int:
        return min(tunnels.away[room][other] for other in each_room(others))

    return dice.pick(sorted(dice.shuffled(each_room(among)), key=gap)[-3:])


def _lock_the_way(
    tunnels: Tunnels, terms: PuzzleTerms, start: RoomSet, goal: RoomSet, dice: Dice
) -> dict[str, RoomSet] | None:
    """Put the locks in rooms that every way goes through, and each key before its own."""
    between = each_room(tunnels.everywhere & ~(start | goal))
    bottlenecks = [room for room in between if goal & ~tunnels.reachable(start, room)]
    if len(bottlenecks) < len(terms.locks):
        return None
    gates = sorted(
        dice.shuffled(bottlenecks)[: len(terms.locks)], key=tunnels.away[start].__getitem__
    )
    by_kind = {}
    passed = start
    for (lock, key), gate in zip(terms.locks.items(), gates, strict=True):
        stretch = tunnels.reachable(start, gate) & ~passed
        if stretch.bit_count() < _FEWEST_ROOMS_BEFORE_A_LOCK:
            return None
        by_kind[lock] = gate
        by_kind[key] = _far_from(tunnels, passed | gate, stretch, dice)
        passed |= stretch | gate
    return by_kind
