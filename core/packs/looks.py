"""How a pack describes the look of its things and its world, as data."""

from typing import Literal, TypeAlias

import attrs

from wumpus.core.options import colour, option

Vector: TypeAlias = tuple[float, float, float]


@attrs.frozen(kw_only=True, slots=False)
class Part:
    """One solid of a figure. Lengths are in tiles: x right, y up, z toward the viewer."""

    solid: Literal["sphere", "cone", "cylinder", "ring", "box"] = option(help="Its form.")
    size: Vector = option((0.2, 0.2, 0.2), low=0, high=10, help="Its width, height and depth.")
    at: Vector = option((0, 0, 0), low=-10, high=10, help="Where its centre is.")
    colour: str = colour(help="By default, the colour of the look.")


@attrs.frozen(kw_only=True, slots=False)
class Look:
    """How a kind of thing is drawn. Whatever is left out has a default."""

    name: str = option("", help="What to call it. By default, its kind.")
    glyph: str = option("", help="One ASCII character for text maps. By default, its initial.")
    symbol: str = option("", help="A Unicode character to use in place of the glyph, if one can.")
    colour: str = colour("#c8c8c8", help="Its main colour.")
    shape: str = option("", help="A stock shape, such as `cloud`, for icons and for 3D.")
    image: str = option("", help="A picture for the map, as `pack/file`, from an installed pack.")
    figure: tuple[Part, ...] = option((), help="Its own figure in 3D, in place of the shape's.")


@attrs.frozen(kw_only=True, slots=False)
class Scenery:
    """How the world itself is drawn."""

    floor: str = colour("#6b6257", help="The colour of the floor.")
    wall: str = colour("#7a7068", help="The colour of the walls.")
