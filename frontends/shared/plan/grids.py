"""Draw the squares of a grid. The centre of square [x,y] is the spot x + yj."""

import functools
from collections.abc import Iterable

from wumpus.core import LONGEST_SIDE, KnownPlace, Place
from wumpus.frontends.shared.plan import badges
from wumpus.frontends.shared.plan.canvas import Canvas, Chart
from wumpus.frontends.shared.plan.palette import (
    DIM,
    FOG,
    INK,
    MIST,
    PAPER,
    TORCH,
    UNVISITED,
    Colour,
)
from wumpus.frontends.shared.plan.space import Box

_CORNERS = (-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j, -1j, 1, 1j, -1)


def centre_of(square: Place) -> complex:
    """Return the spot of a square. What cannot be a square gets a spot outside every grid."""
    match square:
        case (x, y) if 0 < x <= LONGEST_SIDE and 0 < y <= LONGEST_SIDE:
            return complex(x, y)
    return 0j


def extent(size: tuple[int, int]) -> Box:
    """Return the box that a grid of some size covers."""
    return Box(0.5 + 0.5j, complex(*size) + 0.5 + 0.5j)


def ruler_step(size: float) -> int:
    """Return how many squares apart numbers of some size can stand."""
    return next((step for step in (1, 2, 5, 10, 20, 50, 100) if step > size * 2.4), 200)


class GridPainter:
    """Draws squares in two passes, so that no floor covers what stands on its neighbour."""

    def __init__(self, canvas: Canvas, chart: Chart) -> None:
        self.canvas, self.chart = canvas, chart
        scenery = chart.presentation.display.scenery
        self.trodden = Colour.of(scenery.floor).mixed(TORCH, 0.06)
        self.wall = Colour.of(scenery.wall).mixed(MIST, 0.6).mixed(DIM, 0.15)
        self.untrodden = UNVISITED.mixed(self.trodden, 0.22)
        look = chart.presentation.look
        self._colour_of = functools.cache(lambda kind: Colour.of(look(kind).colour))

    def colour(self, known: KnownPlace | None) -> Colour:
        """Return the colour of a square's ground."""
        if known is None or not (known.seen or known.visited):
            return FOG
        if known.solid:
            return self.wall
        return self.trodden if known.visited else self.untrodden

    def dot(self, square: Place) -> Colour:
        """Return the one colour that stands for a square from afar."""
        known = self.chart.place(square)
        if known and known.things:
            return self._colour_of(known.things[0])
        return self.colour(known)

    def ground(self, squares: Iterable[Place]) -> None:
        """Draw floors, walls and fog."""
        canvas = self.canvas
        for square in squares:
            known, at = self.chart.place(square), centre_of(square)
            colour = self.colour(known)
            if known and known.solid:
                canvas.box(at, 1 + 1j, colour.mixed(INK, 0.45))
                canvas.box(at + 0.06j, 0.96 + 0.84j, colour, 0.06)
            else:
                canvas.box(at, 0.95 + 0.95j, colour, 0.07)
            if known and known.visited:
                canvas.box(at, 0.95 + 0.95j, colour.mixed(PAPER, 0.28), 0.07, 0.025)

    def contents(self, squares: Iterable[Place]) -> None:
        """Draw things and percepts."""
        for square in squares:
            if known := self.chart.place(square):
                at = centre_of(square)
                badges.contents(self.canvas, self.chart, known, at, 0.64)
                self._percepts(known, at)

    def _percepts(self, known: KnownPlace, at: complex) -> None:
        """Put percepts in the corners, which the player's token leaves free."""
        presentation, size = self.chart.presentation, 0.25 * min(self.chart.text_scale, 1.2)
        for id, corner in zip(badges.sensed(presentation, known), _CORNERS, strict=False):
            badges.percept(self.canvas, presentation, id, at + corner * (0.44 - size / 2), size)

    def notes(self, box: Box) -> None:
        """Draw the player's marks and the coach's risks, in a part of the grid."""
        chart, size = self.chart, min(0.19 * self.chart.text_scale, 0.21)
        for square, text in chart.marks.items():
            if box.holds(at := centre_of(square)):
                badges.mark(self.canvas, text, at + 0.32j, size)
        for square, chances in chart.hint.risks.items() if chart.hint else ():
            if box.holds(at := centre_of(square)):
                rows = max(1, sum(chance > 0 for chance in chances.values()))
                known = chart.place(square)
                drop = 0.25 if known and known.things else 0.04
                top = at + (0.71 * size * (rows - 1) - drop) * 1j
                badges.risks(self.canvas, chart, chances, top, size)

    def rulers(self, columns: range, rows: range, corner: complex, size: float) -> None:
        """Number some columns and rows, along lines that meet at a corner."""
        for x in columns:
            self.canvas.text(str(x), complex(x, corner.imag), size, MIST.mixed(DIM, 0.5))
        for y in rows:
            self.canvas.text(str(y), complex(corner.real, y), size, MIST.mixed(DIM, 0.5))
