"""Find a way to lay a connected cave flat, and the tunnels that no such way has room for.

This is the method of Demoucron, Malgrange and Pertuiset: lay one path after another across a
face, first those that fit the fewest faces. A cave that can lie flat loses no tunnel.
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from wumpus.play.maps.links import Links, Pair, hops_from, pair_of

Face: TypeAlias = list[int]
"""The rooms that one passes on a walk round a gap between tunnels."""


class _Fragment(NamedTuple):
    """Rooms not yet laid, or else one tunnel; with the laid rooms that hold it."""

    holds: frozenset[int]
    rooms: frozenset[int]


class Embedding:
    """The ``faces`` of a cave, laid outward from one room, without its ``loose`` tunnels."""

    def __init__(self, links: Links, start: int) -> None:
        self.faces: list[Face] = [[start]]
        self.loose: set[Pair] = set()
        self._waiting = [list(own) for own in links]
        self._laid = {start: None}
        while fragments := list(self._fragments()):
            self._lay_one(fragments)

    def _fragments(self) -> Iterator[_Fragment]:
        laid = self._laid
        waiting = self._waiting
        within = self._within()
        found = set[int]()
        for room in laid:
            for to in waiting[room]:
                if to in laid:
                    yield _Fragment(frozenset((room, to)), frozenset())
                elif to not in found:
                    rooms = frozenset(hops_from(within, to))
                    found |= rooms
                    holds = frozenset(hold for r in rooms for hold in waiting[r] if hold in laid)
                    yield _Fragment(holds, rooms)

    def _within(self) -> dict[int, list[int]]:
        """Return the links between the rooms that are not yet laid."""
        rooms = (room for room in range(len(self._waiting)) if room not in self._laid)
        return {room: [to for to in self._waiting[room] if to not in self._laid] for room in rooms}

    def _lay_one(self, fragments: list[_Fragment]) -> None:
        self.faces.sort(key=len, reverse=True)
        rims = [frozenset(face) for face in self.faces]

        def urgency(fragment: _Fragment) -> tuple[bool, int, int]:
            fitting = sum(fragment.holds <= rim for rim in rims)
            return len(fragment.holds) == 1, min(fitting, 2), len(fragment.rooms)

        holds, rooms = min(fragments, key=urgency)
        index = max(range(len(rims)), key=lambda n: len(holds & rims[n]))
        if strays := holds - rims[index]:
            for stray in strays:
                for to in [to for to in self._waiting[stray] if to in (rooms or holds)]:
                    self._take(stray, to)
                    self.loose.add(pair_of(stray, to))
            return
        ends = [room for room in self._laid if room in holds]
        path = self._path(ends, rooms) if rooms else ends
        for step in range(len(path) - 1):
            self._take(path[step], path[step + 1])
        self._laid.update(dict.fromkeys(path))
        self.faces += _split(self.faces.pop(index), path)

    def _path(self, holds: list[int], rooms: frozenset[int]) -> list[int]:
        """Return a short way from the first hold to another; or, if it is alone, one tunnel on."""
        first = holds[0]
        waiting = self._waiting
        links = {room: [to for to in waiting[room] if to != first] for room in rooms}
        links |= {hold: [] for hold in holds} | {first: [r for r in waiting[first] if r in rooms]}
        hops = hops_from(links, first)
        way = [next((room for room in hops if room in holds[1:]), links[first][0])]
        while way[-1] != first:
            way.append(next(room for room in hops if way[-1] in links[room]))
        return way[::-1]

    def _take(self, one: int, other: int) -> None:
        self._waiting[one].remove(other)
        self._waiting[other].remove(one)


def _split(face: Face, path: list[int]) -> list[Face]:
    """Return what becomes of a face when a path is laid across it, or a dead end into it."""
    start = face.index(path[0])
    face = face[start:] + face[:start]
    if path[-1] not in face:
        return [path + face if len(face) > 1 else path]
    end = face.index(path[-1])
    between = path[1:-1]
    return [face[: end + 1] + between[::-1], face[end:] + path[:-1]]
