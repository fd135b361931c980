"""Any pack as a Gymnasium environment: one game an episode, and the change in score as reward."""

import copy
import operator
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import gymnasium
import numpy as np
from numpy.typing import NDArray

from wumpus.core import CORE_VERBS, Command, Frame, Game, Knowledge, Pack, Refused
from wumpus.frontends.gym.level_spaces import LevelSpaces
from wumpus.frontends.gym.options import REFUSAL_COST, Options, limit_given_to_make, read_options

_NUMBERS = frozenset([int, np.int64])


class WumpusEnv(gymnasium.Env[Any, Any]):
    """Plays the games that ``wumpus run --seed`` deals, each at the pack's ``level`` setting.

    ``options`` are ``mods``, ``world``, ``settings``, any setting by its name, and:

    - ``memory``: observe all that the player's map shows, too;
    - ``risks``: observe the hint's numbers, too;
    - ``text``: observe what a player at the terminal reads, and act by a free reply;
    - ``max_episode_steps``: truncate there, and not at the pack's ``step_limit``.

    With ``bits``, the percepts named are observed in place of the frame. ``actions`` says
    what each action does, ``observer`` names the entries of an observation, and ``frame``
    is the latest frame.
    """

    metadata: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}
    frame: Frame
    observer: Any
    _game: Game

    def __init__(
        self,
        pack: str | Path | Pack,
        *,
        bits: Sequence[str] = (),
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        options.setdefault("max_episode_steps", limit_given_to_make())
        self._set_up(read_options(pack, bits=bits, render_mode=render_mode, **options))

    @classmethod
    def of(cls, options: Options) -> Self:
        """Private. Make an environment from options that have been read."""
        env = cls.__new__(cls)
        env._set_up(options)
        return env

    def _set_up(self, options: Options) -> None:
        if options.workers not in (None, 1):
            raise ValueError("one game needs no workers. Give them to gymnasium.make_vec.")
        self._options = options
        self.pack = options.pack
        self.render_mode = options.render_mode
        self._first = self._spaces = LevelSpaces(options, self.pack.first_level)
        self._spaces_by_level = {self.pack.first_level: self._first}
        self.actions = self._first.actions
        self.observer = self._first.observer
        self.action_space = self._first.action_space
        self.observation_space = self.observer.space
        self._bare_verbs: dict[int, str] = {}
        if not (options.text or self.observer.remembers):
            self._bare_verbs = {n: a.verb for n, a in enumerate(self.actions) if not a.args}
        self._gives_masks = isinstance(self.observation_space, gymnasium.spaces.Dict)
        self._seed: int | None = None
        self._games = self._steps_left = self._score = 0
        self._knowledge: Knowledge | None = None
        self._map: Any = None
        self._history: list[Any] = []

    def __getstate__(self) -> dict[str, Any]:
        """Keep the episode as its actions, since what follows a game cannot be copied with it."""
        rebuilt = ("_game", "_knowledge", "_map", "_first", "_spaces", "_spaces_by_level")
        state = {k: v for k, v in vars(self).items() if k not in (*rebuilt, "observer", "frame")}
        return state | {"_level": self._spaces.level.number}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._set_up(state["_options"])
        self._seed = state["_seed"]
        self._games = state["_games"]
        level = state.pop("_level")
        if self._games:
            self._deal(self._spaces_for({"level": level}))
            for action in state["_history"]:
                self.step(action)
        vars(self).update(state, _history=self._history)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        copied = memo[id(self)] = type(self).__new__(type(self))
        memo[id(self.pack)] = self.pack  # It never changes, and is slow to copy.
        copied.__setstate__(copy.deepcopy(self.__getstate__(), memo))
        return copied

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Deal the run's next game. The option ``level`` holds for this episode alone."""
        level_spaces = self._spaces_for(options) if options else self._first
        if seed is not None:
            super().reset(seed=seed)
            self._seed = seed
            self._games = 0
        elif self._seed is None:
            self._seed = int(self.np_random.integers(2**63))
        self._games += 1
        self._deal(level_spaces)
        info = self._mask() if self._gives_masks else {}
        return self.observer.observe(self.frame), info

    def _deal(self, level_spaces: LevelSpaces) -> None:
        self._spaces = level_spaces
        self._history = []
        self._game = game = Game(level_spaces.pack, self._seed, number=self._games)
        self.frame = game.frame
        self.observer = level_spaces.observer
        self._steps_left = self._options.step_limit(level_spaces.level)
        self._score = self.frame.stats["score"]
        self.observer.begin(game)
        if self.render_mode:
            self._knowledge = Knowledge([self.frame])
            game.subscribe(self._knowledge.learn)
            self._map = None

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Play an action's number, or a whole command such as ``"shoot 3 4 5"``."""
        played = True
        info: dict[str, Any] = {}
        try:
            # This runs millions of times, so a verb without arguments goes straight to the game.
            if type(action) in _NUMBERS and (verb := self._bare_verbs.get(action)):
                self._game.step(verb)
            elif self._options.text:
                played, info = self.observer.hear(action)
            else:
                action = copy.copy(action)  # The caller may fill the same list or array anew.
                self._play(action)
        except Refused as refusal:
            played = False
            info = {"refused": str(refusal)}
        self._history.append(action)
        frame = self.frame = self._game.frame
        before = self._score
        self._score = frame.stats["score"]
        reward = self._score - before if played else -REFUSAL_COST
        ended = frame.status != "playing"
        if ended:
            info["status"], info["cause"] = frame.status, frame.cause or ""
        if self._gives_masks:
            info |= self._mask()
        self._steps_left -= 1
        truncated = self._steps_left <= 0 and not ended
        return self.observer.observe(frame), float(reward), ended, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return one bool for each action: true for those that will be accepted now.

        Once the game has ended, all are true.
        """
        if not self._games:
            raise gymnasium.error.ResetNeeded("call reset before action_masks")
        return np.array(self._spaces.masker.accepted(self._game), bool)

    def render(self) -> Any:
        """Return what the player knows so far, as text or as an array of pixels."""
        if self._knowledge is None:
            return None
        if self._map is None:
            self._map = _map_for(self.render_mode)(self._game.level.presentation, self._knowledge)
        return self._map.draw()

    def _spaces_for(self, options: Mapping[str, Any]) -> LevelSpaces:
        for name in options:
            if name != "level":
                advice = "It takes level; give settings and mods to gymnasium.make."
                raise ValueError(f"reset has no option {name!r}. {advice}")
        number = options["level"]
        levels = list(self.pack.levels)
        if isinstance(number, bool) or number not in levels:
            raise ValueError(f"the option level is {number!r}. This pack's levels are {levels}.")
        number = int(number)
        if number not in self._spaces_by_level:
            level_spaces = LevelSpaces(self._options, number)
            if level_spaces.meaning != self._first.meaning:
                advice = f"Give level={number} to gymnasium.make."
                raise ValueError(
                    f"the option level={number} needs other spaces than these. {advice}"
                )
            self._spaces_by_level[number] = level_spaces
        return self._spaces_by_level[number]

    def _play(self, action: Any) -> None:
        if isinstance(action, str | tuple | list | dict | Command):
            command = Command.of(action)
            declared = self._game.level.presentation.verbs.get(command.verb)
            if command.verb in (*CORE_VERBS, "hint") or (declared and declared.aid):
                raise Refused(f"an agent may not use {command.verb}", "not-for-agents")
            self.observer.learn(command.verb, self._game.step(command))
            return
        if not 0 <= operator.index(action) < len(self.actions):
            raise ValueError(f"there is no action {action}. Use 0 to {len(self.actions) - 1}.")
        chosen = self.actions[action]
        self.observer.learn(chosen.verb, self._game.step(chosen.verb, *chosen.args_in(self.frame)))

    def _mask(self) -> dict[str, Any]:
        return {"action_mask": np.array(self._spaces.masker.accepted(self._game), np.int8)}


def _map_for(render_mode: str | None) -> Any:
    # Imported here, so that an environment that never renders loads nothing to draw with.
    if render_mode == "ansi":
        from wumpus.frontends.gym.text_map import TextMap

        return TextMap
    from wumpus.frontends.gym.pixel_map import PixelMap

    return PixelMap
