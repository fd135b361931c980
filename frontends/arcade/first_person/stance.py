"""Where the viewer stands and looks. It eases toward the latest frame, so nobody waits for it."""

import math

import attrs

from wumpus.frontends.arcade.first_person.camera import PerspectiveCamera
from wumpus.frontends.arcade.first_person.space import (
    UP,
    ZERO,
    Vec,
    add,
    mix,
    shortest,
    toward,
)

_EASING = 9.0
_RAISED_HEIGHT = 6.0
_RAISED_BACK = 2.7
_RAISED_PITCH = -52.0


@attrs.frozen
class Stance:
    """The eye is ``back`` behind ``at`` and ``height`` above it. ``raised`` lifts it over walls."""

    at: Vec = ZERO
    heading: float = 0.0
    pitch: float = 0.0
    back: float = 0.0
    height: float = 0.5
    raised: float = 0.0

    def eased(self, goal: "Stance", seconds: float) -> "Stance":
        """Return the stance after some time on the way to another. The frame rate has no effect."""
        share = 1 - math.exp(-_EASING * seconds)
        return Stance(
            mix(self.at, goal.at, share),
            self.heading + shortest(goal.heading - self.heading) * share,
            self.pitch + (goal.pitch - self.pitch) * share,
            self.back + (goal.back - self.back) * share,
            goal.height,
            self.raised + (goal.raised - self.raised) * (1 - math.exp(-_EASING * seconds / 2)),
        )

    def camera(self, aspect: float, jolt: Vec = ZERO, roll: float = 0.0) -> PerspectiveCamera:
        # The eye goes up before it goes back, so that it clears the wall behind.
        back = self.back + _RAISED_BACK * max(0.0, self.raised - 0.3) / 0.7
        eye = add(add(self.at, toward(self.heading), -back), jolt)
        eye = add(eye, UP, self.height + _RAISED_HEIGHT * self.raised)
        return PerspectiveCamera(
            eye, self.heading, self.pitch + _RAISED_PITCH * self.raised, roll, aspect
        )
