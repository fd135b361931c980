"""A small picture of one game on a grid: the world as it was dealt, and the agent's way."""

import itertools
from collections.abc import Sequence

from wumpus.core import Frame, Knowledge, Place, Presentation
from wumpus.frontends.hosts.arena.report.markup import Markup, tag

_LONGEST_SIDE = 32
_SQUARE = 20
_MOST_IN_A_SQUARE = 3


def sketch(world: Knowledge, frames: Sequence[Frame], shown: Presentation) -> Markup | None:
    """Draw a game, unless it was in a cave or on a grid that is too large to make out."""
    size = frames[0].size
    if size is None or max(size) > _LONGEST_SIDE:
        return None
    width, height = size[0] * _SQUARE, size[1] * _SQUARE

    def centre(place: Place) -> tuple[float, float]:
        x, y = world.position(place) or (0, 0)
        return (x - 0.5) * _SQUARE, height - (y - 0.5) * _SQUARE

    def squares(kind: str, places: Sequence[Place]) -> Markup:
        corners = ((x - 9.5, y - 9.5) for x, y in map(centre, places))
        return tag(f"path.{kind}", d="".join(f"M{x:g} {y:g}h19v19h-19z" for x, y in corners))

    way = [place for place, _ in itertools.groupby(frame.at for frame in frames)]
    legs = dict.fromkeys(itertools.pairwise(map(centre, way)))
    marks = [
        squares("floor", [place for place, known in world.places.items() if not known.solid]),
        squares("trodden", list(dict.fromkeys(way))),
        tag("path.way", d="".join("M{:g} {:g}L{:g} {:g}".format(*a, *b) for a, b in legs)),
    ]
    for place, known in world.places.items():
        x, y = centre(place)
        kinds = known.things[:_MOST_IN_A_SQUARE]
        for index, look in enumerate(map(shown.look, kinds)):
            offset, letters = (index - (len(kinds) - 1) / 2) * 7, 12 - 2 * len(kinds)
            glyph = (look.glyph, tag("title", look.name))
            marks.append(tag("text", glyph, x=x + offset, y=y, fill=look.colour, font_size=letters))
    x, y = centre(way[-1])
    marks.append(tag("circle.end", cx=x, cy=y, r=8))
    box = f"0 0 {width} {height}"
    return tag("svg.sketch", marks, viewBox=box, role="img", aria_label="the world and the way")
