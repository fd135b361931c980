"""The sizes that a window or a picture may have."""

import re

from wumpus.core import WumpusError

SMALLEST = (640, 400)
LARGEST = (7680, 4320)


def parse_size(text: str) -> tuple[int, int]:
    """Read ``1280x720``, or raise `WumpusError`."""
    if found := re.fullmatch(r"(\d{1,5})x(\d{1,5})", text.strip().lower()):
        width, height = int(found[1]), int(found[2])
        if SMALLEST[0] <= width <= LARGEST[0] and SMALLEST[1] <= height <= LARGEST[1]:
            return width, height
    limits = "from {}x{} to {}x{}".format(*SMALLEST, *LARGEST)
    raise WumpusError(f"--size takes a width and a height {limits}, not {text[:40]!r}.")
