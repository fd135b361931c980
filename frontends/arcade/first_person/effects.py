"""Brief effects: jolts of the camera, washes of colour, and sparks. None holds the game up."""

import math
from collections.abc import Iterator

import attrs

from wumpus.frontends.arcade.first_person.camera import PerspectiveCamera
from wumpus.frontends.arcade.first_person.picture import Spark, Veil
from wumpus.frontends.arcade.first_person.space import (
    UP,
    ZERO,
    Vec,
    add,
    bearing,
    chance,
    scaled,
    toward,
)

_SECONDS = {
    "bump": 0.35, "carry": 1.1, "quake": 1.2, "hurt": 0.7, "death": 1.0, "gain": 0.9,
    "alarm": 0.7, "burst": 0.9, "noise": 1.1,
}  # fmt: skip
_BLOOD: Vec = (0.6, 0.03, 0.02)
_DUST: Vec = (0.36, 0.3, 0.22)
_MOST = 12
_ARC_AHEAD = 0.06
_MOTES = [tuple(chance(n, axis) for axis in range(4)) for n in range(36)]


@attrs.define
class _Effect:
    name: str
    colour: Vec
    at: Vec
    age: float = 0.0

    @property
    def done(self) -> float:
        return self.age / _SECONDS[self.name]


class Effects:
    """The effects in progress. They are named as in a pack's cues, and `burst` is a puff.

    For a `noise`, ``at`` is the way to it, and as long as it is loud.
    """

    def __init__(self) -> None:
        self._running: list[_Effect] = []

    def start(self, name: str, colour: Vec, at: Vec) -> None:
        if name in _SECONDS:
            self._running = [*self._running[-_MOST:], _Effect(name, colour, at)]

    def clear(self) -> None:
        self._running.clear()

    def update(self, seconds: float) -> None:
        for effect in self._running:
            effect.age += seconds
        self._running = [effect for effect in self._running if effect.done < 1]

    def progress(self, name: str) -> float | None:
        """Return how far the latest effect of a name has run, from 0 to 1, if one is running."""
        return next((e.done for e in reversed(self._running) if e.name == name), None)

    def jolt(self, heading: float, room: float) -> tuple[Vec, float]:
        """Return how far the eye is thrown, and its roll. ``room`` is the space ahead."""
        offset = ZERO
        roll = 0.0
        for effect in {effect.name: effect for effect in self._running}.values():
            left = 1 - effect.done
            age = effect.age
            swell = math.sin(math.pi * effect.done)
            if effect.name == "bump":
                offset = add(offset, toward(heading), room * swell * left)
            elif effect.name == "carry":
                offset = add(offset, UP, 0.7 * left**2)
                roll = roll + 14 * left * math.sin(age * 9)
            elif effect.name in ("quake", "hurt", "death"):
                shake = (math.sin(age * 53), math.sin(age * 41), math.sin(age * 47))
                offset = add(offset, shake, (0.06 if effect.name == "quake" else 0.02) * left)
                roll += 2.5 * left * math.sin(age * 23)
        return offset, roll

    def veils(self) -> Iterator[Veil]:
        for effect in {effect.name: effect for effect in self._running}.values():
            left = 1 - effect.done
            if effect.name == "death":
                yield Veil(_BLOOD, 0.2 * left, 0.9 * left)
            elif effect.name == "hurt":
                # A cue's colour is pale, to be read as text. Squaring deepens it.
                red, green, blue = (0.7 * share**2 for share in effect.colour)
                yield Veil((red, green, blue), 0.15 * left, 0.9 * left)
            elif effect.name == "quake":
                yield Veil(_DUST, 0.3 * left, 0.7 * left)
            elif effect.name in ("gain", "alarm"):
                yield Veil(effect.colour, 0, 0.28 * left)
            elif effect.name == "carry":
                yield Veil(ZERO, left**3, left)

    def bearings(self, camera: PerspectiveCamera) -> Iterator[Spark]:
        """Show each noise as an arc round the middle of the picture. Up is ahead."""
        middle = add(camera.eye, camera.forward, _ARC_AHEAD)
        noises = (effect for effect in self._running if effect.name == "noise")
        for effect in {round(bearing(noise.at) / 45): noise for noise in noises}.values():
            loudness = math.hypot(*effect.at)
            turn = bearing(effect.at) - camera.heading
            radius = _ARC_AHEAD * camera.half_height * 0.5
            for step in range(-24, 25):
                angle = math.radians(turn + step)
                thinning = 1 - (step / 26) ** 2
                at = add(middle, camera.right, radius * math.sin(angle))
                at = add(at, camera.up, radius * math.cos(angle))
                colour = scaled(effect.colour, 0.5 * (1 - effect.done**3))
                yield Spark(at, radius * (0.06 + 0.05 * loudness) * thinning, colour, 1.2)

    def sparks(self) -> Iterator[Spark]:
        for effect in self._running:
            done = effect.done
            colour = scaled(effect.colour, 1.4 * (1 - effect.done))
            if effect.name in ("burst", "gain", "quake"):
                for a, b, c, d in _MOTES:
                    if effect.name == "quake":
                        fall = (a * 4 - 2, 2.4 - 3 * done * done - c * done, b * 4 - 2)
                        yield Spark(add(effect.at, fall), 0.03 + 0.05 * d, scaled(colour, 0.7), 3)
                    else:
                        way = add(scaled(toward(a * 360), b), UP, c * 1.4 - 0.3 - done * 0.4)
                        yield Spark(
                            add(effect.at, way, 0.6 * done**0.5), 0.02 + 0.04 * d, colour, 1.5
                        )
