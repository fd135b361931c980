"""Draw the squares of a grid. The centre of square [x,y] is the spot x + yj."""

import functools
import itertools
import math
from collections.abc import Iterable

from wumpus.core import LONGEST_SIDE, KnownPlace, Place, place_name
from wumpus.play.maps import badges, proof
from wumpus.play.maps.canvas import Canvas
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.palette import (
    DIM,
    FOG,
    INK,
    LIT,
    MIST,
    PAPER,
    TORCH,
    UNVISITED,
    Colour,
)
from wumpus.play.maps.space import Box, unit

_CORNERS = (-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j, -1j, 1, 1j, -1)
_STONES = ((-0.25 + 0.25j, 0.46 + 0.46j), (0.25 + 0.25j, 0.46 + 0.46j), (-0.25j, 0.96 + 0.46j))
_LINKS = tuple(map(Colour.of, ("#7fe0ff", "#e79bf0", "#ffb27a", "#b4b0ff")))


def centre_of(square: Place) -> complex:
    """Return the spot of a square. What cannot be a square gets a spot outside every grid."""
    match square:
        case (x, y) if 0 < x <= LONGEST_SIDE and 0 < y <= LONGEST_SIDE:
            return complex(x, y)
    return 0j


def extent(size: tuple[int, int]) -> Box:
    """Return the box that a grid of some size covers."""
    return Box(0.5 + 0.5j, complex(*size) + 0.5 + 0.5j)


def edges(canvas: Canvas, box: Box, *, wraps: bool) -> None:
    """Draw a line round a world; or, if it wraps, a broken one with chevrons that lead out."""
    rim = box.grown(0.07)
    corners = [rim.low, rim.low + rim.size.real, rim.high, rim.high - rim.size.real, rim.low]
    if not wraps:
        canvas.line(corners, 0.035, MIST)
        return
    for start, end in itertools.pairwise(corners):
        along = unit(end - start)
        length = int(abs(end - start))
        stride = 1 + length // 100
        for step in range(0, length, stride):
            at = start + along * (step + 0.07)
            canvas.line((at + along * 0.25, at + along * (stride - 0.25)), 0.02, MIST)
            if step:
                canvas.line([at + along * z for z in (-0.09, -0.08j, 0.09)], 0.03, DIM)


def way_between(start: Place, end: Place, wrap: tuple[int, int] | None) -> tuple[complex, ...]:
    """Return the path between two squares. Over an edge that wraps, it comes in from outside."""
    a, b = centre_of(start), centre_of(end)
    step = shortest(b - a, wrap)
    return (b - step, b) if abs(step) == 1 else (a, b)


def shortest(step: complex, wrap: tuple[int, int] | None) -> complex:
    """Return the shortest step that leads to the same spot, in a world that may wrap."""
    if not wrap:
        return step
    return complex(math.remainder(step.real, wrap[0]), math.remainder(step.imag, wrap[1]))


class GridPainter:
    """Draws squares in two passes, so that no floor covers what stands on its neighbour."""

    def __init__(self, canvas: Canvas, chart: Chart) -> None:
        self.canvas = canvas
        self.chart = chart
        scenery = chart.presentation.display.scenery
        self.trodden = Colour.of(scenery.floor).mixed(TORCH, 0.06)
        self.wall = Colour.of(scenery.wall).mixed(INK, 0.9)
        self.mortar = Colour.of(scenery.wall).mixed(INK, 0.68)
        self.untrodden = UNVISITED.mixed(self.trodden, 0.42)
        look = chart.presentation.look
        self._colour_of = functools.cache(lambda kind: Colour.of(look(kind).colour))

    def colour(self, known: KnownPlace) -> Colour:
        """Return the colour of a square's ground."""
        note = self.chart.note(known.at)
        if (proved := badges.proof(note)) and (note.dangers or not known.visited):
            return FOG.mixed(proved, 0.14)
        if not (known.seen or known.visited):
            return FOG
        if known.solid:
            return self.wall
        return self.trodden.mixed(FOG, 0.6 * note.stale) if known.visited else self.untrodden

    def dot(self, square: Place) -> Colour:
        """Return the one colour that stands for a square from afar."""
        known = self.chart.place(square)
        if known.things:
            return self._colour_of(known.things[0])
        return self.colour(known)

    def ground(self, squares: Iterable[Place]) -> None:
        """Draw floors, walls and fog."""
        canvas = self.canvas
        for square in squares:
            known = self.chart.place(square)
            at = centre_of(square)
            colour = self.colour(known)
            if known.solid:
                # Darker than any floor, and in courses of stone, so that it is not taken for fog.
                canvas.box(at, 1 + 1j, self.mortar)
                for stone, size in _STONES:
                    canvas.box(at + stone, size, colour, 0.03)
            else:
                canvas.box(at, 0.95 + 0.95j, colour, 0.07)
            if known.visited:
                canvas.box(at, 0.95 + 0.95j, colour.mixed(PAPER, 0.28), 0.07, 0.025)

    def runs(self, columns: range, rows: range) -> None:
        """Draw the ground of very many squares, in runs of one colour."""
        corners = (complex(columns[end], rows[end]) for end in (0, -1))
        whole = Box(*corners).grown(0.5)
        self.canvas.box(whole.centre, whole.size, self.untrodden)
        for y in rows:
            x = whole.low.real
            colours = (self.colour(self.chart.place((column, y))) for column in columns)
            for colour, run in itertools.groupby(colours):
                length = len(list(run))
                if colour != self.untrodden:
                    self.canvas.box(complex(x + length / 2, y), complex(length, 1), colour)
                x += length

    def contents(self, squares: Iterable[Place]) -> None:
        """Draw things and percepts."""
        for square in squares:
            known = self.chart.still(square)
            if known.exits:
                self._link(known)
            if known.things or known.rumours or known.percepts:
                badges.contents(self.canvas, self.chart, known, centre_of(square), 0.64)
                self._percepts(known, centre_of(square))

    def _link(self, known: KnownPlace) -> None:
        """Draw one end of a link, named for the other, in a colour that the two share."""
        at = centre_of(known.at)
        end = known.exits[0]
        both = at + centre_of(end)
        colour = _LINKS[int(both.real + 2 * both.imag) % len(_LINKS)]
        self.canvas.disc(at, 0.36, colour.mixed(INK, 0.8))
        for radius, opacity in ((0.36, 1), (0.25, 0.6), (0.14, 0.3)):
            self.canvas.disc(at, radius, colour.faded(opacity), 0.035)
        badges.tag(self.canvas, f"to {place_name(end).strip('[]')}", at - 0.34j, 0.15, INK, colour)

    def _percepts(self, known: KnownPlace, at: complex) -> None:
        """Put percepts in the corners, which the player's token leaves free."""
        presentation = self.chart.presentation
        usual = 0.25 * min(self.chart.text_scale, 1.2)
        old = self.chart.note(known.at).old
        readings = dict(known.readings)
        for id, corner in zip(badges.sensed(presentation, known), _CORNERS, strict=False):
            # A value has to be read, where a letter need only be told by its colour.
            size = 0.34 if id in readings else usual
            spot = at + corner * (0.47 - size / 2 if id in readings else 0.44 - size / 2)
            badges.percept(self.canvas, presentation, id, spot, size, id in old, readings.get(id))

    def notes(self, box: Box) -> None:
        """Draw the notes on a part of the grid."""
        size = min(0.19 * self.chart.text_scale, 0.21)
        for square in self.chart.notes:
            if box.holds(at := centre_of(square)):
                if self.chart.note(square).lit:
                    self.canvas.box(at, 0.99 + 0.99j, LIT, 0.08, 0.05)
                badges.notes(self.canvas, self.chart, square, at, size)
        proof.paint_proof(self.canvas, self.chart, centre_of, 0.36)

    def rulers(self, view: Box, corner: complex, size: float) -> None:
        """Number the columns and rows in view, along lines that meet at a corner."""
        step = next((step for step in (1, 2, 5, 10, 20, 50, 100) if step > size * 2.4), 200)
        (low, high), ink = view, MIST.mixed(DIM, 0.5)
        for x in range(math.ceil(low.real / step) * step, int(high.real) + 1, step):
            self.canvas.text(str(x), complex(x, corner.imag), size, ink)
        for y in range(math.ceil(low.imag / step) * step, int(high.imag) + 1, step):
            self.canvas.text(str(y), complex(corner.real, y), size, ink)
