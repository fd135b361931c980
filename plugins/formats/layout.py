"""Where the things of a course's grid lie, as several formats give them."""

from collections.abc import Mapping
from typing import Any

from wumpus.core import LONGEST_SIDE, WorldFile
from wumpus.plugins.formats.reading import Faults

KINDS = ("wumpus", "gold", "pit")


class GridLayout:
    """A grid whose size is given on a ``line``. Squares are counted from [1,1]."""

    def __init__(self, faults: Faults, line: int, width: int, height: int) -> None:
        if not (0 < width <= LONGEST_SIDE and 0 < height <= LONGEST_SIDE):
            limit = f"each side must be from 1 to the limit of {LONGEST_SIDE}"
            raise faults.fatal(line, f"the grid is {width}x{height}, and {limit}.")
        self.width = width
        self.height = height
        self.first_line = line
        self.start = (1, 1)
        self.places: dict[str, dict[tuple[int, int], None]] = {kind: {} for kind in KINDS}
        self._faults = faults
        self._lines = {"topology": line}

    def put(self, kind: str, x: int, y: int, line: int) -> bool:
        """Place a thing, and say whether it is inside the grid."""
        self._lines.setdefault(f"things.{kind}", line)
        inside = 0 < x <= self.width and 0 < y <= self.height
        if inside:
            self.places[kind][x, y] = None
        return inside

    def put_inside(self, kind: str, x: int, y: int, line: int) -> None:
        """Place a thing. It is an error if that is outside the grid."""
        if not self.put(kind, x, y, line):
            where = f"[{x},{y}], outside the {self.width}x{self.height} grid"
            self._faults.error(line, f"this puts a {kind} at {where}. Use 1 to {self.width}.")

    def world(self, pack: str) -> WorldFile:
        """Return it as a world that ``pack`` plays. Raises `InputError` if there were errors."""
        self._faults.raise_any()
        things: dict[str, Any] = {kind: placed(list(self.places[kind])) for kind in KINDS}
        things = {"player": {"at": [list(self.start)]}} | things
        topology = {"rule": "grid", "width": self.width, "height": self.height, "rows": []}
        overlay = {"topology": topology, "things": things}
        return WorldFile(pack, overlay, None, tuple(self._faults.warnings), self._lines)


def squares_of(world: WorldFile, kind: str) -> list[tuple[int, int]]:
    """Return where a world that is being written has a kind."""
    return [(x, y) for x, y in world.overlay["things"].get(kind, {}).get("at", ())]


def cells_of(world: WorldFile, marks: Mapping[str, str]) -> list[list[list[str]]]:
    """Return the rows of a grid, the top one first. A cell has the mark of each thing in it."""
    shape = world.overlay["topology"]
    rows: list[list[list[str]]] = [
        [[] for _ in range(shape["width"])] for _ in range(shape["height"])
    ]
    for kind, mark in marks.items():
        for x, y in squares_of(world, kind):
            rows[-y][x - 1].append(mark)
    return rows


def placed(squares: list[Any]) -> dict[str, Any]:
    """Return the keys that put a kind of thing on some squares, or nowhere."""
    if not squares:
        return {"at": [], "absent": True}
    return {"at": [*map(list, squares)], "count": len(squares)}
