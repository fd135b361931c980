"""Turn a look's parts into meshes and joints. The stock shapes are looks too, in `shapes/`."""

import functools
import math
import tomllib
from collections.abc import Iterator
from importlib import resources

import attrs
import msgspec

from wumpus.core import Look, Part
from wumpus.frontends.arcade.first_person import solids
from wumpus.frontends.arcade.first_person.mesh import FLOATS, Material, Mesh
from wumpus.frontends.arcade.first_person.space import (
    IDENTITY,
    UP,
    WHITE,
    Affine,
    Vec,
    add,
    apply,
    chain,
    clamp,
    leaning,
    mix,
    moving,
    rgb,
    scaled,
    stretching,
    sub,
    turning,
)

DEFAULT_SHAPE = "idol"
_THINNEST = 0.001


@attrs.frozen
class Lamp:
    """A point that casts light as far as ``radius``."""

    at: Vec
    colour: Vec
    radius: float = 1.5


@attrs.frozen
class _Joint:
    part: Part
    parent: int
    copy: Affine
    uncopy: Affine
    delay: float

    def motion(self, seconds: float, opened: float) -> Affine:
        part = self.part
        wave = math.sin(math.tau * (seconds / part.period + part.phase + self.delay))
        angles = add(add(scaled(part.swing, wave), part.spin, seconds), part.opens, opened)
        turn = turning(angles, part.joint or part.at)
        if part.bob:
            turn = chain(moving(scaled(UP, part.bob * wave)), turn)
        return turn if self.copy is IDENTITY else chain(self.copy, turn, self.uncopy)


class SolidFigure:
    """A look, ready to draw. ``detail`` scales the number of sides of its curved solids."""

    def __init__(self, look: Look, detail: float = 1.0) -> None:
        self.opaque = Mesh()
        self.vapour = Mesh()
        self.lamps: list[Lamp] = []
        self._joints: list[_Joint] = []
        named: dict[str, list[int]] = {}
        for part in look.figure:
            material, (surface, placing) = _material(part, look), _shape(part, detail)
            parents = named.get(part.parent, [0])
            own = []
            for index, (copy, uncopy, delay) in enumerate(_copies(part)):
                joint = parents[index % len(parents)]
                if part.moves:
                    self._joints.append(_Joint(part, joint, copy, uncopy, delay))
                    joint = len(self._joints)
                own.append(joint)
                mesh = self.opaque if part.opacity == 1 else self.vapour
                mesh.solid(surface, chain(copy, placing), material, joint)
                if part.light:
                    self.lamps.append(
                        Lamp(apply(copy, part.at), scaled(material.colour, part.light))
                    )
            if part.name:
                named[part.name] = own
        points = self.opaque.vertices + self.vapour.vertices
        self.height = max(points[1::FLOATS], default=0.0)
        self.radius = max(map(math.hypot, points[0::FLOATS], points[2::FLOATS]), default=0.0)

    def pose(self, seconds: float, opened: float = 0) -> list[float]:
        """Return each joint's map at some moment, end to end. The first never moves."""
        maps = [IDENTITY]
        for joint in self._joints:
            motion = joint.motion(seconds, opened)
            maps.append(chain(maps[joint.parent], motion) if joint.parent else motion)
        return [number for each in maps for number in each]


@functools.cache
def stock_shapes() -> dict[str, Look]:
    """Return the looks that a pack can name as a ``shape``."""
    tables = {}
    for file in (resources.files(__package__) / "shapes").iterdir():
        if file.name.endswith(".toml"):
            tables.update(tomllib.loads(file.read_text(encoding="utf-8")))
    return msgspec.convert(tables, dict[str, Look])


def dressed(look: Look) -> Look:
    """Return a look that has a figure: its own, or else its shape's."""
    if look.figure:
        return look
    stock = stock_shapes().get(look.shape) or stock_shapes()[DEFAULT_SHAPE]
    fixed, mounted = look.fixed or stock.fixed, look.mounted or stock.mounted
    return attrs.evolve(look, figure=stock.figure, fixed=fixed, mounted=mounted)


def lifeless(look: Look) -> Look:
    """Return a dressed look with its motion stopped, its lights out and its colours dulled."""
    still = (0, 0, 0)
    parts = (
        attrs.evolve(
            part, swing=still, spin=still, bob=0, glow=0, light=0,
            shade=min(part.shade, 1) * (0.15 if part.glow else 0.75),
        )
        for part in look.figure
    )  # fmt: skip
    return attrs.evolve(look, figure=tuple(parts))


def _material(part: Part, look: Look) -> Material:
    colour = rgb(part.colour or look.colour)
    colour = scaled(colour, part.shade) if part.shade < 1 else mix(colour, WHITE, part.shade - 1)
    return Material(colour, part.texture, 1, part.glow, part.shine, part.opacity)


def _shape(part: Part, detail: float) -> tuple[solids.Surface, Affine]:
    width, height, depth = (max(side, _THINNEST) for side in part.size)
    placing = moving(part.at)
    if part.to is not None:
        height = max(math.dist(part.at, part.to), _THINNEST)
        placing = leaning(sub(part.to, part.at), mix(part.at, part.to, 0.5))
    sides = max(5, round(clamp(3 + 23 * math.sqrt(max(width, depth)), 6, 22) * detail))
    match part.solid:
        case "sphere":
            surface = solids.sphere(sides)
        case "ring":
            surface = solids.ring(sides, min(height / min(width, depth), 0.5), part.arc)
        case "box":
            surface = solids.box()
        case _:
            surface = solids.cylinder(sides, 0 if part.solid == "cone" else part.taper)
    return surface, chain(placing, turning(part.turn), stretching((width, height, depth)))


def _copies(part: Part) -> Iterator[tuple[Affine, Affine, float]]:
    """Yield the map to each copy of a part, the map back, and how far its motion lags."""
    mirror = stretching((-1, 1, 1))
    for number in range(part.copies):
        share = number / part.copies
        there = turning((0, 360 * share, 0)) if number else IDENTITY
        back = turning((0, -360 * share, 0))
        yield there, back, share * 2
        if part.mirror:
            yield chain(mirror, there), chain(back, mirror), share * 2
