"""Draw each step of a proof on a map, with arrows from its evidence."""

from collections.abc import Callable, Sequence

from wumpus.core import Place
from wumpus.play.maps.canvas import Canvas, look_of, text_width
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.figures import POINTER
from wumpus.play.maps.notes import ProofMark
from wumpus.play.maps.palette import DANGER, INK, PAPER, SAFE, Colour
from wumpus.play.maps.space import unit

_LONGEST_ARROW = 6.0
_PERCEPT_ROW = 0.28


def paint_proof(
    canvas: Canvas, chart: Chart, spot_of: Callable[[Place], complex | None], radius: float
) -> None:
    """Draw over a map whose places have a ``radius``."""
    drawn = [
        (at, note, chart.place(place))
        for place in chart.notes
        if (note := chart.note(place)).proof and (at := spot_of(place)) is not None
    ]
    for at, note, _ in drawn:
        warnings = {place for each in note.proof if each.holds for place in each.evidence}
        for place in dict.fromkeys(place for each in note.proof for place in each.evidence):
            if (start := spot_of(place)) is not None:
                _arrow(canvas, start, at, radius, DANGER if place in warnings else SAFE)
    size = 0.18 * min(chart.text_scale, 1.3)
    for at, note, known in drawn:
        lines = sorted({each.line for each in note.proof})
        drop = radius * 0.95
        if chart.frame.size:  # They stay inside a square.
            drop -= (len(lines) - 1) * size * 1.6
        elif known.percepts:  # A room has them along its lower rim.
            drop += _PERCEPT_ROW
        for row, line in enumerate(lines):
            found = [each for each in note.proof if each.line == line]
            _step(canvas, chart, found, at - (drop + row * size * 1.6) * 1j, size)


def _arrow(canvas: Canvas, start: complex, end: complex, radius: float, colour: Colour) -> None:
    """Point from the evidence to what it shows, a little aside from the way between them."""
    if not 0 < abs(end - start) < _LONGEST_ARROW:
        return
    way = unit(end - start)
    gap = min(radius + 0.12, abs(end - start) * 0.3)
    aside = way * 0.13j
    tail = start + way * gap + aside
    head = end - way * (gap + 0.04) + aside
    canvas.line([tail, head], 0.08, INK)
    canvas.line([tail, head], 0.04, colour)
    canvas.figure(POINTER, head, 0.22, colour, way)


def _step(
    canvas: Canvas, chart: Chart, found: Sequence[ProofMark], at: complex, size: float
) -> None:
    """Draw a step's number, and the kinds that it finds here or strikes out."""
    number = str(found[0].line)
    icon = size * 1.4
    colour = DANGER if any(each.holds for each in found) else SAFE
    words = text_width(number, size) + size * 0.6
    box = complex(words + icon * len(found) + size * 0.2, size * 1.5)
    canvas.box(at, box, INK.mixed(colour, 0.2), size * 0.45)
    canvas.box(at, box, colour, size * 0.45, size * 0.09)
    left = at - box.real / 2
    canvas.text(number, left + words / 2 + size * 0.05, size, PAPER)
    for index, each in enumerate(found):
        centre = left + words + icon * (index + 0.5)
        canvas.thing(look_of(chart.presentation, each.kind), centre, size * 1.25)
        if not each.holds:
            slash = [centre - size * (0.45 + 0.45j), centre + size * (0.45 + 0.45j)]
            canvas.line(slash, size * 0.3, INK)
            canvas.line(slash, size * 0.15, SAFE)
