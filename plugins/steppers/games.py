"""The state of many games, and the few ways in which it changes: `World`, on arrays.

``who`` always has a bool for each game. Arithmetic on a whole array of small integers costs
less than picking out the games concerned, so only dice are rolled in those alone.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wumpus.core import PLAYER, Level, Status, claims
from wumpus.plugins.steppers.coverage import MOST_PLACES, momentary
from wumpus.plugins.steppers.terrain import Boards, Indexes, Layouts, Mask, Terrain, constant

TURN = "the turn"
"""The name under which commands are counted. No stat can have it."""
SHOTS = "shots"
_NONE = constant(0, np.int8)


class Games:
    """``boards`` has each kind's places, ``here`` the player's, and ``home`` their first.

    ``rewards``, ``ended`` and the events ``told`` that are percepts are those of the turn in hand.
    ``arrivals`` has the boards of what has just come to a place, and has not yet met what is
    there. Of the stats, only those that are ``watched`` or that a rule reads are kept.
    """

    boards: dict[str, Boards]
    dice: np.random.Generator
    rewards: NDArray[Any]
    ended: Mask

    def __init__(self, level: Level, terrain: Terrain, count: int, watched: Iterable[str]) -> None:
        said = level.claims
        self.terrain, self.count, self._health = terrain, count, said.health
        # A rule may name a kind that a mod has taken away.
        self.boards = defaultdict(lambda: np.zeros(count, terrain.dtype))
        self.boards |= {k: np.zeros(count, terrain.dtype) for k in level.kinds if k != PLAYER}
        self.here, self.home = np.zeros((2, count), terrain.dtype)
        self.pose = np.zeros(count, np.intp)
        self.arrivals: dict[str, Boards] = {}
        self.endings: list[tuple[Mask, Status, str]] = []
        self._guards = said.of(claims.Guards)
        self._percepts = momentary(level)
        self.told: dict[str, Mask] = {}

        self._points: Counter[tuple[str, str]] = Counter()
        for term in said.of(claims.Scores):
            self._points[term.per, term.of] += term.points
        first = sum(n * self._points["stat", stat] for stat, n in said.stats.items())
        self._first = said.stats | {"score": self._points["once", ""] + first}
        self.stats = {
            name: np.zeros(count, np.int64 if name in (TURN, SHOTS, "score") else _holding(reach))
            for name in filter(None, [*watched, said.health, *_stats_read(level)])
            for reach in [_reach(level, name)]
        }
        swings = (
            abs(points) * (2 * _reach(level, of) if per == "stat" else 1)
            for (per, of), points in self._points.items()
        )
        reward = _holding(sum(swings))
        self._for_a_command = np.full(count, self._points["command", ""], reward)
        self._for_ending = {
            status: constant(points, reward)
            for (per, status), points in self._points.items()
            if per == "ending"
        }

    def restart(self, which: Indexes, layouts: Layouts) -> None:
        """Begin new games at some indexes."""
        for kind, boards in self.boards.items():
            boards[which] = layouts.get(kind, 0)
        self.here[which] = self.home[which] = start = layouts[PLAYER]
        self.pose[which] = self.terrain.first_poses(start)
        for name, values in self.stats.items():
            values[which] = self._first.get(name, 0)

    def begin_turn(self, idle: Indexes) -> None:
        """Count a command in all games but those that are ``idle``."""
        self.ended, self.endings, self.told = np.zeros(self.count, bool), [], {}
        self.rewards = self._for_a_command.copy()
        self.rewards[idle] = 0
        if TURN in self.stats:
            self.stats[TURN] += 1
            self.stats[TURN][idle] -= 1

    def end_turn(self) -> None:
        """Score the endings, those of one status together."""
        by_status: dict[str, Mask] = {}
        for who, status, _ in self.endings:
            if status in self._for_ending:
                by_status[status] = by_status[status] | who if status in by_status else who
        for name, who in by_status.items():
            self.rewards += who * self._for_ending[name]
        if "score" in self.stats:
            self.stats["score"] += self.rewards

    def tell(self, event: str, who: Mask) -> None:
        if event in self._percepts:
            self.told[event] = self.told[event] | who if event in self.told else who

    def has(self, stat: str) -> Mask:
        """Return the games in which a stat is above 0."""
        some: Mask = self.stats[stat] > _NONE
        return some

    def add(self, stat: str, amounts: NDArray[Any], times: int = 1) -> None:
        """Add a multiple of each game's amount to a stat. An amount may be a bool."""
        if stat in self.stats:
            _add(self.stats[stat], amounts, times)
        if points := self._points.get(("stat", stat)):
            _add(self.rewards, amounts, times * points)

    def end(self, who: Mask, status: Status, cause: str = "") -> None:
        self.ended |= who
        self.endings.append((who, status, cause))

    def playing(self, who: Mask) -> Mask:
        return who > self.ended if self.endings else who

    def lucky(self, who: Mask, chance: float) -> Mask:
        """Roll in each of some games, and return those in which the chance came up."""
        if chance >= 1:
            return who
        lucky, which = np.zeros(self.count, bool), who.nonzero()[0]
        lucky[which] = self.dice.random(len(which)) < chance
        return lucky

    def unguarded(self, who: Mask, tag: str) -> Mask:
        """Spend what guards against a tag. Return the games in which nothing did."""
        for guard in self._guards:
            if guard.tag == tag:
                saved = who & self.has(guard.stat)
                self.add(guard.stat, saved, -1)
                self.tell(guard.told, saved)
                who = who ^ saved
        return who

    def hurt(self, who: Mask, tag: str, amount: int | None = None) -> Mask:
        """Harm the player, and return the games in which nothing guarded against it."""
        dead = who = self.unguarded(who, tag)
        if self._health:
            health = self.stats[self._health]
            lost = health if amount is None else np.minimum(health, amount)
            self.add(self._health, lost * who, -1)
            dead = who if amount is None else who > health.astype(bool)
        self.end(dead, "lost", tag)
        return who

    def destroy(self, kind: str, bits: Boards, leaves: str = "") -> None:
        """Remove the thing in each game's place, if it has one, and put any remains there."""
        self.boards[kind] ^= bits
        if leaves:
            self.put(leaves, bits)

    def put(self, kind: str, bits: Boards) -> None:
        """Set a thing down in each game's place, if it has one."""
        self.boards[kind] |= bits
        self._arrive(kind, bits)

    def carry(self, who: Mask) -> None:
        """Set the player down in any place, with the same heading."""
        which, terrain = who.nonzero()[0], self.terrain
        numbers = self.dice.integers(len(terrain.places), size=len(which))
        headings = len(terrain.headings)
        self.pose[which] = numbers * headings + self.pose[which] % headings
        self.here[which] = terrain.bits.take(numbers)
        self._arrive(PLAYER, self.here * who)

    def _arrive(self, kind: str, bits: Boards) -> None:
        self.arrivals[kind] = self.arrivals[kind] | bits if kind in self.arrivals else bits

    def joined(self, kinds: Iterable[str]) -> Boards:
        """Return the places of some kinds. The result is not to be changed."""
        joined = None
        for kind in kinds:
            board = self.here if kind == PLAYER else self.boards[kind]
            joined = board if joined is None else joined | board
        return np.zeros_like(self.here) if joined is None else joined


def _add(values: NDArray[Any], amounts: NDArray[Any], times: int) -> None:
    if times == -1:
        values -= amounts
    else:
        values += amounts if times == 1 else amounts * constant(times, values.dtype)


def _holding(reach: int) -> np.dtype[Any]:
    """Return the smallest type that holds any number this far from 0."""
    return np.min_scalar_type(-reach - 1)


def _reach(level: Level, stat: str) -> int:
    """Return a bound on what a stat can be, leaving aside the shots, and on one change to it."""
    reach = abs(level.claims.stats.get(stat, 0)) + 1
    for claim in level.claims.all:
        if isinstance(claim, claims.Found) and claim.stat == stat:
            reach += abs(claim.amount) * MOST_PLACES
        elif isinstance(claim, claims.Changes) and claim.stat == stat:
            reach += abs(claim.least or 0)
        elif isinstance(claim, claims.Takes | claims.Harms):
            reach += claim.amount or 0
    return reach


def _stats_read(level: Level) -> list[str]:
    read = []
    for claim in level.claims.all:
        match claim:
            case claims.Guards() | claims.Takes() | claims.Changes():
                read.append(claim.stat)
            case claims.Shoots():
                read.append(claim.ammo)
            case claims.Leaves():
                read.append(claim.prize)
            case claims.Ends():
                read += [*claim.has, *claim.below, TURN if claim.turns else ""]
    return read
