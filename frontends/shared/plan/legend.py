"""Draw the key to a map: what its icons and letters stand for."""

from collections.abc import Iterable
from typing import NamedTuple

from wumpus.core import Presentation
from wumpus.frontends.shared.plan import badges
from wumpus.frontends.shared.plan.canvas import Canvas, look_of, shortened, text_width
from wumpus.frontends.shared.plan.palette import DIM

ROW = 2.0
"""The height of a row, in sizes of its text."""


class _Entry(NamedTuple):
    id: str
    is_percept: bool
    name: str
    offset: float


class Legend:
    """Kinds of thing and percepts, wrapped into ``rows`` that are at most ``width`` wide."""

    def __init__(
        self,
        presentation: Presentation,
        kinds: Iterable[str],
        percepts: Iterable[str],
        size: float,
        width: float,
    ) -> None:
        self._presentation, self._size = presentation, size
        self.rows: list[list[_Entry]] = []
        named = [(id, True, id) for id in percepts if presentation.percept(id).glyph.strip()]
        named += [(kind, False, presentation.look(kind).name) for kind in kinds]
        used = width
        for id, is_percept, written in named:
            name = shortened(written, 20)
            needed = text_width(name, size) + size * 2.9
            if used + needed > width:
                self.rows.append([])
                used = 0
            self.rows[-1].append(_Entry(id, is_percept, name, used))
            used += needed

    def paint(self, canvas: Canvas, top_left: complex, most_rows: int | None = None) -> None:
        """Draw the rows, downward from a corner."""
        size = self._size
        for index, row in enumerate(self.rows[:most_rows]):
            for entry in row:
                at = top_left + entry.offset + size * (0.8 - (index + 0.5) * ROW * 1j)
                if entry.is_percept:
                    badges.percept(canvas, self._presentation, entry.id, at, size * 1.3)
                else:
                    canvas.thing(look_of(self._presentation, entry.id), at, size * 1.7)
                canvas.text(entry.name, at + size * 1.1, size, DIM, "start")
