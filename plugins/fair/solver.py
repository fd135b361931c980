"""The player on whom fair deals rest. It sees only what any player is told, and takes no risk."""

from collections.abc import Collection, Container, Iterator, Mapping
from typing import TypeAlias

from wumpus.core import Command, Frame, Place
from wumpus.plugins.fair.deduction import Deduction, Idea
from wumpus.plugins.fair.terms import Bow, Terms

Tunnel: TypeAlias = tuple[Place, Place]
_Path: TypeAlias = tuple[Place, ...]


class Solver:
    """Plays one game. Of equal choices it takes the nearest, and then the lowest room.

    It heeds nothing that the dice decide during play, such as scraps of map, so that a
    layout fixes its whole game. It neither walks nor shoots through the ``shut`` tunnels.
    """

    at: Place

    def __init__(
        self, terms: Terms, ideas: Collection[Idea], shut: Container[Tunnel] = frozenset()
    ) -> None:
        self.terms = terms
        self._ideas = ideas
        self._shut = shut
        self.known = Deduction(terms, ideas)
        self._stats: Mapping[str, int] = {}
        self._sighted: dict[Place, tuple[str, ...]] = {}
        self._goal: Place | None = None
        self._plan: list[Command] = []
        self._quarry = ""
        self._suspects: Collection[Place] = ()

    def answer(self, frame: Frame) -> Command | None:
        """Play from frames: take in each one, from the first, and return the next command."""
        self._sighted.update((sighting.at, sighting.things) for sighting in frame.seen)
        things = self._sighted.get(frame.at, ())
        self.arrive(frame.at, frame.exits or (), frame.percepts, things, frame.stats)
        for event in frame.events:
            if "at" in event.data and event.data.get("thing") in self.terms.clues.values():
                self.known.read_clue(event.data["thing"], event.data["at"])
        return self.next()

    def arrive(
        self,
        room: Place,
        exits: tuple[Place, ...],
        percepts: Collection[str],
        things: Collection[str],
        stats: Mapping[str, int],
    ) -> None:
        """Take in how things stand after a command."""
        self.at = room
        self._stats = stats
        self.known.visit(room, exits, percepts, things)
        if self.terms.aim.at in things:
            self._goal = room
        if room == self._goal and self._is_ready():
            self._goal = None  # The game goes on, so coming back would not win it.

    def next(self) -> Command | None:
        """Return a command that is proved to be safe and of some use, if there is one."""
        if not self._plan:
            plan = self._shoot() or self._finish() or self._explore() or self._sweep()
            self._plan = (plan or self._spend_guard())[::-1]
        if not self._plan:
            return None
        command = self._plan.pop()
        if command.verb != self.terms.walk:
            self.known.kill(self._quarry, self._suspects)
        return command

    @property
    def planned(self) -> list[Command]:
        """The commands that it means to play after the last that it gave."""
        return self._plan[::-1]

    @property
    def has_swept(self) -> bool:
        """True if its last shot was at a thing whose room it did not know."""
        return len(self._suspects) > 1

    def way_to(self, room: Place) -> _Path:
        """Return the shortest safe way to another room, or nothing."""
        return next((way for way in self._ways() if way[-1:] == (room,)), ())

    def _ways(self) -> Iterator[_Path]:
        """Yield the shortest way to each room, nearest first. Only its last room may be unsafe."""
        known = self.known
        reached = {self.at}
        ways: list[_Path] = [()]
        for way in ways:
            yield way
            room = way[-1] if way else self.at
            if room in known.exits and not (way and known.doubts(room)):
                onward = [to for to in self._tunnels(room) if to not in reached]
                reached.update(onward)
                ways += [(*way, to) for to in onward]

    def _tunnels(self, room: Place) -> list[Place]:
        """Return where a room is known to lead."""
        back = self.known.entrances.get(room, ()) if self.terms.two_way else ()
        ends = self.known.exits.get(room) or sorted(back)
        return [to for to in ends if (room, to) not in self._shut]

    def _walk(self, way: _Path) -> list[Command]:
        return [Command(self.terms.walk, (room,)) for room in way]

    def _new_rooms(self) -> Iterator[_Path]:
        """Yield the way to each room that has something to teach."""
        visited, stale = self.known.exits, self.known.stale
        return (way for way in self._ways() if way and (way[-1] not in visited or way[-1] in stale))

    def _explore(self) -> list[Command]:
        safe = (way for way in self._new_rooms() if not self.known.doubts(way[-1]))
        return self._walk(next(safe, ()))

    def _spend_guard(self) -> list[Command]:
        if "guard" not in self._ideas:
            return []
        guards = self.terms.guards
        for way in self._new_rooms():
            doubts = self.known.doubts(way[-1])
            if way[-1] not in self.known.exits and all(kind in guards for kind in doubts):
                spent = [guards[kind] for kind in doubts]
                if all(self._stats.get(stat, 0) >= spent.count(stat) for stat in spent):
                    return self._walk(way)
        return []

    def _is_ready(self) -> bool:
        aim = self.terms.aim
        held = all(self._stats.get(stat, 0) >= least for stat, least in aim.has.items())
        return held and all(self.known.left.get(kind) == 0 for kind in aim.gone)

    def _finish(self) -> list[Command]:
        if self._goal is None or not self._is_ready() or self.known.doubts(self._goal):
            return []
        return self._walk(self.way_to(self._goal))

    def _shoot(self) -> list[Command]:
        for kind in self.terms.aim.gone:
            for room in sorted(self.known.found.get(kind, ())):
                if plan := self._hunt(kind, {room}):
                    return plan
        return []

    def _sweep(self) -> list[Command]:
        """Plan to send one arrow through every room where the last of a kind may be."""
        if "crooked" not in self._ideas:
            return []
        for kind in self.terms.aim.gone:
            if self.known.left.get(kind) != 1:
                continue
            for rooms in self.known.suspects.get(kind, ()):
                if len(rooms) > 1 and (plan := self._hunt(kind, rooms)):
                    return plan
        return []

    def _hunt(self, kind: str, suspects: set[Place]) -> list[Command]:
        bow = self.terms.bow
        if bow is None or (bow.ammo and self._stats.get(bow.ammo, 0) < 1):
            return []
        if self.terms.struck[kind].chance < 1 or (len(suspects) > 1 and not bow.strikes_each):
            return []
        if "crooked" not in self._ideas:
            bow = bow._replace(reach=1)
        distances = self._distances(suspects, bow.reach)
        for way in self._ways():
            stand = way[-1] if way else self.at
            may_stand = not way or (stand in self.known.exits and not self.known.doubts(stand))
            if may_stand and (path := self._aim(bow, kind, stand, suspects, distances)):
                self._quarry = kind
                self._suspects = suspects
                return [*self._walk(way), Command(bow.verb, path)]
        return []

    def _distances(self, rooms: set[Place], most: int) -> dict[Place, int]:
        """Return how many known tunnels lead to the nearest of some rooms, up to a limit."""
        distances = dict.fromkeys(rooms, 0)
        queue = list(rooms)
        for room in queue:
            back = self.known.exits.get(room, ()) if self.terms.two_way else ()
            for before in (*self.known.entrances.get(room, ()), *back):
                if before not in distances and distances[room] < most:
                    distances[before] = distances[room] + 1
                    queue.append(before)
        return distances

    def _aim(
        self, bow: Bow, kind: str, stand: Place, suspects: set[Place], distances: dict[Place, int]
    ) -> _Path:
        """Return the shortest path that surely strikes the kind in whichever suspect it is."""
        flights: list[tuple[_Path, frozenset[Place]]] = [((), frozenset(suspects))]
        tried = set()
        for path, missed in flights:
            for to in self._tunnels(path[-1] if path else stand):
                too_far = len(path) + distances.get(to, bow.reach) >= bow.reach
                turns_back = path[-2:-1] == (to,) and not bow.turns_back
                if too_far or turns_back or to == stand or (path[-1:], to, missed) in tried:
                    continue
                tried.add((path[-1:], to, missed))
                stoppers = [k for k in self.terms.struck if not self.known.rules_out(k, to)]
                if missed == {to} and stoppers[0] == kind:
                    return (*path, to)
                flies_on = not stoppers or (stoppers == [kind] and to in suspects)
                if flies_on or not bow.strikes_each:
                    flights.append(((*path, to), missed - {to} if bow.strikes_each else missed))
        return ()
