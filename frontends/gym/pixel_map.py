"""The render mode ``rgb_array``: the window's map of what the player knows, at a fixed size."""

import numpy as np
from numpy.typing import NDArray

from wumpus.core import Knowledge, Presentation
from wumpus.frontends.gym.pixel_canvas import PixelCanvas
from wumpus.frontends.gym.text_map import status_line
from wumpus.play.maps.canvas import shortened, text_width
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.layouts import Layouts
from wumpus.play.maps.palette import NIGHT, PAPER
from wumpus.play.maps.space import Box
from wumpus.play.maps.still import Still

PIXELS = 480
# Pillow draws hard edges, so the picture is drawn larger and shrunk.
_OVERSIZE = 2
_WIDEST_VIEW = 15
_NARROWEST_CAVE = 5


class PixelMap:
    """Draws one game, as ``knowledge`` learns it. Of a large world, the part round the player."""

    def __init__(self, presentation: Presentation, knowledge: Knowledge) -> None:
        self._chart = Chart(presentation, knowledge)
        self._layouts = Layouts()

    def draw(self) -> NDArray[np.uint8]:
        """Return rows of red, green and blue."""
        still = Still(self._chart, self._layouts)
        view = still.around_player(_WIDEST_VIEW)
        least = Box(view.centre, view.centre).grown(_NARROWEST_CAVE / 2 if still.plan else 0)
        page = _page(Box.around([*view.grown(0.1), *least]))
        canvas = PixelCanvas(page, PIXELS * _OVERSIZE)
        still.paint(canvas, view)
        self._add_stats(canvas, page)
        return np.array(canvas.image.reduce(_OVERSIZE))

    def _add_stats(self, canvas: PixelCanvas, page: Box) -> None:
        stats = status_line(self._chart.presentation, self._chart.frame)
        side = page.size.real
        words = shortened(stats.replace("   ", " | "), 120)
        foot = complex(page.centre.real, page.low.imag + side * 0.04)
        canvas.box(foot, side * (1 + 0.08j), NIGHT)
        canvas.text(words, foot, side * min(0.036, 1 / text_width(words, 1)), PAPER)


def _page(view: Box) -> Box:
    """Return a square that holds a view, with room for a line below it."""
    side = max(view.size.real, view.size.imag) / 0.92
    centre = view.centre - side * 0.04j
    return Box(centre, centre).grown(side / 2)
