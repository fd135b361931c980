"""Any pack as a Gymnasium environment: one game an episode, and the change in score as reward."""

import operator
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

from wumpus.core import CORE_VERBS, Command, Frame, Game, Knowledge, Pack, Refused, load_pack
from wumpus.frontends.gym.actions import list_actions
from wumpus.frontends.gym.observations import Bits, Whole, percepts_of
from wumpus.frontends.gym.survey import survey

_NUMBERS = frozenset([int, np.int64])


def pack_for(
    pack: str | Path | Pack,
    mods: Sequence[str | Path] = (),
    world: str | Path | None = None,
    settings: Mapping[str, Any] | None = None,
    **more_settings: Any,
) -> Pack:
    """Load a pack from an environment's arguments, among which a setting may stand by itself."""
    settings = {**(settings or {}), **more_settings}
    if not isinstance(pack, Pack):
        mods = [mods] if isinstance(mods, str | Path) else mods
        return load_pack(pack, mods=mods, world=world, settings=settings)
    if mods or world or settings:
        raise ValueError("a loaded pack takes no mods, world or settings. Give them to load_pack.")
    return pack


class WumpusEnv(gymnasium.Env[Any, Any]):
    """Plays the games that ``wumpus run --seed`` deals, each at the pack's ``level`` setting.

    ``options`` are ``mods``, ``world``, ``settings``, and any setting by its name. With
    ``bits``, an observation is just those percepts. ``actions`` says what each action
    does, ``observer`` names the entries of an observation, and ``frame`` is the latest frame.
    """

    metadata: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}
    frame: Frame
    _game: Game

    def __init__(
        self,
        pack: str | Path | Pack,
        *,
        bits: Sequence[str] = (),
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"there is no render mode {render_mode!r}. Use ansi or rgb_array.")
        self.render_mode = render_mode
        self.pack = pack_for(pack, **options)
        self._level = self.pack.levels[self.pack.first_level]
        known = percepts_of(self._level)
        # Only a warning, since a mod may take away a percept that an id's bits name.
        if unknown := [bit for bit in bits if bit not in known]:
            message = f"the bits {unknown} are always 0. This pack's percepts are {list(known)}."
            warnings.warn(message, stacklevel=2)
        measured = survey(self.pack)
        self.actions = list_actions(self._level.presentation.verbs, measured.exits)
        self.observer = Bits(bits) if bits else Whole(self._level, measured)
        self.action_space = gymnasium.spaces.Discrete(len(self.actions))
        self.observation_space = self.observer.space
        self._plain = {n: action.verb for n, action in enumerate(self.actions) if not action.args}
        self._gives_masks = not bits
        self._seed: int | None = None
        self._games = self._steps_left = self._score = 0
        self._knowledge: Knowledge | None = None
        self._map: Any = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        if seed is not None:
            super().reset(seed=seed)
            self._seed, self._games = seed, 0
        elif self._seed is None:
            self._seed = int(self.np_random.integers(2**63))
        self._games += 1
        self._game = Game(self.pack, self._seed, number=self._games)
        self.frame = self._game.frame
        self._steps_left, self._score = self._level.step_limit, self.frame.stats["score"]
        if self.render_mode:
            self._knowledge = Knowledge([self.frame])
            self._game.subscribe(self._knowledge.learn)
            self._map = None
        return self.observer.observe(self.frame), self._mask() if self._gives_masks else {}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Play an action's number, or a whole command such as ``"shoot 3 4 5"``."""
        info: dict[str, Any] = {}
        try:
            # This runs millions of times, so a verb without arguments goes straight to the game.
            verb = self._plain.get(action) if type(action) in _NUMBERS else None
            frame = self.frame = self._game.step(verb) if verb else self._play(action)
        except Refused as refusal:
            frame, info["refused"] = self.frame, str(refusal)
        ended = frame.status != "playing"
        if ended:
            info["status"], info["cause"] = frame.status, frame.cause or ""
        if self._gives_masks:
            info |= self._mask()
        before, self._score = self._score, frame.stats["score"]
        self._steps_left -= 1
        cut_short = self._steps_left <= 0 and not ended
        return self.observer.observe(frame), float(self._score - before), ended, cut_short, info

    def render(self) -> Any:
        """Return what the player knows so far, as text or as an array of pixels."""
        if self._knowledge is None:
            return None
        if self._map is None:
            self._map = _map_for(self.render_mode)(self._level.presentation, self._knowledge)
        return self._map.draw()

    def _play(self, action: Any) -> Frame:
        if isinstance(action, str | tuple | list | dict | Command):
            command = Command.of(action)
            declared = self._level.presentation.verbs.get(command.verb)
            if command.verb in (*CORE_VERBS, "hint") or (declared and declared.aid):
                raise Refused(f"an agent may not use {command.verb}", "not-for-agents")
            return self._game.step(command)
        if not 0 <= operator.index(action) < len(self.actions):
            raise ValueError(f"there is no action {action}. Use 0 to {len(self.actions) - 1}.")
        chosen = self.actions[action]
        return self._game.step(chosen.verb, *chosen.args_in(self.frame))

    def _mask(self) -> dict[str, Any]:
        offered = [action.is_offered(self.frame) for action in self.actions]
        return {"action_mask": np.array(offered, np.int8)}


def _map_for(render_mode: str | None) -> Any:
    # Imported here, so that an environment that never renders loads nothing to draw with.
    if render_mode == "ansi":
        from wumpus.frontends.gym.text_map import TextMap

        return TextMap
    from wumpus.frontends.gym.pixel_map import PixelMap

    return PixelMap
