"""One frame's worth of things to draw, as plain data. The painter knows nothing else."""

import attrs

from wumpus.core import Look
from wumpus.frontends.arcade.first_person.camera import PerspectiveCamera
from wumpus.frontends.arcade.first_person.figures import Lamp, SolidFigure, dressed
from wumpus.frontends.arcade.first_person.space import ZERO, Affine, Vec
from wumpus.frontends.arcade.first_person.terrain import Stretch


@attrs.frozen
class Spark:
    """A disc of light. Its edge is soft at a ``hardness`` of 1, and sharper above."""

    at: Vec
    radius: float
    colour: Vec
    hardness: float = 1.0


@attrs.frozen
class Veil:
    """A colour over the whole picture, with its strength at the middle and at the corners."""

    colour: Vec
    middle: float
    corners: float


@attrs.define
class Picture:
    """``daylight`` runs from 0 to 1 as the dark lifts. ``seconds`` drives idle motion.

    Only the lamps nearest to ``focus`` cast light. ``stain`` colours and thickens the fog, by a
    share. From 0 to 1, ``draught`` lowers the flames and ``opened`` swings doors open.
    """

    camera: PerspectiveCamera
    seconds: float
    reach: float
    daylight: float
    open_air: bool
    focus: Vec = ZERO
    lantern: Vec = ZERO
    stain: tuple[Vec, float] = (ZERO, 0.0)
    draught: float = 0.0
    opened: float = 0.0
    ground: list[Stretch] = attrs.Factory(list)
    figures: list[tuple[SolidFigure, Affine]] = attrs.Factory(list)
    lamps: list[Lamp] = attrs.Factory(list)
    shadows: list[tuple[Vec, float]] = attrs.Factory(list)
    sparks: list[Spark] = attrs.Factory(list)
    veils: list[Veil] = attrs.Factory(list)


class Wardrobe:
    """Keeps the figures of looks, which are slow to make, and slow to compare by value."""

    def __init__(self) -> None:
        self._figures: dict[tuple[int, bool], tuple[Look, SolidFigure]] = {}

    def figure(self, look: Look, *, far: bool = False) -> SolidFigure:
        """Return the figure of a look that the caller keeps. A far one is coarser."""
        key = (id(look), far)
        if key not in self._figures:
            self._figures[key] = (look, SolidFigure(dressed(look), 0.5 if far else 1.0))
        return self._figures[key][1]
