"""Draw a grid: as a ruled board if it is small, and round the player if it is large."""

from itertools import zip_longest

from wumpus.play.maps.chart import Chart
from wumpus.play.maps.text.glyphs import Glyphs
from wumpus.play.words.spans import DIM, Line, Span, joined, padded, width_of

# The width of a square in each of the three styles.
_TILE = 2
_OPEN = 4
_RULED = 5
_RULED_UP_TO = 6
_LEGEND_WIDTH = 18
_BAR = Span("│", DIM)


def draw_grid(chart: Chart, width: int, rows: int, *, symbols: bool = True) -> list[Line]:
    """Return at most ``rows`` of the grid, in ``width`` columns, with axes and a legend."""
    frame = chart.frame
    glyphs = Glyphs(chart, symbols=symbols)
    if frame.size is None or isinstance(frame.at, int) or len(frame.at) != 2:
        return []
    # Where one walks freely the tiles are many, and walls matter more than marks.
    roams = chart.presentation.read(frame).position
    cell = _RULED if max(frame.size) <= _RULED_UP_TO else _OPEN
    if roams:
        cell = _TILE
    ruled = cell == _RULED
    margin = len(str(frame.size[1])) + 2
    room = width - margin - 2 - (_LEGEND_WIDTH if width > 60 else 0)
    xs = around(frame.at[0], frame.size[0], room // (cell + ruled))
    ys = around(frame.at[1], frame.size[1], rows)
    if not xs or not ys:
        return []

    def rule(left: str, middle: str, right: str, *, closed: bool = True) -> Line:
        bars = (middle if ruled else "").join([("─" if closed else "·") * cell] * len(xs))
        return [Span(f"{' ' * margin}{left}{bars}{right}", DIM)]

    # A dotted side says that the grid goes on beyond the window.
    wraps = chart.world.wrap and glyphs.explain(Span("·", DIM), "wraps round")
    west = _BAR if xs[0] == 1 and not wraps else Span("·", DIM)
    east = _BAR if xs[-1] == frame.size[0] and not wraps else Span("·", DIM)
    lines = [rule("┌", "┬", "┐", closed=ys[-1] == frame.size[1] and not wraps)]
    for y in reversed(ys):
        squares = joined((_square(glyphs, (x, y), cell) for x in xs), _BAR if ruled else Span(""))
        lines.append([Span(f"{y} ".rjust(margin), DIM), west, *squares, east])
        if ruled and y != ys[0]:
            lines.append(rule("├", "┼", "┤"))
    lines.append(rule("└", "┴", "┘", closed=ys[0] == 1 and not wraps))
    lines.append([Span(" " * (margin + 1) + _axis(xs, cell + ruled, cell), DIM)])
    return with_legend(lines, glyphs, width)


def around(centre: int, size: int, most: int) -> range:
    """Return at most some of the numbers from 1 to ``size``: those round one of them."""
    first = max(1, min(centre - most // 2, size - most + 1))
    return range(first, min(size, first + most - 1) + 1)


def _square(glyphs: Glyphs, place: tuple[int, int], cell: int) -> Line:
    ground = glyphs.chart.place(place)
    if ground.solid:
        return [glyphs.explain(Span("█" * cell, DIM), "wall")]
    if marks := glyphs.marks(place):
        return padded(marks[:cell], cell, "^")
    if ground.visited:
        return padded([glyphs.explain(Span("•"), "visited")], cell, "^")
    if cell == _TILE:
        return padded([glyphs.explain(Span("·", DIM), "floor")] if ground.seen else [], cell)
    if ground.seen:
        return [Span(" " * cell)]
    glyphs.explain(Span("░", DIM), "unknown")
    return padded([Span("░" * (cell - 1 if cell == _OPEN else cell), DIM)], cell)


def _axis(xs: range, step: int, cell: int) -> str:
    digits = len(str(xs[-1]))
    every = 1 if digits < step else 5
    axis = ""
    for index, x in enumerate(xs):
        if x % every == 0:
            axis = axis.ljust(index * step + max(0, cell - len(str(x))) // 2) + str(x)
    return axis


def with_legend(lines: list[Line], glyphs: Glyphs, width: int) -> list[Line]:
    """Put the legend beside a drawing, or below it if there is no space."""
    legend = glyphs.legend()
    drawn = width_of(lines[0]) + 3
    if len(legend) < len(lines) and drawn + max(map(width_of, legend), default=0) <= width:
        beside = zip_longest(lines, [[], *legend], fillvalue=list[Span]())
        return [padded(line, drawn) + entry for line, entry in beside]
    return [*lines, *glyphs.legend_rows(width)]
