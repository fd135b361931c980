"""A canvas on the graphics card: any number of shapes, drawn in one call.

Edges are smoothed by the shader, so the map is sharp at every zoom without the
multisampling that a software renderer cannot afford.
"""

import itertools
import struct
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

import arcade
from arcade.gl import BufferDescription, Texture2D
from arcade.types import Rect

from wumpus.core import Look
from wumpus.frontends.arcade.map.atlas import LETTER_CELL, Atlas, Region, advance
from wumpus.play.maps.canvas import Canvas
from wumpus.play.maps.figures import Figure
from wumpus.play.maps.palette import NIGHT, WHITE, Colour
from wumpus.play.maps.space import Box, unit

_VERTEX_SHADER = """
#version 330
uniform vec2 centre;
uniform vec2 to_clip;
uniform float pixel;
in vec4 frame;   // centre and half size
in vec2 turn;
in vec4 tint;
in vec4 region;
in vec3 edge;    // corner radius, line width and blur; a negative blur means an image
out vec2 local;
out vec2 uv;
flat out vec2 inner;
flat out vec4 colour;
flat out vec3 style;
const vec2 corners[6] = vec2[](
    vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));
void main() {
    vec2 corner = corners[gl_VertexID % 6];
    local = corner * (frame.zw + (edge.z < 0.0 ? 0.0 : pixel));
    uv = mix(region.xy, region.zw, corner * 0.5 + 0.5);
    inner = frame.zw - edge.x;
    colour = vec4(tint.rgb / 255.0, 1.0) * tint.a;
    style = vec3(edge.x, edge.y > 0.0 ? edge.y : 1e6, edge.z < 0.0 ? -1.0 : edge.z);
    vec2 turned = local.x * turn + local.y * vec2(-turn.y, turn.x);
    gl_Position = vec4((frame.xy - centre + turned) * to_clip, 0.0, 1.0);
}
"""
_FRAGMENT_SHADER = """
#version 330
uniform sampler2D image;
uniform float pixel;
in vec2 local;
in vec2 uv;
flat in vec2 inner;
flat in vec4 colour;
flat in vec3 style;
out vec4 result;
void main() {
    if (style.z < 0.0) {
        result = colour * textureLod(image, uv, 0.0);
    } else {
        vec2 beyond = abs(local) - inner;
        float depth = style.x - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
        float cover = clamp(min(depth, style.y - depth) / pixel + 0.5, 0.0, 1.0);
        float haze = style.z > 0.0 ? clamp(depth / style.z, 0.0, 1.0) : 1.0;
        result = colour * (cover * haze * haze);
    }
}
"""
_QUAD = struct.Struct("17f")
_NO_REGION = (0.0, 0.0, 0.0, 0.0)
_IMAGE = (0.0, 0.0, -1.0)
_SMALLEST_TEXT = 5


class Lens(NamedTuple):
    """The spot of the plan that is in the middle of the area, and the points to a unit."""

    centre: complex
    scale: float


class Studio:
    """What the batches of one map share: the shader, the atlas, and the area to draw in."""

    def __init__(self, area: Rect, asset: Callable[[str], Path | None]) -> None:
        self.window = arcade.get_window()
        self.context = self.window.ctx
        self.area = area
        self.asset = asset
        self.atlas = Atlas(self.context)
        self.program = self.context.program(
            vertex_shader=_VERTEX_SHADER, fragment_shader=_FRAGMENT_SHADER
        )

    @property
    def density(self) -> float:
        """Pixels to a point of the window."""
        on_screen = self.context.fbo is self.context.screen
        return self.window.get_pixel_ratio() if on_screen else 1.0

    @contextmanager
    def drawing(self) -> Iterator[None]:
        """Clear the area and confine drawing to it. Afterwards, put all back as it was."""
        context = self.context
        target = context.fbo
        viewport = target.viewport
        scissor = target.scissor
        blend = context.blend_func
        left, bottom, width, height = map(round, self.area.lbwh)
        try:
            target.viewport = target.scissor = (left, bottom, width, height)
            target.clear(color=(*NIGHT[:3], 255), viewport=(left, bottom, width, height))
            target.scissor = (left, bottom, width, height)
            with context.enabled_only(context.BLEND):
                context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA
                yield
        finally:
            target.viewport = viewport
            target.scissor = scissor
            context.blend_func = blend

    def close(self) -> None:
        """Free the shader and the atlas."""
        self.atlas.texture.delete()  # type: ignore[no-untyped-call]
        self.program.delete()  # type: ignore[no-untyped-call]


class ShapeBatch(Canvas):
    """Holds what is drawn on it until it is begun again."""

    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._atlas = studio.atlas
        self._quads: list[bytes] = []
        self._sent = False
        self._pixels = 1.0
        self._buffer = studio.context.buffer(reserve=6 * _QUAD.size, usage="dynamic")
        names = ["frame", "turn", "tint", "region", "edge"]
        layout = BufferDescription(self._buffer, "4f 2f 4f 4f 3f", names)
        self._geometry = studio.context.geometry([layout], mode=studio.context.TRIANGLES)

    def begin(self, scale: float) -> None:
        """Empty the batch, for shapes that will be seen at about this scale."""
        self._quads.clear()
        self._sent = False
        self._pixels = scale * self._studio.density

    def draw(self, lens: Lens, texture: Texture2D | None = None) -> None:
        """Draw all that it holds. Its images come from the atlas, or from a texture."""
        if not self._quads:
            return
        if not self._sent:
            data = b"".join(self._quads)
            self._buffer.orphan(len(data))
            self._buffer.write(data)
            self._sent = True
        program, area = self._studio.program, self._studio.area
        program["centre"] = lens.centre.real, lens.centre.imag
        program["to_clip"] = 2 * lens.scale / area.width, 2 * lens.scale / area.height
        program["pixel"] = 1 / (lens.scale * self._studio.density)
        (texture or self._atlas.texture).use(0)
        self._geometry.render(program, vertices=6 * len(self._quads))

    def close(self) -> None:
        """Free the buffer."""
        self._geometry.flush()
        self._buffer.delete()

    def _add(
        self,
        centre: complex,
        size: complex,
        colour: Colour,
        edge: tuple[float, float, float],
        region: Region = _NO_REGION,
        turn: complex = 1,
    ) -> None:
        frame = (centre.real, centre.imag, size.real / 2, size.imag / 2, turn.real, turn.imag)
        self._quads.append(_QUAD.pack(*frame, *colour, *region, *edge) * 6)

    def box(
        self, centre: complex, size: complex, colour: Colour, radius: float = 0, line: float = 0
    ) -> None:
        self._add(centre, size, colour, (radius, line, 0))

    def line(self, points: Sequence[complex], width: float, colour: Colour) -> None:
        width = max(width, 1 / self._pixels)
        for start, end in itertools.pairwise(points):
            size = complex(abs(end - start) + width, width)
            self._add((start + end) / 2, size, colour, (width / 2, 0, 0), turn=unit(end - start))

    def glow(self, centre: complex, radius: float, colour: Colour) -> None:
        self._add(centre, 2 * radius * (1 + 1j), colour, (radius, 0, radius))

    def figure(
        self, figure: Figure, centre: complex, size: float, colour: Colour, turn: complex = 1
    ) -> None:
        region = self._atlas.figure(figure, colour, size * self._pixels)
        self._add(centre, size * (1 + 1j), WHITE.faded(colour.opacity), _IMAGE, region, turn)

    def text(
        self,
        text: str,
        at: complex,
        size: float,
        colour: Colour,
        anchor: Literal["start", "middle"] = "middle",
    ) -> None:
        if size * self._pixels < _SMALLEST_TEXT:
            return
        if anchor == "middle":
            at -= size * sum(map(advance, text)) / 2
        cell = size * LETTER_CELL
        for letter in text:
            width = size * advance(letter)
            if not letter.isspace():
                region = self._atlas.letter(letter, cell * self._pixels)
                self._add(at + width / 2, cell * (1 + 1j), colour, _IMAGE, region)
            at += width

    def thing(self, look: Look, centre: complex, size: float, opacity: float = 1) -> None:
        path = self._studio.asset(look.image) if look.image else None
        if path and (region := self._atlas.picture(path, size * self._pixels)):
            self._add(centre, size * (1 + 1j), WHITE.faded(opacity), _IMAGE, region)
        else:
            super().thing(look, centre, size, opacity)

    def sheet(self, box: Box) -> None:
        """Cover a box with the whole of the texture that will be given to `draw`."""
        self._add(box.centre, box.size, WHITE, _IMAGE, (0, 0, 1, 1))
