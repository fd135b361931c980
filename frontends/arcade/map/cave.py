"""The ground of a cave, or of any other graph."""

from collections.abc import Sequence

from wumpus.core import Frame, Place
from wumpus.frontends.arcade.map.batch import Lens, ShapeBatch, Studio
from wumpus.frontends.arcade.map.ground import Ground, grain
from wumpus.play.maps.canvas import Canvas
from wumpus.play.maps.caves import CavePainter
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.layouts import Layouts
from wumpus.play.maps.palette import Colour
from wumpus.play.maps.space import ROOM, SPAN, Box
from wumpus.play.maps.tunnels import LONGEST, SIGNPOST, CavePlan

_GLIDE_SECONDS = 0.6
# Gliding redraws every room in each frame, which a bigger cave cannot afford.
_MOST_GLIDING = 64
_READABLE = 62
_SCALE_FOR_NAMES = 105


class CaveGround(Ground):
    """Rooms glide to their spots: new ones out of the player's room, and all at the reveal."""

    _chart: Chart
    _plan: CavePlan

    def __init__(self, studio: Studio, frames: Sequence[Frame]) -> None:
        self._studio = studio
        self._layouts = Layouts()
        self._frames = frames
        self._floors = ShapeBatch(studio)
        self._labels = ShapeBatch(studio)
        self._spots: dict[Place, complex] = {}
        self._origins: dict[Place, complex] = {}
        self._glided = 1.0
        self._painted: tuple[Box, float, int] | None = None

    def learn(self, chart: Chart, changed: list[Place] | None) -> None:
        self._chart = chart
        self._painted = None
        if changed == []:
            return
        plan = self._layouts.of(chart, self._frames)
        self._plan = plan
        spots = plan.spots.of
        self.box = self.subject = plan.box
        # A cave that is small enough to be untangled always fits.
        self.readable = _READABLE if plan.is_big else 0
        if len(spots) > 2000:
            self.most_in_view = 2000 * SPAN**2
        if (
            spots != self._spots
            and self._spots
            and len(spots) <= _MOST_GLIDING
            and not chart.is_board
        ):
            source = self._spots.get(chart.knowledge.frame.at) if not chart.revealed else None
            self._origins = {
                room: self._spots.get(room, spot if source is None else source)
                for room, spot in spots.items()
            }
            self._spots = self._origins
            self._glided = 0
        else:
            self._spots = spots
            self._glided = 1

    def update(self, seconds: float) -> None:
        if self._glided < 1:
            self._glided = min(1, self._glided + seconds / _GLIDE_SECONDS)
            left = (1 - self._glided) ** 3
            self._spots = {
                room: spot + (self._origins[room] - spot) * left
                for room, spot in self._plan.spots.of.items()
            }
            self._painted = None

    def spot(self, place: Place) -> complex | None:
        return self._spots.get(place)

    def way(self, start: Place, end: Place) -> tuple[complex, ...]:
        if self._chart.is_board:
            return self._plan.way(start, end)
        for tunnel in self._plan.tunnels(start):
            if {tunnel.start, tunnel.end} == {start, end}:
                return tunnel.path(self._spots)[:: 1 if tunnel.start == start else -1]
        return super().way(start, end)

    def place_at(self, spot: complex) -> Place | None:
        """Return the room at a spot, or the one that a signpost there names."""
        plan = self._plan
        near = sorted(plan.spots.near(spot, 2 * SPAN), key=lambda item: abs(item[1] - spot))
        reach = max(map(abs, self._layouts.outline), default=ROOM + 0.12)
        for room, centre in near:
            if abs(centre - spot) < reach:
                return room
            for tunnel, way in plan.signposts(room):
                if abs(centre + way * plan.reach(room) - spot) < SIGNPOST - ROOM - 0.12:
                    return tunnel.end if tunnel.start == room else tunnel.start
        return None

    def ring(self, canvas: Canvas, place: Place, colour: Colour, gap: float, line: float) -> None:
        self._painter(canvas).ring(place, colour, gap, line)

    def _painter(self, canvas: Canvas) -> CavePainter:
        frame = self._chart.frame
        here = frame.at if frame.status == "playing" else None
        return self._layouts.painter(canvas, self._chart, self._plan, self._spots, here)

    def draw(self, lens: Lens, view: Box) -> None:
        scale = grain(lens.scale)
        edition = self._studio.atlas.edition
        painted = self._painted
        if not (painted and painted[1:] == (scale, edition) and all(map(painted[0].holds, view))):
            region = view.grown(abs(view.size) / 5)
            rooms = list(self._spots)
            if self._plan.is_big:
                rooms = [room for room, _ in self._plan.spots.within(region.grown(LONGEST))]
            self._floors.begin(scale)
            self._painter(self._floors).ground(rooms)
            self._labels.begin(scale)
            self._painter(self._labels).labels(rooms, names=scale >= _SCALE_FOR_NAMES)
            self._painted = region, scale, edition
        self._floors.draw(lens)

    def draw_labels(self, lens: Lens, view: Box) -> None:
        self._labels.draw(lens)

    def close(self) -> None:
        self._floors.close()
        self._labels.close()
