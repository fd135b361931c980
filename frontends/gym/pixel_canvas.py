"""A canvas for plans that draws with Pillow, and so needs no display and no OpenGL."""

import functools
from collections.abc import Sequence
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from wumpus.play.maps.canvas import Canvas
from wumpus.play.maps.figures import EDGE, Figure
from wumpus.play.maps.palette import INK, NIGHT, Colour
from wumpus.play.maps.space import Box

_font = functools.lru_cache(maxsize=64)(ImageFont.load_default)


class PixelCanvas(Canvas):
    """A square ``image`` that shows the middle of a box, and all of its longer side."""

    def __init__(self, view: Box, pixels: int) -> None:
        self.image = Image.new("RGB", (pixels, pixels), NIGHT[:3])
        self._pen = ImageDraw.Draw(self.image, "RGBA")
        self._centre = view.centre
        self._scale = pixels / max(view.size.real, view.size.imag)

    def box(
        self, centre: complex, size: complex, colour: Colour, radius: float = 0, line: float = 0
    ) -> None:
        half = size.conjugate() / 2
        corners = [round(n) for n in (*self._point(centre - half), *self._point(centre + half))]
        fill, outline = (None, _ink(colour)) if line else (_ink(colour), None)
        width = self._length(line)
        if 2 * radius >= max(size.real, size.imag):
            self._pen.ellipse(corners, fill, outline, width)
        else:
            # Corners that meet would leave a seam.
            most = min(corners[2] - corners[0], corners[3] - corners[1]) // 2 - 1
            rounding = max(0, min(int(radius * self._scale), most))
            self._pen.rounded_rectangle(corners, rounding, fill, outline, width)

    def line(self, points: Sequence[complex], width: float, colour: Colour) -> None:
        self._pen.line([*map(self._point, points)], _ink(colour), self._length(width), "curve")
        for end in (points[0], points[-1]):
            self.disc(end, width / 2, colour)

    def figure(
        self, figure: Figure, centre: complex, size: float, colour: Colour, turn: complex = 1
    ) -> None:
        unit = size / 100
        edges = [(stroke, INK, stroke.width + EDGE) for stroke in figure.strokes if figure.edged]
        inks = [(stroke, stroke.colour(colour), stroke.width) for stroke in figure.strokes]
        for stroke, ink, width in edges + inks:
            for part in stroke.lines():
                points = [centre + (z - 50 - 50j).conjugate() * unit * turn for z in part]
                if width:
                    self.line(points, width * unit, ink)
                else:
                    self._pen.polygon([*map(self._point, points)], _ink(ink))

    def text(
        self,
        text: str,
        at: complex,
        size: float,
        colour: Colour,
        anchor: Literal["start", "middle"] = "middle",
    ) -> None:
        if (pixels := self._length(size)) > 4:
            where = self._point(at - 0.345j * size)
            hold = "ls" if anchor == "start" else "ms"
            bold = pixels // 36
            self._pen.text(where, text, _ink(colour), _font(pixels), hold, stroke_width=bold)

    def _point(self, spot: complex) -> tuple[float, float]:
        offset = (spot - self._centre) * self._scale
        middle = self.image.width / 2
        return middle + offset.real, middle - offset.imag

    def _length(self, length: float) -> int:
        return max(1, round(length * self._scale))


def _ink(colour: Colour) -> tuple[int, int, int, int]:
    return colour.red, colour.green, colour.blue, round(255 * colour.opacity)
