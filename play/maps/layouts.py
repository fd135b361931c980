"""Choose how a graph is laid out: by its public plan, as a whole, or as it is explored."""

import math
import statistics
from collections.abc import Mapping, Sequence

from wumpus.core import Frame, Knowledge, Place, Point
from wumpus.play.maps.boards import BoardPainter, BoardPlan
from wumpus.play.maps.canvas import Canvas
from wumpus.play.maps.caves import CavePainter
from wumpus.play.maps.chart import Chart, is_board
from wumpus.play.maps.growth import Growth
from wumpus.play.maps.placing import free_spots
from wumpus.play.maps.space import SPAN, Box, Spots
from wumpus.play.maps.tunnels import CavePlan
from wumpus.play.maps.untangling import MOST_ROOMS
from wumpus.play.maps.whole import Layout, lay_out

_FARTHEST = 1e9


class Layouts:
    """Makes the plans of one game. ``outline`` is the floor of a place, if the plan gives one."""

    def __init__(self) -> None:
        self.outline: tuple[complex, ...] = ()
        self._growth = Growth()
        self._scale = 0.0
        self._is_familiar = False
        self._whole: tuple[dict[Place, tuple[Place, ...]], CavePlan] | None = None

    def of(self, chart: Chart, frames: Sequence[Frame] = ()) -> CavePlan:
        """Return the plan of the most that a chart may show."""
        if chart.revealed is None:
            return self.explored(chart.knowledge, frames)
        world = chart.revealed
        knowledge = chart.knowledge
        if self._whole is None and world is not knowledge and len(world.places) <= MOST_ROOMS:
            # A player who has walked in a small cave should find their map again in the whole.
            visited = sum(known.visited for known in knowledge.places.values())
            if visited >= 2:
                self.explored(knowledge, frames)
                self._is_familiar = True
        return self.whole(world)

    def painter(
        self,
        canvas: Canvas,
        chart: Chart,
        plan: CavePlan,
        spots: Mapping[Place, complex],
        here: Place | None,
    ) -> CavePainter:
        """Return what draws one of these plans."""
        kind = BoardPainter if isinstance(plan, BoardPlan) else CavePainter
        return kind(canvas, chart, plan, spots, self.outline, here)

    def explored(self, knowledge: Knowledge, frames: Sequence[Frame] = ()) -> CavePlan:
        """Return the plan of what a player has learnt. With ``frames``, turns may be skipped."""
        if is_board(knowledge):
            return BoardPlan(knowledge)
        spots = self._public(knowledge) or self._growth.follow(knowledge, frames)
        return CavePlan(knowledge, spots)

    def whole(self, world: Knowledge) -> CavePlan:
        """Return the plan of a revealed world. It is made anew only if the tunnels change."""
        if is_board(world):
            return BoardPlan(world)
        exits = {room: known.exits for room, known in world.places.items()}
        if self._whole is None or self._whole[0] != exits:
            spots = self._public(world) or (self._is_familiar and self._growth.completed(world))
            layout = Layout(spots, False) if spots else lay_out(exits)
            self._whole = exits, CavePlan(world, layout.spots, signposted=layout.signposted)
        return self._whole[1]

    def _public(self, knowledge: Knowledge) -> dict[Place, complex]:
        """Return the spots that frames give, scaled to the size of our rooms."""
        places = knowledge.places
        given = {room: _spot(known.plan) for room, known in places.items() if known.plan}
        if not given:
            return {}
        if not self._scale:
            corners = next((known.outline for known in places.values() if known.outline), ())
            outline = [_spot(corner) for corner in corners] if len(corners) > 2 else []
            lengths = [
                length
                for room, spot in given.items()
                for to in places[room].exits
                if (length := abs(given.get(to, spot) - spot)) > 1 / _FARTHEST
            ]
            if (reach := max(map(abs, outline), default=0)) > 1 / _FARTHEST:
                self._scale = 0.6 / reach
            elif lengths:
                self._scale = SPAN / max(min(lengths), statistics.median(lengths) / 3)
            self.outline = tuple(corner * self._scale for corner in outline)
        spots = Spots({room: spot * (self._scale or 1) for room, spot in given.items()})
        # A clue can name a place without saying where it is. Those wait at the side.
        aside = Box.around(spots.of.values()).high + 3 * SPAN
        for room in places:
            if room not in given:
                spots.put(room, free_spots(aside, spots, SPAN)[0])
        return spots.of


def _spot(point: Point) -> complex:
    x, y = (max(-_FARTHEST, min(v, _FARTHEST)) if math.isfinite(v) else 0 for v in point)
    return complex(x, y)
