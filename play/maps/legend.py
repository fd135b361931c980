"""Draw the key to a map: what its icons and letters stand for."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from wumpus.play.maps import badges
from wumpus.play.maps.canvas import Canvas, look_of, shortened, text_width
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.palette import DIM
from wumpus.play.words import wording

ROW = 2.0
"""The height of a row, in sizes of its text."""


class _Entry(NamedTuple):
    id: str
    sort: Literal["percept", "kind", "sign"]
    name: str
    offset: float = 0


class Legend:
    """Percepts, things and a chart's signs, wrapped into ``rows`` at most ``width`` wide."""

    def __init__(
        self, chart: Chart, kinds: Iterable[str], percepts: Iterable[str], size: float, width: float
    ) -> None:
        shown = chart.presentation
        notes = [chart.note(place) for place in chart.notes]
        self._presentation = shown
        self._size = size
        self.rows: list[list[_Entry]] = []
        kinds = dict.fromkeys([*kinds, *(k for note in notes for k in (*note.dangers, *note.odds))])
        drawn = (id for id in percepts if shown.percept(id).glyph.strip())
        named = [_Entry(id, "percept", wording.percept_name(shown, id)) for id in drawn]
        named += [_Entry(kind, "kind", shown.look(kind).name) for kind in kinds]
        named += [_Entry(id, "sign", words) for id, words in chart.signs().items()]
        used = width
        for entry in named:
            name = shortened(
                entry.name, min(70, int(width / size * 1.4)) if entry.sort == "sign" else 20
            )
            needed = text_width(name, size) + size * 2.9
            if used + needed > width:
                self.rows.append([])
                used = 0
            self.rows[-1].append(entry._replace(name=name, offset=used))
            used += needed

    def paint(self, canvas: Canvas, top_left: complex, most_rows: int | None = None) -> None:
        """Draw the rows, downward from a corner."""
        size = self._size
        for index, row in enumerate(self.rows[:most_rows]):
            for entry in row:
                at = top_left + entry.offset + size * (0.8 - (index + 0.5) * ROW * 1j)
                if entry.sort == "sign":
                    badges.sign(canvas, entry.id, at, size * 1.3)
                elif entry.sort == "percept":
                    badges.percept(canvas, self._presentation, entry.id, at, size * 1.3)
                else:
                    canvas.thing(look_of(self._presentation, entry.id), at, size * 1.7)
                canvas.text(entry.name, at + size * 1.1, size, DIM, "start")
