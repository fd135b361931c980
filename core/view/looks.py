"""How a pack describes the look of its things and its world, as data."""

from typing import Literal, TypeAlias

import attrs

from wumpus.core.support.errors import BadOption, suggest
from wumpus.core.support.options import colour, option

Vector: TypeAlias = tuple[float, float, float]
Solid: TypeAlias = Literal["sphere", "cone", "cylinder", "ring", "box"]
Texture: TypeAlias = Literal[
    "", "fur", "scales", "hide", "wood", "stone", "cloth", "medal", "shaft", "mist"
]

MOST_SOLIDS = 400
MOST_JOINTS = 40


@attrs.frozen(kw_only=True, slots=False)
class Part:
    """One solid of a figure. Lengths are in tiles: x right, y up, z toward the viewer.

    Every point is measured from the floor under the figure, as it stands at rest.
    """

    solid: Solid = option(help="Its form. Cones point up, and cylinders and rings stand on end.")
    size: Vector = option((0.2, 0.2, 0.2), low=0, high=10, help="Its width, height and depth.")
    at: Vector = option(
        (0, 0, 0), low=-10, high=10, help="Where its centre is; with `to`, its foot."
    )
    to: Vector | None = option(
        None, low=-10, high=10, help="Where its tip is. This sets its height, and how it leans."
    )
    turn: Vector = option((0, 0, 0), low=-360, high=360, help="Degrees about x, then y, then z.")
    taper: float = option(1, low=0, high=10, help="A cylinder's top, as a share of its foot.")
    arc: float = option(360, low=1, high=360, help="The degrees of a ring, centred on its front.")
    colour: str = colour(help="By default, the colour of the look.")
    shade: float = option(1, low=0, high=2, help="Darkens the colour below 1; pales it above.")
    texture: Texture = option("", help="A pattern, which takes the colour.")
    shine: float = option(0, low=0, high=1, help="How glossy it is.")
    glow: float = option(0, low=0, high=1, help="How much it shows without any light.")
    light: float = option(0, low=0, high=2, help="How much light of its colour it casts.")
    opacity: float = option(1, low=0, high=1, help="Below 1 it is a vapour, with soft edges.")
    mirror: bool = option(False, help="True to add its mirror image, left for right.")
    copies: int = option(1, low=1, high=24, help="How many stand in a circle round the y axis.")
    name: str = option("", help="What other parts call it.")
    parent: str = option("", help="The name of an earlier part, with which it moves.")
    joint: Vector | None = option(
        None, low=-10, high=10, help="The point on which it swings and spins. By default, `at`."
    )
    swing: Vector = option((0, 0, 0), low=-180, high=180, help="Degrees each way, about each axis.")
    spin: Vector = option((0, 0, 0), low=-720, high=720, help="Degrees a second, about each axis.")
    opens: Vector = option(
        (0, 0, 0), low=-180, high=180, help="Degrees about each axis, once the game is won."
    )
    bob: float = option(0, low=-2, high=2, help="How far it rises and sinks.")
    period: float = option(3, low=0.1, high=60, help="The seconds of one swing or bob.")
    phase: float = option(0, low=0, high=1, help="How far through its period it starts.")

    @property
    def moves(self) -> bool:
        """True if it has a motion of its own."""
        return any((*self.swing, *self.spin, *self.opens, self.bob))

    @property
    def count(self) -> int:
        """How many solids it stands for."""
        return self.copies * (2 if self.mirror else 1)


@attrs.frozen(kw_only=True, slots=False)
class Look:
    """How a kind of thing is drawn. Whatever is left out has a default."""

    name: str = option("", help="What to call it. By default, its kind.")
    glyph: str = option("", help="One ASCII character for text maps. By default, its initial.")
    symbol: str = option("", help="A Unicode character to use in place of the glyph, if one can.")
    colour: str = colour("#c8c8c8", help="Its main colour.")
    shape: str = option("", help="A stock shape, such as `cloud`, for icons and for 3D.")
    image: str = option("", help="A picture for the map: a file in the pack, or `pack/file`.")
    figure: tuple[Part, ...] = option((), help="Its own figure in 3D, in place of the shape's.")
    scale: float = option(1, low=0.1, high=4, help="Enlarges or shrinks it in 3D.")
    fixed: bool = option(False, help="True if, in 3D, it does not turn to face the viewer.")
    mounted: bool = option(False, help="True if, in a cavern, it is set in the wall.")

    def __attrs_post_init__(self) -> None:
        names: list[str] = []
        for index, part in enumerate(self.figure):
            if part.parent and part.parent not in names:
                advice = suggest(part.parent, names) if names else "Give an earlier part that name."
                cause = f"no earlier part is named {part.parent!r}"
                raise BadOption(f"figure.{index}", f"{cause}. {advice}")
            if part.name:
                names.append(part.name)
        solids = sum(part.count for part in self.figure)
        moving = sum(part.count for part in self.figure if part.moves)
        if solids > MOST_SOLIDS or moving > MOST_JOINTS:
            raise BadOption(
                "figure",
                f"the figure has {solids} solids, and {moving} move by themselves. "
                f"Use at most {MOST_SOLIDS} and {MOST_JOINTS}.",
            )


@attrs.frozen(kw_only=True, slots=False)
class Scenery:
    """How the world itself is drawn."""

    floor: str = colour("#6b6257", help="The colour of the floor.")
    wall: str = colour("#7a7068", help="The colour of the walls.")
    sky: str = colour(
        "#1b2550", help="In 3D, the colour of the night, and of light in the shadows."
    )
    lamp: str = colour("#ffd9a8", help="In 3D, the colour of the light that the player carries.")
    reach: float = option(7, low=3, high=24, help="In 3D, how many tiles away that light fails.")
    beam: bool = option(
        False, help="True if that light shines only ahead, and walls bear no torch."
    )
