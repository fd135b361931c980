"""What the claims about percepts give the player of each game."""

import functools
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wumpus.core import Level, claims
from wumpus.plugins.steppers.coverage import momentary
from wumpus.plugins.steppers.games import Games
from wumpus.plugins.steppers.terrain import Mask, Terrain


class Senses:
    """``observed`` names the columns of an observation: by default, every percept."""

    def __init__(self, level: Level, terrain: Terrain, observed: Sequence[str]) -> None:
        senses = level.claims.of(claims.Sensed)
        known = dict.fromkeys([*(sense.percept for sense in senses), *sorted(momentary(level))])
        self.observed = tuple(observed or known)
        self._otherwise = next((sense.percept for sense in senses if sense.otherwise), "")
        # Whether nothing else is sensed depends on the percepts that are not observed, too.
        wanted = known if self._otherwise else self.observed
        self._senses = [s for s in senses if s.percept in wanted and not s.otherwise]
        self._zones = {
            within: terrain.by_pose(functools.partial(terrain.geometry.around, within=within))
            for within in {sense.within for sense in self._senses} - {0}
        }

    def observe(self, games: Games) -> NDArray[np.int8]:
        """Return a row of bits for each game."""
        zones = {0: games.here}
        for within, zone in self._zones.items():
            zones[within] = zone.take(games.pose)
        sensed: dict[str, Mask] = dict(games.told)
        for sense in self._senses:
            near = zones[sense.within] | games.here if sense.here else zones[sense.within]
            who = (games.joined(sense.of) & near).astype(bool)
            if sense.misses or sense.false_alarms:
                who ^= games.lucky(who, sense.misses) | games.lucky(~who, sense.false_alarms)
            sensed[sense.percept] = sensed[sense.percept] | who if sense.percept in sensed else who
        if self._otherwise:
            something = functools.reduce(
                np.logical_or, sensed.values(), np.zeros(games.count, bool)
            )
            sensed[self._otherwise] = sensed.get(self._otherwise, False) | ~something
        seen = np.empty((games.count, len(self.observed)), bool)
        for column, percept in enumerate(self.observed):
            seen[:, column] = sensed.get(percept, False)
        return seen.view(np.int8)
