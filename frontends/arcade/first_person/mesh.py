"""Triangles, in the form that the graphics card takes."""

import functools
import itertools
import math
from array import array
from collections.abc import Sequence

import attrs

from wumpus.frontends.arcade.first_person.solids import Surface
from wumpus.frontends.arcade.first_person.space import (
    WHITE,
    Affine,
    Vec,
    add,
    apply,
    cross,
    dot,
    frame_of,
    mix,
    scaled,
    sub,
    unit,
)
from wumpus.frontends.arcade.first_person.textures import in_atlas

FLOATS = 15
"""In a vertex: position (3), normal (3), texture (2), colour (4), glow, shine and joint."""


@attrs.frozen
class Material:
    """What a surface is made of. ``repeat`` is how often a face's texture fits in a length."""

    colour: Vec = WHITE
    texture: str = ""
    repeat: float = 1.0
    glow: float = 0.0
    shine: float = 0.0
    opacity: float = 1.0


class Mesh:
    """Collects flat faces and curved solids. Seen from its front, a triangle runs anticlockwise."""

    def __init__(self) -> None:
        self.vertices = array("f")
        self.indices = array("I")

    def __len__(self) -> int:
        return len(self.vertices) // FLOATS

    def face(
        self,
        corners: Sequence[Vec],
        outward: Vec,
        material: Material,
        shades: Sequence[float] = (),
        uvs: Sequence[tuple[float, float]] = (),
    ) -> None:
        """Add a convex face that is seen from the side ``outward``. ``shades`` darken corners."""
        first, count = len(self), len(corners)
        normal = unit(cross(sub(corners[2], corners[0]), sub(corners[-1], corners[1])))
        backward = dot(normal, outward) < 0
        normal = scaled(normal, -1) if backward else normal
        east, up, south = map(abs, normal)
        if up > max(east, south):
            u, v = 0, 2
        else:
            u, v = (2, 1) if east > south else (0, 1)
        uvs = uvs or [(at[u] * material.repeat, -at[v] * material.repeat) for at in corners]
        downs = in_atlas(material.texture, [down for _, down in uvs])
        for index, corner in enumerate(corners):
            uv = (uvs[index][0], downs[index])
            colour = scaled(material.colour, shades[index] if shades else 1)
            self.vertices.extend((*corner, *normal, *uv, *colour, 1, 0, 0, 0))
        for second in range(first + 1, first + count - 1):
            self.indices.extend(
                (first, second + 1, second) if backward else (first, second, second + 1)
            )

    def strip(
        self,
        corners: Sequence[Vec],
        outward: Vec,
        material: Material,
        shades: Sequence[float],
        uvs: Sequence[tuple[float, float]],
        pieces: int,
    ) -> None:
        """Add a face of four corners, cut across its first edge so that light can vary along it."""
        for start, end in itertools.pairwise(n / pieces for n in range(pieces + 1)):
            cuts = ((0, 1, start), (0, 1, end), (3, 2, end), (3, 2, start))
            extras = [
                mix((*uvs[a], shades[a]), (*uvs[b], shades[b]), share) for a, b, share in cuts
            ]
            points = [mix(corners[a], corners[b], share) for a, b, share in cuts]
            self.face(points, outward, material, [e[2] for e in extras], [e[:2] for e in extras])

    def solid(self, surface: Surface, placing: Affine, material: Material, joint: int = 0) -> None:
        """Add a curved surface, which ``placing`` may stretch and mirror."""
        x, y, z = ((placing[i], placing[i + 4], placing[i + 8]) for i in range(3))
        hand = math.copysign(1, dot(x, cross(y, z)))
        normals = frame_of(*(scaled(cross(a, b), hand) for a, b in ((y, z), (z, x), (x, y))))
        first, (top, bottom) = len(self), in_atlas(material.texture, (0.01, 0.99))
        rest = (*material.colour, material.opacity, material.glow, material.shine, joint)
        for point, normal, (u, v) in surface.vertices:
            turned = unit(apply(normals, normal))
            down = top + (bottom - top) * v
            self.vertices.extend((*apply(placing, point), *turned, u, down, *rest))
        self.indices.extend(first + index for index in surface.indices[:: int(hand)])

    def spike(self, foot: Vec, tip: Vec, radius: float, material: Material) -> None:
        """Add a rough upright or hanging cone, with flat sides."""
        ways = [(math.cos(n * math.tau / 5), 0, math.sin(n * math.tau / 5)) for n in range(6)]
        for a, b in itertools.pairwise(ways):
            corners = (add(foot, a, radius), add(foot, b, radius), tip)
            self.face(corners, add(a, b), material, (0.7, 0.7, 1.2))

    @functools.cached_property
    def unrolled(self) -> bytes:
        """The finished mesh without indices, so that several can simply be joined."""
        data = self.vertices.tobytes()
        size = FLOATS * 4
        return b"".join([data[index * size : (index + 1) * size] for index in self.indices])
