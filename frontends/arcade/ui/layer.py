"""Keep one layer of plates and text on the graphics card, and change only what differs."""

from array import array
from collections import defaultdict
from typing import NamedTuple

import arcade
from arcade.gl import BufferDescription
from pyglet.graphics import Batch

from wumpus.frontends.arcade.ui.theme import Colour, TextStyle

POINTS_PER_PIXEL = 0.75

_VERTEX = """#version 330
uniform vec2 screen;
in vec2 corner;
in vec4 box;
in vec2 shape;
in vec4 fill;
in vec4 edge;
out vec2 offset;
flat out vec4 form;
flat out vec4 inner;
flat out vec4 outer;
void main() {
    form = vec4(box.zw / 2.0, shape);
    offset = corner * form.xy;
    inner = fill / 255.0;
    outer = edge / 255.0;
    gl_Position = vec4((box.xy + form.xy + offset) / screen * 2.0 - 1.0, 0.0, 1.0);
}
"""
_FRAGMENT = """#version 330
in vec2 offset;
flat in vec4 form;
flat in vec4 inner;
flat in vec4 outer;
out vec4 colour;
void main() {
    vec2 past = abs(offset) - form.xy + form.z;
    float depth = form.z - length(max(past, 0.0)) - min(max(past.x, past.y), 0.0);
    colour = mix(outer, inner, clamp(depth - form.w + 0.5, 0.0, 1.0));
    colour.a *= clamp(depth + 0.5, 0.0, 1.0);
}
"""
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1))


class PlacedText(NamedTuple):
    """A line of text, in pixels from the bottom left to the start of its baseline."""

    text: str
    style: TextStyle
    x: int
    y: int
    colour: Colour


class WidgetLayer:
    """Rounded ``plates`` under ``words``. A plate is the shader's inputs after ``corner``."""

    def __init__(self, context: arcade.ArcadeContext) -> None:
        self.plates: list[tuple[float, ...]] = []
        self.words: list[PlacedText] = []
        self._context = context
        self._program = context.program(vertex_shader=_VERTEX, fragment_shader=_FRAGMENT)
        self._buffer = context.buffer(reserve=64, usage="dynamic")
        inputs = ["corner", "box", "shape", "fill", "edge"]
        self._mesh = context.geometry([BufferDescription(self._buffer, "2f 4f 2f 4f 4f", inputs)])
        self._batch = Batch()
        self._held_plates: list[tuple[float, ...]] = []
        self._labels: dict[PlacedText, arcade.Text] = {}

    def draw(self, size: tuple[int, int]) -> None:
        if self.plates != self._held_plates:
            self._upload_plates()
        if self.plates:
            self._program["screen"] = size
            with self._context.enabled_only(self._context.BLEND):
                self._context.blend_func = self._context.BLEND_DEFAULT
                self._mesh.render(self._program, vertices=len(_CORNERS) * len(self.plates))
        self._match_labels()
        self._batch.draw()

    def _upload_plates(self) -> None:
        self._held_plates = self.plates
        numbers = array("f")
        for plate in self.plates:
            for corner in _CORNERS:
                numbers.extend(corner + plate)
        if numbers:
            self._buffer.orphan(len(numbers) * numbers.itemsize)
            self._buffer.write(numbers)

    def _match_labels(self) -> None:
        wanted = dict.fromkeys(self.words)
        if wanted.keys() == self._labels.keys():
            return
        # Laying text out is what costs, so a line that only moved or faded is used again.
        spare = defaultdict(list)
        for words in self._labels.keys() - wanted.keys():
            spare[words.text, words.style].append(self._labels.pop(words))
        for words in wanted:
            if words in self._labels:
                continue
            if alike := spare[words.text, words.style]:
                label = alike.pop()
                label.position = (words.x, words.y)
                if label.color != words.colour:
                    label.color = words.colour
            else:
                label = self._label(words)
            self._labels[words] = label
        for labels in spare.values():
            for label in labels:
                label.label.delete()

    def _label(self, words: PlacedText) -> arcade.Text:
        text, style, x, y, colour = words
        size = style.size * POINTS_PER_PIXEL
        return arcade.Text(
            text, x, y, colour, size, font_name=style.face, bold=style.bold, batch=self._batch
        )
