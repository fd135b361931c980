"""The colours of maps."""

import re
from typing import NamedTuple


class Colour(NamedTuple):
    """Red, green and blue from 0 to 255, and opacity from 0 to 1."""

    red: int
    green: int
    blue: int
    opacity: float = 1.0

    @classmethod
    def of(cls, written: str, default: str = "#c8c8c8") -> "Colour":
        """Read ``#rrggbb``. Anything else gives the default."""
        if not re.fullmatch("#[0-9a-fA-F]{6}", written):
            written = default
        return cls(*bytes.fromhex(written[1:]))

    def mixed(self, other: "Colour", share: float) -> "Colour":
        """Return the colour that lies a share of the way to another."""
        red, green, blue = (
            round(a + (b - a) * share) for a, b in zip(self[:3], other[:3], strict=True)
        )
        return Colour(red, green, blue, self.opacity)

    def faded(self, opacity: float) -> "Colour":
        """Return the colour with a share of its opacity."""
        return Colour(self.red, self.green, self.blue, self.opacity * opacity)

    @property
    def brightness(self) -> float:
        """How light it looks, from 0 to 255."""
        return 0.3 * self.red + 0.59 * self.green + 0.11 * self.blue

    @property
    def hex(self) -> str:
        return f"#{bytes(self[:3]).hex()}"


WHITE = Colour(255, 255, 255)
NIGHT = Colour.of("#101119")
INK = Colour.of("#0a0a0f")
FOG = Colour.of("#191b27")
UNVISITED = Colour.of("#252939")
MIST = Colour.of("#565e7c")
DIM = Colour.of("#a9b0c9")
PAPER = Colour.of("#f6eed8")
TORCH = Colour.of("#ffc55c")
CURSOR = Colour.of("#7fe0ff")
AIM = Colour.of("#ff8f5a")
SAFE = Colour.of("#7fdc9c")
DANGER = Colour.of("#ff5d52")
LIT = Colour.of("#ff9be0")
MARK = Colour.of("#f0dc8c")
