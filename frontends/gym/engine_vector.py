"""Many games at once, each an ordinary environment, played one after another."""

import copy
import functools
import warnings
from collections.abc import Sequence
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
        make_one = functools.partial(_make_one, options._replace(workers=1))
        with warnings.catch_warnings(action="ignore"):  # `make_vector` has given each once.
            super().__init__([make_one] * games, autoreset_mode=autoreset)
        self._unwrapped: list[Any] = [env.unwrapped for env in self.envs]
        space = self.single_observation_space
        self._keys = list(space.spaces) if isinstance(space, gymnasium.spaces.Dict) else []
        # Some releases of Gymnasium write the mode into a dictionary that all games share.
        self.metadata = self.metadata | {"autoreset_mode": autoreset}

    def reset(self, *, seed: Seeds = None, options: dict[str, Any] | None = None) -> Any:
        return super().reset(seed=seed_list(seed, self.num_envs), options=copy.copy(options))

    def step(self, actions: Any) -> Any:
        """As Gymnasium's own, which spends more on joining observations than we do on a turn."""
        if self.autoreset_mode is AutoresetMode.DISABLED and self._autoreset_envs.any():
            raise gymnasium.error.ResetNeeded("a game has ended. Reset it first.")
        if self.autoreset_mode is not AutoresetMode.NEXT_STEP or not self._keys:
            return super().step(actions)
        if len(actions) != self.num_envs:
            raise ValueError(f"give {self.num_envs} actions, not {len(actions)}.")
        answers: list[tuple[Any, ...]] = []
        for env, action, has_ended in zip(self.envs, actions, self._autoreset_envs, strict=True):
            if has_ended:
                seen, info = env.reset()
                answers.append((seen, 0.0, False, False, info))
            else:
                answers.append(env.step(action))
        observations, rewards, terminations, truncations, infos = zip(*answers, strict=True)
        self._env_obs = list(observations)
        terminated, truncated = np.array(terminations), np.array(truncations)
        self._autoreset_envs = terminated | truncated
        batch = {key: np.array([each[key] for each in observations]) for key in self._keys}
        return batch, np.array(rewards), terminated, truncated, _joined(infos)

    def action_masks(self) -> NDArray[np.bool_]:
        """Return a row for each game, true for the actions that it will accept."""
        return np.array([env.action_masks() for env in self._unwrapped])


def _make_one(options: Options) -> gymnasium.Env[Any, Any]:
    env = WumpusEnv.of(options)
    if options.max_episode_steps:
        return gymnasium.wrappers.TimeLimit(env, options.max_episode_steps)
    return env


def _joined(infos: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """Join the games' ``info``, in Gymnasium's form. Each has a mask, and else only texts."""
    joined = {}
    for key in dict.fromkeys(key for info in infos for key in info):
        values = [info.get(key) for info in infos]
        joined[key] = np.array(values, np.int8 if key == "action_mask" else object)
        joined[f"_{key}"] = np.array([value is not None for value in values])
    return joined
