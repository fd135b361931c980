"""Follow the player through the world: which place is shown, from where, and the way there."""

import math

import attrs

from wumpus.core import Place, Point
from wumpus.frontends.arcade.first_person.camera import PerspectiveCamera
from wumpus.frontends.arcade.first_person.cast import Cast
from wumpus.frontends.arcade.first_person.caverns import Caverns
from wumpus.frontends.arcade.first_person.cells import Cell
from wumpus.frontends.arcade.first_person.layout import Rooms, SceneLayout, Tiles, on_floor
from wumpus.frontends.arcade.first_person.space import (
    UP,
    ZERO,
    Vec,
    add,
    bearing,
    clamp,
    scaled,
    sub,
    toward,
)
from wumpus.frontends.arcade.first_person.stance import Stance
from wumpus.frontends.arcade.first_person.terrain import Patch, Terrain
from wumpus.frontends.arcade.view import Scene

_LEAVING = 0.22
_ARRIVING = 0.25
_STEEPEST = 35.0
_MISSILE_EASING = 25.0


class Viewer:
    """``stance`` is where the eye is now."""

    def __init__(self, scene: Scene, cast: Cast) -> None:
        self._scene = scene
        self._cast = cast
        self._terrain = Terrain(layout_for(scene)(scene.knowledge, cast.mounted))
        self._here = Patch([])
        self._known: object = None
        self._left: tuple[Patch, Stance] | None = None
        self._since_step = math.inf
        self._travel = 0.0
        self._looking: tuple[float, float] | None = None
        self._cursor: Place | None = None
        self._walked = self._pace = 0.0
        self.aloft = True
        self.missile: Point | None = None
        self.stance = Stance()

    @property
    def layout(self) -> SceneLayout:
        return self._terrain.layout

    @property
    def lit(self) -> bool:
        """True while the dark is lifted."""
        return self._scene.revealed is not None or self._scene.reading.lit

    @property
    def riding(self) -> bool:
        """True while the viewer flies with an arrow that is being steered."""
        return not self.layout.joined and self._scene.reading.steered is not None

    @property
    def leaving(self) -> bool:
        """True for the moment in which the chamber just left is still shown."""
        return self._left is not None

    @property
    def darkness(self) -> float:
        """How dark it is in the tunnel between two chambers."""
        if self._left:
            return clamp(self._since_step / _LEAVING) ** 2
        return clamp(1 - (self._since_step - _LEAVING) / _ARRIVING)

    @property
    def bob(self) -> Vec:
        """How far the player's steps move the eye."""
        return scaled(UP, 0.009 * self._pace * math.sin(self._walked * 6.5))

    @property
    def focus(self) -> Vec:
        """The spot to which attention goes: a little way ahead, or near the far wall."""
        ahead = 1.75
        if self._cell and not self.layout.joined:
            ahead = 0.7 * math.hypot(*self._cell.form.outline[0])
        return add(self.stance.at, toward(self.stance.heading), ahead)

    @property
    def shown(self) -> Cell | None:
        """The place that the eye is in."""
        return next(iter(self._left[0].cells), None) if self._left else self._cell

    def ways(self) -> dict[Place, Vec]:
        """Return the ways out of the place that is shown."""
        return self._here.cells[0].ways if self._here.cells else {}

    def patches(self, camera: PerspectiveCamera, reach: float) -> list[tuple[Patch, bool]]:
        """Return the patches that matter to a frame, each with whether it is in view."""
        if self.layout.joined:
            return self._terrain.near(camera, reach)
        return [(self._left[0] if self._left else self._here, True)]

    def step(self, *, walked: bool) -> None:
        """Set out for the scene's latest frame."""
        left = self._here
        stance = self.stance
        self._follow()
        before = next(iter(left.cells), None)
        cell = self._cell
        if self._scene.knowledge.frame.facing is not None:
            self._looking = None
        if before is None or cell is None or before.place == cell.place:
            return
        self._looking = None
        way = before.ways.get(cell.place) if walked else None
        # Over a wrapping edge, go on from the copy of the last place that lies beside this one.
        start = self.layout.nearest(before.centre, cell.centre)
        stance = self.stance = attrs.evolve(stance, at=add(stance.at, sub(start, before.centre)))
        if self.layout.open_air:
            if math.dist(stance.at, self.goal().at) > 3:
                self.stance = self.goal()
        elif self.layout.joined and way:
            self._travel = bearing(sub(cell.centre, start))
            if math.dist(stance.at, start) > 1.5:
                self.stance = attrs.evolve(stance, at=start)
        elif self._scene.reduced_motion or self.layout.joined:
            self.stance = self.goal()
        elif way and self._since_step > _LEAVING + _ARRIVING:
            inside = Stance(way, bearing(way), 0, 0, stance.height)
            self._left = (left, inside)
            self._since_step = 0.0
        else:
            self._arrive()

    def settle(self) -> None:
        """Stand at the scene's latest frame."""
        self._follow()
        self._left = None
        self._since_step = math.inf
        self._pace = 0.0
        self.missile = None
        self._heed_cursor()
        self.stance = self.goal()
        self.update(0)

    def update(self, seconds: float) -> None:
        self._follow()
        self._heed_cursor()
        self._since_step += seconds
        if self._left and self._since_step >= _LEAVING:
            self._arrive()
        before = self.stance
        scene = self._scene
        goal = self._left[1] if self._left else self.goal()
        self.stance = goal if scene.reduced_motion else before.eased(goal, seconds)
        if scene.pose and scene.knowledge.frame.status == "playing":
            self.stance = attrs.evolve(goal, raised=self.stance.raised)
        moved = math.dist(before.at, self.stance.at)
        self._walked += moved
        pace = float(moved > seconds * 0.3 and self.layout.open_air and not scene.reduced_motion)
        self._pace += clamp(pace - self._pace, -5 * seconds, 5 * seconds)
        self._follow_missile(seconds)

    def look_around(self, right: float, up: float) -> None:
        heading, pitch = self._looking or (self.stance.heading, self.stance.pitch)
        self._looking = (heading + right, clamp(pitch + up, -_STEEPEST, _STEEPEST))
        if not self._left:
            goal = self.goal()
            self.stance = attrs.evolve(self.stance, heading=goal.heading, pitch=goal.pitch)

    def recentre(self) -> None:
        self._looking = None
        self.aloft = True

    def goal(self) -> Stance:
        """Return where the eye belongs, once all motion is over."""
        scene = self._scene
        layout = self.layout
        frame = self._scene.knowledge.frame
        place = self._cell.place if self._cell else frame.at
        heading = self._travel if frame.facing is None else frame.facing % 360
        goal = Stance(layout.centre(place), heading, 0, layout.stand_back(place), layout.eye)
        if layout.open_air:
            raised = float(self.aloft and scene.reading.lit and frame.status == "playing")
            exactly = scene.reading.position
            goal = attrs.evolve(goal, at=on_floor(exactly) if exactly else goal.at, raised=raised)
            if frame.status != "playing" and self._cell and self._cell.things:
                goal = self._beholding(self._cell, goal)
            elif pose := scene.pose:
                at = on_floor(pose.position)
                return attrs.evolve(goal, at=at, heading=pose.heading, pitch=pose.pitch)
        if frame.status == "won" and self._cell and (door := self._cell.form.mount):
            return Stance(door, bearing(door), 0, 2.7, layout.eye)
        if self._looking:
            return attrs.evolve(goal, heading=self._looking[0], pitch=self._looking[1])
        return goal

    @property
    def _cell(self) -> Cell | None:
        return next(iter(self._here.cells), None)

    def _beholding(self, cell: Cell, stance: Stance) -> Stance:
        """Step back into the tile that the player came from, to see what ended the game."""
        x, _, z = offset = sub(cell.centre, stance.at)
        heading = round(bearing(offset) / 90) * 90 if max(abs(x), abs(z)) > 0.3 else stance.heading
        middle = max(map(self._cast.height, cell.things)) * 0.55
        back = 1.2
        if max(abs(x), abs(z)) <= 0.3:
            back = 0.4
        pitch = math.degrees(math.atan2(middle - stance.height, back))
        return Stance(cell.centre, heading, pitch, back, stance.height)

    def _arrive(self) -> None:
        goal = self.goal()
        self._left = None
        self._since_step = _LEAVING
        self.stance = attrs.evolve(goal, at=add(ZERO, toward(goal.heading), -0.5))

    def _follow(self) -> None:
        """Keep up with the scene's knowledge, which may grow or be replaced at any time."""
        scene = self._scene
        frame = scene.knowledge.frame
        knowledge = scene.revealed or scene.knowledge
        known = (knowledge, frame, len(knowledge.changes))
        if known == self._known:
            return
        self._known = known
        kind = layout_for(scene)
        if knowledge is not self.layout.knowledge or type(self.layout) is not kind:
            self._terrain.relay(kind(knowledge, self._cast.mounted))
        place = frame.at
        if isinstance(self.layout, Caverns):
            arrow = scene.reading.steered
            place = place if arrow is None else arrow
            self.layout.glimpse = () if arrow is None else scene.reading.steered_exits
        cell = self.layout.cell(place)
        if cell != self._cell:
            self._here = Patch([cell] if cell else [])

    def _heed_cursor(self) -> None:
        """Turn to the way that has just been chosen with the keys."""
        cursor = self._scene.cursor
        cell = self._cell
        if cursor != self._cursor and cell and cursor in cell.ways:
            heading = bearing(sub(cell.ways[cursor], cell.centre))
            # In a small chamber a glance is enough, and keeps the other mouths in view.
            glance = len(cell.ways) <= 7 and self._scene.knowledge.frame.facing is None
            self._looking = (heading * (0.2 if glance and not self.layout.joined else 1), 0)
        self._cursor = cursor

    def _follow_missile(self, seconds: float) -> None:
        pose = self._scene.pose
        goal = (pose or self._scene.reading).missile
        if goal and self.missile and not pose:
            share = 1 - math.exp(-_MISSILE_EASING * seconds)
            (x, y), (to_x, to_y) = self.missile, goal
            goal = (x + (to_x - x) * share, y + (to_y - y) * share)
        self.missile = goal


def layout_for(scene: Scene) -> type[SceneLayout]:
    """Choose the layout that suits a world, as far as the player knows it."""
    knowledge = scene.knowledge
    if knowledge.frame.size and scene.reading.position:
        return Tiles
    return Rooms if Rooms.suit(knowledge) else Caverns
