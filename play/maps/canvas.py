"""What a map is drawn on."""

import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

import attrs

from wumpus.core import PLAYER, Look, Place, Presentation, printable
from wumpus.play.maps.figures import STOCK, TOKEN, Figure
from wumpus.play.maps.palette import INK, Colour


class Canvas:
    """Takes shapes, back to front. Lengths are in the units of the plan."""

    def box(
        self, centre: complex, size: complex, colour: Colour, radius: float = 0, line: float = 0
    ) -> None:
        """Fill a rectangle with rounded corners, or outline it with a ``line`` that wide."""
        raise NotImplementedError

    def line(self, points: Sequence[complex], width: float, colour: Colour) -> None:
        """Draw a line with round ends."""
        raise NotImplementedError

    def figure(
        self, figure: Figure, centre: complex, size: float, colour: Colour, turn: complex = 1
    ) -> None:
        """Draw a figure in a square of this size, with its east turned to a direction."""
        raise NotImplementedError

    def text(
        self,
        text: str,
        at: complex,
        size: float,
        colour: Colour,
        anchor: Literal["start", "middle"] = "middle",
    ) -> None:
        """Write one line, whose capitals are centred on the height of ``at``."""
        raise NotImplementedError

    def glow(self, centre: complex, radius: float, colour: Colour) -> None:
        """Shed a soft light, if this canvas can."""

    @contextmanager
    def naming(self, what: str, *places: Place) -> Iterator[None]:
        """Say which ``place`` or ``tunnel`` the shapes inside belong to, if this canvas cares."""
        yield

    def disc(self, centre: complex, radius: float, colour: Colour, line: float = 0) -> None:
        """Fill a circle, or outline it."""
        self.box(centre, 2 * radius * (1 + 1j), colour, radius, line)

    def thing(self, look: Look, centre: complex, size: float, opacity: float = 1) -> None:
        """Draw a kind of thing."""
        colour = Colour.of(look.colour).faded(opacity)
        self.figure(STOCK.get(look.shape, TOKEN), centre, size, colour)
        if look.shape not in STOCK:
            self.text(look.glyph, centre, size * 0.5, INK.faded(opacity))


def look_of(presentation: Presentation, kind: str) -> Look:
    """Return the look of a kind of thing. The player is a hunter, unless the pack says not."""
    look = presentation.look(kind)
    return attrs.evolve(look, shape="hunter") if kind == PLAYER and not look.shape else look


def text_width(text: str, size: float) -> float:
    """Return about how wide a line is. It errs on the wide side."""
    return size * sum(_letter_width(c) for c in text)


def _letter_width(letter: str) -> float:
    if not letter.isascii():
        return 1.0 if unicodedata.east_asian_width(letter) in "WF" else 0.7
    if letter in " ,.:;!'[]fijlrt":
        return 0.33
    return 0.9 if letter in "%@MWmw" else 0.6


def shortened(text: str, most: int) -> str:
    """Return a stranger's text as one printable line of at most some characters."""
    text = " ".join(printable(text[: 4 * most]).split())
    return text if len(text) <= most else text[: most - 1] + "…"
