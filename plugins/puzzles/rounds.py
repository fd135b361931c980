"""Play a cave on paper, in rounds, to count the deductions that no route can avoid.

A round enters all the rooms that some method proves safe. Then it takes all that is free: the
rooms that quiet ones clear, the landmarks, and the shot as soon as it is sure. No route learns more
from one deduction than a round does. So a win takes as many deductions as there are rounds when
every method is used, and as many hard ones as there are rounds in which no easier method works.
"""

import enum
from collections.abc import Sequence
from typing import NamedTuple

from wumpus.core import Dice, claims
from wumpus.plugins.puzzles.board import Landmarks, Tunnels
from wumpus.plugins.puzzles.room_sets import RoomSet, each_room, union
from wumpus.plugins.puzzles.suspicions import Bound, Suspicions
from wumpus.plugins.puzzles.terms import PuzzleTerms


class Method(enum.IntEnum):
    """The ways to prove a room safe, the easiest first."""

    SINGLE = 1
    """Take one warning at a time."""
    PAIR = 2
    """Compare two warnings, or one with the number in the cave."""
    SUPPOSITION = 3
    """Suppose the danger there, and follow that to a contradiction."""
    CASES = 4
    """Try every way to meet the warnings."""


class PaperPosition(NamedTuple):
    """What a player has when nothing more is free, with the ``evidence`` on each danger.

    ``quiet`` has, for each danger, the rooms where silence has ruled it out. Silence carries as
    far as the warning would, and a distance is silence about all that is nearer.
    """

    evidence: tuple[Suspicions, ...]
    quiet: tuple[RoomSet, ...]
    visited: RoomSet = 0
    has_killed: bool = False


class Round(NamedTuple):
    """The ``rooms`` that a ``method`` proves safe from a ``position``."""

    position: PaperPosition
    rooms: RoomSet
    method: Method


class PaperGame:
    """One cave with its landmarks. A layout has the rooms of each of the terms' dangers."""

    def __init__(self, tunnels: Tunnels, terms: PuzzleTerms, landmarks: Landmarks) -> None:
        self._tunnels = tunnels
        self._terms = terms
        self._landmarks = landmarks
        self._harmless = union(landmarks.rooms.values()) ^ landmarks.obstacles
        kinds = [danger.kind for danger in terms.dangers]
        self._quarry = kinds.index(terms.quarry) if terms.quarry else None

    def opening(self) -> Round:
        """Return the round that enters the start."""
        rooms = self._tunnels.everywhere ^ self._harmless ^ self._landmarks.obstacles
        dangers = self._terms.dangers
        evidence = [Suspicions(0, rooms, ((rooms, each.number, each.number),)) for each in dangers]
        position = PaperPosition(tuple(evidence), quiet=(0,) * len(dangers))
        return Round(position, self._landmarks.start, Method.SINGLE)

    def is_won(self, position: PaperPosition) -> bool:
        """Say whether all that a win takes has been done."""
        has_shot = position.has_killed or self._quarry is None
        return has_shot and not self._landmarks.goals & ~position.visited

    def has_a_key(self, position: PaperPosition) -> bool:
        return any(key & position.visited for _, key in self._landmarks.locks)

    def is_open(self, layout: Sequence[RoomSet]) -> bool:
        """Say whether a layout leaves a way to each landmark."""
        lasting = union(rooms for n, rooms in enumerate(layout) if n != self._quarry)
        barred = lasting | self._landmarks.obstacles
        return not self._harmless & ~self._tunnels.reachable(self._landmarks.start, barred)

    # What is free

    def play(self, last: Round, layout: Sequence[RoomSet]) -> PaperPosition:
        """Enter the rooms of a round, and then take all that is free."""
        position = last.position
        rooms = last.rooms
        while rooms:
            position = self._enter(position, rooms, layout)
            if self._has_sure_shot(position):
                position = position._replace(has_killed=True)
            rooms = self._frontier(position)
            for n in self._living(position):
                rooms &= position.quiet[n] | self._harmless
        return position

    def _enter(
        self, position: PaperPosition, rooms: RoomSet, layout: Sequence[RoomSet]
    ) -> PaperPosition:
        evidence, quiet = list(position.evidence), list(position.quiet)
        for n in self._living(position):
            evidence[n], cleared = self._sense(n, evidence[n], rooms, layout[n])
            quiet[n] |= cleared
        visited = position.visited | rooms
        return PaperPosition(tuple(evidence), tuple(quiet), visited, position.has_killed)

    def _sense(
        self, n: int, evidence: Suspicions, rooms: RoomSet, truth: RoomSet
    ) -> tuple[Suspicions, RoomSet]:
        """Add what some rooms tell of a danger. Also return the rooms that their silence clears."""
        danger = self._terms.dangers[n]
        tunnels = self._tunnels
        cleared = rooms
        bounds = []
        for room in each_room(rooms):
            for warning in danger.warnings:
                nothing_in, bound = _reading(warning, tunnels, room, truth)
                cleared |= nothing_in
                if bound:
                    bounds.append(bound)
        empty = cleared
        if danger.number == 1:  # It is where all its warnings meet, which takes no comparing.
            empty |= union(tunnels.everywhere ^ near for near, _, _ in bounds)
        after = evidence.given(empty=empty, bounds=bounds)
        assert after is not None
        return after, cleared

    def _has_sure_shot(self, position: PaperPosition) -> bool:
        if self._quarry is None or position.has_killed:
            return False
        suspects = position.evidence[self._quarry].suspects
        return bool(position.visited & self._tunnels.stands_for(suspects, self._terms.reach))

    def _living(self, position: PaperPosition) -> list[int]:
        dead = self._quarry if position.has_killed else None
        return [n for n in range(len(position.evidence)) if n != dead]

    def _frontier(self, position: PaperPosition) -> RoomSet:
        visited = position.visited
        locked = union(lock for lock, key in self._landmarks.locks if not key & visited)
        return self._tunnels.beside(visited) & ~(visited | locked | self._landmarks.obstacles)

    # What must be worked out

    def easiest_round(
        self, position: PaperPosition, layout: Sequence[RoomSet], hardest: Method, dice: Dice
    ) -> Round | None:
        """Return the rooms that the easiest method proves, or None if even ``hardest`` fails."""
        if rooms := self._cleared(position):
            return Round(position, rooms, Method.SINGLE)
        if hardest < Method.PAIR:
            return None
        # What is found on the way is kept, so that no later round is called hard for it again.
        position = self._compared(position)
        if rooms := self._cleared(position):
            return Round(position, rooms, Method.PAIR)
        if hardest < Method.SUPPOSITION:
            return None
        rooms = self._provable(position, layout, dice)
        if refuted := union(room for room in each_room(rooms) if self._is_refuted(position, room)):
            return Round(position, refuted, Method.SUPPOSITION)
        return Round(position, rooms, Method.CASES) if rooms and hardest == Method.CASES else None

    def fewest_rounds(self, layout: Sequence[RoomSet], dice: Dice) -> int:
        """Return in how many rounds a layout is won, if each enters all that any method proves."""
        if self._landmarks.obstacles:  # With a guard, or by bearing a wound, they may be crossed.
            unobstructed = self._landmarks._replace(obstacles=0)
            return PaperGame(self._tunnels, self._terms, unobstructed).fewest_rounds(layout, dice)
        position = self.play(self.opening(), layout)
        rounds = 0
        while not self.is_won(position):
            position = self._compared(position)
            rooms = self._provable(position, layout, dice)
            assert rooms, "the layout was won by easier methods"
            position = self.play(Round(position, rooms, Method.CASES), layout)
            rounds += 1
        return rounds

    def _cleared(self, position: PaperPosition) -> RoomSet:
        suspects = union(position.evidence[n].suspects for n in self._living(position))
        return self._frontier(position) & ~suspects

    def _compared(self, position: PaperPosition) -> PaperPosition:
        evidence = tuple(each.compared() or each for each in position.evidence)
        return position._replace(evidence=evidence)

    def _provable(self, position: PaperPosition, layout: Sequence[RoomSet], dice: Dice) -> RoomSet:
        """Return the rooms next door that are safe in every layout that fits."""
        living = self._living(position)
        rooms = self._frontier(position) & ~union(layout[n] for n in living)
        for n in living:
            evidence = position.evidence[n]
            for room in each_room(rooms & evidence.doubtful):
                if room & rooms:
                    rooms &= ~(evidence.layout_with(room, dice) or 0)
        return rooms

    def _is_refuted(self, position: PaperPosition, room: RoomSet) -> bool:
        evidence = (position.evidence[n] for n in self._living(position))
        return all(each.refutes(room) for each in evidence if room & each.doubtful)


def _reading(
    warning: claims.Sensed, tunnels: Tunnels, room: RoomSet, truth: RoomSet
) -> tuple[RoomSet, Bound | None]:
    """Return the rooms that a warning clears, and the bound that it sets."""
    near = tunnels.near(room, warning.within)
    count = (near & truth).bit_count()
    if not count:
        return near, None
    if warning.reading == "count":
        return 0, (near, count, count)
    if warning.reading == "distance":
        nearer, ring = next(each for each in enumerate(tunnels.rings[room]) if each[1] & truth)
        return tunnels.near(room, nearer), (ring, 1, ring.bit_count())
    return 0, (near, 1, near.bit_count())
