"""The stepper `bitboard`: the textbook's game, with each set of squares in one integer.

Square [x, y] is bit ``(y - 1) * width + x - 1``. A *pose* is four times that bit's
number, plus the quarter turns from north. All that depends only on the pose and the
action is worked out once, by the engine's own grid, and then looked up.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wumpus.core import Grid, Level, Place
from wumpus.plugins.agents import likeness
from wumpus.plugins.agents.knowledge_base import line_of_fire
from wumpus.plugins.agents.likeness import ANY
from wumpus.plugins.agents.logic import VERBS
from wumpus.plugins.scoring.terms import Actions, Outcome, Per

FORWARD, LEFT, RIGHT, GRAB, SHOOT, CLIMB = range(len(VERBS))
MOST_SQUARES = 64

_FIRST_POSE = 1  # [1,1], facing east
_RULES: likeness.Expected = {
    **likeness.TEXTBOOK,
    "score.actions": (Actions, {"points": ANY}),
    "score.arrow": (Per, {"stat": "shots", "points": ANY}),
    "score.death": (Outcome, {"status": "lost", "points": ANY}),
    "score.gold": (Outcome, {"status": "won", "points": ANY}),
}


class BitboardStepper:
    """Plays `textbook` on up to 64 squares, at any `pit_chance` and with any points.

    ``pits``, ``wumpus`` and ``gold`` hold each game's layout. The gold's bit is cleared
    when it is taken.
    """

    percepts: tuple[str, ...] = ("stench", "breeze", "glitter", "bump", "scream")

    @classmethod
    def covers(cls, level: Level) -> bool:
        verbs = level.presentation.verbs
        if likeness.differences(level, _RULES) or tuple(verbs) != VERBS:
            return False
        stats, percepts = level.table.get("stats", {}), level.table["percepts"]
        return (
            1 < len(_grid_of(level).places) <= MOST_SQUARES
            and (stats.get("arrows"), stats.get("gold", 0), stats.get("shots", 0)) == (1, 0, 0)
            and not level.table.get("health")
            and all(name in percepts for name in cls.percepts)
        )

    def __init__(self, level: Level, count: int) -> None:
        rules: dict[str, Any] = level.rules
        self._points = {
            term: float(rules[f"score.{term}"].points)
            for term in ("actions", "arrow", "death", "gold")
        }
        self._pit_chance = rules["things.pit"].chance
        self._tabulate(_grid_of(level))
        board = self._bits.dtype
        self.pits, self.wumpus, self.gold = np.zeros((3, count), board)
        self._deadly = np.zeros(count, board)
        self._pose = np.zeros(count, np.intp)
        self._armed = np.zeros(count, bool)

    def _tabulate(self, grid: Grid) -> None:
        board = np.min_scalar_type((1 << len(grid.places)) - 1)
        poses = [(square, facing) for square in grid.places for facing in (0, 90, 180, 270)]
        number = {pose: index for index, pose in enumerate(poses)}

        def boards(sets: Iterable[Iterable[Place]]) -> NDArray[Any]:
            return np.array([sum(1 << number[s, 0] // 4 for s in each) for each in sets], board)

        self._bits = boards([square] for square in grid.places)
        self._here = boards([square] for square, _ in poses)
        self._beside = boards(grid.exits(square) for square, _ in poses)
        self._line = boards(line_of_fire(grid, *pose) for pose in poses)
        self._next_pose = np.repeat(np.arange(len(poses)), len(VERBS)).reshape(len(poses), -1)
        for index, (square, facing) in enumerate(poses):
            row = self._next_pose[index]
            row[FORWARD] = number[grid.ahead(square, facing) or square, facing]
            row[LEFT] = number[square, (facing - 90) % 360]
            row[RIGHT] = number[square, (facing + 90) % 360]

    def deal(self, generator: np.random.Generator, which: NDArray[np.intp]) -> NDArray[np.int8]:
        count, elsewhere = len(which), self._bits[1:]
        is_pit = generator.random((len(elsewhere), count)) < self._pit_chance
        pits = np.bitwise_or.reduce(is_pit * elsewhere[:, None])
        wumpus, gold = elsewhere.take(generator.integers(len(elsewhere), size=(2, count)))
        self.pits[which], self.wumpus[which], self.gold[which] = pits, wumpus, gold
        self._deadly[which] = pits | wumpus
        self._pose[which], self._armed[which] = _FIRST_POSE, True
        seen = np.zeros((count, len(self.percepts)), bool)
        seen[:, 0] = wumpus & self._beside[_FIRST_POSE]
        seen[:, 1] = pits & self._beside[_FIRST_POSE]
        return seen.view(np.int8)

    def step(
        self, actions: NDArray[np.integer[Any]]
    ) -> tuple[NDArray[np.int8], NDArray[np.float64], NDArray[np.bool_]]:
        actions = actions.astype(np.uint8)
        before = self._pose
        self._pose = pose = self._next_pose.take(before * len(VERBS) + actions)
        here, beside = self._here.take(pose), self._beside.take(pose)

        self.gold &= ~(here * (actions == GRAB))
        shot = self._armed & (actions == SHOOT)
        self._armed ^= shot
        scream = shot & (self._line.take(pose) & self.wumpus != 0)
        self._deadly &= self.pits | ~(self.wumpus * scream)
        died = self._deadly & here != 0
        left = (actions == CLIMB) & (here == 1)

        seen = np.empty((len(pose), len(self.percepts)), bool)
        seen[:, 0] = self.wumpus & (here | beside) != 0
        seen[:, 1] = self.pits & beside != 0
        seen[:, 2] = self.gold & here != 0
        seen[:, 3] = (actions == FORWARD) & (pose == before)
        seen[:, 4] = scream

        rewards = np.full(len(pose), self._points["actions"])
        for term, earned in (("arrow", shot), ("death", died), ("gold", left & (self.gold == 0))):
            rewards[earned.nonzero()] += self._points[term]
        return seen.view(np.int8), rewards, died | left


def _grid_of(level: Level) -> Grid:
    squares: Any = level.rules["topology"]
    return Grid(squares.width, squares.height)
