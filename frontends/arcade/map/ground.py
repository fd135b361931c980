"""What the map view asks of the ground under the player, whatever its topology."""

import math

from wumpus.core import Place
from wumpus.frontends.arcade.map.batch import Lens
from wumpus.play.maps.canvas import Canvas
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.palette import Colour
from wumpus.play.maps.space import Box


class Ground:
    """The still part of a map. It is redrawn only when what it shows has changed."""

    box: Box
    """The whole map."""
    subject: Box
    """The part of it that the camera tries to fit in."""
    readable: float
    """The least scale that the camera chooses by itself during play."""
    most_in_view = math.inf
    """The area of the plan beyond which drawing would be slow."""

    def learn(self, chart: Chart, changed: list[Place] | None) -> None:
        """Take in a chart, in which some places have changed; or, given None, any may have."""
        raise NotImplementedError

    def spot(self, place: Place) -> complex | None:
        """Return where a place is drawn, or None if it is not on the map."""
        raise NotImplementedError

    def way(self, start: Place, end: Place) -> tuple[complex, ...]:
        """Return the path between two places, or as much of it as is on the map."""
        return tuple(spot for place in (start, end) if (spot := self.spot(place)) is not None)

    def place_at(self, spot: complex) -> Place | None:
        """Return the place that is drawn at a spot."""
        raise NotImplementedError

    def ring(self, canvas: Canvas, place: Place, colour: Colour, gap: float, line: float) -> None:
        """Outline a place."""
        raise NotImplementedError

    def draw(self, lens: Lens, view: Box) -> None:
        """Draw the part that is in view."""
        raise NotImplementedError

    def draw_labels(self, lens: Lens, view: Box) -> None:
        """After `draw`, and over any rings, draw what has to stay legible."""
        raise NotImplementedError

    def update(self, seconds: float) -> None:
        """Let time pass. An infinite time ends all motion."""

    def close(self) -> None:
        """Free what it holds on the graphics card."""


def grain(scale: float) -> float:
    """Round a scale, so that a batch need not be made again at every step of a zoom."""
    return float(2 ** (round(math.log2(scale) * 4) / 4))
