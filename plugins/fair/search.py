"""Search for a fair layout, starting from a random one.

In some caves hardly one layout in ten thousand is fair, so dealing again would not do. Each try
swaps all that two rooms hold, which keeps every count, and who shares a room with whom. A swap
stays unless it makes things worse. When swaps stop helping, the search starts afresh.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, Protocol, TypeAlias

from wumpus.core import PLAYER, Geometry, Place, Thing, World, claims, report_progress
from wumpus.plugins.fair.standard import Marks

Rooms: TypeAlias = dict[Place, tuple[Thing, ...]]

_MOST_TRIES = 12_000
# Once a layout passes, so many more tries are spent on a gift, or on each of its first flaws.
_FOR_A_GIFT = 500
_FOR_A_FLAW = 50
_PATIENCE = 80


class Scope(NamedTuple):
    """The ``places`` among which things may move, and the kinds that are worth moving.

    The dice may have given too many of the ``thinnable`` kinds. A try costs ``size`` times as much
    as one in a usual cave, so there are that many fewer.
    """

    geometry: Geometry
    places: Sequence[Place]
    movable: Collection[str]
    thinnable: Sequence[str]
    size: float


class Marker(Protocol):
    """Plays layouts, and says how good each is."""

    scope: Scope

    @property
    def spent(self) -> float:
        """What share of its own allowance of work it has used. At 1 the search stops."""

    def mark(self, rooms: Rooms) -> Marks:
        """Return the marks of a layout."""


class Search:
    """Moves the things of one deal about, on paper, with the dice of the rule ``key``.

    Nothing can move in a deal that ``is_fixed``. ``tried`` counts the layouts that were marked.
    """

    def __init__(self, marker: Marker, world: World, things: Iterable[Thing], key: str) -> None:
        level = world.level.claims
        self._marker = marker
        self._scope = marker.scope
        self._dice = world.dice(key)
        self._placed = {claim.kind: claim for claim in level.of(claims.Placed)}
        self._dealt: Rooms = {}
        for thing in things:
            self._dealt[thing.at] = (*self._dealt.get(thing.at, ()), thing)
        pinned = {kind for kind, claim in self._placed.items() if claim.fixed}
        if level.of(claims.Leaves):
            pinned.add(PLAYER)  # The way out is where the player was first put.
        self._free = [
            room
            for room in self._scope.places
            if not any(thing.kind in pinned for thing in self._dealt.get(room, ()))
        ]
        self._kept_away = [c for c in self._placed.values() if self._keeps_away(self._dealt, c)]
        self.is_fixed = not self._movable(self._dealt)
        self.tried = 0

    def run(self) -> tuple[Rooms, Marks]:
        """Return the best layout found, with its marks."""
        best = now = self._dealt, self._mark(self._dealt)
        stalled = since_passing = 0
        size = self._scope.size
        most_tries = 1 if self.is_fixed else max(20, int(_MOST_TRIES / size))
        for attempt in range(1, most_tries):
            if self._marker.spent >= 1:
                break
            report_progress(max(attempt / most_tries, self._marker.spent))
            if best[1].passes:
                since_passing += 1
                worth = _FOR_A_GIFT if best[1].gift else _FOR_A_FLAW * min(best[1].flaws, 5)
                if since_passing * size > worth:
                    break
            afresh = stalled * size > _PATIENCE
            rooms = self._afresh(now[0], best[1]) if afresh else self._swapped(now[0])
            if not all(self._keeps_away(rooms, claim) for claim in self._kept_away):
                continue
            marks = self._mark(rooms)
            stalled = 0 if afresh or marks.rank > now[1].rank else stalled + 1
            if afresh or marks.rank >= now[1].rank:
                now = rooms, marks
            if marks.rank > best[1].rank:
                best = now
        return best

    def _mark(self, rooms: Rooms) -> Marks:
        self.tried += 1
        return self._marker.mark(rooms)

    def _movable(self, rooms: Rooms) -> Sequence[Place]:
        return [
            room
            for room in self._free
            if room in rooms and any(thing.kind in self._scope.movable for thing in rooms[room])
        ]

    def _swapped(self, rooms: Rooms) -> Rooms:
        one = self._dice.pick(self._movable(rooms) or self._free)
        other = self._dice.pick(self._free)
        return _moved(rooms, {one: other, other: one})

    def _afresh(self, rooms: Rooms, best: Marks) -> Rooms:
        """Shuffle the rooms, having eased what no swap can change."""
        rooms = self._parted(rooms if best.won else self._thinned(rooms))
        return _moved(rooms, dict(zip(self._free, self._dice.shuffled(self._free), strict=True)))

    def _parted(self, rooms: Rooms) -> Rooms:
        """Give things that matter a room each, while there are empty ones."""
        rooms = dict(rooms)
        empty = [room for room in self._free if not rooms.get(room)]
        for room in self._free:
            crowd = [thing for thing in rooms.get(room, ()) if thing.kind in self._scope.movable]
            for thing in crowd[1:]:
                if empty:
                    rooms[room] = tuple(other for other in rooms[room] if other is not thing)
                    rooms[empty.pop()] = (thing,)
        return rooms

    def _thinned(self, rooms: Rooms) -> Rooms:
        """Take out some of each danger of which the dice gave more than the fewest."""
        removed: list[Thing] = []
        for kind in self._scope.thinnable:
            if kind in self._placed and not self._placed[kind].fixed:
                things = [t for room in self._free for t in rooms.get(room, ()) if t.kind == kind]
                surplus = len(things) - max(1, self._placed[kind].count[0])
                removed += things[: max(0, surplus + 2) // 3]
        return {
            room: tuple(t for t in things if t not in removed) for room, things in rooms.items()
        }

    def _keeps_away(self, rooms: Rooms, claim: claims.Placed) -> bool:
        """Say whether a kind has others to keep away from, and does."""
        return bool(claim.away_from) and not any(
            other.kind in claim.away_from
            for room, things in rooms.items()
            if any(thing.kind == claim.kind for thing in things)
            for near in self._scope.geometry.around(room, claim.away_by)
            for other in rooms.get(near, ())
        )


def _moved(rooms: Rooms, to: dict[Place, Place]) -> Rooms:
    return {to.get(room, room): things for room, things in rooms.items()}
