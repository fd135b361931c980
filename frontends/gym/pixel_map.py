"""The render mode ``rgb_array``: the window's map of what the player knows, at a fixed size."""

import itertools

import numpy as np
from numpy.typing import NDArray

from wumpus.core import PLAYER, Knowledge, Presentation
from wumpus.frontends.gym.pixel_canvas import PixelCanvas
from wumpus.frontends.gym.text_map import status_line
from wumpus.frontends.shared.plan.canvas import Chart, look_of, shortened, text_width
from wumpus.frontends.shared.plan.caves import CavePainter
from wumpus.frontends.shared.plan.figures import CROSS, POINTER
from wumpus.frontends.shared.plan.grids import GridPainter, centre_of
from wumpus.frontends.shared.plan.layouts import Layouts
from wumpus.frontends.shared.plan.palette import DANGER, INK, NIGHT, PAPER, TORCH
from wumpus.frontends.shared.plan.space import Box, bearing

PIXELS = 480
# Pillow draws hard edges, so the picture is drawn larger and shrunk.
_OVERSIZE = 2
_WIDEST_VIEW, _NARROWEST_CAVE = 15, 5


class PixelMap:
    """Draws one game, as ``knowledge`` learns it. Of a large world, the part round the player."""

    def __init__(self, shown: Presentation, knowledge: Knowledge) -> None:
        self._chart, self._layouts = Chart(shown, knowledge), Layouts()

    def draw(self) -> NDArray[np.uint8]:
        """Return rows of red, green and blue."""
        size = self._chart.knowledge.frame.size
        return np.array((self._grid(*size) if size else self._cave()).image.reduce(_OVERSIZE))

    def _grid(self, width: int, height: int) -> PixelCanvas:
        frame = self._chart.knowledge.frame
        at = complex(*frame.pos) if frame.get("pos") else centre_of(frame.at)
        xs, ys = _around(at.real, width), _around(at.imag, height)
        page = _page(Box(complex(xs[0], ys[0]), complex(xs[-1], ys[-1])).grown(0.6))
        canvas = PixelCanvas(page, PIXELS * _OVERSIZE)
        painter, squares = GridPainter(canvas, self._chart), list(itertools.product(xs, ys))
        painter.ground(squares)
        painter.contents(squares)
        if self._chart.knowledge.places[frame.at].things and not frame.get("pos"):
            return self._finished(canvas, page, at - 0.27 + 0.25j, 0.36)
        return self._finished(canvas, page, at, 0.56)

    def _cave(self) -> PixelCanvas:
        knowledge = self._chart.knowledge
        plan = self._layouts.explored(knowledge)
        spots, view = plan.spots.of, plan.box
        at = spots[knowledge.frame.at]
        if max(view.size.real, view.size.imag) > _WIDEST_VIEW:
            view = Box(at, at).grown(_WIDEST_VIEW / 2)
        page = _page(Box.around([*view, *Box(view.centre, view.centre).grown(_NARROWEST_CAVE / 2)]))
        canvas = PixelCanvas(page, PIXELS * _OVERSIZE)
        rooms = [room for room, spot in spots.items() if page.holds(spot)]
        painter = CavePainter(canvas, self._chart, plan, spots, self._layouts.outline)
        painter.ground(rooms)
        painter.labels(rooms)
        return self._finished(canvas, page, at - 0.26 + 0.28j, 0.42)

    def _finished(self, canvas: PixelCanvas, page: Box, at: complex, size: float) -> PixelCanvas:
        """Add the player, and the stats along the bottom."""
        shown, frame = self._chart.presentation, self._chart.knowledge.frame
        if frame.facing is not None:
            facing = bearing(frame.facing)
            canvas.figure(POINTER, at + facing * size * 0.66, size * 0.46, TORCH, facing)
        canvas.disc(at, size * 0.5, TORCH)
        canvas.disc(at, size * 0.45, INK)
        canvas.thing(look_of(shown, PLAYER), at, size * 0.8)
        if frame.status == "lost":
            canvas.figure(CROSS, at, size * 0.7, DANGER)
        side, words = (
            page.size.real,
            shortened(status_line(shown, frame).replace("   ", " | "), 120),
        )
        foot = complex(page.centre.real, page.low.imag + side * 0.04)
        canvas.box(foot, side * (1 + 0.08j), NIGHT)
        canvas.text(words, foot, side * min(0.036, 1 / text_width(words, 1)), PAPER)
        return canvas


def _around(middle: float, length: int) -> range:
    first = max(1, min(round(middle) - _WIDEST_VIEW // 2, length - _WIDEST_VIEW + 1))
    return range(first, min(first + _WIDEST_VIEW, length + 1))


def _page(view: Box) -> Box:
    """Return a square that holds a view, with room for a line below it."""
    side = max(view.size.real, view.size.imag) / 0.92
    centre = view.centre - side * 0.04j
    return Box(centre, centre).grown(side / 2)
