"""Many games at once, on a stepper's arrays."""

from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from wumpus.core import FullStepper
from wumpus.frontends.gym.engine_vector import EngineVectorEnv
from wumpus.frontends.gym.level_spaces import LevelSpaces
from wumpus.frontends.gym.observations import FrameEncoder
from wumpus.frontends.gym.options import REFUSAL_COST, Options
from wumpus.frontends.gym.per_game import Seeds, seed_list, value_list

_Flags = NDArray[np.bool_]


class ArrayVectorEnv(VectorEnv[Any, Any, Any]):
    """A stepper's games, behind Gymnasium's interface.

    A stepper has dice of its own. So a reset with a seed for each game, which asks for just the
    games that `gymnasium.make` deals, hands them to the engine until a reset with a single seed.
    """

    def __init__(
        self,
        stepper: FullStepper,
        options: Options,
        level_spaces: LevelSpaces,
        games: int,
        autoreset: AutoresetMode,
    ) -> None:
        observer = level_spaces.observer
        self.stepper = stepper
        self.num_envs = games
        self.metadata = {"autoreset_mode": autoreset, "render_modes": []}
        self.single_action_space = level_spaces.action_space
        self.single_observation_space = observer.space
        self.action_space = batch_space(self.single_action_space, games)
        self.observation_space = batch_space(self.single_observation_space, games)
        self._options = options
        self._autoreset = autoreset
        self._waits_for_reset = autoreset is AutoresetMode.DISABLED
        self._deals_at_once = autoreset is AutoresetMode.SAME_STEP
        self._action_count = len(level_spaces.actions)
        self._frame_encoder = observer if isinstance(observer, FrameEncoder) else None
        self._percepts: NDArray[np.int8] | None = None
        self._engine: EngineVectorEnv | None = None

        self._step_limit = options.step_limit(level_spaces.level)
        self._clock = 0
        self._deadlines = np.zeros(games, np.int64)
        self._soonest_deadline = 0
        self._terminated = np.zeros(games, bool)
        self._everyone = np.ones(games, bool)
        self._finished = np.zeros(games, bool)
        self._to_deal = self._finished.nonzero()[0]

        # What `get_attr` finds. No game has an environment of its own to ask.
        self._shared_attributes = {
            "actions": level_spaces.actions,
            "observer": observer,
            "pack": options.pack,
            "action_space": self.single_action_space,
            "observation_space": self.single_observation_space,
            "metadata": self.metadata,
            "render_mode": None,
        }
        self._set_attributes: dict[str, list[Any]] = {}

    @property
    def path(self) -> str:
        return "engine" if self._engine else "arrays"

    @property
    def why(self) -> str:
        if self._engine:
            return "Each game was given a seed of its own, and arrays roll other dice."
        return f"{type(self.stepper).__name__} covers every rule of the level."

    def reset(self, *, seed: Seeds = None, options: dict[str, Any] | None = None) -> Any:
        mask = (options or {}).get("reset_mask")
        self._choose_path(seed, partly=mask is not None)
        if self._engine:
            return self._engine.reset(seed=seed, options=options)
        self._check_options(options or {})
        if seed is not None and not isinstance(seed, Iterable):
            super().reset(seed=int(seed))
        if mask is None or self._percepts is None:
            mask = self._everyone
        self._deal(np.flatnonzero(mask))
        return self._observations(), self._mask_info()

    def step(self, actions: Any) -> Any:
        actions = self._checked(np.asarray(actions))
        if self._engine:
            return self._engine.step(actions)
        if self._percepts is None:
            raise gymnasium.error.ResetNeeded("call reset before step")
        to_deal = self._to_deal
        if self._waits_for_reset and len(to_deal):
            raise gymnasium.error.ResetNeeded(f"game {to_deal[0]} has ended. Reset it first.")
        self._percepts, rewards, terminated = self.stepper.step_or_deal(
            actions, self.np_random, to_deal
        )
        self._clock += 1
        self._deadlines[to_deal] = self._clock + self._step_limit
        self._terminated = self._finished = terminated.copy()
        self._to_deal = ended = terminated.nonzero()[0]
        if self._clock < self._soonest_deadline:
            truncated = np.zeros(self.num_envs, bool)
        else:
            truncated = self._truncate(terminated)

        info = self._mask_info()
        refused = self.stepper.refused
        if refused is not None and np.count_nonzero(refused):
            rewards[refused] -= REFUSAL_COST
            _add_info(info, "refused", refused, "the mask did not allow this action")
        if self._frame_encoder and len(ended):
            texts = np.empty((2, self.num_envs), object)  # One array is quicker to make than two.
            status, cause = texts[0], texts[1]
            status[ended], cause[ended] = self.stepper.endings(ended)
            info["status"] = status
            info["cause"] = cause
            info["_status"] = terminated.copy()
            info["_cause"] = terminated.copy()
        if self._deals_at_once and len(self._to_deal):
            info = self._deal_at_once(info)
        return self._observations(), rewards, terminated, truncated, info

    def action_masks(self) -> _Flags:
        """Return a row for each game, true for the actions that it will accept.

        If it will accept none, as when it has ended, all are true.
        """
        if self._engine:
            return self._engine.action_masks()
        accepted: _Flags = self.stepper.accepted()
        if np.count_nonzero(accepted) < accepted.size:
            accepted[self._terminated | ~accepted.any(axis=1)] = True
        return accepted

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Return an attribute of each game, or what it returns if it can be called."""
        if self._engine:
            return self._engine.call(name, *args, **kwargs)
        if name == "action_masks":
            return tuple(self.action_masks())
        if name in self._set_attributes:
            values = self._set_attributes[name]
            return tuple(each(*args, **kwargs) if callable(each) else each for each in values)
        if name in self._shared_attributes:
            return (self._shared_attributes[name],) * self.num_envs
        if name in ("np_random", "np_random_seed", "spec"):
            return (getattr(self, name),) * self.num_envs
        advice = 'Give vectorization_mode="sync" for an environment of each game.'
        raise AttributeError(f"a game on arrays has no {name!r}. {advice}")

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """Set an attribute of every game: to one value, or to one for each."""
        self._set_attributes[name] = value_list(values, self.num_envs)
        if self._engine:
            self._engine.set_attr(name, values)

    def _deal(self, which: NDArray[np.intp]) -> None:
        dealt = self.stepper.deal(self.np_random, which)
        if self._percepts is None or len(which) == self.num_envs:
            self._percepts = dealt
        else:
            self._percepts = self._percepts.copy()  # The caller may still hold the old ones.
            self._percepts[which] = dealt
        self._deadlines[which] = self._clock + self._step_limit
        self._terminated[which] = self._finished[which] = False
        self._to_deal = self._finished.nonzero()[0]

    def _deal_at_once(self, info: dict[str, Any]) -> dict[str, Any]:
        """Deal the finished games anew, and keep how they ended under the ``final_`` keys."""
        finished = self._finished.copy()
        last = self._observations()
        final_obs = np.full(self.num_envs, None, object)
        for n in finished.nonzero()[0]:
            if self._frame_encoder:
                final_obs[n] = {key: values[n] for key, values in last.items()}
            else:
                final_obs[n] = last[n]
        self._deal(finished.nonzero()[0])
        return {
            **_info_of(info, ~finished),
            **self._mask_info(),
            "final_obs": final_obs,
            "_final_obs": finished,
            "final_info": _info_of(info, finished),
            "_final_info": finished.copy(),
        }

    def _truncate(self, terminated: _Flags) -> _Flags:
        """Finish the games that have reached the step limit, and return which they are."""
        self._soonest_deadline = int(self._deadlines.min())
        truncated = (self._deadlines <= self._clock) & ~terminated
        self._finished = terminated | truncated
        self._to_deal = self._finished.nonzero()[0]
        return truncated

    def _choose_path(self, seed: Seeds, *, partly: bool) -> None:
        if seed is None:
            return
        if not isinstance(seed, Iterable):
            if not partly:
                self._engine = None
            return
        if self._engine or all(each is None for each in seed_list(seed, self.num_envs)):
            return
        if partly:
            raise ValueError("these games share one seed. Give a list of seeds to all at once.")
        self._engine = EngineVectorEnv(self._options, self.num_envs, self._autoreset)
        for name, values in self._set_attributes.items():
            self._engine.set_attr(name, values)

    def _check_options(self, options: dict[str, Any]) -> None:
        for name, value in options.items():
            if name == "reset_mask" and np.shape(value) != (self.num_envs,):
                raise ValueError(f"reset_mask needs one bool for each of {self.num_envs} games.")
            if name != "reset_mask" and (name, value) != ("level", self._options.level.number):
                advice = "Give settings, such as level, to gymnasium.make_vec."
                raise ValueError(f"reset has no option {name!r} on arrays. {advice}")

    def _observations(self) -> Any:
        assert self._percepts is not None
        percepts = self._percepts
        if self._waits_for_reset:  # A reset of some games will need the others' as they are now.
            percepts = percepts.copy()
        if self._frame_encoder:
            return self._frame_encoder.observe_arrays(self.stepper, percepts)
        return percepts

    def _mask_info(self) -> dict[str, Any]:
        if not self._frame_encoder:
            return {}
        masks = self.action_masks().view(np.int8)
        return {"action_mask": masks, "_action_mask": self._everyone.copy()}

    def _checked(self, actions: NDArray[Any]) -> NDArray[np.int64]:
        if actions.shape == (self.num_envs,) and actions.dtype.kind in "iu":
            actions = actions.astype(np.int64, copy=False)
            unsigned = actions.view(np.uint64)  # In which a negative number is a very large one.
            if unsigned.item(unsigned.argmax()) < self._action_count:
                return actions
        raise ValueError(f"give {self.num_envs} whole numbers from 0 to {self._action_count - 1}.")


def _add_info(info: dict[str, Any], key: str, games: _Flags, values: object) -> None:
    """Add a key for some games, in the form that Gymnasium's own vectors give it."""
    info[key] = np.empty(len(games), object)
    info[key][games] = values
    info[f"_{key}"] = games.copy()


def _info_of(info: dict[str, Any], games: _Flags) -> dict[str, Any]:
    """Return what an ``info`` says of some games, and blanks for the others."""
    part = {}
    for key in (key for key in info if not key.startswith("_")):
        has_key = info[f"_{key}"] & games
        if has_key.any():
            part[key] = info[key].copy()
            part[f"_{key}"] = has_key
            part[key][~has_key] = None if part[key].dtype == object else 0
    return part
