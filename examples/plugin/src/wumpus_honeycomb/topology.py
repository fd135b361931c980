"""A world of hexagons. Its plan and outline are all that maps and the 3D view need."""

from collections.abc import Iterable

from wumpus.core import Claim, Graph, Level, Topology, World, claims, configurable, option

# Written out, since a computed sine may differ between platforms, and the plan goes into logs.
_SIN_60 = 0.866025
_CORNERS = (
    (0.288675, 0.5), (0.57735, 0.0), (0.288675, -0.5),
    (-0.288675, -0.5), (-0.57735, 0.0), (-0.288675, 0.5),
)  # fmt: skip
# In axial coordinates, clockwise from north.
_SIDES = ((0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1))


@configurable
class Hexagons(Topology):
    """Rings of cells around cell 1. Neighbours lie at 0, 60, 120, 180, 240 and 300 degrees."""

    rings: int = option(3, low=1, high=100, help="How many rings surround the middle cell.")

    def shape(self, world: World) -> Graph:
        return self._graph()

    def claim(self, level: Level) -> Iterable[Claim]:
        # Every game has the same cells, so hints and agents may know the whole map.
        graph = self._graph()
        return [claims.Shaped(len(graph.places), graph)]

    def _graph(self) -> Graph:
        number = {cell: n for n, cell in enumerate(self._cells(), 1)}
        links = tuple(
            tuple(number[q + dq, r + dr] for dq, dr in _SIDES if (q + dq, r + dr) in number)
            for q, r in number
        )
        plan = tuple((round(q * _SIN_60, 6), r + q / 2) for q, r in number)
        return Graph(tuple(number.values()), links, plan=plan, outline=_CORNERS)

    def _cells(self) -> list[tuple[int, int]]:
        """List the cells ring by ring, each ring clockwise from the north."""
        cells = [(0, 0)]
        for ring in range(1, self.rings + 1):
            q, r = 0, ring
            for dq, dr in _SIDES[2:] + _SIDES[:2]:
                for _ in range(ring):
                    cells.append((q, r))
                    q, r = q + dq, r + dr
        return cells
