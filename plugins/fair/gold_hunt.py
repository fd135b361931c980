"""The test of a fair deal on a grid: the textbook's own deduction, walked through a layout.

It knows the textbook's things and percepts by name, and shuns any other percept.
"""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from wumpus.core import Grid, Place, World
from wumpus.plugins.percepts.nearby import Nearby

_FAMILIAR = frozenset(["stench", "breeze", "glitter", "bump", "scream"])


class _Pose(NamedTuple):
    at: Place
    facing: int


class GoldHunt:
    """Explores what is provably safe, and changes nothing in the world."""

    def __init__(self, world: World, grid: Grid) -> None:
        self._world = world
        self._grid = grid
        self._open_floor = msgspec.structs.replace(grid, rows=())  # Walls are learnt by bumping.
        self._warnings = [rule for rule in world.level.rules.values() if isinstance(rule, Nearby)]
        self._deadly = [name for name, kind in world.level.kinds.items() if "deadly" in kind.traits]
        self._pose = _Pose(world.player.at, world.player.props.get("facing", 0))
        self._arrows = world.count("arrows")
        self._felt: dict[Place, frozenset[str]] = {}
        self._walls: set[Place] = set()
        self._no_pit: set[Place] = set()
        self._no_wumpus: set[Place] = set()
        self._smelt_at: set[Place] | None = None
        self._wumpus_dead = False

    @staticmethod
    def understands(world: World) -> bool:
        """Say whether there is gold that glitters, and a player who faces along the grid."""
        rules = world.level.rules.values()
        glitters = any(isinstance(rule, Nearby) and rule.name == "glitter" for rule in rules)
        facing = world.player.props.get("facing", 0)
        return glitters and world.has_any("gold") and facing in (0, 90, 180, 270)

    def succeeds(self) -> bool:
        """Say whether it gets to the gold, from where there is always a way home."""
        while not self._world.holds((self._pose.at,), self._deadly):
            if "glitter" in self._sense(self._pose.at):
                return True
            if not (self._explore() or self._shoot()):
                break
        return False

    def _sense(self, square: Place) -> frozenset[str]:
        percepts = frozenset(rule.name for rule in self._warnings if self._senses(rule, square))
        beside = set(self._open_floor.exits(square))
        self._felt[square] = percepts
        self._no_pit |= {square} if "breeze" in percepts else {square, *beside}
        self._no_wumpus |= {square} if "stench" in percepts else {square, *beside}
        if "stench" in percepts:
            self._smelt_at = beside if self._smelt_at is None else self._smelt_at & beside
        return percepts

    def _senses(self, rule: Nearby, square: Place) -> bool:
        around = self._grid.around(square, rule.within)
        zone = (square, *around) if rule.here or not rule.within else around
        return self._world.holds(zone, rule.of or (rule.kind,))

    def _explore(self) -> bool:
        """Go to the nearest new square that is safe, or bump into it."""
        for before, pose in self._ways():
            if pose.at not in self._felt and self._is_safe(pose.at):
                if pose.at in self._grid:
                    self._pose = pose
                else:
                    self._pose = before
                    self._walls.add(pose.at)
                return True
        return False

    def _shoot(self) -> bool:
        """Take a shot that cannot miss, if only the wumpus bars some square."""
        suspects = (self._smelt_at or set()) - self._no_wumpus
        if self._arrows < 1 or self._wumpus_dead or not any(map(self._only_wumpus, suspects)):
            return False
        for _, pose in self._ways():
            if pose.at in self._felt and suspects <= _line_of_fire(self._open_floor, pose):
                self._pose = pose
                self._arrows = self._arrows - 1
                if self._world.holds(_line_of_fire(self._grid, pose), ("wumpus",)):
                    self._deadly = [kind for kind in self._deadly if kind != "wumpus"]
                    self._wumpus_dead = True
                else:
                    self._no_wumpus |= _line_of_fire(self._open_floor, pose)
                return True
        return False

    def _is_safe(self, square: Place) -> bool:
        elsewhere = self._smelt_at is not None and square not in self._smelt_at
        no_wumpus = self._wumpus_dead or elsewhere or square in self._no_wumpus
        return no_wumpus and self._only_wumpus(square)

    def _only_wumpus(self, square: Place) -> bool:
        """Say whether nothing but the wumpus could be in the way in an unvisited square."""
        if square not in self._no_pit or square in self._walls:
            return False
        around = [self._felt[near] for near in self._open_floor.exits(square) if near in self._felt]
        return frozenset.intersection(*around) <= _FAMILIAR

    def _ways(self) -> Iterator[tuple[_Pose, _Pose]]:
        """Yield each pose in or next to the visited squares, nearest first, after its last."""
        reached = {self._pose}
        waiting = deque([(self._pose, self._pose)])
        while waiting:
            before, pose = waiting.popleft()
            yield before, pose
            at, facing = pose
            if at not in self._felt:
                continue
            for then in (
                _Pose(self._open_floor.ahead(at, facing) or at, facing),
                _Pose(at, (facing - 90) % 360),
                _Pose(at, (facing + 90) % 360),
            ):
                if then not in reached:
                    reached.add(then)
                    waiting.append((pose, then))


def _line_of_fire(grid: Grid, pose: _Pose) -> set[Place]:
    line: set[Place] = set()
    at = pose.at
    while (ahead := grid.ahead(at, pose.facing)) is not None and ahead not in line:
        line.add(at := ahead)
    return line
