"""The view itself: follow the scene, and compose each frame's picture."""

import math
from typing import TYPE_CHECKING

from wumpus.core import PLAYER, Event, Frame, Look, Place
from wumpus.frontends.arcade.first_person import signs
from wumpus.frontends.arcade.first_person.air import Air, drift
from wumpus.frontends.arcade.first_person.archery import Archery, has_bow
from wumpus.frontends.arcade.first_person.cast import Cast
from wumpus.frontends.arcade.first_person.effects import Effects
from wumpus.frontends.arcade.first_person.indoors import ARCH_HEIGHT
from wumpus.frontends.arcade.first_person.layout import on_floor
from wumpus.frontends.arcade.first_person.painter import ScenePainter
from wumpus.frontends.arcade.first_person.picture import Picture, Veil, Wardrobe
from wumpus.frontends.arcade.first_person.space import (
    UP,
    ZERO,
    Vec,
    add,
    bearing,
    clamp,
    mix,
    rgb,
    scaled,
    sub,
    toward,
)
from wumpus.frontends.arcade.first_person.terrain import cells_in_view
from wumpus.frontends.arcade.first_person.viewer import Viewer
from wumpus.frontends.arcade.view import DEGREES_A_PIXEL, Scene, View
from wumpus.play.maps.remains import bodies_in
from wumpus.play.sounds.cues import source_of

if TYPE_CHECKING:
    from arcade.types import Rect

_LIT_REACH = 42.0
_OPENING_SECONDS = 1.8
_BODY_ASIDE: Vec = (-0.75, 0, 0.05)
_GHOSTLY: Vec = (0.6, 0.85, 1.2)
_GOLD: Vec = (1.0, 0.8, 0.3)
_RED: Vec = (0.95, 0.2, 0.15)
_FEATURING = {"carry": ((0.8, -0.6), (2.5, 2.0)), "gain": ((1.2, -0.4), (0.45, -0.9))}
"""For effects that show their thing: how far ahead and up it starts, and where it ends."""


class FirstPersonView(View):
    """Shows the world through the player's eyes. OpenGL is first needed by `draw`."""

    def __init__(self, scene: Scene, area: "Rect") -> None:
        super().__init__(scene, area)
        wardrobe = Wardrobe()
        self._cast = Cast(scene.presentation, wardrobe)
        self._archery = Archery(wardrobe)
        self._effects = Effects()
        self._viewer = Viewer(scene, self._cast)
        self._air = Air(scene.presentation, self._cast)
        self._painter: ScenePainter | None = None
        self._posted: list[signs.Posted] = []
        self._in_sight: dict[Place, tuple[str, ...]] = {}
        self._gliding: set[str] = set()
        self._featured: dict[str, str] = {}
        self._seconds = 0.0
        player = scene.presentation.look(PLAYER)
        own = player.figure or player.shape
        self._player = player if own else Look(shape="archer", colour=player.colour)
        self.settle()
        if self._viewer.layout.open_air:
            self._cast.rehearse()

    def show(self, frame: Frame, before: Frame) -> None:
        cues = self.scene.presentation.cues
        cued = [(event, cues[event.id]) for event in frame.events if event.id in cues]
        ways = self._viewer.ways()
        carried = any(cue.effect == "carry" for _, cue in cued)
        self._viewer.step(walked=not carried)
        goal = self._viewer.goal()
        ahead = add(add(goal.at, toward(goal.heading), 0.3 if goal.back else 0.8), UP, 0.4)
        for event, cue in cued:
            if cue.effect == "missile":
                self._loose(event, ways)
            elif cue.effect in _FEATURING:
                # A thing that is only told of, with its place, is not here to be seen.
                told_of = cue.effect == "gain" and "at" in event.data
                self._featured[cue.effect] = "" if told_of else str(event.data.get("thing", ""))
            if source := source_of(event):
                way = scaled(toward(source[0]), source[1])
                self._effects.start("noise", rgb(cue.colour, _RED), way)
            usual = _RED if cue.effect == "hurt" else _GOLD
            self._effects.start(cue.effect, rgb(cue.colour, usual), ahead)
        if any(cue.slays for _, cue in cued):
            self._bodies = bodies_in(self.scene.presentation, self.scene.frames)
        self._puff(frame)

    def _puff(self, frame: Frame) -> None:
        """Mark where a thing in sight has gone."""
        for sighting in frame.seen:
            was = set(self._in_sight.get(sighting.at, ()))
            now = set(sighting.things)
            gone = was - now
            # One that glides has only moved on, unless it has left remains.
            if not now - was:
                gone -= self._gliding
            for kind in gone:
                at = add(self._viewer.layout.centre(sighting.at), UP, 0.4)
                self._effects.start("burst", rgb(self._cast.look(kind).colour), at)

    def settle(self) -> None:
        self._viewer.settle()
        self._effects.clear()
        self._archery.settle()
        self._air.update(self.scene.knowledge.frame, math.inf)
        self._daylight = float(self._viewer.lit)
        self._opened = float(self.scene.knowledge.frame.status == "won")
        self._bodies = bodies_in(self.scene.presentation, self.scene.frames)

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        self._viewer.update(seconds)
        self._effects.update(seconds)
        self._archery.update(seconds, loaded=self._loaded)
        self._air.update(self.scene.knowledge.frame, seconds)
        if self.scene.knowledge.frame.status == "won" and not self._viewer.leaving:
            self._opened = clamp(self._opened + seconds / _OPENING_SECONDS)
        self._daylight += clamp(self._viewer.lit - self._daylight, -2 * seconds, 2 * seconds)

    def draw(self) -> None:
        if self.area.width < 1 or self.area.height < 1:
            return
        self._painter = self._painter or ScenePainter(self.scene.presentation.display.scenery)
        picture = self.compose()
        height = 0.5 if picture.open_air else ARCH_HEIGHT + 0.3
        self._posted = signs.post(
            self.scene, self._signed(), picture.camera, self.area, height, self._painter.pixel_ratio
        )
        shown = [] if self._viewer.leaving else self._posted
        self._painter.paint(picture, self.area, [(sign.image, sign.box) for sign in shown])

    def place_at(self, x: float, y: float) -> Place | None:
        if self._viewer.leaving:
            return None
        boxes = [(sign.box, sign.place) for sign in reversed(self._posted)]
        boxes += [(sign.opening, sign.place) for sign in self._posted if sign.opening]
        return next((place for box, place in boxes if box.point_in_rect((x, y))), None)

    def drag(self, dx: float, dy: float) -> None:
        self._viewer.look_around(-dx * DEGREES_A_PIXEL, -dy * DEGREES_A_PIXEL)

    def zoom(self, factor: float, x: float, y: float) -> None:
        """While the map is lit, come down to the floor, or rise over the walls again."""
        self._viewer.aloft = factor < 1

    def recentre(self) -> None:
        self._viewer.recentre()

    def close(self) -> None:
        if self._painter:
            self._painter.close()
            self._painter = None

    def compose(self) -> Picture:
        """Return all that this frame shows, but for its signs."""
        viewer = self._viewer
        scenery = self.scene.presentation.display.scenery
        viewer.update(0)
        layout = viewer.layout
        stance = viewer.stance
        calm = self.scene.reduced_motion
        jolt, roll = (ZERO, 0.0) if calm else self._effects.jolt(stance.heading, stance.back * 1.6)
        camera = stance.camera(self.area.width / self.area.height, add(jolt, viewer.bob), roll)
        reach = scenery.reach if layout.open_air else scenery.reach + 3 * stance.back
        reach += ((_LIT_REACH if layout.open_air else 2 * reach) - reach) * self._daylight
        picture = Picture(
            camera, 0 if calm else self._seconds, reach, self._daylight, layout.open_air
        )
        picture.focus = viewer.focus
        lantern = _GHOSTLY if viewer.riding else rgb(scenery.lamp)
        picture.lantern = scaled(lantern, 1.55 - 0.9 * self._daylight * layout.open_air)
        opened = clamp(self._opened * 1.3 - 0.3) if not calm else math.ceil(self._opened)
        picture.opened = opened * opened * (3 - 2 * opened)
        self._air.add_to(picture, calm=calm)
        self._add_world(picture)
        self._add_player(picture)
        self._add_effects(picture)
        return picture

    @property
    def _loaded(self) -> bool:
        left = self.scene.reading.ammunition
        return (left is None or left > 0) and not self.scene.knowledge.frame.get("mode")

    def _loose(self, event: Event, ways: dict[Place, Vec]) -> None:
        """Show a shot. Where frames do not follow the arrow, it flies off into the dark."""
        flight = None
        if not (self._viewer.layout.open_air or self._viewer.leaving or self.scene.reduced_motion):
            goal = self._viewer.goal()
            path = event.data.get("path")
            first = path[0] if isinstance(path, tuple) and path else event.data.get("to")
            way = next((way for place, way in ways.items() if place == first), None)
            heading = bearing(sub(way, goal.at)) if way else goal.heading
            start = add(goal.camera(1).eye, add(scaled(toward(heading + 90), 0.2), UP, -0.15))
            reach = math.dist(way, goal.at) if way else 2.0
            flight = (start, add(add(goal.at, toward(heading), reach + 1.5), UP, 0.75))
        self._archery.loose(flight)

    def _add_world(self, picture: Picture) -> None:
        near = self._viewer.patches(picture.camera, picture.reach)
        in_view = [patch for patch, seen in near if seen]
        if picture.daylight or not picture.open_air:
            picture.ground = [(patch, 0, len(patch.cells)) for patch in in_view]
        else:
            picture.ground = cells_in_view(in_view, picture.camera, picture.reach)
        layout, cell = self._viewer.layout, self._viewer.shown
        gliders = self.scene.reading.gliders if layout.open_air else ()
        for patch, _ in near:
            self._cast.add_patch(picture, patch, layout.size, gliders)
        if gliders and self.scene.pose:
            gliders = self.scene.pose.gliders
        for kind, x, y in gliders:
            self._gliding.add(kind)
            at = layout.nearest(on_floor((x, y)), picture.camera.eye)
            self._cast.add_walking(picture, kind, at)
        if cell and (slain := self._bodies.get(cell.place)):
            self._cast.add_body(picture, slain, add(cell.centre, _BODY_ASIDE), layout.size)
        self._in_sight = {cell.place: cell.things for patch, _ in near for cell in patch.occupied}

    def _add_player(self, picture: Picture) -> None:
        viewer = self._viewer
        camera = picture.camera
        stance = viewer.stance
        if stance.raised > 0.3:
            self._cast.add(picture, self._player, stance.at, 1, stance.heading)
        elif viewer.riding:
            tail = add(add(camera.eye, camera.forward, 0.75), camera.up, -0.3)
            self._archery.add_arrow(picture, tail, add(add(tail, camera.forward, 0.6), UP, 0.08))
        elif has_bow(self.scene.presentation) and self.scene.knowledge.frame.status == "playing":
            breath = (0, 0.004 * math.sin(picture.seconds * 1.7), 0)
            self._archery.add_bow(picture, add(breath, viewer.bob, -1.2), loaded=self._loaded)
        if viewer.missile:
            tip = viewer.layout.nearest(on_floor(viewer.missile), stance.at)
            start = add(add(stance.at, toward(stance.heading + 90), 0.16), UP, stance.height - 0.14)
            self._archery.add_arrow(picture, start, add(tip, UP, 0.5))
        self._archery.add_flight(picture)

    def _add_effects(self, picture: Picture) -> None:
        frame = self.scene.knowledge.frame
        camera = picture.camera
        picture.veils += self._effects.veils()
        if darkness := self._viewer.darkness:
            picture.veils.append(Veil(ZERO, darkness, darkness))
        if frame.status == "lost":
            picture.veils.append(Veil((0.2, 0.0, 0.0), 0, 0.75))
        picture.sparks += self._effects.bearings(camera)
        if self.scene.reduced_motion:
            return
        picture.sparks += self._effects.sparks()
        if cell := self._viewer.shown:
            picture.sparks += drift(picture, cell.form.decor)
        for effect, kind in self._featured.items():
            if kind and (done := self._effects.progress(effect)) is not None:
                start, end = (
                    add(add(camera.eye, camera.forward, ahead), UP, up)
                    for ahead, up in _FEATURING[effect]
                )
                self._cast.add(picture, self._cast.look(kind), mix(start, end, done**3), 1)

    def _signed(self) -> dict[Place, Vec]:
        """Return the places that get a sign, each with the spot on the floor below it."""
        viewer = self._viewer
        scene = self.scene
        if not viewer.layout.open_air:
            return viewer.ways()
        beside = scene.knowledge.exits(scene.knowledge.frame.at)
        noted = (to for to in beside if signs.is_noted(scene, to))
        return {
            to: viewer.layout.nearest(viewer.layout.centre(to), viewer.stance.at) for to in noted
        }
