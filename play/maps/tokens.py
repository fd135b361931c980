"""Draw what moves over the ground: the player, and missiles."""

from collections.abc import Iterable

from wumpus.core import PLAYER, Glider
from wumpus.play.maps.canvas import Canvas, look_of
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.figures import ARROW, CROSS, POINTER
from wumpus.play.maps.palette import AIM, DANGER, INK, TORCH
from wumpus.play.maps.space import ROOM, bearing

_PERCH = (ROOM + 0.1) * 1j - 0.1


def player(
    canvas: Canvas, chart: Chart, at: complex, facing: complex | None, least: float = 0
) -> None:
    """Draw the player of the place whose spot is ``at``, pointing if they face some way."""
    frame = chart.frame
    size = max(0.56 if frame.size else 0.44, least)
    if chart.is_board:
        at += _PERCH if chart.place(frame.at).things else 0.02j
    elif not frame.size:
        at += _PERCH
    elif chart.presentation.read(frame).position:
        size *= 1.35
    elif chart.place(frame.at).things:
        # Step aside, so that what shares the square can be seen.
        at = at - 0.27 + 0.25j
        size = size * 0.62
    if facing is not None and frame.status != "lost":
        canvas.figure(POINTER, at + facing * size * 0.66, size * 0.46, TORCH, facing)
        canvas.disc(at, size * 0.5, TORCH)
        canvas.disc(at, size * 0.45, INK.mixed(TORCH, 0.14))
        size *= 0.8
    canvas.thing(look_of(chart.presentation, PLAYER), at, size)
    if frame.status == "lost":
        canvas.figure(CROSS, at - size * 0.08j, size * 0.7, DANGER)


def body(canvas: Canvas, chart: Chart, kind: str, at: complex, size: float) -> None:
    """Draw something that has been slain: faded, with an arrow in it."""
    canvas.thing(look_of(chart.presentation, kind), at, size, 0.6)
    canvas.figure(ARROW, at + size * (-0.2 + 0.2j), size, AIM, bearing(135))


def gliders(canvas: Canvas, chart: Chart, things: Iterable[Glider]) -> None:
    """Draw the things that are between two tiles."""
    for kind, x, y in things:
        canvas.thing(look_of(chart.presentation, kind), complex(x, y), 0.72)


def missile(canvas: Canvas, at: complex, way: complex) -> None:
    """Draw a missile in flight."""
    canvas.glow(at, 0.6, AIM.faded(0.5))
    canvas.figure(ARROW, at, 0.7, AIM, way)


def steered(canvas: Canvas, at: complex) -> None:
    """Draw a missile that waits to be steered, by the place whose spot is ``at``."""
    canvas.figure(ARROW, at + 0.36 + 0.3j, 0.6, AIM, bearing(230))
