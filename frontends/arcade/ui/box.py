"""A rectangle that is laid out by cutting pieces off it."""

from typing import NamedTuple


class ScreenBox(NamedTuple):
    """In the canvas's units, from the top left."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset(self, across: float, down: float | None = None) -> "ScreenBox":
        down = across if down is None else down
        return ScreenBox(
            self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down
        )

    def centred(self, width: float, height: float) -> "ScreenBox":
        """Return a box of at most this size in the middle of this one."""
        return self.inset(max(0, self.width - width) / 2, max(0, self.height - height) / 2)

    def below(self, height: float) -> "ScreenBox":
        """Return what is left under a strip at the top."""
        return ScreenBox(self.x, self.y + height, self.width, self.height - height)

    def cut_top(self, height: float, gap: float = 0) -> tuple["ScreenBox", "ScreenBox"]:
        """Return the piece and the rest, as the other cuts do."""
        return self._replace(height=height), self.below(height + gap)

    def cut_bottom(self, height: float, gap: float = 0) -> tuple["ScreenBox", "ScreenBox"]:
        return self.below(self.height - height), self._replace(height=self.height - height - gap)

    def cut_left(self, width: float, gap: float = 0) -> tuple["ScreenBox", "ScreenBox"]:
        rest = self._replace(x=self.x + width + gap, width=self.width - width - gap)
        return self._replace(width=width), rest

    def cut_right(self, width: float, gap: float = 0) -> tuple["ScreenBox", "ScreenBox"]:
        piece = self._replace(x=self.right - width, width=width)
        return piece, self._replace(width=self.width - width - gap)
