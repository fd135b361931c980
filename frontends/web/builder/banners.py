"""Draw the picture on a game's card: its things, in rooms or squares that are no real cave's."""

import random
from itertools import pairwise

from wumpus.core import PLAYER, Game, Look, Pack, Presentation
from wumpus.play.maps.canvas import look_of
from wumpus.play.maps.palette import FOG, MIST, TORCH, UNVISITED, Colour
from wumpus.play.maps.space import Box
from wumpus.play.maps.svg_canvas import SvgCanvas

_PAGE = Box(0j, 8 + 1.8j)
_PLACES = 7
_ROOM_RADIUS = 0.36
_SQUARE = 0.9


def banner(pack: Pack) -> str:
    """Return an SVG document. Raises `WumpusError` if the pack cannot be dealt."""
    shown = pack.levels[pack.first_level].presentation
    is_a_grid = isinstance(Game(pack, 1).frame.at, tuple)
    dice = random.Random(pack.name)
    canvas = SvgCanvas()
    floor = Colour.of(shown.display.scenery.floor).mixed(TORCH, 0.25)
    first, *others = (_squares if is_a_grid else _rooms)(canvas, dice, floor)
    canvas.glow(first, 1.5, TORCH.faded(0.55))
    canvas.thing(look_of(shown, PLAYER), first, 0.66)
    dice.shuffle(others)
    for look, spot in zip(_things(shown), others[1:], strict=False):
        canvas.thing(look, spot, 0.62)
    return canvas.document(_PAGE, shown.title)


def _things(shown: Presentation) -> list[Look]:
    return [shown.look(kind) for kind in shown.looks if kind != PLAYER]


def _rooms(canvas: SvgCanvas, dice: random.Random, floor: Colour) -> list[complex]:
    """Draw a winding row of rooms, and return their centres. The first is lit."""
    side = dice.choice((-1, 1))
    rooms = [
        complex(0.7 + 1.1 * n, 0.9 + side * (-1) ** n * dice.uniform(0.1, 0.45))
        for n in range(_PLACES)
    ]
    for start, end in pairwise([-1 + 0.9j, *rooms, 9 + 0.9j]):
        canvas.line([start, end], 0.07, MIST)
    for room in rooms:
        canvas.line(
            [room, complex(room.real + dice.uniform(-1, 1), 9 * room.imag - 7.2)], 0.07, FOG
        )
        is_lit = room == rooms[0]
        canvas.disc(room, _ROOM_RADIUS, floor if is_lit else UNVISITED)
        canvas.disc(room, _ROOM_RADIUS, TORCH if is_lit else MIST, line=0.04)
    return rooms


def _squares(canvas: SvgCanvas, dice: random.Random, floor: Colour) -> list[complex]:
    """Draw two rows of squares, and return the centres of some. The first is lit."""
    columns = [[_SQUARE * complex(x + 0.45, y + 0.5) for y in range(2)] for x in range(9)]
    chosen = [dice.choice(column) for column in columns[1 : 1 + _PLACES]]
    for column in columns:
        for square in column:
            colour = floor if square == chosen[0] else dice.choice((FOG, FOG, UNVISITED))
            canvas.box(square, 0.93 * _SQUARE * (1 + 1j), colour, radius=0.06)
    return chosen
