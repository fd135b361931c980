"""Many games at once: on the pack's stepper where it plays the same game, else one by one."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from wumpus.core import Level, Stepper
from wumpus.frontends.gym.environment import WumpusEnv, pack_for


def make_vector(
    num_envs: int,
    *,
    bits: Sequence[str] = (),
    render_mode: str | None = None,
    max_episode_steps: int | None = None,
    **options: Any,
) -> VectorEnv[Any, Any, Any]:
    """Return what `gymnasium.make_vec` gives by default. The arguments are `WumpusEnv`'s."""
    if num_envs < 1:
        raise ValueError(f"num_envs is {num_envs}. Use 1 or more.")
    pack = pack_for(**options)
    level = pack.levels[pack.first_level]
    stepper = level.helper("stepper")
    if stepper and not render_mode and stepper.percepts == tuple(bits) and stepper.covers(level):
        limit = min(level.step_limit, max_episode_steps or level.step_limit)
        return SteppedEnv(stepper(level, num_envs), level, num_envs, limit)

    def make_one() -> gymnasium.Env[Any, Any]:
        env = WumpusEnv(pack, bits=bits, render_mode=render_mode)
        return gymnasium.wrappers.TimeLimit(env, max_episode_steps) if max_episode_steps else env

    return SyncVectorEnv([make_one] * num_envs)


class SteppedEnv(VectorEnv[Any, Any, Any]):
    """A stepper's games. One that has ended is dealt anew by its next step, whatever the action."""

    metadata: dict[str, Any] = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}

    def __init__(self, stepper: Stepper, level: Level, num_envs: int, step_limit: int) -> None:
        self.stepper, self.num_envs = stepper, num_envs
        self._verbs, self._step_limit = len(level.presentation.verbs), step_limit
        self.single_action_space = gymnasium.spaces.Discrete(self._verbs)
        self.single_observation_space = gymnasium.spaces.MultiBinary(len(stepper.percepts))
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self._steps = np.zeros(num_envs, np.int32)
        self._finished = np.zeros(num_envs, bool)
        self._seen: NDArray[np.int8] | None = None

    def reset(
        self, *, seed: int | list[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int8], dict[str, Any]]:
        if isinstance(seed, list):
            self.np_random = np.random.default_rng(seed)
        else:
            super().reset(seed=seed)
        mask = (options or {}).get("reset_mask")
        if mask is None or self._seen is None:
            mask = np.ones(self.num_envs, bool)
            self._seen = np.zeros((self.num_envs, len(self.stepper.percepts)), np.int8)
        which = np.flatnonzero(mask)
        self._seen = self._seen.copy()
        self._seen[which] = self.stepper.deal(self.np_random, which)
        self._steps[which], self._finished[which] = 0, False
        return self._seen, {}

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        if self._seen is None:
            raise gymnasium.error.ResetNeeded("call reset before step")
        seen, rewards, ended = self.stepper.step(self._checked(np.asarray(actions)))
        self._steps += 1
        which = np.flatnonzero(self._finished)
        if len(which):
            seen[which] = self.stepper.deal(self.np_random, which)
            rewards[which], ended[which], self._steps[which] = 0, False, 0
        cut_short = (self._steps >= self._step_limit) & ~ended
        self._seen, self._finished = seen, ended | cut_short
        return seen, rewards, ended, cut_short, {}

    def _checked(self, actions: NDArray[Any]) -> NDArray[Any]:
        whole = actions.shape == (self.num_envs,) and actions.dtype.kind in "iu"
        if not (whole and actions.min() >= 0 and actions.max() < self._verbs):
            raise ValueError(f"give {self.num_envs} whole numbers from 0 to {self._verbs - 1}.")
        return actions
