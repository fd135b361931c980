"""Tile maps: a width and a height, then rows of tiles. Cal Poly's ``.sbm`` files are these."""

import itertools
import re

from wumpus.core import LONGEST_SIDE, WorldFile
from wumpus.plugins.formats.layout import squares_of
from wumpus.plugins.formats.reading import Faults, filled_lines

_HEADER = re.compile(
    r"\s*([0-9]{1,12})(?:[ \t]*+[,;xX][ \t]*+|[ \t]++)([0-9]{1,12})[ \t,;]*+$", re.M
)
_SYMBOLS = {"player": "S", "gold": "G", "minion": "1", "pit": "2", "wumpus": "5"}


class TileMap:
    """``S`` start, ``G`` goal, ``1`` minion, ``2`` pit, ``5`` wumpus, ``X`` wall, ``-`` floor."""

    writes = "grid"
    suffix = ".map"

    def recognises(self, text: str) -> bool:
        return bool(_HEADER.match(text) or re.match(r"(?i)\s*+[-SGX125]{3,}[ \t]*\n", text))

    def write(self, world: WorldFile) -> str:
        shape = world.overlay["topology"]
        tiles = [list(row) for row in shape["rows"] or ["-" * shape["width"]] * shape["height"]]
        for kind, symbol in _SYMBOLS.items():
            for x, y in squares_of(world, kind):
                tiles[-y][x - 1] = symbol
        lines = [f"{shape['width']}, {shape['height']}", *map("".join, tiles)]
        return "\n".join(lines) + "\n"

    def read(self, text: str, name: str) -> WorldFile:
        faults, lines = Faults(name), filled_lines(text)
        first, header = next(lines)
        size = _HEADER.match(header)
        if size is None:
            raise faults.fatal(
                first, "the width and height must come first. Add a line such as: 5, 3"
            )
        width, height = int(size[1]), int(size[2])
        if not (0 < width <= LONGEST_SIDE and 0 < height <= LONGEST_SIDE):
            limit = f"each side must be from 1 to the limit of {LONGEST_SIDE}"
            raise faults.fatal(first, f"the map is {width}x{height}, and {limit}.")
        rows = list(itertools.islice(lines, height + 1))
        if len(rows) > height:
            cause = f"this is row {height + 1}, column 1, of a map {height} high"
            faults.error(rows.pop()[0], f"{cause}. Remove it, or change the height.")
        elif len(rows) < height:
            cause = f"the map ends after {len(rows)} rows, and {height} are needed"
            faults.error(
                rows[-1][0] if rows else first, f"{cause}. Add rows, or change the height."
            )
        for line, row in rows:
            self._check_row(line, row, width, faults)
        found = {symbol: self._only(symbol, rows, first, faults) for symbol in "SG"}
        faults.raise_any()
        overlay = {
            "level_title": re.split(r"[\\/]", name)[-1].rsplit(".", 1)[0],
            "topology": {"rule": "grid", "rows": [row.strip().upper() for _, row in rows]},
            "things": {kind: {"symbol": symbol, "at": []} for kind, symbol in _SYMBOLS.items()},
        }
        places = {"topology": first, "things.player": found["S"], "things.gold": found["G"]}
        return WorldFile("world3d", overlay, lines=places)

    def _check_row(self, line: int, row: str, width: int, faults: Faults) -> None:
        tiles = row.lstrip()
        indent = len(row) - len(tiles)
        if stray := re.search(r"[^-SGXsgx125]", tiles):
            cause = f"{stray[0]!r} at line {line}, column {indent + stray.start() + 1}, is no tile"
            faults.error(line, f"{cause}. Use S, G, 1, 2, 5, X or -.")
        elif len(tiles) != width:
            column = indent + min(len(tiles), width) + 1
            cause = f"line {line} has {len(tiles)} tiles, and {width} are needed"
            faults.error(line, f"{cause}. Mend the row at column {column}, or change the width.")

    def _only(self, symbol: str, rows: list[tuple[int, str]], first: int, faults: Faults) -> int:
        """Return the line of a symbol that must stand exactly once."""
        found = (
            (line, at.start() + 1) for line, row in rows for at in re.finditer(symbol, row, re.I)
        )
        places = list(itertools.islice(found, 2))
        if not places:
            faults.error(first, f"the map has no {symbol}. Put exactly one in some row and column.")
        elif len(places) > 1:
            line, column = places[1]
            faults.error(
                line, f"there is a second {symbol} at line {line}, column {column}. Keep one."
            )
        return places[0][0] if places else first
