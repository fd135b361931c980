"""Draw a chart in one go, with no motion: for SVG, and for pixels made without a window."""

import itertools
import math
from collections.abc import Sequence

from wumpus.core import Frame, Place
from wumpus.play.maps import tokens
from wumpus.play.maps.canvas import Canvas
from wumpus.play.maps.caves import CavePainter
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.grids import GridPainter, centre_of, edges, extent, way_between
from wumpus.play.maps.layouts import Layouts
from wumpus.play.maps.palette import AIM, TORCH
from wumpus.play.maps.space import ROOM, Box, bearing
from wumpus.play.maps.tunnels import CavePlan

# More squares than this are drawn in runs of one colour, to keep a file small.
_MOST_SQUARES = 64 * 64


class Still:
    """One moment of a game. ``box`` holds all its places; a grid has no ``plan``.

    Give each moment of one game the same ``layouts``, and its rooms keep their spots.
    """

    def __init__(self, chart: Chart, layouts: Layouts, frames: Sequence[Frame] = ()) -> None:
        self.chart = chart
        self._layouts = layouts
        self._reading = chart.presentation.read(chart.frame)
        self.plan: CavePlan | None = None
        if chart.frame.size:
            self.box = extent(chart.frame.size)
        else:
            self.plan = layouts.of(chart, frames)
            self.box = self.plan.box

    @property
    def player(self) -> complex:
        """The spot of the player."""
        exactly = None if self.plan else self._reading.position
        return complex(*exactly) if exactly else self.spot(self.chart.frame.at)

    def spot(self, place: Place) -> complex:
        return self.plan.spots.of.get(place, 0j) if self.plan else centre_of(place)

    def way(self, start: Place, end: Place) -> tuple[complex, ...]:
        """Return the path from one place to another."""
        return (
            self.plan.way(start, end)
            if self.plan
            else way_between(start, end, self.chart.world.wrap)
        )

    def around_player(self, side: float) -> Box:
        """Return ``box``; or of a larger world, a part round the player with sides this long."""
        half = complex(min(side, self.box.size.real), min(side, self.box.size.imag)) / 2
        centre = Box(self.box.low + half, self.box.high - half).nearest(
            self.spot(self.chart.frame.at)
        )
        return Box(centre - half, centre + half)

    def places(self, view: Box) -> list[Place]:
        """Return the places whose middles are in view."""
        if self.plan:
            return [room for room, spot in self.plan.spots.of.items() if view.holds(spot)]
        return list(itertools.product(*self._squares(view)))

    def paint(self, canvas: Canvas, view: Box, *, played: bool = True) -> None:
        """Draw what is in view. Unless it is ``played``, the map has no player on it."""
        chart = self.chart
        frame = chart.frame
        if self.plan:
            here = frame.at if played and frame.status == "playing" else None
            rooms = self.places(view.grown(1))
            painter = self._layouts.painter(canvas, chart, self.plan, self.plan.spots.of, here)
            painter.ground(rooms)
            if played:
                self._rings(canvas, painter)
            painter.labels(rooms)
        else:
            self._grid(canvas, view)
        if played:
            self._tokens(canvas)

    def _squares(self, view: Box) -> tuple[range, range]:
        low, high = map(self.box.nearest, view)
        return (
            range(math.ceil(low.real), int(high.real) + 1),
            range(math.ceil(low.imag), int(high.imag) + 1),
        )

    def _grid(self, canvas: Canvas, view: Box) -> None:
        painter = GridPainter(canvas, self.chart)
        squares = self.places(view)
        if len(squares) <= _MOST_SQUARES:
            painter.ground(squares)
        else:
            painter.runs(*self._squares(view))
        if view == self.box:
            edges(canvas, view, wraps=self.chart.world.wrap is not None)
        painter.contents(squares)
        painter.notes(view)

    def _rings(self, canvas: Canvas, painter: CavePainter) -> None:
        canvas.glow(self.player, ROOM * 3.8, TORCH.faded(0.24))
        painter.ring(self.chart.frame.at, TORCH, -0.035, 0.045)
        if self._reading.steered is not None:
            painter.ring(self._reading.steered, AIM, -0.035, 0.06)
        for place in self._reading.steered_exits:
            painter.ring(place, AIM, 0.03, 0.025)

    def _tokens(self, canvas: Canvas) -> None:
        reading = self._reading
        facing = self.chart.frame.facing
        tokens.gliders(canvas, self.chart, self.chart.gliders)
        tokens.player(canvas, self.chart, self.player, None if facing is None else bearing(facing))
        if reading.missile and not self.plan:
            tokens.missile(canvas, complex(*reading.missile), bearing(facing or 0))
        if reading.steered is not None:
            tokens.steered(canvas, self.spot(reading.steered))
