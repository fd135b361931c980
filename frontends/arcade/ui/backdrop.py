"""The menu's picture: a tunnel, with something at the end of it."""

import math
import random
from functools import cache

import arcade
from PIL import Image, ImageDraw, ImageFilter

from wumpus.frontends.arcade.ui import theme

_SIDE = 1400
_RINGS = 9
_LAMPLIGHT = (84, 66, 58)


@cache
def tunnel() -> arcade.Texture:
    """Return a square that fades at its edges into the window's background."""
    night = theme.NIGHT[:3]
    dice = random.Random(1973)
    image = Image.new("RGB", (_SIDE, _SIDE), night)
    pen = ImageDraw.Draw(image)
    for ring in range(_RINGS):
        light = math.sin(math.pi * (ring + 1) / _RINGS) ** 2 * (0.35 + 0.08 * ring)
        shade = tuple(round(a + (b - a) * light) for a, b in zip(night, _LAMPLIGHT, strict=True))
        pen.polygon(_arch(dice, _SIDE * 0.46 * 0.815**ring), shade)
    _paint_eyes(image)
    smooth = image.filter(ImageFilter.GaussianBlur(0.8)).convert("RGBA")
    return arcade.Texture(
        smooth, hash="menu-tunnel", hit_box_algorithm=arcade.hitbox.algo_bounding_box
    )


def _arch(dice: random.Random, radius: float) -> list[tuple[float, float]]:
    points = []
    for step in range(64):
        angle = step * math.tau / 64
        across, down = math.cos(angle), math.sin(angle)
        x, y = across * dice.uniform(0.95, 1.03), min(0.72, down) * dice.uniform(0.96, 1.03)
        if step % 2 and abs(down) > 0.55 and dice.random() < 0.6:
            y -= math.copysign(dice.uniform(0.06, 0.3 if down < 0 else 0.16), down)
        points.append((_SIDE / 2 + x * radius, _SIDE / 2 + y * radius))
    return points


def _paint_eyes(image: Image.Image) -> None:
    size = 200
    eyes = Image.new("L", (size * 4, size * 4))
    pen = ImageDraw.Draw(eyes)
    for side in (-1, 1):
        x, y = size * 2 + side * 125, size * 2
        pen.ellipse((x - 72, y - 50, x + 72, y + 50), 255)
        pen.polygon([(x - side * 90, y + 14), (x + side * 90, y - 62), (x - side * 90, y - 90)], 0)
        pen.ellipse((x - 10, y - 40, x + 10, y + 38), 0)
    eyes = eyes.resize((size, size), Image.Resampling.LANCZOS)
    corner = ((_SIDE - size) // 2,) * 2
    for colour, mask in (
        ((230, 90, 30), eyes.filter(ImageFilter.GaussianBlur(14))),
        (theme.GOLD[:3], eyes),
    ):
        image.paste(Image.new("RGB", eyes.size, colour), corner, mask)
