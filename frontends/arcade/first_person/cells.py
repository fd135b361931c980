"""One place as it stands in the world: an outline, with walls and openings."""

import itertools
import math
from typing import Literal, TypeAlias

import attrs

from wumpus.core import Place
from wumpus.frontends.arcade.first_person.decor import Decor
from wumpus.frontends.arcade.first_person.space import (
    Vec,
    bearing,
    mix,
    scaled,
    shortest,
    toward,
)

Side: TypeAlias = Literal["wall", "open", "dark"]


@attrs.frozen(cache_hash=True)
class CellShape:
    """All that decides a place's mesh, so that places which are alike can share one.

    ``outline`` runs clockwise from above. Each side, from its corner to the next, is a wall,
    or is open, or is an opening onto the dark. ``mount`` is a spot kept clear for a door.
    """

    build: Literal["block", "paving", "room", "cavern"]
    outline: tuple[Vec, ...]
    sides: tuple[Side, ...]
    variant: int = 0
    decor: Decor = Decor()
    mount: Vec | None = None

    def edges(self) -> list[tuple[Vec, Vec]]:
        return list(itertools.pairwise((*self.outline, self.outline[0])))

    def is_clear(self, spot: Vec) -> bool:
        """Say whether an ornament may stand at a spot, and not in the way of a door."""
        return self.mount is None or math.dist(spot, self.mount) > 0.75

    def flanks(self, share: float) -> list[Vec]:
        """Return spots to the left and right of all the mouths, a share of the way to the wall."""
        mouths = (
            mix(*edge, 0.5)
            for edge, side in zip(self.edges(), self.sides, strict=True)
            if side != "wall"
        )
        widest = max((abs(shortest(bearing(mouth))) for mouth in mouths), default=20) + 27
        radius = math.hypot(*self.outline[0]) * share
        return [scaled(toward(way * widest), radius) for way in (-1, 1)] if widest < 150 else []


@attrs.frozen
class Cell:
    """One place as it stands in the world. ``ways`` gives the middle of each way out."""

    place: Place
    centre: Vec
    form: CellShape
    things: tuple[str, ...] = ()
    ways: dict[Place, Vec] = attrs.Factory(dict)
    linked: bool = False
