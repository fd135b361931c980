"""Choose the drawing that suits a world."""

from wumpus.core import Place
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.text.board_map import draw_board
from wumpus.play.maps.text.grid_map import draw_grid
from wumpus.play.words.spans import Line


def draw_map(
    chart: Chart,
    width: int,
    rows: int,
    *,
    symbols: bool = True,
    listed: bool = True,
    last: dict[Place, tuple[int, int]] | None = None,
) -> list[Line]:
    """Return a map in ``width`` columns. Of a grid or a board, it has at most ``rows`` of cells.

    A cave faces the same way in all the maps that are given the same ``last``.
    """
    if chart.frame.size:
        return draw_grid(chart, width, rows, symbols=symbols)
    if chart.is_board:
        return draw_board(chart, width, rows, symbols=symbols)
    from wumpus.play.maps.text.cave_map import draw_cave  # Its layouts are slow to load.

    return draw_cave(chart, width, symbols=symbols, listed=listed, last=last)
