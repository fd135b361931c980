"""Write maps as SVG: a whole world, the way taken through one, or a game in play."""

import itertools
from collections.abc import Mapping, Sequence

from wumpus.core import Frame, Knowledge, Presentation, place_name
from wumpus.play.maps.canvas import Canvas, shortened, text_width
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.grids import GridPainter
from wumpus.play.maps.layouts import Layouts
from wumpus.play.maps.legend import ROW, Legend
from wumpus.play.maps.palette import NIGHT, PAPER, TORCH
from wumpus.play.maps.space import ROOM, Box
from wumpus.play.maps.still import Still
from wumpus.play.maps.svg_canvas import SvgCanvas

_MOST_SQUARES_SMALL = 32 * 32
_MOST_ROOMS_SMALL = 32
_WIDEST_IN_PLAY = 21
_WIDEST_REVEALED = 61
_NARROWEST_CAVE = 5
_KEY_WIDTH = 6.3
_KEY_TEXT = 0.19


def picture(presentation: Presentation, world: Knowledge, title: str) -> str:
    """Return an SVG document that shows every place of a world, with a title and a key."""
    still = Still(Chart(presentation, world, world), Layouts())
    canvas = SvgCanvas()
    still.paint(canvas, still.box, played=False)
    box = ruled(canvas, still, still.box)
    size = max(0.2, abs(box.size) / 100)
    title = shortened(title, 70)
    width = max(box.size.real, text_width(title, size * 1.6) + size * 2, size * 22)
    canvas.text(title, complex(box.centre.real, box.high.imag + size), size * 1.6, PAPER)
    page = _keyed(canvas, still.chart, box, width, size)
    return canvas.document(Box(page.low, page.high + size * 3j), title)


def trail(presentation: Presentation, world: Knowledge, frames: Sequence[Frame]) -> str | None:
    """Return a small picture of a world and of the way taken, unless it is too large for that."""
    if len(world.places) > (_MOST_SQUARES_SMALL if world.frame.size else _MOST_ROOMS_SMALL):
        return None
    knowledge = Knowledge(frames)
    canvas = SvgCanvas()
    still = Still(Chart(presentation, knowledge, world), Layouts())
    still.paint(canvas, still.box, played=False)
    for leg in dict.fromkeys(itertools.pairwise(frame.at for frame in frames)):
        if leg[0] != leg[1]:
            canvas.line(still.way(*leg), 0.07, TORCH.faded(0.7))
    canvas.disc(still.player, 0.42, TORCH, 0.06)
    box = ruled(canvas, still, still.box, min(0.45, abs(still.box.size) / 19))
    return canvas.document(box, "the world and the way")


class SvgMap:
    """Draws the map of one game, turn after turn, for a page that may let it be clicked.

    Over each place lies a clear shape with ``data-place="8"`` or ``data-place="2,3"``, and each
    tunnel is a group with ``data-tunnel="3 8"``. The player's place has the class ``here``.
    ``pictures`` has the address of each of a pack's own pictures that can be shown.
    """

    def __init__(self, pictures: Mapping[str, str] = {}) -> None:
        self._layouts = Layouts()
        self._pictures = pictures

    def draw(self, chart: Chart, frames: Sequence[Frame] = (), *, keyed: bool = True) -> str:
        """Return a document. Given the game's ``frames`` so far, turns may be skipped."""
        still = Still(chart, self._layouts, frames)
        canvas = SvgCanvas(self._pictures)
        view = still.around_player(_WIDEST_REVEALED if chart.revealed else _WIDEST_IN_PLAY)
        still.paint(canvas, view)
        for place in still.places(view):
            name = f"{chart.presentation.display.place} {place_name(place)}"
            if why := chart.note(place).why:
                name += f": {why}"
            here = place == chart.frame.at
            reach = ROOM + 0.12 if still.plan else 0
            canvas.target(place, still.spot(place), reach, name, "place here" if here else "place")
        box = ruled(canvas, still, view)
        if still.plan:
            box = Box.around([*box, *Box(box.centre, box.centre).grown(_NARROWEST_CAVE / 2)])
        if keyed:
            box = _keyed(canvas, chart, box, box.size.real, max(0.14, abs(box.size) / 70))
        return canvas.document(box, "The map")

    def key(self, chart: Chart) -> str:
        """Return the key by itself, for a map that is zoomed. There may be none."""
        canvas = SvgCanvas(self._pictures)
        box = _keyed(canvas, chart, Box(0j, complex(_KEY_WIDTH)), _KEY_WIDTH, _KEY_TEXT)
        return canvas.document(box, "The key") if box.size.imag else ""


def ruled(canvas: Canvas, still: Still, view: Box, least: float = 0.2) -> Box:
    """Number a grid's columns and rows, and return the box that holds them too."""
    if still.plan:
        return view
    size = max(least, abs(view.size) / 90)
    GridPainter(canvas, still.chart).rulers(view, view.low - size * (1.3 + 1j), size)
    return Box(view.low - size * (2.4 + 2j), view.high + size * (0.7 + 0.7j))


def _keyed(canvas: Canvas, chart: Chart, box: Box, width: float, size: float) -> Box:
    """Draw the key below a map, and return the box that holds both."""
    places = list(map(chart.place, chart.world.places))
    kinds = {kind for known in places for kind in known.things + known.rumours}
    percepts = {id for known in places for id in known.percepts}
    legend = Legend(chart, sorted(kinds), sorted(percepts), size, width - size)
    left = box.centre.real - width / 2
    margin = 0.5 if legend.rows else 0
    bottom = box.low.imag - size * (ROW * len(legend.rows) + margin)
    if legend.rows:  # A large cave goes on beneath it.
        strip = Box(complex(left, bottom), complex(left + width, box.low.imag))
        canvas.box(strip.centre, strip.size, NIGHT)
    legend.paint(canvas, complex(left + size, box.low.imag))
    return Box(complex(left, bottom), complex(left + width, box.high.imag))
