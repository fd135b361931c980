"""Draw what lies over the ground and changes often: the player, the cursor, and arrows."""

import itertools
import math

from wumpus.core import Place
from wumpus.frontends.arcade.map.ground import Ground
from wumpus.frontends.arcade.view import Scene
from wumpus.play.maps import badges, tokens
from wumpus.play.maps.canvas import Canvas
from wumpus.play.maps.figures import POINTER
from wumpus.play.maps.palette import AIM, CURSOR, INK, TORCH
from wumpus.play.maps.space import along, bearing, circle

_LEAST_TOKEN_POINTS = 20


class Overlay:
    """Draws one frame's worth, at some ``scale``."""

    def __init__(self, canvas: Canvas, scene: Scene, ground: Ground, scale: float) -> None:
        self.canvas = canvas
        self.scene = scene
        self.ground = ground
        self.scale = scale
        self.frame = scene.knowledge.frame
        self.reading = scene.reading
        self.arrow = self.reading.steered

    def rings(self, player: complex) -> None:
        """Light the player's place, and ring the steered arrow, the aim and the cursor."""
        canvas = self.canvas
        ground = self.ground
        scene = self.scene
        canvas.glow(player, 1.15, TORCH.faded(0.12 if self.frame.size else 0.24))
        if self.frame.size is None:
            ground.ring(canvas, self.frame.at, TORCH, -0.035, 0.045)
        start = self.frame.at if self.arrow is None else self.arrow
        if self.arrow is not None:
            ground.ring(canvas, self.arrow, AIM, -0.035, 0.06)
        for place in self.reading.steered_exits:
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
            tokens.steered(self.canvas, at)

    def player(self, at: complex, facing: complex | None) -> None:
        """Draw the player, pointing if they face some way; and their missile, if one flies."""
        scene = self.scene
        chart = self.scene.chart()
        tokens.gliders(self.canvas, chart, (scene.pose or chart).gliders)
        tokens.player(self.canvas, chart, at, facing, _LEAST_TOKEN_POINTS / self.scale)
        if missile := (scene.pose or self.reading).missile:
            tokens.missile(self.canvas, complex(*missile), bearing(self.frame.facing or 0))
