"""The stepper `bitboard`: any level whose claims it understands, on up to 64 places."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wumpus.core import Level, Place
from wumpus.plugins.steppers.coverage import obstacles
from wumpus.plugins.steppers.dealer import Dealer
from wumpus.plugins.steppers.effects import Effects
from wumpus.plugins.steppers.games import Games
from wumpus.plugins.steppers.senses import Senses
from wumpus.plugins.steppers.terrain import Indexes, Terrain
from wumpus.plugins.steppers.verbs import Verbs


class BitboardStepper:
    """Plays static hazards, items and percepts, bats, a lone wanderer, and simple shots.

    It is a `FullStepper`. ``games`` holds the arrays. Made as a plain `Stepper`, with no
    percepts or stats named, it deals from the dice as it did in release 1.0.0.
    """

    percepts: tuple[str, ...] = ()
    refused: NDArray[np.bool_] | None = None

    @classmethod
    def obstacle(cls, level: Level) -> str:
        return next(obstacles(level), "")

    @classmethod
    def covers(cls, level: Level) -> bool:
        return not cls.obstacle(level)

    def __init__(
        self, level: Level, count: int, percepts: Sequence[str] = (), stats: Sequence[str] = ()
    ) -> None:
        self._terrain = terrain = Terrain(level)
        self._senses = Senses(level, terrain, percepts)
        self.percepts = self._senses.observed
        self.games = games = Games(level, terrain, count, stats)
        self._dealer = Dealer(level, terrain, count, on_demand=not (percepts or stats))
        self._effects = Effects(level, games)
        self._verbs = Verbs(level, games, self._effects)
        self.actions = tuple(map(str, self._verbs.actions))
        self._latest = np.zeros((count, len(self.percepts)), np.int8)
        self._rows = np.arange(count) * len(self.actions)
        self._views = _views(terrain)

    def deal(self, generator: np.random.Generator, which: Indexes) -> NDArray[np.int8]:
        self._start(generator, which)
        self.games.told = {}
        self._latest[which] = seen = self._senses.observe(self.games)[which]
        return seen

    def _start(self, generator: np.random.Generator, which: Indexes) -> None:
        self.games.dice = generator
        if len(which):
            self.games.restart(which, self._dealer.deal(generator, len(which)))

    def step(self, actions: NDArray[np.integer[Any]]) -> tuple[Any, Any, Any]:
        return self.step_or_deal(actions, self.games.dice, np.zeros(0, np.intp))

    def step_or_deal(
        self, actions: NDArray[np.integer[Any]], generator: np.random.Generator, which: Indexes
    ) -> tuple[Any, Any, Any]:
        games, verbs, idle = self.games, self._verbs, which
        actions = actions.astype(np.intp, copy=False)
        self._start(generator, which)
        if verbs.may_refuse:
            self.refused = ~verbs.accepted().take(self._rows + actions)
            self.refused[which] = False
            kept = self.refused.nonzero()[0]
            idle = np.concatenate([which, kept])

        games.begin_turn(idle)
        verbs.play(actions, idle)
        self._effects.settle()
        self._effects.judge(idle)
        games.end_turn()

        seen = self._senses.observe(games)
        if self.refused is not None:  # The frame is the one before, events and all.
            seen[kept] = self._latest[kept]
            self._latest = seen.copy()
        return seen, games.rewards.astype(np.float64), games.ended

    def accepted(self) -> NDArray[np.bool_]:
        return self._verbs.accepted()

    def view(self, key: str) -> NDArray[np.int64]:
        return self._views[key].take(self.games.pose, axis=0)

    def stat(self, name: str) -> NDArray[np.int64]:
        return self.games.stats[name].astype(np.int64)

    def endings(self, which: Indexes) -> tuple[NDArray[np.object_], NDArray[np.object_]]:
        endings = self.games.endings
        numbers = np.zeros(self.games.count, np.uint16)
        for number, (who, _, _) in enumerate(endings):
            numbers += who * np.uint16(number)
        numbers = numbers[which]
        table = np.array([ending[1:] for ending in endings], object).reshape(-1, 2)
        return table[:, 0].take(numbers), table[:, 1].take(numbers)


def _views(terrain: Terrain) -> dict[str, NDArray[np.int64]]:
    """Return each pose's ``at``, ``facing`` and ``exits``."""
    most = max(1, *(len(terrain.choices(place)) for place in terrain.places))
    first = terrain.places[0]
    nowhere: Place = 0 if isinstance(first, int) else (0,) * len(first)
    exits = [[*terrain.choices(at), *[nowhere] * most][:most] for at, _ in terrain.poses]
    places, headings = zip(*terrain.poses, strict=True)
    columns = {"at": places, "facing": headings, "exits": exits}
    return {key: np.array(values, np.int64) for key, values in columns.items()}
