"""Turn frames into observations: a few percepts as bits, or all that a frame says of the player."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from wumpus.core import Frame, FullStepper, Game, Level, Place
from wumpus.frontends.gym.survey import Survey

_LARGEST = 2**31 - 1


def percepts_of(level: Level) -> tuple[str, ...]:
    """Return every percept that a level's frames can hold."""
    declared = [id for rule in level.rules.values() for id in rule.percepts]
    return tuple(dict.fromkeys([*level.presentation.percepts, *declared]))


class Observing:
    """Makes the observations of one game after another, each a member of ``space``."""

    space: spaces.Space[Any]

    def begin(self, game: Game) -> None:
        """Take note of a game that has just been dealt."""

    def observe(self, frame: Frame) -> Any:
        """Return an observation that is the caller's to change."""
        raise NotImplementedError


class Bits(Observing):
    """One bit for each of some percepts, out of those that the level is ``known`` to have."""

    def __init__(self, percepts: Sequence[str], known: Sequence[str]) -> None:
        self.percepts, self._known = tuple(percepts), {*percepts, *known}
        self.space = spaces.MultiBinary(len(self.percepts))
        self._made: dict[tuple[str, ...], NDArray[np.int8]] = {}

    def observe(self, frame: Frame) -> NDArray[np.int8]:
        bits = self._made.get(frame.percepts)
        if bits is None:
            for percept in set(frame.percepts) - self._known:
                advice = f"Declare it in the pack, as [percepts.{percept}]."
                warnings.warn(f"the percept {percept!r} is not observed. {advice}", stacklevel=2)
            row = [percept in frame.percepts for percept in self.percepts]
            bits = self._made[frame.percepts] = np.array(row, np.int8)
        return bits.copy()


class Whole(Observing):
    """A dictionary with the keys that the pack's frames have.

    ``percepts``, ``stats`` and ``modes`` name the entries of the keys that are lists.
    """

    space: spaces.Dict

    def __init__(self, level: Level, measured: Survey, percepts: Sequence[str]) -> None:
        verbs, first = level.presentation.verbs.values(), measured.frame
        self.percepts = tuple(percepts)
        self.stats = tuple(first.stats)
        self.modes = tuple(dict.fromkeys(["", *(mode for verb in verbs for mode in verb.modes)]))
        self._measured, self._shown = measured, level.presentation
        self._bits = Bits(percepts, percepts_of(level)) if self.percepts else None
        params = (param for verb in verbs for param in verb.params if param.kind == "place")
        lists = dict.fromkeys(["exits", *(param.choices or "exits" for param in params)])
        self._lists = [key for key in lists if key != "exits" or first.exits is not None]

        parts: dict[str, spaces.Space[Any]] = {
            key: self._places(measured.exits) for key in self._lists
        }
        parts["at"] = self._places()
        parts["stats"] = spaces.Box(-_LARGEST, _LARGEST, (len(self.stats),), np.int64)
        if self._bits:
            parts["percepts"] = self._bits.space
        if first.facing is not None:
            parts["facing"] = spaces.Discrete(360)
        if level.presentation.read(first).position:
            parts["pos"] = spaces.Box(0, measured.high + 1, (2,), np.float32)
        if len(self.modes) > 1:
            parts["mode"] = spaces.Discrete(len(self.modes))
        self.space = spaces.Dict(parts)

    def observe(self, frame: Frame) -> dict[str, Any]:
        keys = self.space.spaces
        stats = [max(-_LARGEST, min(_LARGEST, frame.stats.get(name, 0))) for name in self.stats]
        seen: dict[str, Any] = {key: self._padded(frame.get(key, ())) for key in self._lists}
        seen["at"] = (
            np.int64(frame.at) if isinstance(frame.at, int) else np.array(frame.at, np.int64)
        )
        seen["stats"] = np.array(stats, np.int64)
        if self._bits:
            seen["percepts"] = self._bits.observe(frame)
        if "facing" in keys:
            seen["facing"] = np.int64((frame.facing or 0) % 360)
        if "pos" in keys:
            seen["pos"] = np.array(self._shown.read(frame).position or frame.at, np.float32)
        if "mode" in keys:
            mode = frame.get("mode", "")
            seen["mode"] = np.int64(self.modes.index(mode) if mode in self.modes else 0)
        return seen

    def observe_arrays(self, stepper: FullStepper, percepts: NDArray[np.int8]) -> dict[str, Any]:
        """Return the observations of all of a stepper's games."""
        stats = np.stack([stepper.stat(name) for name in self.stats], axis=1)
        given = {"percepts": percepts, "stats": stats.clip(-_LARGEST, _LARGEST)}
        return {key: given[key] if key in given else stepper.view(key) for key in self.space.spaces}

    def _places(self, *shape: int) -> spaces.Space[Any]:
        """Return the space of one place, or of a row of them. Rooms are names, not amounts."""
        at, low, high = self._measured.frame.at, self._measured.low, self._measured.high
        if not isinstance(at, int):
            return spaces.Box(low, high, (*shape, len(at)), np.int64)
        if not shape:
            return spaces.Discrete(high - low + 1, start=low)
        return spaces.MultiDiscrete(np.full(shape, high - low + 1), start=np.full(shape, low))

    def _padded(self, places: Sequence[Place]) -> NDArray[np.int64]:
        at, most = self._measured.frame.at, self._measured.exits
        nowhere: Place = 0 if isinstance(at, int) else (0,) * len(at)
        return np.array([*places, *[nowhere] * most][:most], np.int64)
