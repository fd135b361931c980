"""Make a geometry that differs from another in a few places."""

from collections.abc import Mapping
from typing import Any

import msgspec

from wumpus.core import Graph, Grid, Place, World, place_name
from wumpus.plugins.scripting.limits import ScriptFault

_MOST_EXITS = 64


def with_exits(graph: Graph, exits: Mapping[Place, tuple[Place, ...]]) -> Graph:
    """Return a graph in which some places have other exits."""
    if any(len(ways) > _MOST_EXITS for ways in exits.values()):
        raise ScriptFault(f"a script can give a place at most {_MOST_EXITS} exits")
    links = (exits.get(at, old) for at, old in zip(graph.places, graph.links, strict=True))
    return msgspec.structs.replace(graph, links=tuple(links))


def with_squares(world: World, grid: Grid, squares: Mapping[Any, bool]) -> Grid:
    """Return a grid in which some squares are open (True) or solid."""
    floor, whole = "," if grid.wall == "." else ".", Grid(grid.width, grid.height)
    rows = list(grid.rows or [floor * grid.width] * grid.height)
    if not all(square in whole for square in squares):
        raise ScriptFault("world.reshape was given a square that is not on the grid")
    for (x, y), is_open in sorted(squares.items()):
        if not is_open and world.things_at((x, y)):
            raise ScriptFault(f"{place_name((x, y))} cannot be made solid while a thing is in it")
        if is_open != ((x, y) in grid):
            rows[-y] = rows[-y][: x - 1] + (floor if is_open else grid.wall) + rows[-y][x:]
    return msgspec.structs.replace(grid, rows=tuple(rows))
