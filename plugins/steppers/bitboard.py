"""The stepper `bitboard`: any level whose claims the kernel understands, on up to 64 places."""

import functools
import importlib
import itertools
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wumpus.core import Grid, Level, Place
from wumpus.plugins.steppers import records
from wumpus.plugins.steppers.coverage import memory_obstacles, obstacles
from wumpus.plugins.steppers.memory_tables import MemoryTables
from wumpus.plugins.steppers.numbering import Numbering
from wumpus.plugins.steppers.records import DEAL, WAIT
from wumpus.plugins.steppers.tables import Tables

_GAMES_PER_THREAD = 16_384
"""With fewer, starting a thread costs much of what it saves."""
_Indexes = NDArray[np.intp]


@functools.cache
def _loops_for(game_type: np.dtype[Any]) -> Any:
    # Numba takes a second to import, and `wumpus check` loads this module too.
    return importlib.import_module("wumpus.plugins.steppers.kernel.batch").loops_for(game_type)


class BitboardStepper:
    """Plays static hazards, items and percepts, bats, a lone wanderer, and simple shots.

    It is a `FullStepper`. ``games`` has a record for each game.
    """

    @classmethod
    def obstacle(cls, level: Level) -> str:
        if obstacle := next(obstacles(level), ""):
            return obstacle
        try:
            importlib.import_module("numba")
        except ImportError as error:
            return f"Numba cannot be imported ({error})"
        return ""

    def __init__(
        self, level: Level, count: int, percepts: Sequence[str] = (), stats: Sequence[str] = ()
    ) -> None:
        self._level = level
        self._tables = Tables(level)
        self._views = _views(self._tables.numbers)
        self._statuses, self._causes = np.array(self._tables.numbers.endings, object).T.copy()
        self._memory: MemoryTables | None = None
        self._memory_near: NDArray[np.float32] | None = None
        self._poses: _Indexes | None = None
        self._threads = min(count // _GAMES_PER_THREAD, os.cpu_count() or 1)
        self.numbers = self._tables.numbers
        self._make_games(count, remembers=False)
        self.actions = self._tables.action_names
        self.percepts = tuple(percepts)
        self.refused = np.zeros(count, bool)
        self._perceived = np.zeros(count, np.int64)
        self._patterns = self._tables.percept_patterns(percepts)

    def _make_games(self, count: int, *, remembers: bool) -> None:
        sizes = len(self.numbers.kinds), len(self.numbers.stats)
        self.games = np.zeros(count, records.game_type(*sizes, remembers=remembers))

    @property
    def _loops(self) -> Any:
        return _loops_for(self.games.dtype)

    def keep_memory(self, features: Sequence[str], places: Sequence[Place]) -> str:
        if obstacle := next(memory_obstacles(self._level), ""):
            return obstacle
        self._memory = MemoryTables(self._level, self.numbers, features, places)
        self._make_games(len(self.games), remembers=True)
        self._memories = np.zeros(len(self.games), records.MEMORY)
        self._rows = len(places)
        return ""

    def deal(self, generator: np.random.Generator, which: _Indexes) -> NDArray[np.int8]:
        self.games["dice"][which] = generator.integers(2**64, size=len(which), dtype=np.uint64)
        chosen = np.full(len(self.games), WAIT, np.int16)
        chosen[which] = DEAL
        seen: NDArray[np.int8] = self._step(chosen)[0].take(which, axis=0)
        return seen

    def step_or_deal(
        self, actions: NDArray[Any], generator: np.random.Generator, which: _Indexes
    ) -> tuple[Any, Any, Any]:
        chosen = actions.astype(np.int16)
        chosen[which] = DEAL
        return self._step(chosen)

    def _step(self, chosen: NDArray[np.int16]) -> tuple[Any, Any, Any]:
        count, loops, tables = len(chosen), self._loops, self._tables
        seen = np.empty((count, len(self.percepts)), np.int8)
        rewards, ended = np.empty(count), np.empty(count, bool)
        self.refused = np.zeros(count, bool)
        shared = (tables.level, tables.actions, tables.flights, self._patterns)
        by_game = (self.games, chosen, self._perceived, seen, rewards, ended, self.refused)
        if self._threads > 1:
            edges = [count * n // self._threads for n in range(self._threads + 1)]
            shares = [[each[a:b] for each in by_game] for a, b in itertools.pairwise(edges)]
            # A pool that outlived the step would not survive a fork, or a copy of the games.
            with ThreadPoolExecutor(self._threads) as pool:
                list(pool.map(lambda share: loops.step(*shared, *share), shares))
        else:
            loops.step(*shared, *by_game)
        self._poses = None
        if self._memory:
            loops.remember(tables.level, self._memory.memory_rules, self.games, self._memories)
            self._memory_near = None
        return seen, rewards, ended

    def accepted(self) -> NDArray[np.bool_]:
        masks = np.empty((len(self.games), len(self.actions)), bool)
        self._loops.accepted(self._tables.actions, self.games, masks)
        return masks

    def view(self, key: str) -> NDArray[Any]:
        if key in self._views:
            if self._poses is None:
                self._poses = self.games["pose"].astype(np.intp)
            return self._views[key].take(self._poses, axis=0, mode="clip")
        assert self._memory is not None
        if key == "events":
            told = np.empty((len(self.games), len(self._memory.events)), np.float32)
            self._loops.draw_events(self._memory.events, self._memories, told)
            return told
        if key == "tunnels":
            tunnels = np.zeros((len(self.games), self._rows, self._rows), np.float32)
            self._loops.draw_tunnels(self._memory.memory_rules, self._memories, tunnels)
            return tunnels
        if key == "memory_near" and self._memory_near is not None:
            near, self._memory_near = self._memory_near, None
            return near
        whole, self._memory_near = self._draw_memory(self._memory)
        return whole if key == "memory" else self.view(key)

    def _draw_memory(self, tables: MemoryTables) -> tuple[NDArray[Any], NDArray[Any]]:
        count, features, grid = len(self.games), len(tables.columns), self.numbers.geometry
        whole: NDArray[np.float32]
        if isinstance(grid, Grid):
            whole = np.zeros((count, features, grid.height, grid.width), np.float32)
            by_place = whole.reshape(count, features, -1).transpose(0, 2, 1)
        else:
            whole = by_place = np.zeros((count, self._rows, features), np.float32)
        near = np.zeros((count, tables.near.shape[1], features), np.float32)
        self._loops.draw_memory(
            self._tables.level, tables.memory_rules, tables.columns, tables.near, tables.quarters,
            self.games, self._memories, by_place, near,
        )  # fmt: skip
        return whole, near

    def stat(self, name: str) -> NDArray[np.int64]:
        values: NDArray[np.int64] = self.games["stats"][:, self.numbers.stats.index(name)]
        return values

    def endings(self, which: _Indexes) -> tuple[NDArray[np.object_], NDArray[np.object_]]:
        endings = self.games["ending"][which].astype(np.intp)
        return self._statuses[endings], self._causes[endings]


def _views(numbers: Numbering) -> dict[str, NDArray[np.int64]]:
    """Return each pose's ``at``, ``facing`` and ``exits``."""
    most, first = numbers.most_listed_exits, numbers.places[0]
    nowhere: Place = 0 if isinstance(first, int) else (0,) * len(first)
    exits = [[*numbers.listed_exits(at), *[nowhere] * most][:most] for at, _ in numbers.poses]
    places, headings = zip(*numbers.poses, strict=True)
    columns = {"at": places, "facing": headings, "exits": exits}
    return {key: np.array(values, np.int64) for key, values in columns.items()}
