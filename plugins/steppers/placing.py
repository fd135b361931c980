"""Place each kind in turn, in many layouts at once: `Placement` and `RouteKeeper` on boards."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from wumpus.core import PLAYER, Level, Place
from wumpus.plugins.placement.place import Placement
from wumpus.plugins.steppers.terrain import Boards, Indexes, Layouts, Mask, Terrain

_Spread: TypeAlias = Callable[[Boards], Boards]
_Which: TypeAlias = Indexes | slice
_ALL = slice(None)
_FACES = 2**32


class Placer:
    """``fixed`` has the places of the kinds that are not ``drawn``. Those keep to ``open``."""

    def __init__(self, level: Level, terrain: Terrain) -> None:
        self._kinds, self._terrain = level.kinds, terrain
        rules = [rule for rule in level.rules.values() if isinstance(rule, Placement)]
        self.fixed: dict[str, list[Place]] = {
            rule.kind: [at for at in map(terrain.geometry.find, rule.at) if at is not None]
            for rule in rules
            if rule.at
        }
        self.drawn = [r for r in rules if not (r.at or r.absent) and (r.chance or r.count)]
        taken = terrain.board(place for places in self.fixed.values() for place in places)
        self.open = terrain.everywhere & ~taken
        self._near = {r.away_by: self._toward(r.away_by) for r in self.drawn if r.away_from}
        if any(map(self.keeps_routes, self.drawn)):
            self._onward = terrain.spreader(terrain.geometry.exits)

    def keeps_routes(self, rule: Placement) -> bool:
        """Say whether a kind must leave a way open to each goal."""
        kind = self._kinds[rule.kind]
        return kind.guest and "deadly" in kind.traits

    def place(self, dice: np.random.Generator, count: int) -> tuple[Layouts, Mask]:
        """Return layouts of the drawn kinds, and which of them must be dealt again."""
        board, failed = self._terrain.board, np.zeros(count, bool)
        boards = {kind: np.full(count, board(places)) for kind, places in self.fixed.items()}
        oldest = {kind: np.full(count, board(places[:1])) for kind, places in self.fixed.items()}
        for rule in self.drawn:
            free = np.full(count, self.open)
            for kind, taken in boards.items():
                if not rule.may_join(kind):
                    free &= ~taken
            routes = self._routes(boards, oldest) if self.keeps_routes(rule) else []
            draw = _Draw(self._terrain, dice, count, routes)
            if rule.chance:
                draw.sift(free, rule.chance)
            else:
                lacking = self._wanted(rule, dice, count)
                if rule.away_from:
                    shunned = self._joined(boards, count, rule.away_from)
                    draw.choose(free & ~self._near[rule.away_by](shunned), lacking)
                draw.choose(free, lacking)
                failed |= (lacking > 0) & (not self._kinds[rule.kind].guest)
            boards[rule.kind], oldest[rule.kind] = draw.chosen, draw.oldest
        return {rule.kind: boards[rule.kind] for rule in self.drawn}, failed

    def _wanted(self, rule: Placement, dice: np.random.Generator, count: int) -> NDArray[np.int8]:
        wanted = rule.count
        drawn = (
            wanted if isinstance(wanted, int) else dice.integers(wanted[0], wanted[1] + 1, count)
        )
        return np.full(count, np.minimum(drawn, len(self._terrain.places) + 1), np.int8)

    def _routes(self, boards: Layouts, oldest: Layouts) -> list["_Route"]:
        start, count = boards[PLAYER], len(boards[PLAYER])

        def having(trait: str) -> set[str]:
            return {kind for kind in boards if trait in self._kinds[kind].traits}

        dangers = self._joined(boards, count, having("deadly"))
        lasting = self._joined(boards, count, having("deadly") - having("killable"))
        goals = (oldest[kind] for kind in having("goal"))
        return [_Route(self._onward, start, goal, dangers, lasting) for goal in goals]

    def _joined(self, boards: Layouts, count: int, kinds: Iterable[str]) -> Boards:
        joined = np.zeros(count, self._terrain.dtype)
        for kind in boards.keys() & kinds:
            joined |= boards[kind]
        return joined

    def _toward(self, within: int) -> _Spread:
        """Spread things to the places from which they lie within so many exits."""
        terrain = self._terrain
        zones = {place: terrain.geometry.around(place, within) for place in terrain.places}
        return terrain.spreader(lambda to: (at for at in zones if to in zones[at]))


class _Route:
    """A way to a goal that is to be kept open: one that needs no fight, if there is one."""

    def __init__(
        self, onward: _Spread, start: Boards, goal: Boards, dangers: Boards, lasting: Boards
    ) -> None:
        self._onward, self._start, self._goal = onward, start, goal
        self.barred = dangers.copy()
        self._exists = self._is_open(_ALL, dangers)
        blocked = (~self._exists).nonzero()[0]
        self.barred[blocked] = lasting[blocked]
        self._exists[blocked] = self._is_open(blocked, lasting[blocked])

    def allows(self, which: _Which, bits: Boards) -> Mask:
        """Say in each of some layouts whether a place can be spared."""
        spared = self._is_open(which, self.barred[which] | bits) & (bits != self._goal[which])
        allowed: Mask = spared | ~self._exists[which]
        return allowed

    def _is_open(self, which: _Which, barred: Boards) -> Mask:
        goal, reached = self._goal[which], self._start[which]
        floor = ~barred | goal
        while True:
            further = reached | self._onward(reached) & floor
            if np.array_equal(further, reached):
                found: Mask = reached & goal != 0
                return found
            reached = further


class _Draw:
    """The places ``chosen`` for one kind, and the ``oldest`` of them."""

    def __init__(
        self, terrain: Terrain, dice: np.random.Generator, count: int, routes: list[_Route]
    ) -> None:
        self._terrain, self._dice, self._routes = terrain, dice, routes
        self.chosen, self.oldest = np.zeros((2, count), terrain.dtype)

    def sift(self, free: Boards, chance: float) -> None:
        """Take each free place by a chance, in the places' order."""
        # A byte decides for each place, and a finer roll only where that is a tie.
        limit, rest = divmod(chance * 256, 1)
        rolls = self._rolls(2 * free.nbytes).view(np.uint8)
        taken, ties = rolls < int(limit), np.flatnonzero(rolls == int(limit))
        taken[ties] = self._dice.random(len(ties)) < rest
        drawn = np.packbits(taken).view(free.dtype) & free
        if not self._routes:
            self.chosen, self.oldest = drawn, _lowest(drawn)
            return
        while (which := _those(drawn != 0)) is not None:
            bits = _lowest(drawn[which])
            drawn[which] ^= bits
            self._take(which, bits)

    def choose(self, free: Boards, lacking: NDArray[np.int8]) -> None:
        """Take free places, drawn evenly, until none is ``lacking`` or none is left."""
        untried = free & ~self.chosen
        while (which := _those((lacking > 0) & (untried != 0))) is not None:
            bits = self._one_of(untried[which])
            untried[which] ^= bits
            lacking[which] -= self._take(which, bits) != 0

    def _one_of(self, boards: Boards) -> Boards:
        rolls, bits = self._rolls(len(boards)).astype(np.int64), self._terrain.bits
        if (boards == boards[0]).all():  # As when a kind keeps clear of nothing that is drawn.
            free = bits[bits & boards[0] != 0]
            picks: Boards = free.take(rolls * len(free) >> 32)
            return picks
        skipped = (rolls * self._terrain.sizes(boards) >> 32).astype(np.uint8)
        for nth in range(skipped.max()):
            boards = boards & boards - (skipped > nth)
        return _lowest(boards)

    def _rolls(self, count: int) -> NDArray[np.uint32]:
        pairs = self._dice.integers(_FACES**2, size=(count + 1) // 2, dtype=np.uint64)
        return pairs.view(np.uint32)[:count]

    def _take(self, which: _Which, bits: Boards) -> Boards:
        """Take a place in each of some layouts, if it can be spared. Return what was taken."""
        for route in self._routes:
            bits = bits * route.allows(which, bits)
        for route in self._routes:
            route.barred[which] |= bits
        self.oldest[which] |= bits * (self.chosen[which] == 0)
        self.chosen[which] |= bits
        return bits


def _those(wanted: Mask) -> _Which | None:
    count = np.count_nonzero(wanted)
    return None if not count else _ALL if count == len(wanted) else wanted.nonzero()[0]


def _lowest(boards: Boards) -> Boards:
    lowest: Boards = boards & -boards
    return lowest
