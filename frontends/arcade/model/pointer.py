"""Even out how pyglet reports the screen and the mouse on each platform.

Screens work in points, and a point is ``scale`` pixels. pyglet gives some figures in
pixels, and not the same ones everywhere.
"""

import sys

import attrs

Size = tuple[int, int]

_FRAME = (16, 100)
"""The points taken by a window's border and title, and by the task bar or the Dock."""


@attrs.define
class Pointer:
    """``platform`` is as `sys.platform` names it."""

    platform: str = sys.platform
    _part_notch: float = 0.0

    def in_pixels(self, size: Size, scale: float) -> Size:
        """Return a size in the unit of the screen's own size, and of a window's least."""
        scale = 1 if self.platform == "darwin" else scale
        return round(size[0] * scale), round(size[1] * scale)

    def room(self, screen: Size, scale: float) -> Size:
        """Return the points that a window can take of a screen, and still be seen whole."""
        scale = 1 if self.platform == "darwin" else scale
        return int(screen[0] / scale) - _FRAME[0], int(screen[1] / scale) - _FRAME[1]

    def look(self, dx: float, dy: float, scale: float, *, held: bool) -> tuple[float, float]:
        """Return how far a captured mouse went, whether or not a button is ``held``."""
        scaled = self.platform == ("win32" if held else "darwin")
        return (dx / scale, dy / scale) if scaled else (dx, dy)

    def wheel(self, x: float, y: float, turn: float, scale: float) -> tuple[float, float, float]:
        """Return where the wheel was turned, and how many notches toward the top of a page."""
        if self.platform == "win32":
            return x / scale, y / scale, turn
        return x, y, -turn if self.platform == "darwin" else turn

    def whole_notches(self, notches: float) -> int:
        """Add up a trackpad's fractions of a notch, and return the whole ones that they make."""
        total = notches + (self._part_notch if self._part_notch * notches >= 0 else 0)
        whole = int(round(total, 6))
        self._part_notch = total - whole
        return whole
