"""The ground of a grid. A frame costs the same however large the grid is."""

import itertools
from collections.abc import Iterable
from typing import TypeAlias

from arcade.gl import Texture2D

from wumpus.core import Place
from wumpus.frontends.arcade.map.batch import Lens, ShapeBatch, Studio
from wumpus.frontends.arcade.map.ground import Ground, grain
from wumpus.play.maps.canvas import Canvas
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.grids import GridPainter, centre_of, edges, extent, way_between
from wumpus.play.maps.palette import FOG, Colour
from wumpus.play.maps.space import Box

_Patch: TypeAlias = tuple[int, int]

_SMALL = 10
_ALWAYS_WHOLE = 15
_PATCH = 8
_MOST_PATCHES_KEPT = 400
# With more squares than this in view, each is one pixel of a picture.
_MOST_SQUARES = 4500
_RULER = 13


class GridGround(Ground):
    """Near, it is drawn in patches that are kept until they change; from afar, as one picture."""

    readable = 36

    _known: Box

    def __init__(self, studio: Studio, chart: Chart, size: tuple[int, int]) -> None:
        self._chart = chart
        self._studio = studio
        self._size = size
        self._extent = extent(size)
        self.box = self._extent.grown(max(0.4, min(max(size) * 0.05, 1), max(size) * 0.04))
        self._patches: dict[_Patch, ShapeBatch] = {}
        self._spare: list[ShapeBatch] = []
        self._painted_for = (0.0, 0)
        self._top = ShapeBatch(studio)
        self._picture: Texture2D | None = None
        self._pixels = bytearray()
        self._gliding: list[Place] = []
        self._stale: set[Place] | None = None

    def learn(self, chart: Chart, changed: list[Place] | None) -> None:
        before = self._chart
        self._chart = chart
        glided = self._gliding
        self._gliding = [(round(x), round(y)) for _, x, y in chart.gliders]
        self._find_subject(changed)
        if changed is None:
            self._stale = None
            self._forget(list(self._patches))
            return
        noted = before.notes.keys() | chart.notes.keys() if before.notes is not chart.notes else ()
        changed = changed + [at for at in noted if before.note(at) != chart.note(at)]
        changed += glided + self._gliding
        if self._stale is not None:
            self._stale.update(changed)
        self._forget({_patch_of(centre_of(square)) for square in changed})

    def _find_subject(self, changed: list[Place] | None) -> None:
        """Frame all of a small or revealed grid, and otherwise what is known of it."""
        if self._chart.revealed or max(self._size) <= _ALWAYS_WHOLE:
            self.subject = self.box
            return
        squares = self._chart.knowledge.places if changed is None else changed
        earlier = () if changed is None else self._known
        self._known = Box.around([*earlier, *map(centre_of, squares)])
        half = _SMALL / 2 * (1 + 1j)
        bounds = self._extent.grown(1)
        middle = bounds.grown(-min(_SMALL, bounds.size.real, bounds.size.imag) / 2)
        centre = middle.nearest(self._known.centre)
        corners = (*self._known.grown(2), centre - half, centre + half)
        self.subject = Box.around(map(bounds.nearest, corners))

    def spot(self, place: Place) -> complex | None:
        return at if self._extent.holds(at := centre_of(place)) else None

    def way(self, start: Place, end: Place) -> tuple[complex, ...]:
        if self.spot(start) and self.spot(end):
            return way_between(start, end, self._chart.world.wrap)
        return super().way(start, end)

    def place_at(self, spot: complex) -> Place | None:
        square = (round(spot.real), round(spot.imag))
        return square if self.spot(square) else None

    def ring(self, canvas: Canvas, place: Place, colour: Colour, gap: float, line: float) -> None:
        canvas.box(centre_of(place), (0.95 + gap) * (1 + 1j), colour, 0.08, line)

    def draw(self, lens: Lens, view: Box) -> None:
        shown = self._squares_in(view)
        scale = grain(lens.scale)
        if (shown.size.real + 1) * (shown.size.imag + 1) > _MOST_SQUARES:
            self._top.begin(scale)
            self._top.sheet(self._extent)
            self._top.draw(lens, self._overview())
        else:
            self._draw_patches(lens, shown, scale)

    def _squares_in(self, view: Box) -> Box:
        return Box(*map(self._extent.grown(-0.5).nearest, view.grown(0.5)))

    def draw_labels(self, lens: Lens, view: Box) -> None:
        top = self._top
        shown = self._squares_in(view)
        top.begin(grain(lens.scale))
        edges(top, self._extent, wraps=self._chart.world.wrap is not None)
        painter = GridPainter(top, self._chart)
        painter.notes(shown)
        self._rule(painter, shown, view, lens.scale)
        top.draw(lens)

    def _draw_patches(self, lens: Lens, shown: Box, scale: float) -> None:
        painted_for = (scale, self._studio.atlas.edition)
        if painted_for != self._painted_for or len(self._patches) > _MOST_PATCHES_KEPT:
            self._painted_for = painted_for
            self._forget(list(self._patches))
        (left, bottom), (right, top) = map(_patch_of, shown)
        for patch in itertools.product(range(left, right + 1), range(bottom, top + 1)):
            if patch not in self._patches:
                batch = self._spare.pop() if self._spare else ShapeBatch(self._studio)
                batch.begin(scale)
                xs, ys = (
                    range(index * _PATCH + 1, min((index + 1) * _PATCH, side) + 1)
                    for index, side in zip(patch, self._size, strict=True)
                )
                painter = GridPainter(batch, self._chart)
                squares = list(itertools.product(xs, ys))
                painter.ground(squares)
                painter.contents(squares)
                self._patches[patch] = batch
            self._patches[patch].draw(lens)

    def _forget(self, patches: Iterable[_Patch]) -> None:
        self._spare += [self._patches.pop(patch) for patch in patches if patch in self._patches]

    def _overview(self) -> Texture2D:
        """Return a picture with a pixel for each square, brought up to date."""
        context, (width, height) = self._studio.context, self._size
        if self._picture is None:
            self._picture = context.texture(self._size, filter=(context.LINEAR, context.NEAREST))
        squares: Iterable[Place] = self._stale or ()
        if self._stale is None:
            self._pixels = bytearray((*FOG[:3], 255)) * (width * height)
            squares = self._chart.world.places
        painter = GridPainter(self._top, self._chart)
        rows = set()
        for square in squares:
            if isinstance(square, tuple) and self.spot(square):
                start = 4 * ((square[1] - 1) * width + square[0] - 1)
                self._pixels[start : start + 3] = painter.dot(square)[:3]
                rows.add(square[1] - 1)
        if self._stale is None:
            self._picture.write(self._pixels)
        else:
            for row in rows:
                pixels = self._pixels[4 * width * row : 4 * width * (row + 1)]
                self._picture.write(pixels, viewport=(0, row, width, 1))
        self._stale = set()
        return self._picture

    def _rule(self, painter: GridPainter, shown: Box, view: Box, scale: float) -> None:
        """Number the columns and rows: beside the grid, or else along the edge of the view."""
        least = max(_RULER, min(self._studio.area.size) / 55)
        points = max(least, min(scale * 0.13, 2 * _RULER)) * min(self._chart.text_scale, 1.5)
        size = points / scale
        corner = self._extent.low - (0.07 + size) * (1 + 1j)
        painter.rulers(shown, view.grown(-size).nearest(corner), size)

    def close(self) -> None:
        for batch in (self._top, *self._patches.values(), *self._spare):
            batch.close()
        if self._picture:
            self._picture.delete()  # type: ignore[no-untyped-call]


def _patch_of(spot: complex) -> _Patch:
    return round(spot.real - 1) // _PATCH, round(spot.imag - 1) // _PATCH
