"""Many games at once, on a stepper's arrays."""

from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from wumpus.frontends.gym.encoding import Encoding
from wumpus.frontends.gym.engine_vector import EngineEnv
from wumpus.frontends.gym.observations import Whole
from wumpus.frontends.gym.options import Options
from wumpus.frontends.gym.seeds import Seeds, seed_list
from wumpus.frontends.gym.stepper_choice import is_full


class SteppedEnv(VectorEnv[Any, Any, Any]):
    """A stepper's games. One that has ended is dealt anew by its next step, whatever the action.

    Arrays share one stream of dice. So a reset with a seed for each game hands the games
    to the engine, until a reset with a single seed.
    """

    metadata: dict[str, Any] = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}

    def __init__(self, stepper: Any, options: Options, encoding: Encoding, games: int) -> None:
        self.stepper, self.num_envs, self._options = stepper, games, options
        self._actions, self._step_limit = len(encoding.actions), options.step_limit(encoding.level)
        self._whole = encoding.observer if isinstance(encoding.observer, Whole) else None
        self._step_or_deal = stepper.step_or_deal if is_full(stepper) else self._step_then_deal
        self.single_action_space = encoding.action_space
        self.single_observation_space = encoding.observer.space
        self.action_space = batch_space(self.single_action_space, games)
        self.observation_space = batch_space(self.single_observation_space, games)
        self._clock = self._soonest = 0
        self._deadlines = np.zeros(games, np.int64)
        self._finished, self._ended = np.zeros((2, games), bool)
        self._seen: NDArray[np.int8] | None = None
        self._engine: EngineEnv | None = None

    @property
    def path(self) -> str:
        return "engine" if self._engine else "arrays"

    @property
    def why(self) -> str:
        if self._engine:
            return "Each game was given a seed of its own, and arrays share one stream of dice."
        return f"{type(self.stepper).__name__} covers every rule of the level."

    def reset(self, *, seed: Seeds = None, options: dict[str, Any] | None = None) -> Any:
        mask = (options or {}).get("reset_mask")
        self._choose_path(seed, partly=mask is not None)
        if self._engine:
            return self._engine.reset(seed=seed, options=options)
        self._check_options(options or {})
        if seed is not None and not isinstance(seed, Iterable):
            super().reset(seed=int(seed))
        if mask is None or self._seen is None:
            mask = np.ones(self.num_envs, bool)
            self._seen = np.zeros((self.num_envs, len(self.stepper.percepts)), np.int8)
        which = np.flatnonzero(mask)
        self._seen = self._seen.copy()
        self._seen[which] = self.stepper.deal(self.np_random, which)
        self._deadlines[which], self._finished[which] = self._clock + self._step_limit, False
        self._ended = self._ended & self._finished
        return self._observed(self._seen), self._mask_info()

    def step(self, actions: Any) -> Any:
        if self._engine:
            return self._engine.step(self._checked(np.asarray(actions)))
        if self._seen is None:
            raise gymnasium.error.ResetNeeded("call reset before step")
        which, actions = self._finished.nonzero()[0], self._checked(np.asarray(actions))
        seen, rewards, ended = self._step_or_deal(actions, self.np_random, which)
        self._clock += 1
        self._deadlines[which] = self._clock + self._step_limit
        info: dict[str, Any] = {}
        if (refused := getattr(self.stepper, "refused", None)) is not None:
            rewards[refused.nonzero()[0]] -= self._options.refusal_cost
            _tell(info, "refused", refused, "the mask did not allow this action")
        cut_short = self._cut_short(ended)
        self._seen, self._finished, self._ended = seen, ended | cut_short, ended
        if self._whole:
            status, cause = self.stepper.endings(ended.nonzero()[0])
            _tell(info, "status", ended, status)
            _tell(info, "cause", ended, cause)
            seen, info = self._observed(seen), info | self._mask_info()
        return seen, rewards, ended, cut_short, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return a row for each game, true for the actions that it will accept."""
        if self._engine:
            return self._engine.action_masks()
        accepted = np.ones((self.num_envs, self._actions), bool)
        accepted = self.stepper.accepted() if is_full(self.stepper) else accepted
        accepted[self._ended.nonzero()[0]] = False
        return accepted

    def _step_then_deal(self, actions: Any, generator: Any, which: Any) -> tuple[Any, Any, Any]:
        seen, rewards, ended = self.stepper.step(actions)
        if len(which):
            seen[which] = self.stepper.deal(generator, which)
            rewards[which], ended[which] = 0, False
        return seen, rewards, ended

    def _cut_short(self, ended: NDArray[np.bool_]) -> NDArray[np.bool_]:
        if self._clock < self._soonest:
            return np.zeros(self.num_envs, bool)
        self._soonest = int(self._deadlines.min())
        return (self._deadlines <= self._clock) > ended

    def _choose_path(self, seed: Seeds, *, partly: bool) -> None:
        if seed is None:
            return
        several = isinstance(seed, Iterable)
        if several and all(each is None for each in seed_list(seed, self.num_envs)):
            return
        if several and not self._engine:
            if partly:
                raise ValueError("these games share one seed. Give a list of seeds to all at once.")
            self._engine = EngineEnv(self._options, self.num_envs)
        elif not (several or partly):
            self._engine = None

    def _check_options(self, options: dict[str, Any]) -> None:
        for name, value in options.items():
            if name == "reset_mask" and np.shape(value) != (self.num_envs,):
                raise ValueError(f"reset_mask needs one bool for each of {self.num_envs} games.")
            if name != "reset_mask" and (name, value) != ("level", self._options.level.number):
                advice = "Give settings, such as level, to gymnasium.make_vec."
                raise ValueError(f"reset has no option {name!r} on arrays. {advice}")

    def _observed(self, seen: NDArray[np.int8]) -> Any:
        return self._whole.observe_arrays(self.stepper, seen) if self._whole else seen

    def _mask_info(self) -> dict[str, Any]:
        if not self._whole:
            return {}
        everyone = np.ones(self.num_envs, bool)
        return {"action_mask": self.action_masks().view(np.int8), "_action_mask": everyone}

    def _checked(self, actions: NDArray[Any]) -> NDArray[Any]:
        whole = actions.shape == (self.num_envs,) and actions.dtype.kind in "iu"
        # Read without its sign, a negative number is a very large one.
        unsigned = actions.astype(np.int64, copy=False).view(np.uint64) if whole else None
        if unsigned is None or np.maximum.reduce(unsigned) >= self._actions:
            raise ValueError(f"give {self.num_envs} whole numbers from 0 to {self._actions - 1}.")
        return actions


def _tell(info: dict[str, Any], key: str, games: NDArray[np.bool_], values: object) -> None:
    """Add a key for some games, in the form that Gymnasium's own vectors give it."""
    if games.any():
        info[key], info[f"_{key}"] = np.empty(len(games), object), games.copy()
        info[key][games] = values
