"""A drawn world: its shape, and where its things are. It holds no rule."""

import itertools
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, TypeAlias

import msgspec

from wumpus.core import PLAYER, Place, place_name

LONGEST_SIDE = 40
MOST_ROOMS = 100
MOST_THINGS = 4000
LONGEST_TITLE = 60
TENTHS = 10
"""A room's spot is in tenths of the map's unit."""
FARTHEST_SPOT = 2000
_SHORTEST_SIDE_OF_A_BOARD = 3
_MOST_EXITS = 2 * MOST_ROOMS
_WALL = "X"
_FLOOR = "-"
_CAVERN = "O"

Spot: TypeAlias = tuple[int, int]
"""What can be pointed at: a square of a grid, or a point of a cave's plan."""
Bend: TypeAlias = Literal["L", "J"]
"""How the two tunnels of a board's square bend, as the topology `warren` writes it."""
Form: TypeAlias = Literal["grid", "board", "cave"]


class Drawing(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A grid has a ``size``, ``walls`` and ``links``. A board has a ``size`` and ``bends``, and its
    other squares are caverns. A cave has ``spots`` and ``tunnels``, for each room.

    ``things`` gives the places of each kind. There is always one player, who may be ``facing``
    some degrees from north. Making one whose parts do not fit raises `ValueError`.
    """

    things: dict[str, tuple[int | Spot, ...]]
    size: tuple[int, int] | None = None
    walls: tuple[Spot, ...] = ()
    spots: tuple[Spot, ...] = ()
    tunnels: tuple[tuple[int, ...], ...] = ()
    facing: Annotated[int, msgspec.Meta(ge=0, lt=360)] | None = None
    title: str = ""
    links: tuple[tuple[Spot, Spot], ...] = ()
    bends: tuple[tuple[Spot, Bend], ...] | None = None

    def __post_init__(self) -> None:
        if self.size:
            self._check_grid(*self.size)
            self._check_board(*self.size)
        else:
            self._check_cave()
        if len(self.title) > LONGEST_TITLE or not self.title.isprintable():
            raise ValueError(f"a title is one line of at most {LONGEST_TITLE} characters")
        if len(self.things.get(PLAYER, ())) != 1:
            raise ValueError("a world has one place where the player starts")
        if sum(map(len, self.things.values())) > MOST_THINGS:
            raise ValueError(f"a drawn world has at most {MOST_THINGS:,} things")
        places = set(self.places)
        for place in itertools.chain(*self.things.values()):
            if place not in places:
                raise ValueError(f"a thing is at {place_name(place)}, which is no place")

    def _check_grid(self, width: int, height: int) -> None:
        if not (1 <= width <= LONGEST_SIDE and 1 <= height <= LONGEST_SIDE):
            raise ValueError(f"each side of a drawn grid is from 1 to {LONGEST_SIDE} squares")
        if self.spots or self.tunnels:
            raise ValueError("a grid has no rooms")
        if not set(self.squares).issuperset(self.walls):
            raise ValueError("a wall is outside the grid")
        ends = list(itertools.chain(*self.links))
        if len(set(ends).intersection(self.places)) != len(ends):
            raise ValueError("a link joins two open squares, and a square has only one")

    def _check_board(self, width: int, height: int) -> None:
        if self.bends is None:
            return
        if min(width, height) < _SHORTEST_SIDE_OF_A_BOARD:
            raise ValueError(f"each side of a board is at least {_SHORTEST_SIDE_OF_A_BOARD}")
        if self.walls or self.links:
            raise ValueError("a board has no walls, and no links")
        if len(dict(self.bends).keys() & set(self.squares)) != len(self.bends):
            raise ValueError("each bend has a square of the board to itself")

    def _check_cave(self) -> None:
        count = len(self.spots)
        if not 1 <= count <= MOST_ROOMS:
            raise ValueError(f"a drawn cave has from 1 to {MOST_ROOMS} rooms")
        if self.walls or self.links or self.bends is not None:
            raise ValueError("a cave has no squares")
        if len(self.tunnels) != count or len(set(self.spots)) != count:
            raise ValueError("each room has a spot of its own, and a list of tunnels")
        if any(abs(part) > FARTHEST_SPOT for spot in self.spots for part in spot):
            raise ValueError("a room is too far from the middle of the map")
        for exits in self.tunnels:
            if len(exits) > _MOST_EXITS or not all(1 <= to <= count for to in exits):
                raise ValueError("a tunnel leads to no room")

    @property
    def form(self) -> Form:
        if not self.size:
            return "cave"
        return "grid" if self.bends is None else "board"

    @property
    def squares(self) -> Iterator[Spot]:
        """All the squares of a grid, the solid ones too."""
        width, height = self.size or (0, 0)
        return itertools.product(range(1, width + 1), range(1, height + 1))

    @property
    def places(self) -> list[int | Spot]:
        """The rooms, the open squares, or the squares of the caverns."""
        if not self.size:
            return list(range(1, len(self.spots) + 1))
        taken = {*self.walls, *dict(self.bends or ())}
        return [square for square in self.squares if square not in taken]

    def names_in_play(self) -> dict[int | Spot, int | Spot]:
        """Return what a game calls each place: a board's caverns have numbers there."""
        if self.form != "board":
            return {place: place for place in self.places}
        spots = sorted(map(self.spot_of, self.places), key=lambda spot: (-spot[1], spot[0]))
        return {spot: number for number, spot in enumerate(spots, 1)}

    @property
    def start(self) -> int | Spot:
        return self.things[PLAYER][0]

    def place_at(self, spot: Spot) -> int | Spot | None:
        """Return the square or the room at a spot, if there is one."""
        if self.size:
            return spot
        return self.spots.index(spot) + 1 if spot in self.spots else None

    def spot_of(self, place: Place) -> Spot:
        return self.spots[place - 1] if isinstance(place, int) else (place[0], place[1])

    def kinds_at(self, place: Place) -> list[str]:
        return [kind for kind, places in self.things.items() if place in places]

    def topology(self) -> dict[str, Any]:
        """Return its shape as a pack's ``[topology]`` gives one."""
        if not self.size:
            return {
                "rule": "cave",
                "tunnels": [list(exits) for exits in self.tunnels],
                "plan": [[x / TENTHS, y / TENTHS] for x, y in self.spots],
                "shuffle": False,
                # Whoever plays has not seen the drawing, so a hint must not lean on it.
                "secret": True,
            }
        width, height = self.size
        if self.bends is not None:
            return {"rule": "warren", "rows": _rows(width, height, dict(self.bends), _CAVERN)}
        links = [[list(end) for end in link] for link in self.links]
        table: dict[str, Any] = {"rule": "grid", "width": width, "height": height, "links": links}
        if not self.walls:
            return table | {"rows": []}
        rows = _rows(width, height, dict.fromkeys(self.walls, _WALL), _FLOOR)
        return table | {"rows": rows, "wall": _WALL}


def _rows(width: int, height: int, letters: Mapping[Spot, str], usual: str) -> list[str]:
    return [
        "".join(letters.get((x, y), usual) for x in range(1, width + 1))
        for y in range(height, 0, -1)
    ]
