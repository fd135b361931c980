"""Turn frames into observations: a few percepts as bits, or all that a frame says of the player."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from wumpus.core import Frame, FullStepper, Game, Level, Place
from wumpus.frontends.gym.bounds import Bounds

NOT_SENSED = -1
"""The reading of a percept that is absent. 0 is a distance, and a bearing too."""
_LARGEST = 2**31 - 1


def percepts_of(level: Level) -> tuple[str, ...]:
    """Return every percept that a level's frames can hold."""
    declared = [id for rule in level.rules.values() for id in rule.percepts]
    return tuple(dict.fromkeys([*level.presentation.percepts, *declared]))


class Encoder:
    """Makes the observations of one game after another, each a member of ``space``."""

    space: spaces.Space[Any]
    remembers = False
    """True if `learn` must be called."""

    def begin(self, game: Game) -> None:
        """Take note of a game that has just been dealt."""

    def learn(self, verb: str, frame: Frame) -> None:
        """Take note of a command that was played, if observations depend on earlier turns."""

    def observe(self, frame: Frame) -> Any:
        """Return an observation that is the caller's to change."""
        raise NotImplementedError


class BitEncoder(Encoder):
    """One bit for each of some percepts, out of those that the level is ``known`` to have."""

    def __init__(self, percepts: Sequence[str], known: Sequence[str]) -> None:
        self.percepts = tuple(percepts)
        self._known = {*percepts, *known}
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


class FrameEncoder(Encoder):
    """A dictionary with the keys that the pack's frames have.

    ``percepts``, ``readings``, ``stats`` and ``modes`` name the entries of the keys that are lists.
    """

    space: spaces.Dict

    def __init__(self, level: Level, bounds: Bounds, percepts: Sequence[str]) -> None:
        verbs = level.presentation.verbs.values()
        first = bounds.frame
        self.percepts = tuple(percepts)
        self.readings = tuple(id for id in percepts if id in level.presentation.readings)
        self.stats = tuple(first.stats)
        self.modes = tuple(dict.fromkeys(["", *(mode for verb in verbs for mode in verb.modes)]))
        self._bounds = bounds
        self._presentation = level.presentation
        nowhere: Place = 0 if isinstance(first.at, int) else (0,) * len(first.at)
        self._padding = [nowhere] * bounds.exits
        self._bits = BitEncoder(percepts, percepts_of(level)) if self.percepts else None
        params = (param for verb in verbs for param in verb.params if param.kind == "place")
        lists = dict.fromkeys(["exits", *(param.choices or "exits" for param in params)])
        self._lists = [key for key in lists if key != "exits" or first.exits is not None]

        parts: dict[str, spaces.Space[Any]] = {
            key: self._places(bounds.exits) for key in self._lists
        }
        parts["at"] = self._places()
        parts["stats"] = spaces.Box(-_LARGEST, _LARGEST, (len(self.stats),), np.int64)
        if self._bits:
            parts["percepts"] = self._bits.space
        if self.readings:
            parts["readings"] = spaces.Box(NOT_SENSED, _LARGEST, (len(self.readings),), np.int64)
        if first.facing is not None:
            parts["facing"] = spaces.Discrete(360)
        if level.presentation.read(first).position:
            parts["pos"] = spaces.Box(0, bounds.high + 1, (2,), np.float32)
        if len(self.modes) > 1:
            parts["mode"] = spaces.Discrete(len(self.modes))
        self.space = spaces.Dict(parts)

    def observe(self, frame: Frame) -> dict[str, Any]:
        keys = self.space.spaces
        stats = [frame.stats.get(name, 0) for name in self.stats]
        if max(map(abs, stats)) > _LARGEST:
            stats = [max(-_LARGEST, min(_LARGEST, value)) for value in stats]
        seen: dict[str, Any] = {key: self._padded(frame.get(key, ())) for key in self._lists}
        seen["at"] = (
            np.int64(frame.at) if isinstance(frame.at, int) else np.array(frame.at, np.int64)
        )
        seen["stats"] = np.array(stats, np.int64)
        if self._bits:
            seen["percepts"] = self._bits.observe(frame)
        if self.readings:
            values = frame.get("readings", {})
            seen["readings"] = np.array(
                [values.get(id, NOT_SENSED) for id in self.readings], np.int64
            )
        if "facing" in keys:
            seen["facing"] = np.int64((frame.facing or 0) % 360)
        if "pos" in keys:
            seen["pos"] = np.array(self._presentation.read(frame).position or frame.at, np.float32)
        if "mode" in keys:
            mode = frame.get("mode", "")
            seen["mode"] = np.int64(self.modes.index(mode) if mode in self.modes else 0)
        return seen

    def observe_arrays(self, stepper: FullStepper, percepts: NDArray[np.int8]) -> dict[str, Any]:
        """Return the observations of all of a stepper's games."""
        stats = np.empty((len(percepts), len(self.stats)), np.int64)
        for column, name in enumerate(self.stats):
            stats[:, column] = stepper.stat(name)
        sizes = np.abs(stats)
        if sizes.item(sizes.argmax()) > _LARGEST:
            stats = stats.clip(-_LARGEST, _LARGEST)
        given = {"percepts": percepts, "stats": stats}
        return {key: given[key] if key in given else stepper.view(key) for key in self.space.spaces}

    def _places(self, *shape: int) -> spaces.Space[Any]:
        """Return the space of one place, or of a row of them. Rooms are names, not amounts."""
        at = self._bounds.frame.at
        low = self._bounds.low
        high = self._bounds.high
        if not isinstance(at, int):
            return spaces.Box(low, high, (*shape, len(at)), np.int64)
        if not shape:
            return spaces.Discrete(high - low + 1, start=low)
        return spaces.MultiDiscrete(np.full(shape, high - low + 1), start=np.full(shape, low))

    def _padded(self, places: Sequence[Place]) -> NDArray[np.int64]:
        return np.array([*places, *self._padding][: len(self._padding)], np.int64)
