"""A canvas that writes SVG, in which all text is escaped."""

import cmath
import math
import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import escape
from typing import Literal

from wumpus.core import Look, Place, place_name
from wumpus.play.maps.canvas import Canvas, shortened
from wumpus.play.maps.figures import EDGE, Figure
from wumpus.play.maps.palette import INK, NIGHT, Colour
from wumpus.play.maps.space import Box

_UNIT = 100
_PIXELS_A_UNIT = 64
_LARGEST_PIXELS = 4000
_FONTS = "'Liberation Sans', Arial, Helvetica, sans-serif"
_NOT_XML = re.compile("[\ufffe\uffff]")


class SvgCanvas(Canvas):
    """Gathers elements. Each figure is defined once, however often it is used.

    An id follows from what it names, so that any number of pictures can share a page.
    ``pictures`` has the address of each of a pack's own pictures that can be shown.
    """

    def __init__(self, pictures: Mapping[str, str] = {}) -> None:
        self._pictures = pictures
        self._elements: list[str] = []
        self._definitions: dict[object, tuple[str, str]] = {}

    def box(
        self, centre: complex, size: complex, colour: Colour, radius: float = 0, line: float = 0
    ) -> None:
        size = size - line * (1 + 1j)
        radius = max(0, radius - line / 2)
        paint = _stroke(colour, line * _UNIT) if line else _fill(colour)
        if size.real == size.imag and math.isclose(size.real, 2 * radius):
            shape = _circle(centre, radius)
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
        if (figure, colour.hex) not in self._definitions:
            paths = _paths(figure, Colour.of(colour.hex))
            self._define((figure, colour.hex), "g", f'transform="translate(-50 -50)">{paths}')
        name = self._definitions[figure, colour.hex][0]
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

    def thing(self, look: Look, centre: complex, size: float, opacity: float = 1) -> None:
        if look.image not in self._pictures:
            super().thing(look, centre, size, opacity)
            return
        square = f'{_xy(centre - size * (0.5 - 0.5j))} width="{_n(size)}" height="{_n(size)}"'
        address = escape(self._pictures[look.image])
        self._elements.append(f'<image href="{address}" {square} opacity="{opacity:.2g}"/>')

    def glow(self, centre: complex, radius: float, colour: Colour) -> None:
        stops = (
            f'<stop offset="{n / 4}" stop-color="{colour.hex}" stop-opacity="{(1 - n / 4) ** 2}"/>'
            for n in range(5)
        )
        name = self._define(colour.hex, "radialGradient", f">{''.join(stops)}")
        self._elements.append(f'<{_circle(centre, radius)} fill="url(#{name})"{_opacity(colour)}/>')

    @contextmanager
    def naming(self, what: str, *places: Place) -> Iterator[None]:
        self._elements.append(f'<g data-{what}="{" ".join(map(_written, places))}">')
        yield
        self._elements.append("</g>")

    def target(self, place: Place, at: complex, radius: float, title: str, classes: str) -> None:
        """Lay a clear disc over a place, to take clicks; or with no radius, a square."""
        square = f'rect {_xy(at - 0.5 + 0.5j)} width="{_UNIT}" height="{_UNIT}"'
        shape = _circle(at, radius) if radius else square
        self._elements.append(
            f'<{shape} class="{classes}" data-place="{_written(place)}" fill="transparent">'
            f"<title>{_escaped(title)}</title></{shape.split()[0]}>"
        )

    def _define(self, key: object, element: str, rest: str) -> str:
        name = f"d{zlib.crc32(rest.encode()):x}"
        self._definitions[key] = name, f'<{element} id="{name}" {rest}</{element}>'
        return name

    def document(self, page: Box, title: str) -> str:
        """Return the whole file, cut to a page."""
        corner = complex(page.low.real, page.high.imag)
        width, height = page.size.real, page.size.imag
        scale = min(_PIXELS_A_UNIT, _LARGEST_PIXELS / max(width, height))
        scale = max(scale, 480 / max(width, height))
        definitions = [written for _, written in self._definitions.values()]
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


def _circle(centre: complex, radius: float) -> str:
    return f'circle cx="{_n(centre.real)}" cy="{_n(-centre.imag)}" r="{_n(radius)}"'


def _written(place: Place) -> str:
    return place_name(place).strip("[]")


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
