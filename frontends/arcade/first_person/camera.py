"""An eye in the world, and how it maps the world onto a picture."""

import math

from wumpus.frontends.arcade.first_person.space import (
    UP,
    Affine,
    Vec,
    add,
    cross,
    dot,
    frame_of,
    scaled,
    sub,
    toward,
)

_NEAR = 0.03
_FAR = 120.0
# Tangents of half the field of view. A narrow picture sees higher, and a very wide one less high.
_HALF_HEIGHT = 0.56
_LEAST_HALF_WIDTH = 0.92
_MOST_HALF_WIDTH = 1.4


class PerspectiveCamera:
    """Angles are in degrees. ``aspect`` is the picture's width over its height."""

    def __init__(self, eye: Vec, heading: float, pitch: float, roll: float, aspect: float) -> None:
        self.eye = eye
        self.heading = heading
        pitch, roll = math.radians(pitch), math.radians(roll)
        self.forward = add(scaled(toward(heading), math.cos(pitch)), UP, math.sin(pitch))
        level = toward(heading + 90)
        self.right = add(scaled(level, math.cos(roll)), cross(level, self.forward), math.sin(roll))
        self.up = cross(self.right, self.forward)
        self.half_width = min(max(_HALF_HEIGHT * aspect, _LEAST_HALF_WIDTH), _MOST_HALF_WIDTH)
        self.half_height = self.half_width / aspect

    def matrix(self) -> list[float]:
        """Return the map from offsets from the eye to clip space, column by column."""
        depth = (_FAR + _NEAR) / (_FAR - _NEAR)
        columns = [
            (right / self.half_width, up / self.half_height, forward * depth, forward)
            for right, up, forward in zip(self.right, self.up, self.forward, strict=True)
        ]
        return [*columns[0], *columns[1], *columns[2], 0, 0, -_NEAR * (1 + depth), 0]

    def holding(self) -> Affine:
        """Return the map that puts things before the eye: x right, y up, and z backward."""
        return frame_of(self.right, self.up, scaled(self.forward, -1), self.eye)

    def project(self, point: Vec) -> Vec:
        """Return where a point is seen, from -1 to 1 each way, and how far ahead it is."""
        offset = sub(point, self.eye)
        depth = dot(offset, self.forward)
        x, y = dot(offset, self.right) / self.half_width, dot(offset, self.up) / self.half_height
        return x / max(depth, _NEAR), y / max(depth, _NEAR), depth

    def sees(self, point: Vec, radius: float) -> bool:
        """Say whether any of a ball may lie within the picture."""
        offset = sub(point, self.eye)
        depth = dot(offset, self.forward)
        wide = self.half_width
        high = self.half_height
        return abs(dot(offset, self.right)) - depth * wide < radius * math.hypot(1, wide) and (
            abs(dot(offset, self.up)) - depth * high < radius * math.hypot(1, high)
        )
