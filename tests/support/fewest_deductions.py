"""Count the deductions of the best safe route through a mapped cave, with a SAT library.

This shares nothing with the rule `puzzle`. It tries every order of entering rooms, one at a time.
"""

import itertools

from pysat.card import CardEnc
from pysat.formula import IDPool
from pysat.solvers import Solver

from wumpus.core import claims

KEYS = {"gate": "key", "vault": "seal"}


class MappedCave:
    """A game of `abyss` that was begun with `debug`, before its first command."""

    def __init__(self, game):
        self.start = game.frame.at
        self.exits = {seen.at: set(seen.exits) for seen in game.frame.seen}
        self.landmarks = {seen.at: kind for seen in game.frame.seen for kind in seen.things}
        self.reach = game.level.claims.of(claims.Shoots)[0].most
        self.senses = {sensed.of[0]: sensed for sensed in game.level.claims.of(claims.Sensed)}
        self.truth = {
            kind: {at for at, known in game.reveal().places.items() if kind in known.things}
            for kind in self.senses
        }
        self.ids = IDPool()
        self.solver = Solver()
        for kind, rooms in self.truth.items():
            self.require(self.exactly(kind, self.exits, len(rooms)))
            self.require([-self.ids.id((kind, room))] for room in self.landmarks)
            for room in self.exits:
                self.require(self.sensed_in(kind, room), when=("sensed", kind, room))

    def require(self, clauses, when=None):
        unless = [] if when is None else [-self.ids.id(when)]
        for clause in clauses:
            self.solver.add_clause([*clause, *unless])

    def exactly(self, kind, rooms, count):
        holds = [self.ids.id((kind, room)) for room in rooms]
        return CardEnc.equals(holds, count, vpool=self.ids).clauses

    def within(self, room, tunnels):
        near = {room}
        for _ in range(tunnels):
            near = near.union(*(self.exits[at] for at in near))
        return near - {room}

    def sensed_in(self, kind, room):
        """Yield the clauses that a visit to a room gives."""
        sensed, truth = self.senses[kind], self.truth[kind]
        yield [-self.ids.id((kind, room))]
        near = self.within(room, sensed.within)
        if sensed.reading == "count" or not near & truth:
            yield from self.exactly(kind, near, len(near & truth))
            return
        if sensed.reading == "distance":
            away = next(n for n in itertools.count(1) if self.within(room, n) & truth)
            yield from ([-self.ids.id((kind, at))] for at in self.within(room, away - 1))
            near = self.within(room, away)
        yield [self.ids.id((kind, at)) for at in near]

    def may_hold(self, kind, room, visited):
        seen = [self.ids.id(("sensed", kind, at)) for at in visited]
        return self.solver.solve([*seen, self.ids.id((kind, room))])

    def living(self, has_shot):
        return [kind for kind in self.truth if not (has_shot and kind == "wumpus")]

    def next_door(self, visited):
        held = {self.landmarks.get(room) for room in visited}
        rooms = set().union(*(self.exits[room] for room in visited)) - visited
        locks = {room: KEYS.get(self.landmarks.get(room)) for room in rooms}
        return {room for room, key in locks.items() if key is None or key in held}

    def cleared_of(self, kind, visited):
        """Return the rooms that silence clears of a kind. A distance clears all that are nearer."""
        sensed, truth = self.senses[kind], self.truth[kind]
        if not truth:
            return set(self.exits)
        ranges = range(1, sensed.within + 1) if sensed.reading == "distance" else [sensed.within]
        nearby = (self.within(room, tunnels) for room in visited for tunnels in ranges)
        return set().union(*(near for near in nearby if not near & truth))

    def with_all_that_is_free(self, visited, has_shot):
        """Enter the landmarks, and whatever quiet rooms clear of every danger."""
        while True:
            cleared = [self.cleared_of(kind, visited) for kind in self.living(has_shot)]
            clear = set(self.exits).intersection(*cleared)
            free = self.next_door(visited) & clear.union(self.landmarks)
            if not free:
                return frozenset(visited), has_shot
            visited = visited | free

    def has_sure_shot(self, visited):
        suspects = {room for room in self.exits if self.may_hold("wumpus", room, visited)}
        paths = [(room,) for room in visited] if len(suspects) <= self.reach else []
        for _ in range(self.reach):
            paths = [(*path, to) for path in paths for to in self.exits[path[-1]] if to not in path]
            if any(suspects <= set(path) for path in paths):
                return True
        return False

    def after_one_deduction(self, visited, has_shot):
        for room in self.next_door(visited):
            if not any(self.may_hold(kind, room, visited) for kind in self.living(has_shot)):
                yield self.with_all_that_is_free(visited | {room}, has_shot)
        if not has_shot and self.has_sure_shot(visited):
            yield self.with_all_that_is_free(visited, has_shot=True)

    def fewest_deductions(self, most=99):
        """Return the fewest that win, or ``most`` if no fewer do. None if it takes a guess."""
        [stairs] = [room for room, kind in self.landmarks.items() if kind == "stairs"]
        standings = {self.with_all_that_is_free({self.start}, has_shot=False)}
        for count in range(most):
            if any(has_shot and stairs in visited for visited, has_shot in standings):
                return count
            standings = {new for old in standings for new in self.after_one_deduction(*old)}
            if not standings:
                return None
        return most
