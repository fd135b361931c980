"""The shape of a world, as plain data.

A topology plugin builds a `Graph` or a `Grid`. Because the result is data, it
goes into the log, and a replay can draw it without the plugin. A shape never
changes: `altered` makes another, which shares with it all that is the same.
"""

from typing import TypeAlias

from wumpus.core.engine.geometry.graph import Graph
from wumpus.core.engine.geometry.grid import Grid
from wumpus.core.engine.geometry.shape import Change

__all__ = ["Change", "Geometry", "Graph", "Grid"]

Geometry: TypeAlias = Graph | Grid
"""The shape of a world."""
