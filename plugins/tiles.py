"""Free movement over a grid, in whole numbers, so that every platform gets the same result."""

from collections.abc import Container, Iterator
from typing import Any, TypeAlias

from wumpus.core import Geometry, Grid, Thing

Tile: TypeAlias = tuple[int, int]
Position: TypeAlias = tuple[int, int]

STRIDE = 1000
"""The length of the vectors that `heading` returns."""
TILE = 15 * STRIDE
"""The side of a tile. The centre of tile (x, y) is at (x * TILE, y * TILE)."""
GLIDES = "glides"
"""The trait of a kind of thing that, in real time, moves smoothly from tile to tile."""

_HALF = TILE // 2
_BODY = TILE // 4  # From the centre of a body to its side.
_SINES = (
    0, 17, 35, 52, 70, 87, 105, 122, 139, 156, 174, 191, 208, 225, 242, 259,
    276, 292, 309, 326, 342, 358, 375, 391, 407, 423, 438, 454, 469, 485, 500, 515,
    530, 545, 559, 574, 588, 602, 616, 629, 643, 656, 669, 682, 695, 707, 719, 731,
    743, 755, 766, 777, 788, 799, 809, 819, 829, 839, 848, 857, 866, 875, 883, 891,
    899, 906, 914, 921, 927, 934, 940, 946, 951, 956, 961, 966, 970, 974, 978, 982,
    985, 988, 990, 993, 995, 996, 998, 999, 999, 1000, 1000,
)  # fmt: skip


def _sine(degrees: int) -> int:
    is_second_half, within = divmod(degrees % 360, 180)
    size = _SINES[min(within, 180 - within)]
    return -size if is_second_half else size


def heading(degrees: int) -> Position:
    """Return the vector that points some degrees clockwise from north."""
    return _sine(degrees), _sine(degrees + 90)


def tile_of(position: Position) -> Tile:
    """Return the tile under a position."""
    return (position[0] + _HALF) // TILE, (position[1] + _HALF) // TILE


def in_tiles(position: Position) -> tuple[float, float]:
    """Return a position as frames give it. Five decimals tell every position apart."""
    return round(position[0] / TILE, 5), round(position[1] / TILE, 5)


class _Endless:
    """The floor of a grid that wraps, repeated in every direction."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid

    def __contains__(self, tile: object) -> bool:
        return self._grid.wrapped(tile) in self._grid


def floor_of(geometry: Geometry) -> Container[Tile]:
    """Return the open tiles. Where a grid wraps, they go on past its edges."""
    return _Endless(geometry) if geometry.wrap and isinstance(geometry, Grid) else geometry


def on_grid(position: Position, geometry: Geometry) -> Position:
    """Bring a position that has crossed a wrapping edge back in from the other side."""
    if not (geometry.wrap and isinstance(geometry, Grid)):
        return position
    tile = tile_of(position)
    x, y = geometry.wrapped(tile)
    return position[0] + (x - tile[0]) * TILE, position[1] + (y - tile[1]) * TILE


def position_of(thing: Thing) -> Position:
    """Return exactly where a thing is: in the middle of a tile that it was put in."""
    at: Any = thing.at
    position: Position | None = thing.props.get("pos")
    return position if position and tile_of(position) == at else (at[0] * TILE, at[1] * TILE)


def slide(position: Position, step: Position, floor: Container[Tile]) -> Position:
    """Move a body half a tile wide, one axis at a time, each stopping at a wall."""
    moved = list(position)
    for axis, length in enumerate(step):
        if length:
            way = 1 if length > 0 else -1
            moved[axis] += length
            first, last = _covered(moved[axis])
            ahead = last if length > 0 else first
            beside = _covered(moved[1 - axis])
            if any(((b, ahead) if axis else (ahead, b)) not in floor for b in beside):
                moved[axis] = ahead * TILE - way * (_HALF + _BODY)
    return moved[0], moved[1]


def _covered(middle: int) -> tuple[int, int]:
    """Return the first and last tile that a body overlaps along one axis. Touching is not that."""
    return (middle - _BODY + _HALF) // TILE, (middle + _BODY - 1 + _HALF) // TILE


def tiles_crossed(start: Position, end: Position) -> Iterator[Tile]:
    """Yield the tiles that a straight line enters. Right through a corner, it goes diagonally."""
    x, y = tile_of(start)
    last = tile_of(end)
    dx, dy = end[0] - start[0], end[1] - start[1]
    way_x, way_y = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
    while (x, y) != last:
        # Each is the time to the next border, times both speeds, to stay in whole numbers.
        to_x = abs((x * TILE + way_x * _HALF - start[0]) * dy)
        to_y = abs((y * TILE + way_y * _HALF - start[1]) * dx)
        cross_x = x != last[0] and (y == last[1] or to_x <= to_y)
        cross_y = y != last[1] and (x == last[0] or to_y <= to_x)
        if cross_x:
            x += way_x
        if cross_y:
            y += way_y
        yield x, y
