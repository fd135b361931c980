"""The maps of the HCMUS course: perhaps a size, then rows of cells joined by dots."""

import functools
import itertools
import re
from typing import Any

from wumpus.core import LONGEST_SIDE, Grid, Place, WorldFile, place_name
from wumpus.plugins.formats.layout import cells_of, placed
from wumpus.plugins.formats.reading import Faults, filled_lines

_THINGS = {
    "W": "wumpus", "P": "pit", "G": "gold", "C": "gold", "P_G": "gas", "H_P": "potion",
    "A": "player",
}  # fmt: skip
_PERCEPTS = {"S": "wumpus", "B": "pit", "W_H": "gas", "G_L": "potion"}
_MARK = re.compile(r"P_G|H_P|W_H|G_L|[^-_\s]")
_ROW = r"[-_,/\w \t]*+\.[-_,/.\w \t]*+$"
_FILLED_CELL = r"[-_ABCGHLPSW][-_ABCGHLPSW,/]*+"
_FULL_ROW = rf"{_FILLED_CELL}(?:\.{_FILLED_CELL})++\.?[ \t]*+$"
_START = re.compile(rf"\s*+(?:[0-9]++[ \t]*+\n\s*+{_ROW}|{_FULL_ROW})", re.M)
_LONGEST_CELL = 60
_MOST_NAMED = 4


class HcmusMap:
    """``W`` wumpus, ``P`` pit, ``G`` or ``C`` gold, ``A`` start, ``P_G`` gas, ``H_P`` potion."""

    writes = "grid"
    suffix = ".txt"

    def recognises(self, text: str) -> bool:
        return bool(_START.match(text))

    def write(self, world: WorldFile) -> str:
        # Of two marks for one kind, the first is the usual one.
        rows = cells_of(world, {kind: mark for mark, kind in reversed(_THINGS.items())})
        lines = [".".join(",".join(cell) or "-" for cell in row) for row in rows]
        return "\n".join([str(len(rows)), *lines]) + "\n"

    def read(self, text: str, name: str) -> WorldFile:
        return _MapReader(text, name).world()


@functools.lru_cache(maxsize=256)
def _marks_in(cell: str) -> tuple[str, ...]:
    """Letters run together count once each. Those with a comma or slash between may repeat."""
    parts = re.split("[,/]", cell.upper())
    return tuple(mark for part in parts for mark in dict.fromkeys(_MARK.findall(part)))


class _MapReader:
    def __init__(self, text: str, name: str) -> None:
        self.faults = Faults(name)
        self.lines = filled_lines(text)
        self.first, header = next(self.lines, (1, ""))
        if re.fullmatch(r"\s*[0-9]{1,9}", header):
            self.size = int(header)
        else:  # Many teams leave the size out.
            self.size = header.rstrip(".").count(".") + 1
            self.lines = filled_lines(text)
        if not 2 <= self.size <= LONGEST_SIDE:
            limit = f"it must be from 2 to the limit of {LONGEST_SIDE}"
            raise self.faults.fatal(self.first, f"the size is {self.size}, and {limit}.")
        self.line_of_row: dict[int, int] = {}
        self.found: dict[str, list[Place]] = {name: [] for name in (*_THINGS.values(), *_PERCEPTS)}

    def world(self) -> WorldFile:
        self._read_rows()
        found = self.found
        if len(found["player"]) > 1:
            cause = f"there is a second A, at {place_name(found['player'][1])}"
            self.faults.error(self._line(found["player"][1]), f"{cause}. Keep one start.")
        self.faults.raise_any()
        found["player"] = found["player"] or [(1, 1)]
        self._warn_of_oddities()
        things = {kind: placed(found[kind]) for kind in _THINGS.values()}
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
        size = self.size
        rows = list(itertools.islice(self.lines, self.size + 1))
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
            if mark not in _THINGS and mark not in _PERCEPTS:
                cause = f"{mark!r} in the cell {place_name(square)} is no thing or percept"
                self.faults.error(line, f"{cause}. Use W, P, G, A, B, S, P_G, H_P or -.")
                return
            self.found[_THINGS.get(mark, mark)].append(square)

    def _warn_of_oddities(self) -> None:
        found = self.found
        start = self.found["player"][0]
        if not found["wumpus"]:
            self.faults.warn(self.first, "the map has no wumpus. Put a W in some cell.")
        for kind in ("wumpus", "pit", "gas"):
            if start in found[kind]:
                cause = f"the start, {place_name(start)}, holds a {kind}, which only a return meets"
                self.faults.warn(self._line(start), f"{cause}. Move it, or put an A elsewhere.")
        exits = Grid(self.size, self.size).exits
        for percept, kind in _PERCEPTS.items():
            marked, sources = set(found[percept]), set(found[kind])
            due = {to for source in sources for to in exits(source)}
            self._warn_of(marked - due - sources, f"{percept} is marked with no {kind} beside it")
            if marked:  # Many maps list only the things.
                self._warn_of(due - marked - sources, f"{percept} is not marked beside a {kind}")

    def _warn_of(self, squares: set[Place], cause: str) -> None:
        if squares:
            ordered = sorted(squares, key=lambda square: (self._line(square), square))
            named = ", ".join(map(place_name, ordered[:_MOST_NAMED]))
            more = f" and {len(ordered) - _MOST_NAMED} more" if len(ordered) > _MOST_NAMED else ""
            outcome = "Such marks are ignored: percepts come from the things."
            self.faults.warn(self._line(ordered[0]), f"{cause}, at {named}{more}. {outcome}")
