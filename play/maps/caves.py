"""Draw rooms and tunnels: a cave, or any other graph."""

from collections.abc import Mapping, Sequence

from wumpus.core import KnownPlace, Place, place_name
from wumpus.play.maps import badges, proof, tokens
from wumpus.play.maps.canvas import Canvas, shortened, text_width
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.figures import POINTER, Figure, Stroke, polygon
from wumpus.play.maps.palette import (
    DIM,
    FOG,
    INK,
    LIT,
    MIST,
    NIGHT,
    PAPER,
    TORCH,
    UNVISITED,
    Colour,
)
from wumpus.play.maps.space import ROOM, along, unit
from wumpus.play.maps.tunnels import CavePlan, Tunnel

_WIDTH = 0.06


class CavePainter:
    """Draws a plan's rooms at ``spots``, which differ from the plan's own while they glide.

    The ways out of the room ``here`` are lit. ``outline`` is the floor of a place, as corners
    around its spot. Without one it is round.
    """

    def __init__(
        self,
        canvas: Canvas,
        chart: Chart,
        plan: CavePlan,
        spots: Mapping[Place, complex],
        outline: Sequence[complex] = (),
        here: Place | None = None,
    ) -> None:
        self.canvas = canvas
        self.chart = chart
        self.plan = plan
        self.spots = spots
        self.outline = outline
        self.here = here
        self.floor = Colour.of(chart.presentation.display.scenery.floor)
        self.trodden = self.floor.mixed(TORCH, 0.3).mixed(PAPER, 0.12)
        self.tile_size = 2 * max(map(abs, outline), default=0)
        self.tile = None
        if self.tile_size:
            corners = [(z / self.tile_size).conjugate() * 92 + 50 + 50j for z in outline]
            self.tile = Figure((Stroke("main", polygon(corners)),), edged=False)

    def ground(self, rooms: Sequence[Place]) -> None:
        """Draw the floors of some rooms, and every tunnel that touches them."""
        places = [self.chart.place(room) for room in rooms]
        tunnels = dict.fromkeys(tunnel for room in rooms for tunnel in self.plan.tunnels(room))
        drawn = [tunnel for tunnel in tunnels if not tunnel.far and tunnel.start != tunnel.end]
        for tunnel in sorted(drawn, key=lambda t: (self._is_way_out(t), self._is_trodden(t))):
            with self.canvas.naming("tunnel", tunnel.start, tunnel.end):
                self._tunnel(tunnel)
        for known in places:
            for tunnel, way in self.plan.signposts(known.at):
                with self.canvas.naming("tunnel", tunnel.start, tunnel.end):
                    self._signpost(known.at, tunnel, way)
        for known in places:
            self._floor(known)
        for tunnel in drawn:
            if tunnel.one_way or (not tunnel.two_way and not self._is_visited(tunnel.start)):
                self._arrowhead(tunnel)

    def labels(self, rooms: Sequence[Place], *, names: bool = False) -> None:
        """Draw the numbers, contents and notes of some rooms."""
        for room in rooms:
            if self.chart.note(room).lit:
                self.canvas.glow(self.spots[room], ROOM * 2.8, LIT.faded(0.3))
                self.ring(room, LIT, 0.04, 0.05)
        for room in rooms:
            self._contents(self.chart.place(room), names)
        for room in rooms:
            self._notes(room)
        proof.paint_proof(self.canvas, self.chart, self.spots.get, ROOM)

    def ring(self, room: Place, colour: Colour, gap: float, line: float) -> None:
        """Outline a room, if it is on the plan."""
        if (at := self.spots.get(room)) is None:
            return
        if outline := self.outline:
            corners = [at + corner * (0.88 + gap) for corner in (*outline, outline[0])]
            self.canvas.line(corners, line, colour)
        else:
            self.canvas.disc(at, ROOM + gap + line, colour, line)

    def _is_way_out(self, tunnel: Tunnel) -> bool:
        return tunnel.start == self.here or (tunnel.two_way and tunnel.end == self.here)

    def _is_visited(self, room: Place) -> bool:
        known = self.chart.knowledge.places.get(room)
        return known is not None and known.visited

    def _is_trodden(self, tunnel: Tunnel) -> bool:
        return self._is_visited(tunnel.start) and self._is_visited(tunnel.end)

    def _colour(self, tunnel: Tunnel) -> Colour:
        if self._is_way_out(tunnel):
            return TORCH.mixed(self.floor, 0.15)
        return self.trodden if self._is_trodden(tunnel) else MIST

    def _tunnel(self, tunnel: Tunnel) -> None:
        path = tunnel.path(self.spots)
        width = _WIDTH if self._is_trodden(tunnel) else _WIDTH * 0.72
        if self.tile:
            width = _WIDTH * 3
        # The dark casing makes one tunnel pass clearly over another.
        self.canvas.line(path, width + 0.07, NIGHT)
        self.canvas.line(path, width, self._colour(tunnel))

    def _arrowhead(self, tunnel: Tunnel) -> None:
        """Point along a one-way tunnel; faintly, if it is only that no way back is known."""
        path = tunnel.path(self.spots)
        length = abs(path[-1] - path[0]) or 1
        at, way = along(path, 0.5 if self.tile else max(0.5, 1 - (ROOM + 0.24) / length))
        if tunnel.one_way:
            self.canvas.figure(POINTER, at, 0.28, self._colour(tunnel).mixed(PAPER, 0.5), way)
        else:
            self.canvas.line([at + way * z for z in _CHEVRON], 0.03, DIM)

    def _signpost(self, room: Place, tunnel: Tunnel, way: complex) -> None:
        canvas = self.canvas
        centre = self.spots[room]
        colour = self._colour(tunnel)
        if tunnel.start == tunnel.end:
            canvas.disc(centre + way * (ROOM + 0.09), 0.19, colour, _WIDTH * 0.8)
            return
        reach = self.plan.reach(room)
        other = tunnel.end if tunnel.start == room else tunnel.start
        canvas.line((centre, centre + way * reach), _WIDTH * 0.6, colour)
        size = 0.18 * min(self.chart.text_scale, 1.2)
        ink = colour.mixed(PAPER, 0.6)
        badges.tag(canvas, place_name(other), centre + way * reach, size, ink, UNVISITED)
        if tunnel.one_way:
            canvas.figure(POINTER, centre + way * (ROOM + 0.11), 0.18, ink, way)

    def _paints(self, known: KnownPlace) -> tuple[Colour, Colour]:
        """Return the colours of a room's floor and of its rim."""
        note = self.chart.note(known.at)
        fill, rim = (UNVISITED, MIST.mixed(DIM, 0.3)) if known.seen else (FOG, MIST)
        if known.visited:
            fill = self.floor
            rim = self.trodden.mixed(PAPER, 0.3)
        if note.stale:
            fill, rim = fill.mixed(FOG, 0.62), rim.mixed(FOG, 0.55)
        if (proved := badges.proof(note)) and (note.dangers or not known.visited):
            return FOG.mixed(proved, 0.16), proved.mixed(FOG, 0.2)
        return fill, rim

    def _floor(self, known: KnownPlace) -> None:
        canvas = self.canvas
        at = self.spots[known.at]
        fill, rim = self._paints(known)
        rim_width = 0.018 if rim == MIST or known.seen else 0.028
        if known.visited:
            rim_width = 0.04
        if self.tile:
            canvas.figure(self.tile, at, self.tile_size, rim)
            canvas.figure(self.tile, at, self.tile_size - 2.4 * rim_width, fill)
        else:
            if fill == self.floor:
                canvas.glow(at, ROOM * 2, self.trodden.faded(0.55))
            canvas.disc(at, ROOM, rim)
            canvas.disc(at, ROOM - rim_width, fill)
            if known.visited:
                canvas.disc(at, ROOM - rim_width, INK.faded(0.45), 0.022)

    def _contents(self, known: KnownPlace, names: bool) -> None:
        canvas = self.canvas
        chart = self.chart
        at = self.spots[known.at]
        stale = chart.note(known.at).stale
        name = shortened(place_name(known.at), 14)
        ink = PAPER if known.visited and not stale else DIM
        scale = min(chart.text_scale, 1.4)
        if body := chart.note(known.at).body:
            beside = at - 0.16 - 0.1j if known.things else at
            tokens.body(canvas, chart, body, beside, ROOM * 1.5)
        if known.things or known.rumours or body:
            badges.contents(canvas, chart, known, at, ROOM * 1.5)
            corner = at + unit(1 + 0.8j) * (ROOM + 0.09)
            badges.tag(canvas, name, corner, (0.13 if self.tile else 0.2) * scale, PAPER, INK)
        else:
            size = min(0.26 * scale, ROOM * 1.6 / text_width(name, 1))
            canvas.text(name, at, size, ink)
        badges.percepts(canvas, chart, known, at - (ROOM - 0.01) * 1j, 0.22)
        if names and known.name and known.visited and not stale and not self._is_crowded(known.at):
            drop = ROOM + (0.22 if badges.sensed(chart.presentation, known) else 0.13)
            title = shortened(known.name, 22)
            badges.tag(canvas, title, at - drop * 1j, 0.095 * scale, DIM, NIGHT.faded(0.85))

    def _is_crowded(self, room: Place) -> bool:
        """Say whether a name below a room would run into something."""
        below = self.plan.spots.near(self.plan.spots.of[room] - 0.9j, 0.65)
        return bool(self.tile or below) or any(w.imag < -0.5 for _, w in self.plan.signposts(room))

    def _notes(self, room: Place) -> None:
        chart = self.chart
        at = self.spots[room]
        size = 0.185 * min(self.chart.text_scale, 1.4)
        note, known = chart.note(room), chart.place(room)
        below = ROOM + (0.22 if badges.sensed(chart.presentation, known) else 0.03)
        badges.odds(self.canvas, chart, note, at - below * 1j, size)
        meaning = "stale" if note.stale else ""
        if note.safe and not known.visited:
            meaning = "safe"
        if meaning:
            badges.sign(self.canvas, meaning, at + unit(-1 + 0.8j) * (ROOM + 0.03), 0.21)
        if note.mark:
            # It keeps clear of the player above the room, and of the signs at its corners.
            rise = ROOM + (0.2 if meaning else 0.06)
            if room == chart.frame.at:
                rise = ROOM + 0.48
            aside = (
                text_width(shortened(note.mark, 12), size) / 2
                if known.things or known.rumours
                else 0
            )
            badges.mark(self.canvas, note.mark, at + rise * 1j - max(0.08, aside - 0.05), size)


_CHEVRON = (-0.06 + 0.08j, 0.03, -0.06 - 0.08j)
