"""What the solver can prove of a cave in which nothing moves, by ideas that a person can follow."""

from collections.abc import Collection, Iterable
from typing import Literal, TypeAlias

from wumpus.core import Place
from wumpus.plugins.fair.terms import PerceptSource, Terms

Idea: TypeAlias = Literal[
    "quiet", "elimination", "sorting", "overlap", "counting",
    "distance", "crooked", "one-way", "afresh", "clue", "guard",
]  # fmt: skip
_Reading: TypeAlias = tuple[Place, str]
"""A percept that was sensed in a room, or was not."""


class Deduction:
    """Proves where dangers are, and where they are not. It never guesses, and never counts odds.

    ``exits`` has those of each visited room, and ``entrances`` the visited rooms that lead to
    a room. For each danger, ``found`` has the rooms proved to hold one, and ``suspects`` some
    sets of rooms that each hold at least one more. ``left`` has the most that there can be.
    ``stale`` has the rooms whose warnings may have come from a thing that has since died.
    """

    def __init__(self, terms: Terms, ideas: Collection[Idea]) -> None:
        self._terms = terms
        self._ideas = ideas
        self.exits: dict[Place, tuple[Place, ...]] = {}
        self.entrances: dict[Place, list[Place]] = {}
        self.found: dict[str, set[Place]] = {kind: set() for kind in terms.dangers}
        self.suspects: dict[str, list[set[Place]]] = {}
        self.left = dict(terms.most)
        self.stale: set[Place] = set()
        self._not_in: dict[str, set[Place]] = {kind: set() for kind in terms.dangers}
        self._only_in: dict[str, set[Place]] = {}
        self._read: dict[_Reading, bool] = {}
        self._absent: list[_Reading] = []
        self._unexplained: list[_Reading] = []

    def rules_out(self, kind: str, room: Place) -> bool:
        """Say whether the room is proved to hold none of a kind."""
        if self.left.get(kind) == 0 or room in self._not_in.get(kind, ()):
            return True
        return kind in self._only_in and room not in self._only_in[kind]

    def doubts(self, room: Place) -> list[str]:
        """Return the dangers that the room may hold."""
        return [kind for kind in self._terms.dangers if not self.rules_out(kind, room)]

    def visit(
        self,
        room: Place,
        exits: tuple[Place, ...],
        percepts: Collection[str],
        things: Collection[str],
    ) -> None:
        """Learn from standing in a room."""
        if room not in self.exits:
            self.exits[room] = exits
            for to in exits:
                self.entrances.setdefault(to, []).append(room)
            for kind in self._terms.dangers:
                if kind in things:
                    self.found[kind].add(room)
                else:
                    self._not_in[kind].add(room)
        warnings = self._terms.warnings
        trusted = "sorting" if any(percept in warnings for percept in percepts) else "quiet"
        news = [(room, percept) for percept in warnings if (room, percept) not in self._read]
        self.stale.discard(room)
        for reading in news:
            self._read[reading] = reading[1] in percepts
            if self._read[reading]:
                self._unexplained.append(reading)
            elif trusted in self._ideas:
                self._absent.append(reading)
        if news or not warnings:
            self._settle()

    def read_clue(self, kind: str, room: Place) -> None:
        """Learn that a thing is in a room."""
        if kind in self.found and "clue" in self._ideas:
            self.found[kind].add(room)
            self._settle()

    def kill(self, kind: str, rooms: Collection[Place]) -> None:
        """Learn that one of a kind has died in one of some rooms. That voids its warnings."""
        remains = self._terms.struck[kind].leaves
        if kind in self.left:
            self.left[kind] -= 1
        self.found[kind].difference_update(rooms)
        if remains:
            self.left.pop(remains, None)
            self._only_in.pop(remains, None)
            self._not_in.get(remains, set()).difference_update(rooms)
            self._absent = [r for r in self._absent if not self._reaches(r, remains, rooms)]
        void = [r for r, felt in self._read.items() if felt and self._reaches(r, kind, rooms)]
        self._unexplained = [reading for reading in self._unexplained if reading not in void]
        if "afresh" in self._ideas and self.left.get(kind) != 0:
            for reading in void:
                del self._read[reading]
                self.stale.add(reading[0])
        self._settle()

    def _reaches(self, reading: _Reading, kind: str, rooms: Collection[Place]) -> bool:
        """Say whether one of a kind in any of some rooms might be sensed in a reading."""
        room, percept = reading
        zones = (self._zone(room, s) for s in self._terms.warnings[percept] if s.kind == kind)
        return any(not whole or not zone.isdisjoint(rooms) for zone, whole in zones)

    def _settle(self) -> None:
        self._absent = [reading for reading in self._absent if not self._clear(*reading)]
        news = True
        while news:
            self.suspects = {}
            self._unexplained = [each for each in self._unexplained if not self._explain(*each)]
            news = False
            for kind in self._terms.dangers:
                news |= self._eliminate(kind) or self._count(kind)

    def _zone(self, room: Place, source: PerceptSource) -> tuple[set[Place], bool]:
        """Return the rooms known to be in a percept's range, and whether those are all of them."""
        zone = set(self.exits[room]) if source.within else set()
        whole = source.within < 2 or "distance" in self._ideas
        if whole:
            for _ in range(source.within - 1):
                whole = whole and all(near in self.exits for near in zone)
                zone.update([to for near in zone for to in self.exits.get(near, ())])
        return zone | {room} if source.here else zone, whole

    def _clear(self, room: Place, percept: str) -> bool:
        """Clear the range of a percept that was absent. Return whether it has no more to tell."""
        done = True
        for source in self._terms.warnings[percept]:
            if source.kind in self._not_in:
                zone, whole = self._zone(room, source)
                self._not_in[source.kind] |= zone
                done = done and whole
        return done

    def _explain(self, room: Place, percept: str) -> bool:
        """Note who may be to blame for a warning. Return whether a thing that is found is."""
        suspects: dict[str, set[Place]] = {}
        all_known = True
        for source in self._terms.warnings[percept]:
            if self.left.get(source.kind) == 0:
                continue
            zone, whole = self._zone(room, source)
            if not zone.isdisjoint(self.found.get(source.kind, ())):
                return True
            all_known = all_known and whole
            if rooms := {near for near in zone if not self.rules_out(source.kind, near)}:
                suspects.setdefault(source.kind, set()).update(rooms)
        if all_known and len(suspects) == 1:
            kind, rooms = suspects.popitem()
            self.suspects.setdefault(kind, []).append(rooms)
        return False

    def _eliminate(self, kind: str) -> bool:
        """Find things by warnings that have one suspect left. Return whether any were."""
        if "elimination" not in self._ideas:
            return False
        last = [rooms for rooms in self.suspects.get(kind, ()) if len(rooms) == 1]
        self.found[kind].update(*last)
        return bool(last)

    def _count(self, kind: str) -> bool:
        """Confine a kind, once warnings account for all there are. Return whether that is news."""
        idea = "overlap" if self._terms.most.get(kind) == 1 else "counting"
        if not self.left.get(kind) or idea not in self._ideas:
            return False
        missing = self.left[kind] - len(self.found[kind])
        suspects = self.suspects.get(kind, [])
        if missing > len(suspects):
            return False
        groups = [set.intersection(*suspects)] if missing == 1 else _apart(suspects)
        if len(groups) < missing:
            return False
        rooms = self.found[kind].union(*groups)
        before = self._only_in.get(kind)
        self._only_in[kind] = rooms if before is None else rooms & before
        return self._only_in[kind] != before


def _apart(groups: Iterable[set[Place]]) -> list[set[Place]]:
    """Pick groups that share no room, the smallest first."""
    picked: list[set[Place]] = []
    for group in sorted(groups, key=len):
        if all(map(group.isdisjoint, picked)):
            picked.append(group)
    return picked
