"""Paint the textures. Each tiles, and is mostly grey, so that it takes a material's colour.

Middle grey leaves that colour as it is; lighter brightens it.
"""

import functools
import itertools
import math
import random
from collections.abc import Callable, Sequence

import attrs
from PIL import Image, ImageChops, ImageDraw, ImageFilter

SIDE = 512
ATLAS_HEIGHT = 8192
_GREY = 128
_SIZE = (SIDE, SIDE)
_WRAPS = [(dx, dy) for dx in (-SIDE, 0, SIDE) for dy in (-SIDE, 0, SIDE)]


def _flat(level: int = _GREY) -> Image.Image:
    return Image.new("L", _SIZE, level)


@functools.cache
def _noise(across: int, down: int) -> Image.Image:
    cell = Image.frombytes("L", (across, down), random.Random(across).randbytes(across * down))
    padded = Image.new("L", (across + 4, down + 4))
    for x in (2 - across, 2, 2 + across):
        for y in (2 - down, 2, 2 + down):
            padded.paste(cell, (x, y))
    return padded.resize(_SIZE, Image.Resampling.BICUBIC, (2, 2, across + 2, down + 2))


def _over(base: Image.Image, layer: Image.Image, strength: float = 1.0) -> Image.Image:
    """Add a layer's departures from middle grey."""
    weaker = layer.point(lambda level: _GREY + (level - _GREY) * strength)
    return ImageChops.add(base, weaker, 1, -_GREY)


@functools.cache
def _clouds() -> Image.Image:
    image = _flat()
    for cells, strength in ((4, 0.45), (9, 0.35), (20, 0.24), (48, 0.14), (128, 0.09)):
        image = _over(image, _noise(cells, cells), strength)
    return image


def _relief(heights: Image.Image, step: int = 2) -> Image.Image:
    """Light a height map from above."""
    return ImageChops.subtract(heights, ImageChops.offset(heights, step // 2, step), 1, _GREY)


def _cracks(count: int, seed: int) -> Image.Image:
    image = _flat()
    dice = random.Random(seed)
    pen = ImageDraw.Draw(image)
    for _ in range(count):
        x = dice.uniform(0, SIDE)
        y = dice.uniform(0, SIDE)
        angle = dice.uniform(0, math.tau)
        for step in range(dice.randint(6, 16)):
            angle += dice.uniform(-0.8, 0.8)
            to_x, to_y = x + 9 * math.cos(angle), y + 9 * math.sin(angle)
            pen.line((x, y, to_x, to_y), 60 + step * 3, 2 if step < 6 else 1)
            x, y = to_x, to_y
    return image


def _cut(base: Image.Image, heights: Image.Image, blur: float = 2) -> Image.Image:
    """Carve a pattern into a surface: what is low is dark, and its edges catch the light."""
    soft = heights.filter(ImageFilter.BoxBlur(blur))
    return _over(_over(base, soft, 0.7), _relief(soft, 3), 0.8)


@functools.cache
def _stone() -> Image.Image:
    image = _over(_over(_flat(), _clouds(), 0.42), _relief(_clouds(), 3), 1.0)
    return _cut(_over(image, _noise(256, 256), 0.08), _cracks(7, 1), 0.5)


def _mossy(image: Image.Image, amount: int) -> Image.Image:
    patches = _over(ImageChops.offset(_clouds(), 170, 90), _noise(128, 128), 0.22)
    mask = patches.point(lambda level: min(190, (level - 190 + amount) * 6))
    moss = [image.point(lambda level, k=k: level * k) for k in (0.62, 0.9, 0.45)]
    return Image.composite(Image.merge("RGB", moss), image.convert("RGB"), mask)


def _courses(across: int, down: int, stagger: float) -> Image.Image:
    image = _flat(30)
    dice = random.Random(across)
    pen = ImageDraw.Draw(image)
    width = SIDE / across
    height = SIDE / down
    for row in range(down):
        for column in range(across):
            level, corner = dice.randint(104, 156), dice.randint(5, 13)
            for wrap in (0, -SIDE):
                x, y = (column + stagger * (row % 2)) * width + wrap, row * height
                pen.rounded_rectangle((x + 3, y + 3, x + width - 3, y + height - 3), corner, level)
    return image


def _frieze() -> Image.Image:
    """Three bands, each as high as one block of a wall."""
    image = _flat()
    pen = ImageDraw.Draw(image)
    band = SIDE / 3
    for top in (0, band, 2 * band):
        for y in (top + 28, top + band - 28):
            pen.line((0, y, SIDE, y), 70, 5)
    key = ((0, 4), (0, 0), (4, 0), (4, 3), (2, 3), (2, 1.5))
    for n in range(5):
        x = 18 + n * 100
        pen.line([(x + a * 18, 50 + b * 18) for a, b in key], 62, 8, "curve")
        pen.line((x, 122, x + 100, 122), 62, 8)
        y = band * 2.5
        pen.polygon((x - 8, y, x + 36, y - 38, x + 80, y, x + 36, y + 38), None, 62, 7)
        pen.ellipse((x + 27, y - 9, x + 45, y + 9), 62)
    y = band * 1.5
    for side in (-1, 1):
        lid = [
            (256 + n * 9, y + side * 40 * math.cos(n / 10 * math.pi / 2)) for n in range(-10, 11)
        ]
        pen.line(lid, 56, 8, "curve")
        for x in (256 + side * reach for reach in (125, 160, 195)):
            pen.line((x, y - 30, x + side * 22, y, x, y + 30), 62, 8, "curve")
    pen.ellipse((240, y - 30, 272, y + 30), 50)
    return _cut(_stone(), image)


def _rock() -> Image.Image:
    heights = _over(_clouds(), _noise(5, 22), 0.35)
    ledges = heights.point(lambda level: level // 26 * 26).filter(ImageFilter.BoxBlur(1))
    return _over(_over(_stone(), _relief(ledges, 3), 0.9), _noise(5, 22), 0.12)


def _fur() -> Image.Image:
    image = _flat(104)
    dice = random.Random(2)
    pen = ImageDraw.Draw(image)
    for _ in range(1500):
        x = dice.uniform(0, SIDE)
        y = dice.uniform(0, SIDE)
        level = dice.randint(84, 168)
        tuft = ((x - 6, y), (x + 6, y), (x + dice.uniform(-12, 12), y + dice.uniform(35, 70)))
        for dx, dy in _WRAPS:
            if -20 < x + dx < SIDE + 20 and -70 < y + dy < SIDE:
                pen.polygon([(a + dx, b + dy) for a, b in tuft], level)
    return _over(image, _clouds(), 0.2)


def _scales() -> Image.Image:
    image = _flat()
    pen = ImageDraw.Draw(image)
    for row in range(17, -2, -1):
        for column in range(-1, 9):
            x, y = (column + row % 2 / 2) * 64, row * 32
            for radius, level in ((36, 66), (32, 158), (27, 136), (18, 118)):
                pen.ellipse((x - radius, y - radius, x + radius, y + radius), level)
    return _over(image.filter(ImageFilter.BoxBlur(1)), _clouds(), 0.3)


def _hide() -> Image.Image:
    warts = _noise(36, 36).point(lambda level: _GREY + min(16, max(0, level - 190)))
    return _cut(_over(_flat(), _clouds(), 0.3), warts)


def _wood() -> Image.Image:
    return _over(_over(_flat(), _noise(64, 3), 0.3), _noise(160, 8), 0.16)


def _cloth() -> Image.Image:
    return _over(_over(_flat(), _noise(96, 6), 0.14), _noise(6, 96), 0.14)


def _around(radius: float, share: float) -> tuple[float, float]:
    return 256 + radius * math.sin(share * math.tau), 256 - radius * math.cos(share * math.tau)


def _medal() -> Image.Image:
    image = _flat(160)
    pen = ImageDraw.Draw(image)
    pen.circle((256, 256), 222, 96)
    for n in range(28):
        pen.circle(_around(196, n / 28), 11, 185)
    pen.circle((256, 256), 170, None, 170, 7)
    pen.polygon([_around(74 if n % 2 else 156, n / 16) for n in range(16)], 180)
    pen.circle((256, 256), 50, 110)
    pen.circle((256, 256), 30, 200)
    return _cut(_over(_flat(), _clouds(), 0.15), image, 3)


def _shaft() -> Image.Image:
    """Courses of stone that sink into the dark. The bottom is off centre, as if seen aslant."""
    image = _flat(0)
    dice = random.Random(3)
    pen = ImageDraw.Draw(image)
    for course in range(9):
        radius = 262 * 0.9**course
        y = 256 + 26 * course * 0.94**course
        bounds = (256 - radius, y - radius, 256 + radius, y + radius)
        for n in range(18):
            start = (n + course / 2) * 20
            level = dice.uniform(110, 170) * 0.68**course
            pen.pieslice(bounds, start, start + 20, int(level) if course < 8 else 0, 0, 3)
    return ImageChops.multiply(image, _stone().point(lambda level: level * 1.8))


@attrs.frozen
class Band:
    """A texture's part of the atlas: ``copies`` of it in a column, each ``height`` high."""

    paint: Callable[[], Image.Image]
    height: int = SIDE
    copies: int = 1


# Faces that must match their neighbours start anywhere in a texture, and so need two copies.
BANDS = {
    "": Band(_flat, 256),
    "cloth": Band(_cloth, 256),
    "wood": Band(_wood, 256),
    "hide": Band(_hide, 256),
    "mist": Band(_clouds),
    "fur": Band(_fur),
    "scales": Band(_scales),
    "stone": Band(_stone),
    "mossy": Band(lambda: _mossy(_stone(), 62)),
    "frieze": Band(_frieze),
    "paving": Band(lambda: _mossy(_cut(_stone(), _courses(3, 3, 0)), 26), copies=2),
    "bricks": Band(lambda: _mossy(_cut(_stone(), _courses(3, 6, 0.5)), 20), copies=2),
    "rock": Band(lambda: _mossy(_rock(), 20), copies=2),
    "medal": Band(_medal),
    "shaft": Band(_shaft),
}
_HEIGHTS = (band.height * band.copies for band in BANDS.values())
_TOPS = dict(zip(BANDS, itertools.accumulate(_HEIGHTS, initial=0), strict=False))


def in_atlas(texture: str, downs: Sequence[float]) -> list[float]:
    """Take the heights of one face's corners on a texture that repeats to heights in the atlas."""
    band = BANDS[texture]
    top = min(downs)
    bottom = max(downs)
    start = top % 1 if top % 1 + bottom - top <= band.copies else 0
    scale = band.height * min(1, band.copies / (bottom - top or 1))
    first = _TOPS[texture] + start * band.height
    return [(first + (down - top) * scale) / ATLAS_HEIGHT for down in downs]


@functools.cache
def paint_atlas() -> bytes:
    """Return every texture in one RGBA image, which repeats from side to side.

    A software renderer samples that nearly twice as fast as an array of textures.
    """
    data = b"".join(
        band.paint().resize((SIDE, band.height)).convert("RGBA").tobytes() * band.copies
        for band in BANDS.values()
    )
    return data.ljust(SIDE * ATLAS_HEIGHT * 4, b"\x80")
