"""Gather cells into chunks, which are built when they first come into view and when they change."""

import functools
import itertools
import math
import operator
import struct
from collections.abc import Iterable, Iterator
from typing import TypeAlias

import attrs

from wumpus.core import Look, Scenery
from wumpus.frontends.arcade.first_person import indoors, outdoors
from wumpus.frontends.arcade.first_person.camera import PerspectiveCamera
from wumpus.frontends.arcade.first_person.cells import Cell, CellShape
from wumpus.frontends.arcade.first_person.decor import ornament
from wumpus.frontends.arcade.first_person.layout import Chunk, SceneLayout
from wumpus.frontends.arcade.first_person.mesh import Mesh
from wumpus.frontends.arcade.first_person.space import UP, Vec, add, bearing, chance, mix, scaled

_BUILDERS = {
    "block": outdoors.wall,
    "paving": outdoors.paving,
    "room": indoors.room,
    "cavern": indoors.cavern,
}
TORCH = Look(shape="torch")
_LINK = Look(shape="link", colour="#7fe0ff")
_GLOWS = ("#4fd8e8", "#a77bff", "#62e6a0", "#ff8fb8", "#5f9dff")
_MOST_KEPT = 600


@attrs.frozen
class Ornament:
    """A figure that belongs to the scenery, and tells nothing of the game."""

    look: Look
    at: Vec
    heading: float
    size: float = 1.0


@attrs.define(eq=False)
class Patch:
    """Cells that are drawn together. A patch never changes: a new one takes its place."""

    cells: list[Cell]
    ornaments: list[Ornament] = attrs.field(init=False)
    occupied: list[Cell] = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        self.ornaments = [each for cell in self.cells for each in _ornaments(cell)]
        self.occupied = [cell for cell in self.cells if cell.things]

    def vertices(self, scenery: Scenery) -> tuple[bytes, bytes, list[int]]:
        """Return its vertices, the centre of each one's cell, and where each cell's begin."""
        meshes = [(mesh_of(cell.form, scenery), cell.centre) for cell in self.cells]
        centres = (struct.pack("3f", *centre) * len(mesh.indices) for mesh, centre in meshes)
        starts = list(itertools.accumulate((len(mesh.indices) for mesh, _ in meshes), initial=0))
        return b"".join(mesh.unrolled for mesh, _ in meshes), b"".join(centres), starts


Stretch: TypeAlias = tuple[Patch, int, int]
"""Some cells of a patch: the first, and the one after the last."""


def cells_in_view(
    patches: Iterable[Patch], camera: PerspectiveCamera, reach: float
) -> list[Stretch]:
    """Pick out single cells, nearest first, so that little is painted only to be painted over."""
    found = []
    for patch in patches:
        for index, cell in enumerate(patch.cells):
            distance = math.dist(cell.centre, camera.eye)
            radius = math.hypot(*cell.form.outline[0])
            if distance < reach + radius and camera.sees(add(cell.centre, UP, 0.6), radius * 1.4):
                found.append((distance, (patch, index, index + 1)))
    return [stretch for _, stretch in sorted(found, key=operator.itemgetter(0))]


@functools.lru_cache(400)
def _shared_mesh(form: CellShape, scenery: Scenery) -> Mesh:
    return _BUILDERS[form.build](form, scenery)


def mesh_of(form: CellShape, scenery: Scenery) -> Mesh:
    """Return the mesh of a form. No two caverns are alike, so theirs are not kept."""
    return (_BUILDERS["cavern"] if form.build == "cavern" else _shared_mesh)(form, scenery)


class Terrain:
    """The patches of one layout. The work for a frame depends on what is near, never on the map."""

    def __init__(self, layout: SceneLayout) -> None:
        self.layout = layout
        self._patches: dict[Chunk, Patch] = {}
        self._fresh: set[Chunk] = set()
        self._read = len(layout.knowledge.changes)

    def relay(self, layout: SceneLayout) -> None:
        """Take another layout, keeping the patches that turn out to be the same in it."""
        self.layout = layout
        self._read = len(layout.knowledge.changes)
        self._fresh.clear()

    def near(self, camera: PerspectiveCamera, reach: float) -> list[tuple[Patch, bool]]:
        """Return the patches within reach, nearest first, each with whether it is in view."""
        self._catch_up()
        side = self.layout.chunk
        column, row = self.layout.chunk_of(camera.eye)
        span = math.ceil(reach / side)
        radius = side * 0.75 + self.layout.size * 1.3
        found = []
        for x in range(column - span, column + span + 1):
            for y in range(row - span, row + span + 1):
                middle = ((x + 0.4) * side, 0.7, -(y + 0.4) * side)
                distance = math.dist(middle, camera.eye)
                if distance < reach + radius:
                    in_view = camera.sees(middle, radius)
                    if in_view or distance < radius + 2:
                        found.append((distance, (x, y), in_view))
        if len(self._patches) > _MOST_KEPT:
            self._patches = {c: self._patches[c] for _, c, _ in found if c in self._patches}
            self._fresh &= self._patches.keys()
        patches = [(self._patch(chunk), in_view) for _, chunk, in_view in sorted(found)]
        return [(patch, in_view) for patch, in_view in patches if patch.cells]

    def _catch_up(self) -> None:
        layout = self.layout
        changes = layout.knowledge.changes
        if len(changes) - self._read > (0 if layout.wrap else _MOST_KEPT):
            self._fresh.clear()
        else:
            # What is learnt of a place may change its neighbours' walls, across a chunk's edge.
            step = layout.chunk * (0.25 if layout.open_air else 0.75)
            for x, _, z in {layout.centre(place) for place in changes[self._read :]}:
                self._fresh.difference_update(
                    layout.chunk_of((x + dx, 0, z + dz))
                    for dx in (-step, 0, step)
                    for dz in (-step, 0, step)
                )
        self._read = len(changes)

    def _patch(self, chunk: Chunk) -> Patch:
        if chunk not in self._fresh:
            layout = self.layout
            found = map(layout.cell, layout.places_in(chunk))
            cells = [cell for cell in found if cell and layout.chunk_of(cell.centre) == chunk]
            if chunk not in self._patches or self._patches[chunk].cells != cells:
                self._patches[chunk] = Patch(cells)
            self._fresh.add(chunk)
        return self._patches[chunk]


def _ornaments(cell: Cell) -> Iterator[Ornament]:
    form = cell.form
    for number, ((a, b), side) in enumerate(zip(form.edges(), form.sides, strict=True)):
        middle = mix(a, b, 0.5)
        if form.build == "paving" and side == "wall" and chance(cell.place, number) < 0.17:
            spot = add(scaled(middle, 0.93), UP, 0.6)
            yield Ornament(TORCH, add(cell.centre, spot), bearing(middle) + 180)
        elif form.build == "room":
            spot = add(scaled(a, indoors.INSET * 0.97 - 0.14 / math.hypot(*a)), UP, 1.0)
            yield Ornament(TORCH, add(cell.centre, spot), bearing(a) + 180)
    if cell.linked:
        yield Ornament(_LINK, cell.centre, 0)
    if form.build == "cavern":
        yield from (
            each for each in _furnishings(form) if form.is_clear((each.at[0], 0, each.at[2]))
        )


def _furnishings(form: CellShape) -> Iterator[Ornament]:
    decor = form.decor
    glow = form.decor.glow or _GLOWS[form.variant % len(_GLOWS)]
    shape = ("crystals", "toadstools")[form.variant % 2] if decor.growth is None else decor.growth
    for number, ((a, b), side) in enumerate(zip(form.edges(), form.sides, strict=True)):
        before = form.sides[number - 1]
        spot = None
        foot = None
        if side == before == "dark":
            spot, foot = (a, None) if number % 2 else (None, a)
        elif side == "wall" and before == "dark":
            spot = mix(a, b, min(0.5, 0.3 / math.dist(a, b)))
        if side == "wall" and math.dist(a, b) > 1 and chance(form.variant, number) < 0.8:
            foot = mix(a, b, 0.5)
        if spot:
            at = add(scaled(spot, 0.96 if decor.is_built else 0.93), (decor.lean, 1, 0), 0.95)
            yield Ornament(TORCH, at, bearing(spot) + 180)
        if foot and shape:
            yield Ornament(ornament(shape, glow), scaled(foot, 0.87), number * 70)
    if decor.props:
        for foot in form.flanks(0.68):
            yield Ornament(ornament(decor.props, glow), foot, bearing(foot) + 180, 1.15)
