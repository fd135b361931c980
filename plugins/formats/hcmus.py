"""The maps of the HCMUS course: a size, then rows of cells joined by dots."""

import functools
import itertools
import re
from typing import Any

from wumpus.core import LONGEST_SIDE, Grid, Place, WorldFile, place_name
from wumpus.plugins.formats.reading import Faults, filled_lines

_THINGS = {
    "W": "wumpus", "P": "pit", "G": "gold", "C": "gold", "P_G": "gas", "H_P": "potion",
    "A": "player",
}  # fmt: skip
_SIGNS = {"S": "wumpus", "B": "pit", "W_H": "gas", "G_L": "potion"}
_MARK = re.compile(r"P_G|H_P|W_H|G_L|[^-_\s]")
_ROW = r"[-_,/\w \t]*+\.[-_,/.\w \t]*+$"
_START = re.compile(rf"\s*+(?:[0-9]++[ \t]*+\n\s*+{_ROW}|(?:[-A-Z_,/]*+\.){{3}})", re.M)
_LONGEST_CELL = 60
_MOST_NAMED = 4


class HcmusMap:
    """``W`` wumpus, ``P`` pit, ``G`` or ``C`` gold, ``A`` start, ``P_G`` gas, ``H_P`` potion."""

    def recognises(self, text: str) -> bool:
        return bool(_START.match(text))

    def read(self, text: str, name: str) -> WorldFile:
        return _Reading(text, name).world()


@functools.lru_cache(maxsize=256)
def _marks_in(cell: str) -> tuple[str, ...]:
    """Letters run together count once each. Those with a comma or slash between may repeat."""
    parts = re.split("[,/]", cell.upper())
    return tuple(mark for part in parts for mark in dict.fromkeys(_MARK.findall(part)))


class _Reading:
    def __init__(self, text: str, name: str) -> None:
        self.faults, self.lines = Faults(name), filled_lines(text)
        self.first, header = next(self.lines, (1, ""))
        if not re.fullmatch(r"\s*[0-9]{1,9}", header):
            raise self.faults.fatal(self.first, "the size must come first. Add a line such as: 10")
        self.size = int(header)
        if not 2 <= self.size <= LONGEST_SIDE:
            limit = f"it must be from 2 to the limit of {LONGEST_SIDE}"
            raise self.faults.fatal(self.first, f"the size is {self.size}, and {limit}.")
        self.line_of_row: dict[int, int] = {}
        self.found: dict[str, list[Place]] = {name: [] for name in (*_THINGS.values(), *_SIGNS)}

    def world(self) -> WorldFile:
        self._read_rows()
        found = self.found
        if len(found["player"]) > 1:
            cause = f"there is a second A, at {place_name(found['player'][1])}"
            self.faults.error(self._line(found["player"][1]), f"{cause}. Keep one start.")
        self.faults.raise_any()
        found["player"] = found["player"] or [(1, 1)]
        self._doubt()
        things = {kind: _placed(found[kind]) for kind in _THINGS.values()}
        topology = {"rule": "grid", "width": self.size, "height": self.size, "rows": []}
        lines = {f"things.{kind}": self._line(found[kind][0]) for kind in things if found[kind]}
        return WorldFile(
            "hcmus",
            {"topology": topology, "things": things},
            warnings=tuple(self.faults.warnings),
            lines=lines | {"topology": self.first},
        )

    def _line(self, square: Any) -> int:
        return self.line_of_row[square[1]]

    def _read_rows(self) -> None:
        size, rows = self.size, list(itertools.islice(self.lines, self.size + 1))
        if len(rows) > size:
            cause = f"this is row {size + 1} of a map of size {size}"
            self.faults.error(rows.pop()[0], f"{cause}. Remove it, or change the size.")
        elif len(rows) < size:
            cause = f"the map ends after {len(rows)} rows, and {size} are needed"
            last = rows[-1][0] if rows else self.first
            self.faults.error(last, f"{cause}. Add rows, or change the size.")
        for y, (line, row) in zip(range(size, 0, -1), rows, strict=False):
            self.line_of_row[y] = line
            cells = row.count(".") + 1
            if cells == size or (cells == size + 1 and row.endswith(".")):
                for x, cell in enumerate(row.split("."), 1):
                    self._read_cell(cell.strip(), (x, y), line)
            else:
                cause = f"this row has {cells} cells, and {size} are needed"
                self.faults.error(
                    line, f"{cause}. Join them with dots, and write - for an empty one."
                )

    def _read_cell(self, cell: str, square: Place, line: int) -> None:
        if len(cell) > _LONGEST_CELL:
            cause = f"the cell {place_name(square)} is over the limit of {_LONGEST_CELL} characters"
            self.faults.error(line, f"{cause}. Put less in it.")
            return
        for mark in _marks_in(cell):
            if mark not in _THINGS and mark not in _SIGNS:
                cause = f"{mark!r} in the cell {place_name(square)} is no thing or percept"
                self.faults.error(line, f"{cause}. Use W, P, G, A, B, S, P_G, H_P or -.")
                return
            self.found[_THINGS.get(mark, mark)].append(square)

    def _doubt(self) -> None:
        found, start = self.found, self.found["player"][0]
        if not found["wumpus"]:
            self.faults.warn(self.first, "the map has no wumpus. Put a W in some cell.")
        for kind in ("wumpus", "pit", "gas"):
            if start in found[kind]:
                cause = f"the start, {place_name(start)}, holds a {kind}, which only a return meets"
                self.faults.warn(self._line(start), f"{cause}. Move it, or put an A elsewhere.")
        exits = Grid(self.size, self.size).exits
        is_later_form = found["gas"] or found["potion"]  # That one lists only the things.
        for sign, kind in _SIGNS.items():
            marked, sources = set(found[sign]), set(found[kind])
            due = {to for source in sources for to in exits(source)}
            self._warn_of(marked - due - sources, f"{sign} is marked with no {kind} beside it")
            if marked or not is_later_form:
                self._warn_of(due - marked - sources, f"{sign} is not marked beside a {kind}")

    def _warn_of(self, squares: set[Place], cause: str) -> None:
        if squares:
            ordered = sorted(squares, key=lambda square: (self._line(square), square))
            named = ", ".join(map(place_name, ordered[:_MOST_NAMED]))
            more = f" and {len(ordered) - _MOST_NAMED} more" * (len(ordered) > _MOST_NAMED)
            outcome = "Such marks are ignored: percepts come from the things."
            self.faults.warn(self._line(ordered[0]), f"{cause}, at {named}{more}. {outcome}")


def _placed(squares: list[Any]) -> dict[str, Any]:
    if not squares:
        return {"at": [], "absent": True}
    return {"at": [*map(list, squares)], "count": len(squares)}
