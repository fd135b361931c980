"""Write in colour. Only a terminal imports this, since rich is slow to load."""

import functools

from rich.console import Console
from rich.style import Style
from rich.text import Text

from wumpus.play.maps.palette import Colour
from wumpus.play.words.spans import BOLD, DIM, Line

_BRIGHTEST = 175


class Painter:
    """Writes lines in the best colours that the terminal has."""

    def __init__(self) -> None:
        self._console = Console(soft_wrap=True)

    def write(self, line: Line) -> None:
        """Write part of a line. Its text is never read as markup."""
        parts = ((text, _style(style)) for text, style in line)
        self._console.print(Text.assemble(*parts), end="")


@functools.cache
def _style(words: str) -> Style:
    written = next((word for word in words.split() if word.startswith("#")), "")
    colour = _legible(Colour.of(written, "#000000"))
    return Style(color=colour, bold=BOLD in words or None, dim=DIM in words or None)


def _legible(colour: Colour) -> str | None:
    """Tone a colour to read on light and dark backgrounds. Near white or black is left plain."""
    if min(colour[:3]) > 185 or max(colour[:3]) < 60:
        return None
    return colour.mixed(Colour(0, 0, 0), max(0, 1 - _BRIGHTEST / colour.brightness)).hex
