"""Write a picture of a whole world as SVG."""

import cmath
import itertools
import math
import re
from collections.abc import Sequence
from html import escape
from typing import Literal

from wumpus.core import Knowledge, Presentation
from wumpus.frontends.shared.plan.canvas import Canvas, Chart, shortened, text_width
from wumpus.frontends.shared.plan.caves import CavePainter
from wumpus.frontends.shared.plan.figures import EDGE, Figure
from wumpus.frontends.shared.plan.grids import GridPainter, extent, ruler_step
from wumpus.frontends.shared.plan.layouts import Layouts
from wumpus.frontends.shared.plan.legend import ROW, Legend
from wumpus.frontends.shared.plan.palette import INK, NIGHT, PAPER, Colour
from wumpus.frontends.shared.plan.space import Box

_UNIT = 100
_PIXELS_A_UNIT = 64
_LARGEST_PIXELS = 4000
# A grid with more squares is drawn in runs of one colour, to keep the file small.
_MOST_SQUARES = 64 * 64
_FONTS = "'Liberation Sans', Arial, Helvetica, sans-serif"
_NOT_XML = re.compile("[\ufffe\uffff]")


def picture(presentation: Presentation, world: Knowledge, title: str) -> str:
    """Return an SVG document that shows every place of a world, with a title and a key."""
    canvas, chart = SvgCanvas(), Chart(presentation, world)
    box = _grid(canvas, chart, world.frame.size) if world.frame.size else _cave(canvas, chart)
    size = max(0.2, abs(box.size) / 100)
    title = shortened(title, 70)
    width = max(box.size.real, text_width(title, size * 1.6) + size * 2, size * 22)
    left, right = box.centre.real - width / 2, box.centre.real + width / 2
    canvas.text(title, complex(box.centre.real, box.high.imag + size), size * 1.6, PAPER)
    kinds = sorted({kind for known in world.places.values() for kind in known.things})
    legend = Legend(presentation, kinds, (), size, width - size)
    legend.paint(canvas, complex(left + size, box.low.imag))
    bottom = box.low.imag - size * (ROW * len(legend.rows) + 0.5 * bool(kinds))
    page = Box(complex(left, bottom), complex(right, box.high.imag + size * 3))
    return canvas.document(page, title)


def _cave(canvas: Canvas, chart: Chart) -> Box:
    layouts = Layouts()
    plan = layouts.whole(chart.world)
    painter = CavePainter(canvas, chart, plan, plan.spots.of, layouts.outline)
    painter.ground(list(plan.spots.of))
    painter.labels(list(plan.spots.of))
    return plan.box


def _grid(canvas: Canvas, chart: Chart, size: tuple[int, int]) -> Box:
    painter, box, places = GridPainter(canvas, chart), extent(size), chart.world.places
    if len(places) <= _MOST_SQUARES:
        painter.ground(places)
    else:
        canvas.box(box.centre, box.size, painter.untrodden)
        for y in range(1, size[1] + 1):
            x = 0.5
            for solid, run in itertools.groupby(places[n + 1, y].solid for n in range(size[0])):
                length = len(list(run))
                if solid:
                    canvas.box(complex(x + length / 2, y), complex(length, 1), painter.wall)
                x += length
    painter.contents(square for square, known in places.items() if known.things)
    text = max(0.2, abs(box.size) / 90)
    columns, rows = (range(ruler_step(text), side + 1, ruler_step(text)) for side in size)
    painter.rulers(columns, rows, box.low - text * (1.3 + 1j), text)
    return box.grown(text * 2.8)


class SvgCanvas(Canvas):
    """Gathers elements. Each figure is defined once, however often it is used."""

    def __init__(self) -> None:
        self._elements: list[str] = []
        self._figures: dict[tuple[Figure, str], str] = {}

    def box(
        self, centre: complex, size: complex, colour: Colour, radius: float = 0, line: float = 0
    ) -> None:
        size, radius = size - line * (1 + 1j), max(0, radius - line / 2)
        paint = _stroke(colour, line * _UNIT) if line else _fill(colour)
        if size.real == size.imag and math.isclose(size.real, 2 * radius):
            shape = f'circle cx="{_n(centre.real)}" cy="{_n(-centre.imag)}" r="{_n(radius)}"'
        else:
            shape = f'rect {_xy(centre - size.conjugate() / 2)} width="{_n(size.real)}"'
            shape += f' height="{_n(size.imag)}"' + (f' rx="{_n(radius)}"' if radius else "")
        self._elements.append(f"<{shape} {paint}/>")

    def line(self, points: Sequence[complex], width: float, colour: Colour) -> None:
        written = " ".join(f"{_n(point.real)},{_n(-point.imag)}" for point in points)
        self._elements.append(f'<polyline points="{written}" {_stroke(colour, width * _UNIT)}/>')

    def figure(
        self, figure: Figure, centre: complex, size: float, colour: Colour, turn: complex = 1
    ) -> None:
        name = self._figures.setdefault((figure, colour.hex), f"f{len(self._figures)}")
        move = f"translate({_n(centre.real)} {_n(-centre.imag)}) scale({size:.3g})"
        if turn != 1:
            move += f" rotate({round(-math.degrees(cmath.phase(turn))) % 360})"
        self._elements.append(f'<use xlink:href="#{name}" transform="{move}"{_opacity(colour)}/>')

    def text(
        self,
        text: str,
        at: complex,
        size: float,
        colour: Colour,
        anchor: Literal["start", "middle"] = "middle",
    ) -> None:
        style = f'font-size="{_n(size)}" text-anchor="{anchor}" {_fill(colour)}'
        self._elements.append(f"<text {_xy(at - 0.345j * size)} {style}>{_escaped(text)}</text>")

    def document(self, page: Box, title: str) -> str:
        """Return the whole file, cut to a page."""
        corner = complex(page.low.real, page.high.imag)
        width, height = page.size.real, page.size.imag
        scale = min(_PIXELS_A_UNIT, _LARGEST_PIXELS / max(width, height))
        scale = max(scale, 480 / max(width, height))
        definitions = [
            f'<g id="{name}" transform="translate(-50 -50)">{_paths(figure, Colour.of(colour))}</g>'
            for (figure, colour), name in self._figures.items()
        ]
        lines = [
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'width="{width * scale:.0f}" height="{height * scale:.0f}" '
            f'viewBox="{_n(corner.real)} {_n(-corner.imag)} {_n(width)} {_n(height)}" role="img" '
            f'font-family="{_FONTS}" font-weight="bold" '
            'stroke-linecap="round" stroke-linejoin="round">',
            f"<title>{_escaped(title)}</title>",
            *(["<defs>", *definitions, "</defs>"] if definitions else []),
            f'<rect {_xy(corner)} width="{_n(width)}" height="{_n(height)}" {_fill(NIGHT)}/>',
            *self._elements,
            "</svg>",
        ]
        return "\n".join(lines) + "\n"


def _paths(figure: Figure, colour: Colour) -> str:
    edges = [(stroke, _stroke(INK, stroke.width + EDGE)) for stroke in figure.strokes]
    inks = [
        (s, _stroke(s.colour(colour), s.width) if s.width else _fill(s.colour(colour)))
        for s in figure.strokes
    ]
    # Each part is a path of its own, since parts that overlap could cancel each other out.
    return "".join(
        f'<path d="M{part.strip()}" {paint}/>'
        for stroke, paint in (edges if figure.edged else []) + inks
        for part in stroke.path.split("M")[1:]
    )


def _n(length: float) -> str:
    # The nudge keeps a length that ends in a half from rounding one way here, another there.
    return f"{length * _UNIT + 1e-4:.1f}".removesuffix(".0")


def _xy(spot: complex) -> str:
    return f'x="{_n(spot.real)}" y="{_n(-spot.imag)}"'


def _fill(colour: Colour) -> str:
    return f'fill="{colour.hex}"{_opacity(colour)}'


def _stroke(colour: Colour, width: float) -> str:
    return f'fill="none" stroke="{colour.hex}" stroke-width="{width:.3g}"{_opacity(colour)}'


def _opacity(colour: Colour) -> str:
    return f' opacity="{colour.opacity:.2g}"' if colour.opacity < 1 else ""


def _escaped(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", shortened(text, 200)), quote=False)
