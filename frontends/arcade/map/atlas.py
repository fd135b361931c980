"""Turn figures, letters and a pack's pictures into pixels, and keep those in one texture."""

import functools
import math
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import TypeAlias

import arcade
from PIL import Image, ImageDraw

from wumpus.frontends.arcade.assets import Unreadable, read_picture
from wumpus.frontends.arcade.fonts import font_for
from wumpus.play.maps.figures import EDGE, Figure
from wumpus.play.maps.palette import INK, Colour

Region: TypeAlias = tuple[float, float, float, float]
"""Left, bottom, right and top, as shares of the texture."""

LETTER_CELL = 1.4
"""The side of the square that holds a letter, in sizes of its text."""

_SIDE = 2048
_LARGEST = 254


class Atlas:
    """Each image is made near the size at which it is shown, so that it stays sharp.

    When the texture is full it starts afresh, and ``edition`` rises: every region
    given out before is then void.
    """

    def __init__(self, context: arcade.ArcadeContext) -> None:
        self.texture = context.texture((_SIDE, _SIDE))
        self.edition = 0
        self._regions: dict[Hashable, Region] = {}
        self._shelves: dict[int, tuple[int, int]] = {}
        self._used = 0
        self._saves: dict[Path, float] = {}

    def figure(self, figure: Figure, colour: Colour, pixels: float) -> Region:
        """Return the region of a figure."""
        opaque = Colour(*colour[:3])
        return self._region((figure, opaque), pixels, lambda n: _figure(figure, opaque, n))

    def letter(self, letter: str, pixels: float) -> Region:
        """Return the region of a white letter, in a cell that is so many pixels wide."""
        return self._region(letter, pixels, lambda side: _letter(letter, side))

    def picture(self, path: Path, pixels: float) -> Region | None:
        """Return the region of a picture, or None if the file is not one."""
        image = _picture(path, self._saved(path))
        return self._region(path, pixels, lambda n: image.resize((n, n))) if image else None

    def _saved(self, path: Path) -> float:
        """Return when a file was last saved, as of this atlas's first use of it."""
        if path not in self._saves:
            self._saves[path] = path.stat().st_mtime if path.exists() else 0
        return self._saves[path]

    def _region(self, name: Hashable, pixels: float, make: Callable[[int], Image.Image]) -> Region:
        side = min(math.ceil(2 ** (math.ceil(math.log2(max(pixels, 4)) * 4) / 4)), _LARGEST)
        if (name, side) not in self._regions:
            # A clear border keeps the neighbours from bleeding in.
            cell = Image.new("RGBa", (side + 2, side + 2))
            cell.paste(make(side), (1, 1))
            x, y = self._reserve(side + 2)
            self.texture.write(cell.tobytes(), viewport=(x, y, side + 2, side + 2))
            left = (x + 1) / _SIDE
            top = (y + 1) / _SIDE
            size = side / _SIDE
            self._regions[name, side] = (left, top + size, left + size, top)
        return self._regions[name, side]

    def _reserve(self, side: int) -> tuple[int, int]:
        """Return the corner of a free square. Each size has a shelf of its own."""
        x, y = self._shelves.get(side, (_SIDE, 0))
        if x + side > _SIDE:
            if self._used + side > _SIDE:
                self._regions = {}
                self._shelves = {}
                self._used = 0
                self.edition += 1
            x, y = 0, self._used
            self._used += side
        self._shelves[side] = x + side, y
        return x, y


@functools.lru_cache(maxsize=1024)
def advance(letter: str) -> float:
    """Return the width of a letter, in sizes of its text."""
    return font_for(letter, 100).getlength(letter) / 100


def _letter(letter: str, side: int) -> Image.Image:
    # Drawn double, since hinting would shift small letters off their centres.
    size = 2 * side / LETTER_CELL
    ink = Image.new("L", (2 * side, 2 * side))
    ImageDraw.Draw(ink).text(
        (side, side + size * 0.345), letter, 255, font_for(letter, size), anchor="ms"
    )
    return Image.merge("RGBa", [ink.reduce(2)] * 4)


def _figure(figure: Figure, colour: Colour, side: int) -> Image.Image:
    # Pillow draws hard edges, so draw large and shrink.
    factor = 4 if side < 100 else 2
    image = Image.new("RGBA", (side * factor, side * factor))
    pen = ImageDraw.Draw(image)
    scale = side * factor / 100
    edges = (EDGE, 0) if figure.edged else (0,)
    for edge in edges:
        for stroke in figure.strokes:
            ink = (INK if edge else stroke.colour(colour))[:3]
            width = (stroke.width + edge) * scale
            for line in stroke.lines():
                points = [(z.real * scale, z.imag * scale) for z in line]
                if not stroke.width:
                    pen.polygon(points, ink)
                if width:
                    pen.line(points, ink, round(width))
                    for point in points:
                        pen.circle(point, max(width / 2 - 0.5, 0), ink)
    return image.convert("RGBa").reduce(factor)


@functools.lru_cache(maxsize=64)
def _picture(path: Path, _saved: float) -> Image.Image | None:
    try:
        image = read_picture(path).convert("RGBa")
    except Unreadable:
        return None
    image.thumbnail((_LARGEST, _LARGEST))
    side = max(image.size)
    square = Image.new("RGBa", (side, side))
    square.paste(image, ((side - image.width) // 2, (side - image.height) // 2))
    return square
