"""Draw what a player has not seen of a map: a cave's numbers, names or tunnels, or walls."""

import itertools
import random
from collections.abc import Iterator, Mapping, Sequence
from typing import Protocol

import msgspec

from wumpus.core import Frame, Geometry, Graph, Grid, Level, Place, WumpusError
from wumpus.plugins.imagination.layouts import Layout
from wumpus.plugins.imagination.numbering import CaveNumberer
from wumpus.plugins.imagination.ring_caves import RingCaveDrawer
from wumpus.plugins.imagination.views import far_sights
from wumpus.plugins.reasoning.known_map import KnownMap
from wumpus.plugins.topologies.cave import Cave
from wumpus.plugins.topologies.classic_caves import CLASSIC_CAVES
from wumpus.plugins.topologies.grid import Squares
from wumpus.plugins.topologies.ring_cave import RingCave


class MapDrawer(Protocol):
    """``places`` are all that may hold a thing. If it ``is_known``, no way is in doubt."""

    places: Sequence[Place]
    is_known: bool

    def learn(self, known: KnownMap) -> None:
        """Take in what the frames have shown."""

    def draw(self, dice: random.Random, layout: Layout) -> Geometry | None:
        """Return a map with a place for each thing of a layout, or None if none fits."""


def map_drawer(level: Level, frames: Sequence[Frame]) -> MapDrawer:
    """Return the drawer of a level's maps, once its frames are seen to be of such a map."""
    topology, title = level.topology, level.presentation.title
    drawer: MapDrawer
    size = None
    if isinstance(topology, Cave):
        names = {seen.at: seen.name for frame in frames for seen in frame.seen if seen.name}
        drawer = _CaveDrawer(topology, names)
    elif isinstance(topology, Squares):
        sees_all_round = any(sight.field == 360 for sight in far_sights(level))
        drawer = _GridDrawer(topology, sees_all_round=sees_all_round)
        size = (drawer.grid.width, drawer.grid.height)
    elif isinstance(topology, RingCave):
        drawer = RingCaveDrawer(topology, level, frames)
    else:
        raise WumpusError(f"{title} cannot be imagined, since [topology] digs a new map each game.")
    if frames[0].size != size or not {frame.at for frame in frames} <= set(drawer.places):
        raise WumpusError(f"these frames are of another map than {title}'s. Give their own pack.")
    return drawer


class _CaveDrawer:
    def __init__(self, cave: Cave, names: Mapping[Place, str]) -> None:
        links = cave.tunnels or CLASSIC_CAVES[cave.classic]
        self._written = Graph(tuple(range(1, len(links) + 1)), links, plan=cave.plan)
        self._words = cave.names
        self._names = names
        self._numberer: CaveNumberer | None = None
        self.places: Sequence[Place] = self._written.places
        self.is_known = not cave.shuffle

    def learn(self, known: KnownMap) -> None:
        if not self.is_known:
            self._numberer = CaveNumberer(self._written, known)

    def draw(self, dice: random.Random, layout: Layout) -> Geometry | None:
        cave = self._written
        if self._numberer:
            rooms = self._numberer.draw(dice)
            if rooms is None:
                return None
            number = dict(zip(cave.places, rooms, strict=True))
            links = tuple([tuple([number[to] for to in exits]) for exits in cave.links])
            cave = Graph(tuple(rooms), links, plan=cave.plan, renumbered=True)
        if not self._words:
            return cave
        columns = [dice.choices(words, k=len(cave.places)) for words in self._words]
        drawn = map(" ".join, zip(*columns, strict=True))
        names = tuple(map(self._names.get, cave.places, drawn))
        return msgspec.structs.replace(cave, names=names)


class _GridDrawer:
    """The walls of a pack's map are a secret, so as many are put among the squares not yet seen."""

    def __init__(self, squares: Squares, *, sees_all_round: bool) -> None:
        self._sees_all_round = sees_all_round
        rows = squares.rows
        width, height = (len(rows[0]), len(rows)) if rows else (squares.width, squares.height)
        self.grid = Grid(width, height, wall=squares.wall, wrap=squares.wrap, links=squares.links)
        self._wall_count = sum(row.count(squares.wall) for row in rows)
        self.places: Sequence[Place] = self.grid.places
        self.is_known = not self._wall_count

    def learn(self, known: KnownMap) -> None:
        if not self.is_known:
            self._walls = set(filter(known.is_wall, self.places))
            settled = self._walls.union(*self.grid.links)
            if self._sees_all_round:  # A wall that touches a square in view would have been seen.
                settled.update(self._touching_seen_floor(known))
            self._unseen = [at for at in self.places if not (at in settled or known.is_floor(at))]

    def _touching_seen_floor(self, known: KnownMap) -> Iterator[Place]:
        for at, sighting in known.sightings.items():
            if isinstance(at, tuple) and not sighting.solid:
                for dx, dy in itertools.product((-1, 0, 1), repeat=2):
                    square = (at[0] + dx, at[1] + dy)
                    yield self.grid.wrapped(square) if self.grid.wrap else square

    def draw(self, dice: random.Random, layout: Layout) -> Geometry | None:
        grid = self.grid
        if self.is_known:
            return grid
        taken: set[Place] = set().union(*layout.values())
        empty = [square for square in self._unseen if square not in taken]
        wanted = max(0, self._wall_count - len(self._walls))
        walls = self._walls.union(dice.sample(empty, min(wanted, len(empty))))
        floor = " " if grid.wall == "." else "."
        rows = tuple(
            "".join(grid.wall if (x, y) in walls else floor for x in range(1, grid.width + 1))
            for y in range(grid.height, 0, -1)
        )
        return msgspec.structs.replace(grid, rows=rows)
