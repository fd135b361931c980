"""Draw a board: cells that hold a cavern, or passages that bend between two sides."""

from wumpus.core import KnownPlace, place_name
from wumpus.play.maps.chart import Chart, cell_of
from wumpus.play.maps.text.glyphs import Glyphs
from wumpus.play.maps.text.grid_map import around, with_legend
from wumpus.play.words.spans import BOLD, DIM, Line, Span, padded, width_of

_CELL = 7
_HALF = _CELL // 2
_BENDS: dict[tuple[int, ...], str] = {
    (0, 90): "└",
    (90, 180): "┌",
    (180, 270): "┐",
    (0, 270): "┘",
    (0, 180): "│",
    (90, 270): "─",
}


def draw_board(chart: Chart, width: int, rows: int, *, symbols: bool = True) -> list[Line]:
    """Return at most ``rows`` of cells, in ``width`` columns, with a legend."""
    glyphs = Glyphs(chart, symbols=symbols)
    cells = dict[tuple[int, int], list[KnownPlace]]()
    for known in map(chart.place, chart.world.places):
        if cell := cell_of(known):
            cells.setdefault(cell, []).append(known)
    here = cell_of(chart.place(chart.frame.at)) or (1, 1)
    size = chart.world.wrap or tuple(max(cell[axis] for cell in cells) for axis in (0, 1))
    xs = around(here[0], size[0], (width - 4) // _CELL)
    ys = around(here[1], size[1], rows)
    side = glyphs.explain(Span("·", DIM), "wraps round") if chart.world.wrap else Span(" ")

    def leads(x: int, y: int, heading: int) -> bool:
        return any(way == heading for known in cells.get((x, y), ()) for way, _ in known.ways)

    def between(y: int, filler: str) -> Line:
        """Return the line that runs above row ``y``."""
        joined = (leads(x, y, 0) or leads(x, y + 1, 180) for x in xs)
        inside = "".join(("│" if way else filler).center(_CELL, filler) for way in joined)
        return [Span("  "), side, Span(inside, DIM), side]

    lines = []
    for y in reversed(ys):
        lines.append(between(y, side.text if y == ys[-1] else " "))
        row = (span for x in xs for span in _cell(glyphs, cells.get((x, y), [])))
        lines.append([Span("  "), side, *row, side])
    return with_legend([*lines, between(ys[0] - 1, side.text)], glyphs, width)


def _cell(glyphs: Glyphs, places: list[KnownPlace]) -> Line:
    shown = [known for known in places if known.ways]
    headings = {heading for known in shown for heading, _ in known.ways}
    west, east = ("─" if heading in headings else " " for heading in (270, 90))
    marks = [mark for known in places for mark in glyphs.marks(known.at)][:_HALF]
    # Hints name places by number.
    named = shown or [known for known in places if glyphs.marks(known.at)]
    number = [Span(place_name(known.at), DIM) for known in named[:1]]
    if not shown:
        return padded(marks + number if width_of(marks + number) <= _CELL else marks, _CELL, "^")
    if not shown[0].passage:
        style = "" if shown[0].visited else DIM
        if shown[0].at == glyphs.frame.at:
            style = BOLD
        inside = padded(marks + number if width_of(marks + number) <= _HALF else marks, _HALF, "^")
        return [Span(west, DIM), Span("(", style), *inside, Span(")", style), Span(east, DIM)]
    bend = _BENDS.get(tuple(sorted(heading for heading, _ in shown[0].ways)), "┼")
    middle = Span(bend, DIM)
    if len(shown) > 1 and bend not in "│─┼":
        middle = glyphs.explain(Span("\\" if bend in "└┐" else "/", DIM), "two bends")
    you = glyphs.marks(glyphs.frame.at)[:1] if any(k.at == glyphs.frame.at for k in shown) else []
    return [Span(west * _HALF, DIM), *(you or [middle]), Span(east * _HALF, DIM)]
