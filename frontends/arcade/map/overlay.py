"""Draw what lies over the ground and changes often: the player, the cursor, and arrows."""

import itertools
import math

from wumpus.core import PLAYER, Place
from wumpus.frontends.arcade.map.ground import Ground
from wumpus.frontends.arcade.map.motion import as_place
from wumpus.frontends.arcade.view import Scene
from wumpus.frontends.shared.plan import badges
from wumpus.frontends.shared.plan.canvas import Canvas, look_of
from wumpus.frontends.shared.plan.figures import ARROW, CROSS, POINTER
from wumpus.frontends.shared.plan.palette import AIM, CURSOR, DANGER, INK, TORCH
from wumpus.frontends.shared.plan.space import along, bearing, circle

_LEAST_TOKEN_POINTS = 20


def as_spot(value: object) -> complex | None:
    """Return a position from a frame as a spot, or None if it is not one."""
    match value:
        case (int() | float() as x, int() | float() as y) if abs(x) < 1e6 and abs(y) < 1e6:
            return complex(x, y)
    return None


def arrow_exits(scene: Scene) -> list[Place]:
    """Return the places into which a flying arrow can be steered."""
    exits = scene.knowledge.frame.get("arrow_exits")
    places = map(as_place, exits) if isinstance(exits, tuple) else ()
    return [place for place in places if place is not None]


class Overlay:
    """Draws one frame's worth, at some ``scale``."""

    def __init__(self, canvas: Canvas, scene: Scene, ground: Ground, scale: float) -> None:
        self.canvas, self.scene, self.ground, self.scale = canvas, scene, ground, scale
        self.frame = scene.knowledge.frame
        self.arrow = as_place(self.frame.get("arrow_at"))

    def rings(self, player: complex) -> None:
        """Light the player's place, and ring the steered arrow, the aim and the cursor."""
        canvas, ground, scene = self.canvas, self.ground, self.scene
        canvas.glow(player, 1.15, TORCH.faded(0.12 if self.frame.size else 0.24))
        if self.frame.size is None:
            ground.ring(canvas, self.frame.at, TORCH, -0.035, 0.045)
        start = self.frame.at if self.arrow is None else self.arrow
        if self.arrow is not None:
            ground.ring(canvas, self.arrow, AIM, -0.035, 0.06)
        for place in arrow_exits(scene):
            self._dotted(start, place)
            ground.ring(canvas, place, AIM, 0.03, 0.025)
        for leg in itertools.pairwise((start, *scene.aim)):
            self._dotted(*leg)
            ground.ring(canvas, leg[1], AIM, 0.02, 0.05)
        if scene.cursor is not None and (at := ground.spot(scene.cursor)) is not None:
            ground.ring(canvas, scene.cursor, CURSOR, 0.05, 0.03)
            for way in circle(2, 1):
                canvas.figure(POINTER, at + way * 0.5, 0.19, CURSOR, -way)

    def _dotted(self, start: Place, end: Place) -> None:
        path = self.ground.way(start, end)
        length = sum(abs(b - a) for a, b in itertools.pairwise(path))
        count = min(math.ceil(length / 0.15), 200)
        for step in range(count):
            if 0.42 < length * step / count < length - 0.42:
                self.canvas.disc(along(path, step / count)[0], 0.045, AIM)

    def aim(self) -> None:
        """Number the places aimed at, in their order."""
        aim = self.scene.aim
        for place in dict.fromkeys(aim):
            if (at := self.ground.spot(place)) is not None:
                order = ",".join(str(n) for n, aimed in enumerate(aim, 1) if aimed == place)
                badges.tag(self.canvas, order, at - 0.33 + 0.27j, 0.17, INK, AIM)

    def steered_arrow(self) -> None:
        """Draw an arrow that waits to be steered."""
        if self.arrow is not None and (at := self.ground.spot(self.arrow)) is not None:
            self.canvas.figure(ARROW, at + 0.36 + 0.3j, 0.6, AIM, bearing(230))

    def player(self, at: complex, facing: complex | None) -> None:
        """Draw the player, pointing if they face some way; and their missile, if one flies."""
        canvas, pose = self.canvas, self.scene.pose
        size = max(self.ground.token_size, _LEAST_TOKEN_POINTS / self.scale)
        known = (self.scene.revealed or self.scene.knowledge).places.get(self.frame.at)
        if self.ground.perch:
            at += self.ground.perch
        elif pose or self.frame.get("pos"):
            size *= 1.35
        elif known and known.things:
            # Step aside, so that what shares the square can be seen.
            at, size = at - 0.27 + 0.25j, size * 0.62
        if facing is not None and self.frame.status != "lost":
            canvas.figure(POINTER, at + facing * size * 0.66, size * 0.46, TORCH, facing)
            canvas.disc(at, size * 0.5, TORCH)
            canvas.disc(at, size * 0.45, INK.mixed(TORCH, 0.14))
            size *= 0.8
        canvas.thing(look_of(self.scene.presentation, PLAYER), at, size)
        if self.frame.status == "lost":
            canvas.figure(CROSS, at - size * 0.08j, size * 0.7, DANGER)
        missile = as_spot(pose.missile if pose else self.frame.get("missile"))
        if missile is not None:
            canvas.glow(missile, 0.6, AIM.faded(0.5))
            canvas.figure(ARROW, missile, 0.7, AIM, bearing(self.frame.facing or 0))
