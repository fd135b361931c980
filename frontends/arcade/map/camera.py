"""Choose the part of the plan that is in view: by itself, until the player pans or zooms."""

import math

from wumpus.play.maps.space import Box


class MapCamera:
    """``centre`` is the spot in the middle of the view, and ``scale`` the points to a unit.

    ``size`` is the view's, in points. ``limits`` are the least and greatest scale, and
    ``bounds`` is how far the centre can be panned.
    """

    def __init__(self) -> None:
        self.centre = self._wanted_centre = 0j
        self.scale = self._wanted_scale = 1.0
        self.size = 1 + 1j
        self.limits = (1.0, 1.0)
        self.bounds = Box(0j, 0j)
        self._zoomed = self._panned = False

    @property
    def box(self) -> Box:
        """The part of the plan that is in view."""
        half = self.size / (2 * self.scale)
        return Box(self.centre - half, self.centre + half)

    def frame(self, subject: Box, focus: complex, least: float, most: float) -> None:
        """Aim to fit a box in; or, if that needs a scale below ``least``, follow a spot."""
        fit = min(self.size.real / subject.size.real, self.size.imag / subject.size.imag)
        if not self._zoomed:
            self._wanted_scale = max(min(max(fit, least), most), self.limits[0])
        if not self._panned:
            spare = subject.size - self.size / self._wanted_scale
            slack = complex(max(spare.real, 0), max(spare.imag, 0)) / 2
            self._wanted_centre = Box(subject.centre - slack, subject.centre + slack).nearest(focus)

    def keep_in_view(self, spot: complex) -> None:
        """Go back to following, if the player has panned a spot out of sight."""
        if not self.box.grown(-0.5).holds(spot):
            self._panned = False

    def update(self, seconds: float) -> None:
        """Ease toward the aim."""
        share = 1 - math.exp(-9 * seconds)
        self.centre += (self._wanted_centre - self.centre) * share
        self.scale *= (self._wanted_scale / self.scale) ** share
        gap = abs(self._wanted_centre - self.centre) * self.scale
        if gap < 0.2 and math.isclose(self.scale, self._wanted_scale, rel_tol=0.001):
            self.settle()

    def settle(self) -> None:
        """Jump to the aim."""
        self.centre = self._wanted_centre
        self.scale = self._wanted_scale

    def pan(self, points: complex) -> None:
        """Drag the plan, but never out of sight."""
        self._zoomed = self._panned = True
        self._wanted_scale = self.scale
        self.centre = self._wanted_centre = self.bounds.nearest(self.centre - points / self.scale)

    def zoom(self, factor: float, offset: complex) -> None:
        """Zoom about the spot that lies some points from the middle of the view."""
        before = self.scale
        self.scale = min(max(before * factor, min(self.limits[0], before)), self.limits[1])
        self.pan(offset - offset * self.scale / before)

    def release(self) -> None:
        """Undo panning and zooming."""
        self._zoomed = self._panned = False
