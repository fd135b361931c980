"""Animate the step from one frame to the next: the player's token, and the pack's cues.

Nothing waits for an animation. A new frame sends the token on from wherever it is.
"""

import cmath
import itertools
import math
from typing import NamedTuple

from wumpus.core import Event, Frame, Place, Presentation
from wumpus.frontends.arcade.map.ground import Ground
from wumpus.play.maps.canvas import Canvas
from wumpus.play.maps.figures import ARROW, STOCK
from wumpus.play.maps.palette import AIM, DANGER, PAPER, TORCH, Colour
from wumpus.play.maps.space import Box, along, bearing, circle
from wumpus.play.maps.tunnels import curve
from wumpus.play.sounds.cues import source_of
from wumpus.play.words.wording import places_in

_SECONDS = {
    "bump": 0.25, "missile": 0.35, "carry": 0.85, "quake": 0.8,
    "hurt": 0.5, "death": 1.1, "gain": 0.9, "alarm": 0.9, "noise": 1.1,
}  # fmt: skip
_COLOURS = {"hurt": DANGER, "death": DANGER, "missile": AIM, "bump": PAPER}
_STEP_SECONDS = 0.2
_MOST_EFFECTS = 12


class _Effect(NamedTuple):
    name: str
    began: float
    colour: Colour
    event: Event
    before: Frame


class Motion:
    """With ``calm`` set, nothing travels or shakes, and each cue is a ring that fades."""

    def __init__(self, presentation: Presentation, ground: Ground) -> None:
        self.calm = False
        self._presentation = presentation
        self._ground = ground
        self._now = 0.0
        self._effects: list[_Effect] = []
        self._route: list[Place] = []
        self._set_out = -math.inf
        self._lag = self._token = 0j
        self._flying = False
        self._facing = 1j

    def begin(self, frame: Frame, before: Frame) -> None:
        """Start whatever the step to a frame calls for."""
        stops = []
        for event in frame.events:
            cue = self._presentation.cues.get(event.id)
            if cue and source_of(event):
                colour = Colour.of(cue.colour, DANGER.hex)
                self._effects.append(_Effect("noise", self._now, colour, event, before))
            if cue and cue.effect in _SECONDS:
                colour = Colour.of(cue.colour, _COLOURS.get(cue.effect, TORCH).hex)
                self._effects.append(_Effect(cue.effect, self._now, colour, event, before))
                if cue.effect == "carry":
                    stops.append(event.data.get("at"))
        del self._effects[:-_MOST_EFFECTS]
        if frame.at != before.at or stops:
            self._route = [before.at, *places_in(stops), frame.at]
            self._set_out = self._now
            self._flying = bool(stops)
            start = self._ground.spot(before.at)
            self._lag = self._token - start if start is not None and self._token else 0j

    def update(self, seconds: float, frame: Frame) -> None:
        """Let time pass. An infinite time ends all motion."""
        if math.isinf(seconds):
            self._effects = []
            self._route = []
            self._token = 0j
        else:
            self._now += seconds
        self._effects = [effect for effect in self._effects if self._share(effect) < 1]
        wanted = bearing(frame.facing or 0)
        left = 0 if self.calm else math.exp(-22 * seconds)
        self._facing = wanted * cmath.rect(1, cmath.phase(self._facing / wanted) * left)

    @property
    def facing(self) -> complex:
        """The way that the token points."""
        return self._facing

    def token(self, frame: Frame) -> complex:
        """Return where the player is drawn."""
        at = self._ground.spot(frame.at) or 0j
        share = (self._now - self._set_out) / (_SECONDS["carry"] if self._flying else _STEP_SECONDS)
        if self._route and share < 1 and not self.calm:
            legs = list(itertools.pairwise(self._route))
            leg, within = divmod(share * len(legs), 1)
            path = self._ground.way(*legs[int(leg)]) or (at,)
            if self._flying and (leg or len(legs) == 1):
                path = curve(path[0], path[-1], 0.25 if path[0].real < path[-1].real else -0.25)
            at = along(path, _eased(within))[0] + self._lag * (1 - share) ** 2
        self._token = at
        for share in self._running("bump"):
            at += self._facing * 0.2 * math.sin(math.pi * share)
        return at

    @property
    def shake(self) -> complex:
        """How far the whole map is jolted, in points."""
        force = sum(9 * (1 - share) for share in self._running("quake"))
        force += sum(
            5 * (1 - share) ** 3 for name in ("hurt", "death") for share in self._running(name)
        )
        return min(force, 12) * complex(math.sin(self._now * 71), math.cos(self._now * 53))

    @property
    def is_shooting(self) -> bool:
        """True while a missile is on its way."""
        return bool(self._running("missile"))

    def _running(self, name: str) -> list[float]:
        return [self._share(e) for e in self._effects if e.name == name and not self.calm]

    def _share(self, effect: _Effect) -> float:
        path = effect.event.data.get("path")
        legs = len(path) if effect.name == "missile" and isinstance(path, tuple) else 0
        return (self._now - effect.began) / (_SECONDS[effect.name] + 0.12 * min(legs, 5))

    def paint(self, canvas: Canvas, token: complex, view: Box) -> None:
        """Draw the effects that are under way."""
        for effect in self._effects:
            share = self._share(effect)
            colour = effect.colour.faded(1 - share * share)
            if effect.name == "noise":
                _ripples(canvas, token, effect.event, colour)
            elif self.calm:
                canvas.disc(token, 0.5, colour, 0.05)
            elif effect.name == "missile":
                self._missile(canvas, effect, share, token)
            elif effect.name == "carry":
                beat = cmath.rect(1, 0.3 * math.sin(self._now * 30))
                canvas.figure(STOCK["wings"], token + 0.3j, 0.7, effect.colour, beat)
            elif effect.name == "gain":
                self._gain(canvas, effect, share, token)
            elif effect.name == "quake":
                _dust(canvas, view, share, colour)
            elif effect.name == "bump":
                for spark in (1j, 1 + 1j, 1 - 1j, -1j):
                    wall = token + self._facing * 0.36
                    way = -self._facing * spark
                    canvas.line((wall + way * share * 0.2, wall + way * share * 0.3), 0.03, colour)
            else:
                if effect.name != "alarm":
                    canvas.glow(token, 2.2 if effect.name == "death" else 1.1, colour.faded(0.7))
                for delay in (0, 0.2, 0.4):
                    if share > delay:
                        canvas.disc(token, 0.3 + (share - delay) * 1.1, colour.faded(0.8), 0.035)

    def _gain(self, canvas: Canvas, effect: _Effect, share: float, token: complex) -> None:
        colour = effect.colour.faded(1 - share)
        for way in circle(10):
            reach = 0.3 + 0.45 * _eased(share)
            canvas.line((token + way * reach, token + way * (reach + 0.1)), 0.035, colour)
        match effect.event.data:
            case {"thing": str(kind), **rest} if "at" not in rest:
                look = self._presentation.look(kind)
                canvas.thing(look, token + (0.3 + 0.5 * share) * 1j, 0.5, min(1, 3 - 3 * share))

    def _missile(self, canvas: Canvas, effect: _Effect, share: float, token: complex) -> None:
        path = self._flight(effect)
        if len(path) < 2:
            path = (token, token + self._facing * 0.9)
        trail = [along(path, share - back * 0.04)[0] for back in range(8)]
        for back, piece in enumerate(itertools.pairwise(trail)):
            canvas.line(piece, 0.05, effect.colour.faded(0.6 - back * 0.08))
        at, way = along(path, share)
        canvas.figure(ARROW, at, 0.6, effect.colour.faded(min(1, 5 - 5 * share)), way)

    def _flight(self, effect: _Effect) -> tuple[complex, ...]:
        """Return where a missile was sent, which is all that the player knows of its way."""
        data = effect.event.data
        before = effect.before
        start = self._presentation.read(before).steered
        stops = [before.at if start is None else start]
        named = data.get("path") if isinstance(data.get("path"), tuple) else (data.get("to"),)
        stops += places_in(named)
        stops = [stop for stop in stops if self._ground.spot(stop) is not None]
        if len(stops) == 1 and isinstance(data.get("facing"), int):
            origin = self._ground.spot(stops[0]) or 0j
            return (origin, origin + bearing(data["facing"] % 360) * 3.5)
        legs = [self._ground.way(*leg) for leg in itertools.pairwise(stops)]
        return tuple(along(leg, step / 8)[0] for leg in legs for step in range(9))


def _ripples(canvas: Canvas, token: complex, event: Event, colour: Colour) -> None:
    """Show the side that a noise comes from, with more arcs the louder it is."""
    degrees, loudness = source_of(event) or (0, 0)
    for ring in range(1 + round(2 * loudness)):
        arc = [token + bearing(degrees + turn) * (0.8 + 0.16 * ring) for turn in range(-24, 25, 8)]
        canvas.line(arc, 0.06, colour)


def _dust(canvas: Canvas, view: Box, share: float, colour: Colour) -> None:
    for grain in range(40):
        across, down = grain * 0.618 % 1, (grain * 0.377 % 1 - share * share * 0.4) % 1
        at = view.low + complex(view.size.real * across, view.size.imag * down)
        canvas.disc(at, view.size.imag * (0.002 + grain % 3 * 0.0015), colour.faded(0.7))


def _eased(share: float) -> float:
    return share * share * (3 - 2 * share)
