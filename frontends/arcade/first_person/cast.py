"""Stand the figures of things and ornaments in a picture, with the light that they cast."""

import math

import attrs

from wumpus.core import Glider, Look, Presentation
from wumpus.frontends.arcade.first_person.archery import ARROW
from wumpus.frontends.arcade.first_person.cells import Cell
from wumpus.frontends.arcade.first_person.figures import Lamp, dressed, lifeless
from wumpus.frontends.arcade.first_person.picture import Picture, Spark, Wardrobe
from wumpus.frontends.arcade.first_person.space import (
    UP,
    Vec,
    add,
    apply,
    bearing,
    chain,
    chance,
    clamp,
    leaning,
    moving,
    scaled,
    standing,
    stretching,
    sub,
    toward,
    turning,
    unit,
)
from wumpus.frontends.arcade.first_person.terrain import TORCH, Patch
from wumpus.play.maps.chart import without_gliders

_GUTTERING = Look(shape="guttering")
_POOL = Look(shape="pool")
_DAY: Vec = (0.4, 0.34, 0.2)
_FAR = 3.8
_MOST_IN_A_PLACE = 7
_FLAT = 0.2
_ORNAMENT_REACH = 14


class Cast:
    """The figures of one pack."""

    def __init__(self, presentation: Presentation, wardrobe: Wardrobe) -> None:
        self._presentation = presentation
        self._wardrobe = wardrobe
        self._looks: dict[str, Look] = {}
        self._bodies: dict[str, Look] = {}

    def look(self, kind: str) -> Look:
        if kind not in self._looks:
            look = self._presentation.look(kind)
            self._looks[kind] = dressed(attrs.evolve(look, shape=look.shape or kind))
        return self._looks[kind]

    @property
    def mounted(self) -> set[str]:
        """The kinds of thing that are set in a wall."""
        return {kind for kind in self._presentation.looks if self.look(kind).mounted}

    def rehearse(self) -> None:
        """Make every figure now, so that play does not stumble when one first appears."""
        for kind in self._presentation.looks:
            for far in (False, True):
                self._wardrobe.figure(self.look(kind), far=far)

    def height(self, kind: str) -> float:
        return self._wardrobe.figure(self.look(kind)).height * self.look(kind).scale

    def add_patch(
        self, picture: Picture, patch: Patch, size: float, gliders: tuple[Glider, ...]
    ) -> None:
        """Add a patch's ornaments and its things, but for the ``gliders``."""
        for cell in patch.occupied:
            self._add_things(picture, cell, without_gliders(cell.things, cell.place, gliders), size)
        unlit = TORCH if self._presentation.display.scenery.beam else None
        for each in patch.ornaments:
            if each.look is not unlit and math.dist(each.at, picture.camera.eye) < _ORNAMENT_REACH:
                self.add(picture, each.look, each.at, size * each.size, each.heading)

    def add_walking(self, picture: Picture, kind: str, at: Vec) -> None:
        """Add a thing that is between tiles. It lurches twice to each tile that it covers."""
        lurch = 0.05 * abs(math.sin(math.tau * (at[0] + at[2]))) if picture.seconds else 0
        self.add(picture, self.look(kind), add(at, UP, lurch), 1)
        picture.shadows.append((at, 0.45))

    def add_body(self, picture: Picture, kind: str, at: Vec, size: float) -> None:
        """Lay a figure on its side, with its head to the left, in a pool of its blood."""
        if kind not in self._bodies:
            self._bodies[kind] = lifeless(self.look(kind))
        look = self._bodies[kind]
        size = 0.9 * size * self.look(kind).scale
        figure = self._wardrobe.figure(look)
        fallen = chain(
            moving((figure.height / 2, figure.radius * 0.32, 0)),
            stretching((1, 0.7, 1)),
            turning((0, 48, 86)),
        )
        picture.figures.append((figure, chain(standing(at, 180, size), fallen)))
        shaft = chain(
            leaning((-0.3, -1, -0.2), add(at, (0.27, 0.95, 0.15), size)), stretching((2, 1, 2))
        )
        picture.figures.append((self._wardrobe.figure(ARROW), shaft))
        self.add(picture, _POOL, add(at, (-0.2, 0, 0.2), size), size * 1.7, 20)
        picture.shadows.append((at, size * figure.height * 0.7))

    def add(
        self, picture: Picture, look: Look, at: Vec, size: float, heading: float | None = None
    ) -> None:
        """Add one figure. Without a heading, it faces the camera."""
        camera = picture.camera
        distance = math.dist(at, camera.eye)
        if distance > picture.reach + size:
            return
        look = _GUTTERING if look is TORCH and picture.draught else look
        figure = self._wardrobe.figure(look, far=distance > _FAR * size)
        size *= look.scale
        if heading is None:
            heading = bearing(sub(camera.eye, at))
        placing = standing(at, heading, size)
        if camera.sees(at, math.hypot(figure.radius, figure.height) * size):
            picture.figures.append((figure, placing))
        for lamp in figure.lamps[:2]:
            self._shine(picture, Lamp(apply(placing, lamp.at), lamp.colour), distance)

    def _add_things(
        self, picture: Picture, cell: Cell, things: tuple[str, ...], size: float
    ) -> None:
        """Flat things lie in the middle of a place, and the others stand in a row across it."""
        if math.dist(cell.centre, picture.camera.eye) > picture.reach + size:
            return
        kinds = list(dict.fromkeys(things))[:_MOST_IN_A_PLACE]
        mount = cell.form.mount
        door = next((k for k in kinds if self.look(k).mounted), None)
        if mount and door:
            self.add(picture, self.look(door), mount, size * 1.4, bearing(mount) + 180)
            picture.lamps.append(
                Lamp(add(scaled(mount, 0.8), UP, 0.6), scaled(_DAY, picture.opened), 4)
            )
            kinds.remove(door)
        upright = [kind for kind in kinds if self.height(kind) > _FLAT] if len(kinds) > 1 else []
        across = toward(picture.camera.heading + 90)
        span = 0.7 if picture.open_air else 2.2
        for kind in kinds:
            look = self.look(kind)
            at = cell.centre
            shrunk = 1.0
            if not picture.open_air:
                at = add(at, toward(picture.camera.heading), 0.45)
            if kind in upright:
                step = min(span / len(upright), 1.1)
                at = add(at, across, (upright.index(kind) - (len(upright) - 1) / 2) * step)
                shrunk = clamp(step / size * 1.3, 0.5, 1)
            heading = chance(cell.place) * 360 if look.fixed else None
            self.add(picture, look, at, size * shrunk, heading)
            figure = self._wardrobe.figure(look)
            if figure.opaque and self.height(kind) > _FLAT and not figure.lamps:
                picture.shadows.append((at, size * shrunk * look.scale * figure.radius))

    def _shine(self, picture: Picture, lamp: Lamp, distance: float) -> None:
        beat = picture.seconds * 9 + lamp.at[0] * 5 + lamp.at[2] * 3
        flicker = 0.05 * math.sin(beat) + 0.04 * math.sin(beat * 2.3)
        colour = scaled(lamp.colour, (1 + flicker) * (1 - picture.draught * (0.8 + flicker)))
        radius = 1.7 if picture.open_air else 2.4
        if picture.camera.sees(lamp.at, radius * 0.8):
            picture.lamps.append(Lamp(lamp.at, colour, radius))
        fade = clamp(1 - (distance / picture.reach) ** 2) * clamp(distance - 0.5)
        if fade and lamp.at[1] > _FLAT and picture.camera.sees(lamp.at, 0.4):
            nearer = add(lamp.at, unit(sub(picture.camera.eye, lamp.at)), 0.2)
            picture.sparks.append(Spark(nearer, 0.24, scaled(colour, 0.45 * fade)))
