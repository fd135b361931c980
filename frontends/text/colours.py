"""Write in colour. Only a terminal imports this, since rich is slow to load."""

import functools
import re

from rich.console import Console
from rich.style import Style
from rich.text import Text

from wumpus.frontends.text.spans import BOLD, DIM, Line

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
    found = re.search(r"#([0-9a-fA-F]{6})", words)
    colour = _legible(*bytes.fromhex(found[1])) if found else None
    return Style(color=colour, bold=BOLD in words or None, dim=DIM in words or None)


def _legible(red: int, green: int, blue: int) -> str | None:
    """Tone a colour to read on light and dark backgrounds. Near white or black is left plain."""
    if min(red, green, blue) > 185 or max(red, green, blue) < 60:
        return None
    scale = min(1, _BRIGHTEST / (0.3 * red + 0.59 * green + 0.11 * blue))
    return "#" + bytes(int(part * scale) for part in (red, green, blue)).hex()
