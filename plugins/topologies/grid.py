"""A grid of squares: open floor, or a map of tiles."""

from collections.abc import Iterable
from functools import cached_property

import msgspec

from wumpus.core import (
    LONGEST_SIDE,
    BadOption,
    Claim,
    Grid,
    Level,
    Topology,
    World,
    claims,
    configurable,
    option,
    place_name,
)
from wumpus.plugins.verbs.steps import MoveTo, TakeLink

_LIKE_WALLS = frozenset("#Xx█")


@configurable
class Squares(Topology):
    """Squares from [1, 1] at the bottom left. A thing's `symbol` finds its squares on the map."""

    width: int = option(4, low=1, high=LONGEST_SIDE, help="Squares from west to east.")
    height: int = option(4, low=1, high=LONGEST_SIDE, help="Squares from south to north.")
    rows: tuple[str, ...] = option((), help="A map, northmost row first. It sets the size.")
    wall: str = option("X", help="The map's character for a solid square.")
    wrap: bool = option(False, help="Join opposite edges.")
    links: tuple[tuple[tuple[int, int], tuple[int, int]], ...] = option(
        (), help="Pairs of squares joined both ways, as by a ladder: `[[[1, 4], [4, 1]]]`."
    )

    def __attrs_post_init__(self) -> None:
        for index, row in enumerate(self.rows):
            if len(row) != len(self.rows[0]):
                cause = (
                    f"row {index + 1} has {len(row)} tiles, and the first has {len(self.rows[0])}"
                )
                raise BadOption(f"rows.{index}", f"{cause}. Make them equal.")
        self._check_links()
        try:
            self._grid.check()
        except ValueError as error:
            raise BadOption("rows", f"{error}. Resize the map.") from error

    def _check_links(self) -> None:
        grid = self._grid
        taken = set()
        for index, ends in enumerate(self.links):
            for end in ends:
                if end not in grid:
                    cause = f"is no open square of this {grid.width} by {grid.height} grid"
                    raise BadOption(f"links.{index}", f"{place_name(end)} {cause}. Move the link.")
                if end in taken:
                    cause = "is the end of a link already, and a square has only one"
                    raise BadOption(f"links.{index}", f"{place_name(end)} {cause}. Move the link.")
                taken.add(end)

    @cached_property
    def _grid(self) -> Grid:
        if self.rows:
            size = (len(self.rows[0]), len(self.rows))
            return Grid(*size, self.rows, self.wall, self.wrap, self.links)
        return Grid(self.width, self.height, wrap=self.wrap, links=self.links)

    def shape(self, world: World) -> Grid:
        return self._grid

    def review(self, world: World) -> None:
        rules = world.level.rules.values()
        if self.links and not any(isinstance(rule, TakeLink | MoveTo) for rule in rules):
            world.warn(f"{self.key}.links", "no verb follows a link. Add [verbs.take-link].")
        symbols = {getattr(rule, "symbol", "") for rule in rules}
        drawn = set().union(*self.rows)
        if self.wall in drawn:
            return
        for sign in sorted(drawn & _LIKE_WALLS - symbols):
            cause = f"{sign!r} is floor on this map, since a wall is {self.wall!r}"
            world.warn(f"{self.key}.rows", f'{cause}. To make it solid, add wall = "{sign}".')

    def claim(self, level: Level) -> Iterable[Claim]:
        grid = self._grid
        walls = sum(row.count(self.wall) for row in self.rows)
        # A map's symbols would give its things away.
        bare = msgspec.structs.replace(grid, rows=())
        return [claims.Shaped(grid.width * grid.height - walls, bare, walled=bool(walls))]
