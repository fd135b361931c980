"""Many games at once, each an ordinary environment, played one after another."""

import warnings
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from numpy.typing import NDArray

from wumpus.frontends.gym.environment import WumpusEnv
from wumpus.frontends.gym.options import Options
from wumpus.frontends.gym.per_game import Seeds, seed_list


class EngineVectorEnv(SyncVectorEnv):
    """Game n is the game that `gymnasium.make` plays with seed n."""

    path = "engine"

    def __init__(
        self, options: Options, games: int, autoreset: AutoresetMode, why: str = ""
    ) -> None:
        self.why = why
        options = options._replace(workers=1)

        def make_one() -> gymnasium.Env[Any, Any]:
            env, limit = WumpusEnv.of(options), options.max_episode_steps
            return gymnasium.wrappers.TimeLimit(env, limit) if limit else env

        with warnings.catch_warnings(action="ignore"):  # `make_vector` has given each once.
            super().__init__([make_one] * games, autoreset_mode=autoreset)
        self._unwrapped: list[Any] = [env.unwrapped for env in self.envs]
        # Some releases of Gymnasium write the mode into a dictionary that all games share.
        self.metadata = self.metadata | {"autoreset_mode": autoreset}

    def reset(self, *, seed: Seeds = None, options: dict[str, Any] | None = None) -> Any:
        return super().reset(seed=seed_list(seed, self.num_envs), options=options and dict(options))

    def action_masks(self) -> NDArray[np.bool_]:
        """Return a row for each game, true for the actions that it will accept."""
        return np.array([env.action_masks() for env in self._unwrapped])
