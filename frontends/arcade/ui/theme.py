"""The colours and type of the window."""

from typing import NamedTuple, TypeAlias

from wumpus.play.maps import palette

Colour: TypeAlias = tuple[int, int, int, int]

NIGHT: Colour = (9, 11, 16, 255)
PANEL: Colour = (20, 23, 31, 255)
RAISED: Colour = (32, 37, 49, 255)
HOVER: Colour = (47, 54, 70, 255)
LINE: Colour = (54, 61, 78, 255)
GLASS: Colour = (9, 11, 16, 205)
INK: Colour = (236, 231, 219, 255)
MUTED: Colour = (156, 163, 178, 255)
GOLD: Colour = (242, 199, 68, 255)
PALE_GOLD: Colour = (255, 221, 120, 255)
RED: Colour = (240, 122, 102, 255)
GREEN: Colour = (111, 207, 143, 255)
BLUE: Colour = (143, 196, 240, 255)
MEDALS: dict[str, Colour] = {
    "solved": (205, 135, 84, 255),
    "proved": (200, 208, 222, 255),
    "unaided": GOLD,
}


class TextStyle(NamedTuple):
    """A font, with its height in the canvas's units."""

    size: float
    bold: bool = False
    face: str = "Liberation Sans"

    @property
    def leading(self) -> float:
        """The distance from one line to the next."""
        return round(self.size * 1.36)


LOGO = TextStyle(48, True, "Liberation Serif")
BANNER = TextStyle(32, True, "Liberation Serif")
HEADING = TextStyle(23, True, "Liberation Serif")
FIGURE = TextStyle(20, True)
BODY = TextStyle(15)
STRONG = TextStyle(15, True)
SMALL = TextStyle(13)
CODE = TextStyle(14, face="Liberation Mono")
LABEL = TextStyle(12, True)


def colour_of(text: str, default: Colour = INK) -> Colour:
    """Read a pack's ``#rrggbb``, made light enough to be read on a panel."""
    if not text:
        return default
    red, green, blue, _ = colour = palette.Colour.of(text)
    lift = max(0, 120 - round(colour.brightness))
    return min(255, red + lift), min(255, green + lift), min(255, blue + lift), 255


def faded(colour: Colour, opacity: float) -> Colour:
    return colour[0], colour[1], colour[2], round(colour[3] * max(0.0, min(1.0, opacity)))
