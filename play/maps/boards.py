"""Plan and draw a board: cells that hold a cavern, or passages that bend between two sides."""

import cmath
import math
from collections.abc import Sequence

from wumpus.core import Knowledge, KnownPlace, Place, place_name
from wumpus.play.maps import badges
from wumpus.play.maps.caves import CavePainter
from wumpus.play.maps.chart import cell_of
from wumpus.play.maps.grids import edges, extent
from wumpus.play.maps.palette import FOG, INK, MIST, PAPER, TORCH, Colour
from wumpus.play.maps.space import ROOM, Box, Spots, bearing
from wumpus.play.maps.tunnels import CavePlan, Tunnel

_WIDTH = 0.2
_PIECES = 8


class BoardPlan(CavePlan):
    """A cell is one unit wide. A passage's spot is the middle of its bend."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._places = knowledge.places
        self.cells = {at: complex(*cell) for at, k in self._places.items() if (cell := cell_of(k))}
        self._bends = {self.cells[at]: bend for at in self.cells if (bend := self._bend(at))}
        self.spots = Spots({at: self._middle(at) for at in self.cells})
        self.wraps = knowledge.wrap is not None
        around = Box.around(self.cells.values()).grown(0.5)
        self.board = extent(knowledge.wrap) if knowledge.wrap else around
        self.box = self.board.grown(0.45)
        self.is_big = len(self.cells) > 400

    def tunnels(self, room: Place) -> list[Tunnel]:
        return []

    def signposts(self, room: Place) -> list[tuple[Tunnel, complex]]:
        return []

    def way(self, start: Place, end: Place) -> tuple[complex, ...]:
        """Return the path between neighbours; over the board's edge, only its second half."""
        if start not in self.cells or end not in self.cells:
            return tuple(self.spots.of[at] for at in (start, end) if at in self.cells)
        heading = next((way for way, to in self._places[start].ways if to == end), None)
        if heading is None:
            return (self.spots.of[start], self.spots.of[end])
        out = self.arm(start, heading)
        into = self.arm(end, heading + 180)[::-1]
        return (*out, *into[1:]) if abs(out[-1] - into[0]) < 0.01 else into

    def arm(self, place: Place, heading: int) -> tuple[complex, ...]:
        """Return the path from a place's spot to one side of its cell."""
        cell = self.cells[place]
        side = bearing(heading) / 2
        bend = self._bend(place)
        if bend is None:
            return tuple(cell + side * step / _PIECES for step in range(_PIECES + 1))
        # A quarter of a circle, round the corner between the passage's two sides.
        start = -bend / abs(bend) / 2
        turn = cmath.phase((side - bend) / start)
        shares = (step / _PIECES for step in range(_PIECES + 1))
        return tuple(cell + bend + start * cmath.rect(1, turn * share) for share in shares)

    def _middle(self, place: Place) -> complex:
        cell = self.cells[place]
        if bend := self._bend(place):
            return cell + bend * (1 - math.sqrt(0.5))
        # One that is not yet seen keeps clear of a passage that shares its cell.
        return cell - 0.45 * self._bends.get(cell, 0)

    def _bend(self, place: Place) -> complex | None:
        """Return the corner of its cell round which a passage bends."""
        known = self._places[place]
        corner = sum(bearing(heading) for heading, _ in known.ways) / 2
        return corner if known.passage and len(known.ways) == 2 and abs(corner) > 0.1 else None


class BoardPainter(CavePainter):
    """Draws only the places that have been seen, and notes on the others."""

    plan: BoardPlan

    def ground(self, rooms: Sequence[Place]) -> None:
        canvas = self.canvas
        board = self.plan.board
        canvas.box(board.centre, board.size, FOG, 0.06)
        edges(canvas, board, wraps=self.plan.wraps)
        shown = [known for known in map(self.chart.place, rooms) if known.seen or known.visited]
        for casing in (0.05, 0):
            for known in shown:
                fill, rim = self._paints(known)
                for heading, to in known.ways:
                    with canvas.naming("tunnel", known.at, to):
                        arm = self.plan.arm(known.at, heading)
                        canvas.line(arm, _WIDTH + casing, rim if casing else fill)
        for known in shown:
            if not known.passage:
                self._floor(known)
                self._stain(known)

    def ring(self, room: Place, colour: Colour, gap: float, line: float) -> None:
        if not self.chart.place(room).passage:
            super().ring(room, colour, gap, line)

    def _paints(self, known: KnownPlace) -> tuple[Colour, Colour]:
        if known.at == self.here:
            return self.floor.mixed(TORCH, 0.25), TORCH.mixed(self.floor, 0.15)
        return super()._paints(known)

    def _stain(self, known: KnownPlace) -> None:
        """Tint a cavern's floor with what was sensed there."""
        for id in badges.sensed(self.chart.presentation, known)[:1]:
            colour = Colour.of(self.chart.presentation.percept(id).colour)
            self.canvas.disc(self.spots[known.at], ROOM - 0.06, colour.mixed(INK, 0.3).faded(0.55))

    def _contents(self, known: KnownPlace, names: bool) -> None:
        at = self.spots[known.at]
        note = self.chart.note(known.at)
        is_seen = known.seen or known.visited
        name = place_name(known.at)
        is_noted = not is_seen and bool(note.odds or note.safe or known.things)
        if is_noted and at == self.plan.cells[known.at]:
            self.canvas.disc(at, ROOM - 0.04, badges.proof(note) or MIST.mixed(PAPER, 0.1), 0.02)
        badges.contents(self.canvas, self.chart, known, at, ROOM * 1.6)
        # Hints name places by number.
        if is_noted or known.things:
            badges.tag(self.canvas, name, at + 0.24 + 0.24j, 0.13, PAPER, INK)
        elif is_seen:
            self.canvas.text(name, at, 0.12 if known.passage else 0.2, PAPER.faded(0.75))
        badges.percepts(self.canvas, self.chart, known, at - (ROOM - 0.03) * 1j, 0.2)

    def _notes(self, room: Place) -> None:
        if self.chart.place(room).visited:
            super()._notes(room)
        else:
            badges.notes(self.canvas, self.chart, room, self.spots[room], 0.17)
