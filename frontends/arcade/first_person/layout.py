"""Say where places lie, on a grid or a public plan. Only what is known is used."""

import itertools
import math
from collections.abc import Container, Iterable
from typing import TypeAlias

from wumpus.core import Knowledge, KnownPlace, Place, Point
from wumpus.frontends.arcade.first_person.cells import Cell, CellShape, Side
from wumpus.frontends.arcade.first_person.space import (
    Vec,
    add,
    bearing,
    chance,
    clamp,
    mix,
    scaled,
    sub,
)

Chunk: TypeAlias = tuple[int, int]

_FARTHEST = 1e7
_SQUARE = ((-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5))
_SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))
_ROOM_RADIUS = 1.9
_VARIANTS = 12


class SceneLayout:
    """Lays out one `Knowledge`, in square chunks of side ``chunk``.

    The viewer's eye is ``eye`` above the floor. Things are drawn ``size`` times life size.
    """

    chunk = 4.0
    eye = 0.82
    size = 1.3
    open_air = False
    joined = True
    """False if each place stands alone, so that only one can be drawn."""

    def __init__(self, knowledge: Knowledge, mounted: Container[str] = ()) -> None:
        """``mounted`` holds the kinds of thing that are set in a wall."""
        self.knowledge = knowledge
        self._mounted = mounted
        self.wrap = knowledge.wrap if knowledge.frame.size else None

    def folded(self, place: Place) -> Place:
        """Return the square that one past a wrapping edge stands for: such a world repeats."""
        if not self.wrap or isinstance(place, int):
            return place
        return tuple((part - 1) % side + 1 for part, side in zip(place, self.wrap, strict=False))

    def nearest(self, point: Vec, to: Vec) -> Vec:
        """Return a point; or, where the world repeats, its copy that is nearest to another."""
        if not self.wrap:
            return point
        east, _, south = sub(self.centre((1 + self.wrap[0], 1 + self.wrap[1])), self.centre((1, 1)))
        x, y, z = sub(point, to)
        return add(to, (math.remainder(x, east), y, math.remainder(z, south)))

    def centre(self, place: Place) -> Vec:
        """Return the middle of a place's floor."""
        raise NotImplementedError

    def cell(self, place: Place) -> Cell | None:
        """Return a place as it is drawn, or None if it stays dark."""
        raise NotImplementedError

    def places_in(self, chunk: Chunk) -> Iterable[Place]:
        """Return the places that may have cells in a chunk."""
        raise NotImplementedError

    def stand_back(self, place: Place) -> float:
        """Return how far behind the middle of a place one stands, to see what is in it."""
        return 0.0

    def chunk_of(self, point: Vec) -> Chunk:
        return math.floor(point[0] / self.chunk), math.floor(-point[2] / self.chunk)

    def _seen(self, place: Place) -> bool:
        known = self.knowledge.places.get(self.folded(place))
        return known is not None and (known.seen or known.visited) and not known.solid


class Tiles(SceneLayout):
    """A grid that one walks over freely: paving and blocks, under the sky."""

    eye = 0.56
    size = 1.0
    open_air = True
    _OUTLINE = tuple((x, 0.0, -y) for x, y in _SQUARE)

    def centre(self, place: Place) -> Vec:
        return on_floor(self.knowledge.position(place) or (0, 0))

    def places_in(self, chunk: Chunk) -> Iterable[Place]:
        return itertools.product(*(range(n * 4, n * 4 + 4) for n in chunk))

    def cell(self, place: Place) -> Cell | None:
        if isinstance(place, int) or len(place) != 2:
            return None
        solid = self._solid(*place)
        # Floor is laid a tile beyond what was seen, so that a quick turn shows no gap.
        around = ((place[0] + dx, place[1] + dy) for dx in (0, -1, 1) for dy in (0, -1, 1))
        if not (solid or (self._holds(*place) and any(map(self._seen, around)))):
            return None
        own = self.folded(place)
        beside = [(place[0] + dx, place[1] + dy) for dx, dy in _SIDES]
        form = CellShape(
            "block" if solid else "paving",
            self._OUTLINE,
            tuple("wall" if self._solid(*to) != solid else "open" for to in beside),
            int(chance(own) * _VARIANTS),
        )
        known = self.knowledge.places.get(own) or KnownPlace(own)
        return Cell(own, self.centre(place), form, known.things, linked=bool(known.exits))

    def _holds(self, x: int, y: int) -> bool:
        width, height = self.knowledge.frame.size or (0, 0)
        return bool(self.wrap) or (0 < x <= width and 0 < y <= height)

    def _solid(self, x: int, y: int) -> bool:
        width, height = self.knowledge.frame.size or (0, 0)
        if self._holds(x, y):
            known = self.knowledge.places.get(self.folded((x, y)))
            return known is not None and known.solid
        if not (0 <= x <= width + 1 and 0 <= y <= height + 1):
            return False
        inside = itertools.product((x - 1, x, x + 1), (y - 1, y, y + 1))
        return any(at in self.knowledge.places for at in inside)


class Rooms(SceneLayout):
    """Places with a public plan and an outline, as rooms with a doorway toward each exit."""

    chunk = 4 * _ROOM_RADIUS

    def __init__(self, knowledge: Knowledge, mounted: Container[str] = ()) -> None:
        super().__init__(knowledge, mounted)
        frame = knowledge.frame
        corners = _SQUARE if frame.size else knowledge.places[frame.at].outline
        outline = sorted(map(on_floor, corners), key=bearing)
        middles = [mix(a, b, 0.5) for a, b in zip(outline, outline[1:] + outline[:1], strict=True)]
        self._scale = _ROOM_RADIUS / min(math.hypot(*middle) for middle in middles)
        self._outline = tuple(scaled(corner, self._scale) for corner in outline)
        self._middles = [scaled(middle, self._scale) for middle in middles]
        self._chunks: dict[Chunk, dict[Place, None]] = {}
        self._filed = 0

    @staticmethod
    def suit(knowledge: Knowledge) -> bool:
        """Say whether the player's place has a roomy outline, with a side for each exit."""
        frame = knowledge.frame
        if frame.size:
            return True
        outline = knowledge.places[frame.at].outline
        if not max(3, len(frame.exits or ())) <= len(outline) <= 12:
            return False
        radii = [math.hypot(*corner) for corner in outline]
        angles = sorted(math.degrees(math.atan2(*corner)) for corner in outline)
        gaps = [b - a for a, b in itertools.pairwise((*angles, angles[0] + 360))]
        return 1e-6 < max(radii) < 2 * min(radii) < _FARTHEST and min(gaps) > 28 and max(gaps) < 130

    def centre(self, place: Place) -> Vec:
        return scaled(on_floor(self.knowledge.position(place) or (0, 0)), self._scale)

    def stand_back(self, place: Place) -> float:
        return _ROOM_RADIUS * 0.76

    def places_in(self, chunk: Chunk) -> Iterable[Place]:
        if self.knowledge.frame.size:
            return itertools.product(*(range(n * 2 - 1, n * 2 + 3) for n in chunk))
        for place in self.knowledge.changes[self._filed :]:
            self._chunks.setdefault(self.chunk_of(self.centre(place)), {})[place] = None
        self._filed = len(self.knowledge.changes)
        return self._chunks.get(chunk, ())

    def cell(self, place: Place) -> Cell | None:
        if not self._seen(place):
            return None
        centre, doors = self.centre(place), self._doors(place)
        sides = tuple(self._side(place, n, doors.get(n)) for n in range(len(self._outline)))
        known = self.knowledge.places[self.folded(place)]
        form = CellShape("room", self._outline, sides, int(chance(known.at) * 3))
        ways = {to: add(centre, self._middles[side], 0.86) for side, to in doors.items()}
        linked = bool(self.knowledge.frame.size and known.exits)
        return Cell(known.at, centre, form, known.things, ways, linked=linked)

    def _doors(self, place: Place) -> dict[int, Place]:
        """Give each exit the free side that points most nearly to it, the closest fits first."""
        if self.knowledge.frame.size:
            ways = (round(bearing(middle)) % 360 for middle in self._middles)
            ahead = (self.knowledge.ahead(self.folded(place), way) for way in ways)
            return {side: to for side, to in enumerate(ahead) if to is not None}
        centre = self.centre(place)
        doors = dict[int, Place]()
        fits = sorted(
            (math.dist(add(centre, middle, 2), self.centre(to)), side, to)
            for to in self.knowledge.exits(place)
            for side, middle in enumerate(self._middles)
        )
        for _, side, to in fits:
            if side not in doors and to not in doors.values():
                doors[side] = to
        return doors

    def _side(self, place: Place, side: int, to: Place | None) -> Side:
        """A doorway is open if it gives straight onto one in a room that has been seen."""
        if to is None:
            return "wall"
        beyond = add(self.centre(place), self._middles[side], 2)
        meets = math.dist(beyond, self.nearest(self.centre(to), beyond)) < 0.05
        meets = meets and self.folded(place) in self.knowledge.exits(to)
        return "open" if meets and self._seen(to) else "dark"


def on_floor(point: Point) -> Vec:
    """Return the spot of the world that a point of a plan stands for."""
    return clamp(point[0], -_FARTHEST, _FARTHEST), 0.0, -clamp(point[1], -_FARTHEST, _FARTHEST)
