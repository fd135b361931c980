"""``.lay`` files: rows of cells with commas between them, the top row first."""

import itertools
import re

import msgspec

from wumpus.core import LONGEST_SIDE, WorldFile
from wumpus.plugins.formats.layout import GridLayout, cells_of
from wumpus.plugins.formats.reading import Faults, filled_lines

_KINDS = {"W": "wumpus", "P": "pit", "G": "gold"}
_CELL = r"[ \t]*+(?:\.++|[WPGA]++)[ \t]*+"
_FIRST_ROW = re.compile(rf"\s*+{_CELL}(?:,{_CELL})++,?[ \t]*+$", re.MULTILINE)
# The course's scenarios start so. Other courses' agents take it that they face east.
_FACING_NORTH = {"things": {"player": {"facing": 0}}}


class LayWorld:
    """A cell holds any of ``W`` wumpus, ``P`` pit, ``G`` gold and ``A`` start, or else ``.``."""

    writes = "grid"
    suffix = ".lay"

    def recognises(self, text: str) -> bool:
        return bool(_FIRST_ROW.match(text))

    def write(self, world: WorldFile) -> str:
        marks = {kind: letter for letter, kind in _KINDS.items()} | {"player": "A"}
        rows = cells_of(world, marks)
        return "".join(",".join("".join(cell) or "." for cell in row) + "\n" for row in rows)

    def read(self, text: str, name: str) -> WorldFile:
        faults = Faults(name)
        lines = itertools.islice(filled_lines(text), LONGEST_SIDE + 1)
        rows = [(line, row.upper().removesuffix(",").split(",")) for line, row in lines]
        layout = GridLayout(faults, rows[0][0], len(rows[0][1]), len(rows))
        has_start = False
        for y, (line, cells) in zip(range(layout.height, 0, -1), rows, strict=True):
            if len(cells) != layout.width:
                cause = f"this row has {len(cells)} cells, and the first has {layout.width}"
                faults.error(line, f"{cause}. Join them with commas, and write . for an empty one.")
                continue
            for x, cell in enumerate(cells, 1):
                for letter in _KINDS.keys() & cell:
                    layout.put(_KINDS[letter], x, y, line)
                if "A" in cell:
                    if has_start:
                        faults.error(line, f"there is a second A, at [{x},{y}]. Keep one start.")
                    layout.start = (x, y)
                    has_start = True
        return msgspec.structs.replace(layout.world("textbook"), own_pack_overlay=_FACING_NORTH)
