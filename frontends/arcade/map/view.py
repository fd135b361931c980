"""The map view: it watches the scene, and joins the ground, the camera and the overlay."""

import math

from arcade.types import Rect

from wumpus.core import Frame, Knowledge, Place
from wumpus.frontends.arcade.map.batch import Lens, ShapeBatch, Studio
from wumpus.frontends.arcade.map.camera import MapCamera
from wumpus.frontends.arcade.map.cave import CaveGround
from wumpus.frontends.arcade.map.grid import GridGround
from wumpus.frontends.arcade.map.ground import Ground, grain
from wumpus.frontends.arcade.map.key import Key
from wumpus.frontends.arcade.map.motion import Motion
from wumpus.frontends.arcade.map.overlay import Overlay
from wumpus.frontends.arcade.view import Scene, View
from wumpus.play.maps.space import Box, bearing

# The height of area for which sizes in points are meant. A larger one magnifies them.
_USUAL_HEIGHT = 640
_READABLE_ODDS = 62


class MapView(View):
    """Draws the scene from above, for a grid or for any graph."""

    def __init__(self, scene: Scene, area: Rect) -> None:
        super().__init__(scene, area)
        self._studio = Studio(area, lambda name: self.scene.asset(name))
        size = scene.knowledge.frame.size
        self._ground: Ground = (
            GridGround(self._studio, scene.chart(), size)
            if size
            else CaveGround(self._studio, scene.frames)
        )
        self._camera = MapCamera()
        self._motion = Motion(scene.presentation, self._ground)
        self._overlay = ShapeBatch(self._studio)
        self._sources: tuple[Knowledge, Knowledge | None, float] | None = None
        self._notes: object = None
        self._read = 0
        self._key = Key(self._studio)
        self._cursor = scene.cursor
        self._closed = False
        self.settle()

    def resize(self, area: Rect) -> None:
        self.area = self._studio.area = area
        self._catch_up()
        self._camera.settle()

    def show(self, frame: Frame, before: Frame) -> None:
        self._motion.begin(frame, before)
        self._catch_up()
        self._camera.keep_in_view(self._focus())

    def settle(self) -> None:
        self._advance(math.inf)

    def update(self, seconds: float) -> None:
        self._advance(seconds)

    def draw(self) -> None:
        if self.area.width < 1 or self.area.height < 1:
            return
        self._catch_up()
        edition = self._studio.atlas.edition
        self._paint()
        if edition != self._studio.atlas.edition:
            # The atlas filled up and began afresh, so some of that was drawn from old regions.
            self._catch_up()
            self._paint()

    def place_at(self, x: float, y: float) -> Place | None:
        self._catch_up()
        if not self.area.point_in_rect((x, y)) or y < self.area.bottom + self._key.height:
            return None
        return self._ground.place_at(self._camera.centre + self._offset(x, y) / self._camera.scale)

    def locate(self, place: Place) -> tuple[float, float] | None:
        self._catch_up()
        if (spot := self._ground.spot(place)) is None:
            return None
        point = (spot - self._camera.centre) * self._camera.scale - self._offset(0, 0)
        return point.real, point.imag

    def drag(self, dx: float, dy: float) -> None:
        self._camera.pan(complex(dx, dy))

    def zoom(self, factor: float, x: float, y: float) -> None:
        self._camera.zoom(factor, self._offset(x, y))

    def recentre(self) -> None:
        self._camera.release()

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            for part in (self._ground, self._overlay, self._key, self._studio):
                part.close()

    def _offset(self, x: float, y: float) -> complex:
        """Return how far a point of the window is from the middle of the map above the legend."""
        return complex(x - self.area.x, y - self.area.y - self._key.height / 2)

    def _advance(self, seconds: float) -> None:
        self._catch_up()
        self._motion.update(seconds, self.scene.knowledge.frame)
        if self.scene.reduced_motion:
            seconds = math.inf
        self._ground.update(seconds)
        self._aim_camera()
        self._camera.update(seconds)

    def _catch_up(self) -> None:
        """Notice what the screen has changed in the scene."""
        scene = self.scene
        knowledge = scene.knowledge
        self._motion.calm = scene.reduced_motion
        sources = (knowledge, scene.revealed, scene.text_scale)
        gliding = [(kind, round(x), round(y)) for kind, x, y in scene.reading.gliders]
        notes = (scene.notes, knowledge.frame.at, knowledge.frame.status, gliding)
        changed = knowledge.changes[self._read :] if sources == self._sources else None
        if changed != [] or notes != self._notes:
            chart = scene.chart()
            self._ground.learn(chart, changed)
            self._key.learn(chart, changed)
            self._sources = sources
            self._notes = notes
            self._read = len(knowledge.changes)
        self._key.fit(self.scene.text_scale * self._magnification**0.7)
        self._aim_camera()

    @property
    def _magnification(self) -> float:
        return max(1, min(self.area.height, self.area.width) / _USUAL_HEIGHT)

    def _aim_camera(self) -> None:
        camera = self._camera
        ground = self._ground
        scene = self.scene
        size = complex(max(self.area.width, 1), max(self.area.height - self._key.height, 1))
        fit = min(size.real / ground.box.size.real, size.imag / ground.box.size.imag)
        affordable = math.sqrt(size.real * size.imag / ground.most_in_view)
        most = 150 * self._magnification * math.sqrt(scene.text_scale)
        camera.size = size
        camera.limits = (max(min(fit * 0.7, 30), affordable), 2.2 * most)
        least = ground.readable
        if least and self._key.has_odds:
            least = max(least, _READABLE_ODDS)
        least *= self._magnification * scene.text_scale
        if scene.revealed and scene.knowledge.frame.status != "playing":
            least = 0
        if scene.cursor != self._cursor:
            self._cursor = scene.cursor
            camera.keep_in_view(self._focus())
        camera.bounds = ground.box
        camera.frame(ground.subject, self._focus(), least, most)

    def _player(self) -> complex:
        frame = self.scene.knowledge.frame
        exactly = (self.scene.pose or self.scene.reading).position if frame.size else None
        return complex(*exactly) if exactly else self._motion.token(frame)

    def _focus(self) -> complex:
        """Return what the camera follows: the player or their arrow; or a cursor far from those."""
        arrow = self.scene.reading.steered
        flying = None if arrow is None else self._ground.spot(arrow)
        focus = self._player() if flying is None else flying
        cursor = None if self.scene.cursor is None else self._ground.spot(self.scene.cursor)
        if cursor is None:
            return focus
        view = self._camera.box.grown(-0.8)
        half = view.size / 2
        return Box(cursor - half, cursor + half).nearest(focus)

    def _paint(self) -> None:
        scene = self.scene
        camera = self._camera
        motion = self._motion
        batch = self._overlay
        shift = (motion.shake + self._key.height / 2 * 1j) / camera.scale
        lens = Lens(camera.centre - shift, camera.scale)
        with self._studio.drawing():
            self._ground.draw(lens, camera.box)
            batch.begin(grain(camera.scale))
            overlay = Overlay(batch, scene, self._ground, camera.scale)
            at = self._player()
            overlay.rings(at)
            batch.draw(lens)
            self._ground.draw_labels(lens, camera.box)

            batch.begin(grain(camera.scale))
            facing = None if scene.knowledge.frame.facing is None else motion.facing
            overlay.player(at, bearing(scene.pose.heading) if scene.pose else facing)
            overlay.aim()
            if not motion.is_shooting:
                overlay.steered_arrow()
            motion.paint(batch, at, camera.box)
            batch.draw(lens)
            self._key.draw()
