"""Let the solver play a layout, without the engine, which would be too slow to search with."""

import copy
import functools
from collections.abc import Collection, Container, Mapping
from typing import Self, TypeAlias

from wumpus.core import PLAYER, Command, Dice, Geometry, Place, claims
from wumpus.plugins.fair.deduction import Idea
from wumpus.plugins.fair.solver import Solver, Tunnel
from wumpus.plugins.fair.terms import PerceptSource, Terms

Layout: TypeAlias = Mapping[Place, tuple[str, ...]]
"""The kinds of the things in each room that has any."""

_OTHER_PLAYERS = 12


class DealSetup:
    """What stays the same from one layout to the next: the terms, the cave and the first stats."""

    def __init__(self, terms: Terms, cave: Geometry, stats: Mapping[str, int]) -> None:
        self.terms = terms
        self.cave = cave
        self.stats = stats
        self.exits = {room: tuple(sorted(set(cave.exits(room)))) for room in cave.places}
        self.one_way = frozenset(
            (room, to)
            for room, ends in self.exits.items()
            for to in ends
            if room not in self.exits[to]
        )
        self._ranges: dict[Place, list[tuple[str, str, frozenset[Place]]]] = {}

    @functools.cached_property
    def variants(self) -> list[Self]:
        """The same stage with its exits in other orders, in which the solver chooses otherwise."""
        variants = [copy.copy(self) for _ in range(_OTHER_PLAYERS)]
        dice = Dice("other players")
        for variant in variants:
            variant.exits = {room: tuple(dice.shuffled(ends)) for room, ends in self.exits.items()}
        return variants

    def ranges(self, room: Place) -> list[tuple[str, str, frozenset[Place]]]:
        """Return each warning, with a kind that gives it, and the rooms from which it would."""
        if room not in self._ranges:
            self._ranges[room] = [
                (percept, source.kind, self._zone(room, source))
                for percept, sources in self.terms.warnings.items()
                for source in sources
            ]
        return self._ranges[room]

    def _zone(self, room: Place, source: PerceptSource) -> frozenset[Place]:
        around = frozenset(self.cave.around(room, source.within))
        return around | {room} if source.here else around


class Rehearsal:
    """One game. ``commands`` counts those played, and ``deeds`` the steps toward its aim."""

    def __init__(
        self,
        stage: DealSetup,
        layout: Layout,
        ideas: Collection[Idea],
        shut: Container[Tunnel] = frozenset(),
    ) -> None:
        self._stage = stage
        self._terms = stage.terms
        self.solver = Solver(stage.terms, ideas, shut)
        self.commands = self.deeds = 0
        self._stats = dict(stage.stats)
        self._things = dict(layout)
        self._rooms: dict[str, list[Place]] = {}
        for room, kinds in layout.items():
            for kind in kinds:
                self._rooms.setdefault(kind, []).append(room)
        self._at = self._rooms[PLAYER][0]
        self._sense()

    def wins(self) -> bool:
        """Play until the game ends, or the solver has nothing safe left to do."""
        while command := self.solver.next():
            self._play(command)
            for ending in self._terms.endings:
                if self._holds(ending):
                    return ending.status == "won"
        return False

    def wander(self) -> int:
        """Play on while anything is safe, whatever the endings say. Count the rooms visited."""
        while command := self.solver.next():
            self._play(command)
        return len(self.solver.known.exits)

    def gets_back(self, room: Place) -> bool:
        """Play on until a safe way to a room is known. Say whether that ever happens."""
        rooms = 0
        while True:
            before = rooms
            rooms = len(self.solver.known.exits)
            if rooms > before and self.solver.way_to(room):
                return True
            if not (command := self.solver.next()):
                return False
            self._play(command)

    def enter(self, room: Place) -> None:
        """Put the player in a room, to meet what is there."""
        self._at = room
        clues = []
        for kind in self._things.get(room, ()):
            if item := self._terms.items.get(kind):
                self._remove(kind, room)
                self._stats[item.stat] = self._stats.get(item.stat, 0) + item.amount
                if item.stat in self._terms.aim.has:
                    self.deeds += 1
            if kind in self._terms.guards:
                self._stats[self._terms.guards[kind]] -= 1
            if told := self._terms.clues.get(kind):
                clues += [(told, at) for at in self._rooms.get(told, ())]
        self._sense()
        for clue in clues:
            self.solver.known.read_clue(*clue)

    def _play(self, command: Command) -> None:
        self.commands += 1
        bow = self._terms.bow
        if bow is None or command.verb != bow.verb:
            self.enter(command.args[0])
            return
        self._stats[bow.ammo] = self._stats.get(bow.ammo, 0) - 1
        struck_rooms = command.args if bow.strikes_each else command.args[-1:]
        kind, room = next(
            (kind, room)
            for room in struck_rooms
            for kind in self._terms.struck
            if kind in self._things.get(room, ())
        )
        self._remove(kind, room)
        self.deeds += 1
        if remains := self._terms.struck[kind].leaves:
            self._things[room] += (remains,)
            self._rooms.setdefault(remains, []).append(room)
        self._sense()

    def _remove(self, kind: str, room: Place) -> None:
        kinds = list(self._things[room])
        kinds.remove(kind)
        self._things[room] = tuple(kinds)
        self._rooms[kind].remove(room)

    def _sense(self) -> None:
        at = self._at
        rooms = self._rooms
        percepts = [
            percept
            for percept, kind, zone in self._stage.ranges(at)
            if kind in rooms and not zone.isdisjoint(rooms[kind])
        ]
        things = self._terms.visible.intersection(self._things.get(at, ()))
        self.solver.arrive(at, self._stage.exits[at], percepts, things, self._stats)

    def _holds(self, ending: claims.Ends) -> bool:
        return (
            not any(map(self._rooms.get, ending.gone))
            and all(map(self._rooms.get, ending.left))
            and (not ending.at or ending.at in self._things.get(self._at, ()))
            and all(self._stats.get(stat, 0) >= least for stat, least in ending.has.items())
            and all(self._stats.get(stat, 0) < limit for stat, limit in ending.below.items())
            and self.commands >= ending.turns
        )
