"""The bow in the viewer's hand, and arrows in the air."""

import math

import attrs

from wumpus.core import Look, Presentation
from wumpus.frontends.arcade.first_person.figures import Lamp
from wumpus.frontends.arcade.first_person.picture import Picture, Spark, Wardrobe
from wumpus.frontends.arcade.first_person.space import (
    UP,
    Vec,
    add,
    chain,
    clamp,
    leaning,
    mix,
    moving,
    scaled,
    stretching,
    sub,
    turning,
    unit,
)

_BOW = Look(shape="bow")
_STRING = Look(shape="bowstring")
ARROW = Look(shape="arrow")
_TIP = 0.5
_BRACE = 0.15
_PULL = 0.2
_NOCKING = 0.25
_DRAWING = 0.45
_FLIGHT = 0.55
_TRAIL: Vec = (1.0, 0.75, 0.4)
# The bow is a miniature close to the eye, so that it never pokes into a wall.
_MINIATURE = 0.16


def has_bow(presentation: Presentation) -> bool:
    """Say whether a pack has anything to shoot."""
    return any(cue.effect == "missile" for cue in presentation.cues.values())


@attrs.define
class Archery:
    """Once an arrow has gone, the next is nocked and drawn."""

    wardrobe: Wardrobe
    _since_shot: float = math.inf
    _since_free: float = math.inf
    _flight: tuple[Vec, Vec] | None = None

    def loose(self, flight: tuple[Vec, Vec] | None) -> None:
        """Let the string go. With a ``flight``, show an arrow from one point to another."""
        self._since_shot = 0.0
        self._since_free = -_NOCKING
        self._flight = flight

    def settle(self) -> None:
        self._since_shot = self._since_free = math.inf

    def update(self, seconds: float, *, loaded: bool) -> None:
        self._since_shot += seconds
        self._since_free = self._since_free + seconds if loaded else min(self._since_free, 0)

    def add_bow(self, picture: Picture, sway: Vec, *, loaded: bool) -> None:
        nocked = clamp(self._since_free / _NOCKING) if loaded else 0.0
        drawn = clamp((self._since_free - _NOCKING) / _DRAWING) if loaded else 0.0
        drawn = drawn * drawn * (3 - 2 * drawn)
        recoil = math.exp(-9 * self._since_shot)
        quiver = 0.05 * recoil * math.sin(min(self._since_shot, 9) * 70)
        grip = add((0.56, -0.46 - 0.05 * (1 - drawn), -1.2 - 0.08 * recoil), sway)
        grip = add(grip, UP, min(0.0, 0.7 - 1.2 * picture.camera.half_height))  # In a tall picture.
        hand = chain(
            picture.camera.holding(),
            stretching((_MINIATURE,) * 3),
            moving(grip),
            turning((0, 0, -24)),
            turning((6, 17, 0)),
        )
        bend = (1.0, 1 - 0.05 * drawn, 1 + 0.4 * drawn)
        nock = (-0.02, 0.05, _BRACE + (_PULL + 0.1) * drawn + quiver)
        pieces = [(_BOW, stretching(bend))]
        for end in (-_TIP, _TIP):
            tip = (0.0, end * bend[1], _BRACE * bend[2])
            length = stretching((1, math.dist(tip, nock), 1))
            pieces.append((_STRING, chain(leaning(sub(tip, nock), nock), length)))
        if nocked:
            tail = add(nock, (0.1, -0.5, 0.3), (1 - nocked) ** 2)
            pieces.append((ARROW, leaning((-0.02, 0, -1), tail)))
        picture.figures[:0] = [(self.wardrobe.figure(look), chain(hand, m)) for look, m in pieces]

    def add_flight(self, picture: Picture) -> None:
        if self._flight and self._since_shot < _FLIGHT:
            start, end = self._flight
            self.add_arrow(picture, start, mix(start, end, 0.1 + self._since_shot / _FLIGHT))

    def add_arrow(self, picture: Picture, start: Vec, tip: Vec) -> None:
        """Add an arrow with a glowing trail, which shows it even from straight behind."""
        way = unit(sub(tip, start))
        flown = math.dist(start, tip)
        placing = chain(leaning(way, add(tip, way, -0.55)), stretching((1.5, 0.7, 1.5)))
        picture.figures.append((self.wardrobe.figure(ARROW), placing))
        picture.lamps.append(Lamp(add(tip, UP, 0.1), _TRAIL, 1.5))
        for n in range(int(clamp((flown - 0.7) * 14, 0, 20))):
            glow = scaled(_TRAIL, 0.5 * (1 - n / 20))
            picture.sparks.append(Spark(add(tip, way, -0.55 - n / 14), 0.035 - n * 0.001, glow))
