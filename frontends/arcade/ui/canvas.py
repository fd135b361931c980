"""What screens paint on, afresh for each frame, in units that grow with the window."""

from collections.abc import Callable
from functools import lru_cache
from itertools import groupby
from typing import Literal, TypeAlias

import arcade
import pyglet
from arcade.types import LBWH, Rect
from pyglet.math import Mat4

from wumpus.core import printable
from wumpus.frontends.arcade.fonts import family_for
from wumpus.frontends.arcade.ui import theme
from wumpus.frontends.arcade.ui.box import ScreenBox
from wumpus.frontends.arcade.ui.layer import POINTS_PER_PIXEL, PlacedText, WidgetLayer
from wumpus.frontends.arcade.ui.theme import Colour, TextStyle

Action: TypeAlias = Callable[[], object]
Align: TypeAlias = Literal["left", "centre", "right"]

_DESIGNED_FOR = (1200, 720)
_LEAST_ROOM = (820, 520)
_LONGEST_TEXT = 20_000
_SHARE = {"left": 0.0, "centre": 0.5, "right": 1.0}


class WindowCanvas:
    """``box`` is the whole window, and ``hotspots`` are the parts that answer a click.

    ``face`` is the family of a pack's own font, which then takes the place of every other.
    """

    def __init__(self, window: arcade.Window) -> None:
        arcade.resources.load_liberation_fonts()
        self._window = window
        self._layers = (WidgetLayer(window.ctx), WidgetLayer(window.ctx))
        self._pointer = (-1.0, -1.0)
        self._scale = self._density = 1.0
        self.hotspots: list[tuple[ScreenBox, Action]] = []
        self.face = ""
        self.begin(1)

    def begin(self, text_scale: float) -> None:
        """Start a frame with nothing on it."""
        width, height = max(1, self._window.width), max(1, self._window.height)
        natural = max(0.88, min(width / _DESIGNED_FOR[0], height / _DESIGNED_FOR[1]))
        scale = min(natural * text_scale, width / _LEAST_ROOM[0], height / _LEAST_ROOM[1])
        self._scale = scale
        self._density = scale * self._window.get_pixel_ratio()
        self.box = ScreenBox(0, 0, width / scale, height / scale)
        for layer in self._layers:
            layer.plates = []
            layer.words = []
        self._layer = self._layers[0]
        self.hotspots = []

    def cover(self) -> None:
        """Dim and disable what has been painted, and go on over it."""
        self._layer = self._layers[1]
        self.hotspots = []
        self.plate(self.box, theme.GLASS)

    def draw(self) -> None:
        window = self._window
        window.default_camera.use()
        size = window.get_framebuffer_size()
        usual = window.projection
        # Drawing in the screen's own pixels keeps text sharp where they are finer than points.
        window.projection = Mat4.orthogonal_projection(0, size[0], 0, size[1], -100, 100)
        for layer in self._layers:
            layer.draw(size)
        window.projection = usual

    # Painting

    def plate(
        self, box: ScreenBox, fill: Colour, radius: float = 0, edge: Colour | None = None
    ) -> None:
        """Paint a rectangle, perhaps with round corners and an outline."""
        left, top = self._pixel(box.x, box.y)
        right, bottom = self._pixel(box.right, box.bottom)
        width, height = max(1, right - left), max(1, top - bottom)
        radius = min(radius * self._density, width / 2, height / 2)
        outline = max(1, round(self._density)) if edge else 0
        shape = (left, bottom, width, height, radius, outline)
        self._layer.plates.append((*shape, *fill, *(edge or fill)))

    def text(
        self,
        box: ScreenBox,
        text: str,
        style: TextStyle = theme.BODY,
        colour: Colour = theme.INK,
        align: Align = "left",
    ) -> None:
        """Paint one line midway down a box, cut short if it is too long."""
        font = self._font(style)
        line, width = _fitted(text, font, round(box.width * self._density) + 1)
        if line:
            x = box.x + (box.width - width / self._density) * _SHARE[align]
            baseline = box.y + box.height / 2 + style.size * 0.35
            left, foot = self._pixel(x, baseline)
            for run, face, offset in _runs(line, font):
                self._layer.words.append(PlacedText(run, face, left + offset, foot, colour))

    def paragraph(
        self, box: ScreenBox, text: str, style: TextStyle = theme.BODY, colour: Colour = theme.INK
    ) -> ScreenBox:
        """Paint as many wrapped lines as fit, and return the room that is left."""
        lines = self.wrap(text, style, box.width)
        room = max(0, int(box.height // style.leading))
        for number, line in enumerate(lines[:room], 1):
            row, box = box.cut_top(style.leading)
            self.text(row, f"{line} …" if number == room < len(lines) else line, style, colour)
        return box

    def width(self, text: str, style: TextStyle) -> float:
        return _fitted(text, self._font(style), 10_000)[1] / self._density

    def wrap(self, text: str, style: TextStyle, width: float) -> tuple[str, ...]:
        return _wrapped(text, self._font(style), round(width * self._density))

    def words(self) -> list[PlacedText]:
        """Return the text that has been painted, and is not covered."""
        return self._layer.words

    # The pointer

    def hotspot(self, box: ScreenBox, action: Action) -> bool:
        """Let a click in a box do something. Return whether the pointer is over it."""
        self.hotspots.append((box, action))
        return box.holds(*self._pointer)

    def point_at(self, x: float, y: float) -> None:
        self._pointer = self.from_window(x, y)

    def action_under_pointer(self) -> Action | None:
        under = (action for box, action in reversed(self.hotspots) if box.holds(*self._pointer))
        return next(under, None)

    def from_window(self, x: float, y: float) -> tuple[float, float]:
        return x / self._scale, self.box.height - y / self._scale

    def to_window(self, box: ScreenBox) -> Rect:
        sides = (box.x, self.box.height - box.bottom, box.width, box.height)
        return LBWH(*(round(side * self._scale) for side in sides))

    def _pixel(self, x: float, y: float) -> tuple[int, int]:
        return round(x * self._density), round((self.box.height - y) * self._density)

    def _font(self, style: TextStyle) -> TextStyle:
        return TextStyle(
            max(1, round(style.size * self._density)), style.bold, self.face or style.face
        )


@lru_cache(maxsize=8192)
def _advance(character: str, font: TextStyle) -> int:
    weight = "bold" if font.bold else "normal"
    face = family_for(character, font.face)
    loaded = pyglet.font.load(face, font.size * POINTS_PER_PIXEL, weight=weight)
    return sum(glyph.advance for glyph in loaded.get_glyphs(character)[0])


def _length(text: str, font: TextStyle) -> int:
    return sum(_advance(character, font) for character in text)


@lru_cache(maxsize=2048)
def _runs(line: str, font: TextStyle) -> tuple[tuple[str, TextStyle, int], ...]:
    """Cut a line where its letters need another font. Give each piece its font and its offset."""
    runs = []
    offset = 0
    for face, letters in groupby(line, lambda letter: family_for(letter, font.face)):
        run = "".join(letters)
        runs.append((run, font._replace(face=face), offset))
        offset += _length(run, font)
    return tuple(runs)


def _count_fitting(text: str, font: TextStyle, room: int) -> int:
    for count, character in enumerate(text):
        room -= _advance(character, font)
        if room < 0:
            return count
    return len(text)


@lru_cache(maxsize=2048)
def _fitted(text: str, font: TextStyle, room: int) -> tuple[str, int]:
    line = " ".join(printable(text[:_LONGEST_TEXT]).split())
    if _count_fitting(line, font, room) < len(line):
        line = line[: _count_fitting(line, font, room - _advance("…", font))].rstrip() + "…"
    return line, _length(line, font)


@lru_cache(maxsize=512)
def _wrapped(text: str, font: TextStyle, room: int) -> tuple[str, ...]:
    lines = []
    for paragraph in printable(text[:_LONGEST_TEXT]).splitlines():
        rest = " ".join(paragraph.split())
        while rest:
            end = max(1, _count_fitting(rest, font, room))
            if end < len(rest) and " " in rest[: end + 1]:
                end = rest.rindex(" ", 0, end + 1)
            lines.append(rest[:end])
            rest = rest[end:].lstrip()
    return tuple(lines)
