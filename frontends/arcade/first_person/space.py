"""Vectors, colours and affine maps. In the world, x is east, y is up and z is south."""

import math
import zlib
from typing import TypeAlias

from wumpus.play.maps.palette import Colour

Vec: TypeAlias = tuple[float, float, float]
Affine: TypeAlias = tuple[float, ...]
"""Three rows of four."""

ZERO: Vec = (0.0, 0.0, 0.0)
UP: Vec = (0.0, 1.0, 0.0)
WHITE: Vec = (1.0, 1.0, 1.0)
IDENTITY: Affine = (1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0)


def add(a: Vec, b: Vec, times: float = 1.0) -> Vec:
    """Return ``a + b * times``."""
    return a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times


def sub(a: Vec, b: Vec) -> Vec:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def scaled(a: Vec, times: float) -> Vec:
    return a[0] * times, a[1] * times, a[2] * times


def mix(a: Vec, b: Vec, share: float) -> Vec:
    return add(a, sub(b, a), share)


def dot(a: Vec, b: Vec) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vec, b: Vec) -> Vec:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def unit(a: Vec) -> Vec:
    """Return a vector of length 1: straight up, for one that has no direction."""
    length = math.hypot(*a)
    return scaled(a, 1 / length) if length > 1e-12 else UP


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    return max(low, min(high, value))


def toward(heading: float) -> Vec:
    """Return the level direction that lies some degrees clockwise from north."""
    return math.sin(math.radians(heading)), 0.0, -math.cos(math.radians(heading))


def bearing(way: Vec) -> float:
    """Undo `toward`."""
    return math.degrees(math.atan2(way[0], -way[2]))


def shortest(degrees: float) -> float:
    """Return the same turn, between -180 and 180."""
    return (degrees + 180) % 360 - 180


def rgb(colour: str, default: Vec = WHITE) -> Vec:
    """Read ``#rrggbb``."""
    if not colour:
        return default
    red, green, blue, _ = Colour.of(colour)
    return red / 255, green / 255, blue / 255


def chance(*key: object) -> float:
    """Return a number from 0 to 1 that looks random, and is always the same for a key."""
    hashed = zlib.crc32(repr(key).encode())
    return (hashed ^ hashed >> 15) * 2654435761 % 2**32 / 2**32


def frame_of(x: Vec, y: Vec, z: Vec, origin: Vec = ZERO) -> Affine:
    """Return the map that takes the three axes and the origin to these."""
    return (x[0], y[0], z[0], origin[0], x[1], y[1], z[1], origin[1], x[2], y[2], z[2], origin[2])


def moving(by: Vec) -> Affine:
    return (1, 0, 0, by[0], 0, 1, 0, by[1], 0, 0, 1, by[2])


def stretching(by: Vec) -> Affine:
    return (by[0], 0, 0, 0, 0, by[1], 0, 0, 0, 0, by[2], 0)


def turning(degrees: Vec, about: Vec = ZERO) -> Affine:
    """Return a turn about x, then y, then z, which leaves one point where it is."""
    x, y, z = map(math.radians, degrees)
    sx, cx, sy, cy, sz, cz = (f(angle) for angle in (x, y, z) for f in (math.sin, math.cos))
    axes = (
        (cy * cz, cy * sz, -sy),
        (sx * sy * cz - cx * sz, sx * sy * sz + cx * cz, sx * cy),
        (cx * sy * cz + sx * sz, cx * sy * sz - sx * cz, cx * cy),
    )
    return frame_of(*axes, sub(about, apply(frame_of(*axes), about)))


def leaning(way: Vec, origin: Vec = ZERO) -> Affine:
    """Return the turn that takes up to a direction, keeping the front as near as it can."""
    y = unit(way)
    x = unit(cross(y, (0, 0, 1))) if abs(y[2]) < 0.98 else unit(add((1, 0, 0), y, -y[0]))
    return frame_of(x, y, cross(x, y), origin)


def standing(at: Vec, heading: float, size: float = 1.0) -> Affine:
    """Return the map that puts a figure somewhere, with its front toward a heading."""
    x, _, z = scaled(toward(heading), size)
    return (z, 0, x, at[0], 0, size, 0, at[1], -x, 0, z, at[2])


def chain(*maps: Affine) -> Affine:
    """Return the map that applies the last of these first."""
    result = maps[0]
    for m in maps[1:]:
        rows: list[float] = []
        for start in (0, 4, 8):
            a, b, c, d = result[start : start + 4]
            rows += (
                a * m[0] + b * m[4] + c * m[8],
                a * m[1] + b * m[5] + c * m[9],
                a * m[2] + b * m[6] + c * m[10],
                a * m[3] + b * m[7] + c * m[11] + d,
            )
        result = tuple(rows)
    return result


def apply(m: Affine, point: Vec) -> Vec:
    x, y, z = point
    return (
        m[0] * x + m[1] * y + m[2] * z + m[3],
        m[4] * x + m[5] * y + m[6] * z + m[7],
        m[8] * x + m[9] * y + m[10] * z + m[11],
    )
