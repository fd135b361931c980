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
    ZERO,
    Affine,
    Vec,
    add,
    apply,
    cross,
    dot,
    frame_of,
    scaled,
    sub,
    unit,
)
from wumpus.frontends.arcade.first_person.textures import LAYERS

FLOATS = 16
"""In a vertex: position (3), normal (3), texture (3), colour (4), glow, shine and joint."""


@attrs.frozen
class Material:
    """What a surface is made of. ``repeat`` is how often its texture fits into one length."""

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
        u, v = (0, 2) if up > max(east, south) else (2, 1) if east > south else (0, 1)
        layer, repeat = LAYERS[material.texture], material.repeat
        for index, corner in enumerate(corners):
            uv = uvs[index] if uvs else (corner[u] * repeat, -corner[v] * repeat)
            colour = scaled(material.colour, shades[index] if shades else 1)
            self.vertices.extend((*corner, *normal, *uv, layer, *colour, 1, material.glow, 0, 0))
        for second in range(first + 1, first + count - 1):
            self.indices.extend((first, second + backward, second + (not backward)))

    def solid(self, surface: Surface, placing: Affine, material: Material, joint: int = 0) -> None:
        """Add a curved surface, which ``placing`` may stretch and mirror."""
        x, y, z = ((placing[i], placing[i + 4], placing[i + 8]) for i in range(3))
        hand = math.copysign(1, dot(x, cross(y, z)))
        normals = frame_of(*(scaled(cross(a, b), hand) for a, b in ((y, z), (z, x), (x, y))), ZERO)
        first, repeat = len(self), material.repeat
        rest = (
            LAYERS[material.texture], *material.colour, material.opacity,
            material.glow, material.shine, joint,
        )  # fmt: skip
        for point, normal, (u, v) in surface.vertices:
            turned = unit(apply(normals, normal))
            self.vertices.extend((*apply(placing, point), *turned, u * repeat, v * repeat, *rest))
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
        data, size = self.vertices.tobytes(), FLOATS * 4
        return b"".join([data[index * size : (index + 1) * size] for index in self.indices])
