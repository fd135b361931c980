"""What hangs in the air: the warnings that the player senses, and a room's own drift.

A warning is on every side at once, so that it points to nothing.
"""

import math
from collections.abc import Iterator

from wumpus.core import Frame, Look, Presentation
from wumpus.frontends.arcade.first_person.cast import Cast
from wumpus.frontends.arcade.first_person.decor import Decor, ornament
from wumpus.frontends.arcade.first_person.picture import Picture, Spark, Veil
from wumpus.frontends.arcade.first_person.space import (
    UP,
    Vec,
    add,
    chance,
    clamp,
    mix,
    rgb,
    scaled,
    toward,
)

_SPECKS = [tuple(chance(n, axis) for axis in range(4)) for n in range(70)]
_FLIER = Look(shape="wings", colour="#3a3044")
_MOST_WARNINGS = 4
_FADING_SECONDS = 0.5
# For each drift: its fall in a second, its sway, its radius, its brightness and its number.
_DRIFTS = {
    "drips": (2.2, 0, 0.016, 0.9, 26),
    "flakes": (0.2, 0.15, 0.018, 0.8, 60),
    "embers": (-0.25, 0.1, 0.016, 1.2, 36),
    "wisps": (-0.06, 0.5, 0.5, 0.17, 12),
    "glints": (0, 0, 0.03, 1.1, 40),
}


class Air:
    """Lets each warning come and go gently."""

    def __init__(self, presentation: Presentation, cast: Cast) -> None:
        self._shown = presentation
        self._cast = cast
        self._strengths: dict[str, float] = {}

    def update(self, frame: Frame, seconds: float) -> None:
        """Let time pass. An infinite time ends all change."""
        step = seconds / _FADING_SECONDS
        was = self._strengths
        sensed = frame.percepts[:_MOST_WARNINGS] if frame.status == "playing" else ()
        now = {
            id: clamp(was.get(id, 0) + (step if id in sensed else -step)) for id in (*was, *sensed)
        }
        self._strengths = {id: strength for id, strength in now.items() if strength}

    def add_to(self, picture: Picture, *, calm: bool) -> None:
        """Show the warnings. While it is ``calm``, nothing flickers or flies."""
        for number, (id, strength) in enumerate(self._strengths.items()):
            percept = self._shown.percept(id)
            cue = self._shown.cues.get(id)
            air = cue.air if cue else ""
            colour = rgb(percept.colour)
            if air == "haze":
                _haze(picture, colour, strength)
            elif air == "draught":
                _gutter(picture, strength)
            if calm or not (air or (percept.colour and percept.glyph.strip())):
                continue
            if air == "wings":
                self._wings(picture, strength)
            elif air == "swarm":
                self._swarm(picture, ornament("bug", percept.colour), strength)
            else:
                specks = _SPECKLED.get(air, _motes)(picture.seconds, number)
                picture.sparks += _round_the_eye(picture, specks, scaled(colour, strength))

    def _wings(self, picture: Picture, strength: float) -> None:
        """Send a few small shapes wheeling overhead."""
        eye = picture.camera.eye
        reach = 0.55 if picture.open_air else 1.0
        for number, (a, b, c, _) in enumerate(_SPECKS[: round(7 * strength)]):
            way = 1 if number % 2 else -1
            angle = number * 51 + way * picture.seconds * (55 + 40 * a)
            at = add(eye, toward(angle), reach * (1.7 + b * 1.2))
            rise = reach * (0.25 + 0.5 * c + 0.15 * math.sin(picture.seconds * 4 + number))
            self._cast.add(picture, _FLIER, add(at, UP, rise), 0.55 * reach, angle + 180 - way * 30)

    def _swarm(self, picture: Picture, look: Look, strength: float) -> None:
        """Let small things scurry round the player's feet."""
        x, _, z = picture.camera.eye
        for number, (a, b, c, _) in enumerate(_SPECKS[: round(44 * strength)]):
            way = 1 if number % 2 else -1
            angle = a * 360 + way * (
                picture.seconds * (6 + 6 * c) + math.sin(picture.seconds * 7 + number)
            )
            at = add((x, 0.03, z), toward(angle), 1.5 + b * 2)
            self._cast.add(picture, look, at, 1, angle + 90 * way)


def drift(picture: Picture, decor: Decor) -> Iterator[Spark]:
    """Yield what falls, rises or glints in a cavern."""
    fall, sway, radius, brightness, count = _DRIFTS.get(decor.drift, (0, 0, 0, 0, 0))
    colour = rgb(decor.glow)
    seconds = picture.seconds
    for a, b, c, d in _SPECKS[: int(count)]:
        height = (c - seconds * fall * (0.7 + 0.6 * d) / 2.4) % 1
        at = add(scaled(toward(a * 360), 0.6 + 2.2 * b**0.5), UP, height * 2.4)
        at = add(at, toward(seconds * 30 + d * 360), sway)
        glow = math.sin(math.pi * height) if fall else max(0, math.sin(seconds * 2 + d * 40)) ** 6
        glow *= clamp(math.dist(at, picture.camera.eye) - 0.8)
        for tail in range(4 if fall > 1 else 1):
            yield Spark(add(at, UP, tail * 0.018), radius, scaled(colour, brightness * glow), 1.1)


def _haze(picture: Picture, colour: Vec, strength: float) -> None:
    """Thicken and stain the fog, which costs a software renderer nothing."""
    swell = strength * (1 + 0.1 * math.sin(picture.seconds * 1.3))
    red, green, blue = (share**2 for share in colour)  # Squaring deepens a pale colour.
    picture.stain = scaled((red, green, blue), 0.42), clamp(swell * 0.9)
    picture.lantern = mix(picture.lantern, scaled(colour, 1.7), 0.5 * strength)
    picture.veils.append(Veil(scaled((red, green, blue), 0.5), 0.04 * swell, 0.3 * swell))


def _gutter(picture: Picture, strength: float) -> None:
    """Let gusts nearly blow out every flame."""
    time = picture.seconds
    gust = 0.5 + 0.5 * math.sin(time * 1.9) * math.sin(time * 0.73 + 1)
    picture.draught = strength * clamp(
        gust * (0.85 + 0.25 * math.sin(time * 13 + math.sin(time * 7)))
    )
    picture.lantern = scaled(picture.lantern, 1 - 0.55 * picture.draught)


Speck = tuple[Vec, float, float]
"""Where it is in a box of side 3, its radius and its brightness."""


def _round_the_eye(picture: Picture, specks: Iterator[Speck], colour: Vec) -> Iterator[Spark]:
    """Repeat a box of specks over the whole floor, and yield those that are near."""
    eye = picture.camera.eye
    for (east, up, south), radius, brightness in specks:
        x, z = ((at - own + 1.5) % 3 - 1.5 for at, own in ((east, eye[0]), (south, eye[2])))
        glow = brightness * max(0.0, 1 - abs(math.hypot(x, z) - 1) * 2)
        if glow:
            yield Spark((eye[0] + x, up, eye[2] + z), radius, scaled(colour, glow), 1.3)


def _motes(seconds: float, salt: int) -> Iterator[Speck]:
    for a, b, c, d in _SPECKS[:30]:
        rise = (c + seconds * (0.04 + 0.05 * d)) % 1
        x, z = a * 3 + salt * 0.7 + seconds * 0.05, b * 3 + 0.1 * math.sin(seconds + d * 9)
        yield (x, rise * 1.2, z), 0.013, math.sin(math.pi * rise)


def _streaks(seconds: float, _: int) -> Iterator[Speck]:
    """Yield dust that whirls past, every way at once."""
    for a, b, c, d in _SPECKS[:48]:
        for tail in range(7):
            time = seconds - tail * 0.008
            at = add(
                (a * 3, 0.15 + c + 0.06 * math.sin(time * 5 + d * 9), b * 3),
                toward(d * 720),
                time * 1.6,
            )
            yield at, 0.012, 0.7 - tail * 0.09


def _glints(seconds: float, _: int) -> Iterator[Speck]:
    for a, b, c, d in _SPECKS:
        yield (a * 3, 0.1 + c, b * 3), 0.022, 1.8 * max(0, math.sin(seconds * 3 + d * 40)) ** 4


_SPECKLED = {"draught": _streaks, "glitter": _glints}
