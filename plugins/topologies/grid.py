"""A grid of squares: open floor, or a map of tiles."""

from functools import cached_property

from wumpus.core import LONGEST_SIDE, BadOption, Grid, Topology, World, configurable, option


@configurable
class Squares(Topology):
    """Squares from [1, 1] at the bottom left. A thing's `symbol` finds its squares on the map."""

    width: int = option(4, low=1, high=LONGEST_SIDE, help="Squares from west to east.")
    height: int = option(4, low=1, high=LONGEST_SIDE, help="Squares from south to north.")
    rows: tuple[str, ...] = option((), help="A map, northmost row first. It sets the size.")
    wall: str = option("X", help="The map's character for a solid square.")

    def __attrs_post_init__(self) -> None:
        for index, row in enumerate(self.rows):
            if len(row) != len(self.rows[0]):
                cause = (
                    f"row {index + 1} has {len(row)} tiles, and the first has {len(self.rows[0])}"
                )
                raise BadOption(f"rows.{index}", f"{cause}. Make them equal.")
        try:
            self._grid.check()
        except ValueError as error:
            raise BadOption("rows", f"{error}. Resize the map.") from error

    @cached_property
    def _grid(self) -> Grid:
        if self.rows:
            return Grid(len(self.rows[0]), len(self.rows), self.rows, self.wall)
        return Grid(self.width, self.height)

    def shape(self, world: World) -> Grid:
        return self._grid
