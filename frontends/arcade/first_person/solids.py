"""The five solids of which figures are made, each filling a unit cube about the origin."""

import functools
import math
from collections.abc import Sequence
from typing import TypeAlias

import attrs

from wumpus.frontends.arcade.first_person.space import Vec, add, cross, scaled

Vertex: TypeAlias = tuple[Vec, Vec, tuple[float, float]]


@attrs.define
class Surface:
    """Vertices, each a point, a normal and a spot on the texture; and triangles between them."""

    vertices: list[Vertex] = attrs.Factory(list)
    indices: list[int] = attrs.Factory(list)

    def sheet(self, rows: Sequence[Sequence[Vertex]]) -> "Surface":
        """Add a sheet whose rows, seen from outside, run left to right and are listed upward."""
        first = len(self.vertices)
        width = len(rows[0])
        for row in rows:
            self.vertices += row
        for line in range(len(rows) - 1):
            for a in range(first + line * width, first + (line + 1) * width - 1):
                self.indices += (a, a + 1, a + width + 1, a, a + width + 1, a + width)
        return self


def _circle(sides: int, arc: float = 360) -> list[tuple[float, float, float]]:
    """Return the sine, the cosine and the share of the way, round a circle from its back."""
    angles = (math.radians(arc * (n / sides - 0.5)) for n in range(sides + 1))
    return [(math.sin(angle), math.cos(angle), n / sides) for n, angle in enumerate(angles)]


@functools.cache
def sphere(sides: int) -> Surface:
    rows = [
        [
            (scaled(normal := (s * wide, high, c * wide), 0.5), normal, (u * 2, 1 - v))
            for s, c, u in _circle(sides)
        ]
        for high, wide, v in _circle(max(3, sides * 3 // 5), 180)
    ]
    return Surface().sheet(rows)


@functools.lru_cache(256)
def cylinder(sides: int, taper: float) -> Surface:
    """With a taper of 0, it is a cone. Each end bears the whole texture."""
    circle = _circle(sides)
    ends = ((-0.5, 0.5), (0.5, 0.5 * taper))
    slope = 0.5 * (1 - taper)
    surface = Surface().sheet(
        [[((s * r, y, c * r), (s, slope, c), (u, 0.5 - y)) for s, c, u in circle] for y, r in ends]
    )
    for y, radius in ends[: 2 if taper else 1]:
        first = len(surface.vertices)
        surface.vertices += [
            ((s * radius, y, c * radius), (0, y, 0), (0.5 + s * 0.49, 0.5 + c * y * 0.98))
            for s, c, _ in circle[:: 1 if y > 0 else -1]
        ]
        for n in range(first + 1, first + sides - 1):
            surface.indices += (first, n, n + 1)
    return surface


@functools.lru_cache(256)
def ring(sides: int, thickness: float, arc: float) -> Surface:
    """``thickness`` is that of the tube, as a share of the ring's width."""
    tube = thickness / 2
    middle = 0.5 - tube
    rows = [
        [
            (
                (s * (middle + out * tube), high / 2, c * (middle + out * tube)),
                (s * out, high * thickness, c * out),
                (u * 3, v),
            )
            for s, c, u in _circle(sides, arc)
        ]
        for high, out, v in _circle(max(4, sides // 3))
    ]
    return Surface().sheet(rows)


@functools.cache
def box() -> Surface:
    surface = Surface()
    normals: tuple[Vec, ...] = ((1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1), (0, 1, 0), (0, -1, 0))
    for normal in normals:
        up: Vec = (0, 0, 1) if normal[1] else (0, 1, 0)
        right = cross(up, normal)
        centre = scaled(normal, 0.5)
        surface.sheet(
            [
                [
                    (add(add(centre, right, u - 0.5), up, v - 0.5), normal, (u, 1 - v))
                    for u in (0, 1)
                ]
                for v in (0, 1)
            ]
        )
    return surface
