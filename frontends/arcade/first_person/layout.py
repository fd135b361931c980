"""Say where places lie, each as an outline with walls and openings. Only what is known is used."""

import itertools
import math
from collections.abc import Container, Iterable, Sequence
from typing import Literal, TypeAlias

import attrs

from wumpus.core import Knowledge, KnownPlace, Place, Point
from wumpus.frontends.arcade.first_person.decor import Decor, decor_of
from wumpus.frontends.arcade.first_person.space import (
    ZERO,
    Vec,
    add,
    bearing,
    chance,
    clamp,
    mix,
    scaled,
    shortest,
    sub,
    toward,
)
from wumpus.frontends.arcade.view import Scene

Chunk: TypeAlias = tuple[int, int]
Side: TypeAlias = Literal["wall", "open", "dark"]

MOST_MOUTHS = 40
_FARTHEST = 1e7
_SQUARE = ((-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5))
_SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))
_ROOM_RADIUS = 1.9
_MOUTH_WIDTH = 1.7
_VARIANTS = 12


@attrs.frozen(cache_hash=True)
class Form:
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
    form: Form
    things: tuple[str, ...] = ()
    ways: dict[Place, Vec] = attrs.Factory(dict)
    linked: bool = False


class Layout:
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
        self.knowledge, self._mounted = knowledge, mounted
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


class Tiles(Layout):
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
        form = Form(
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


class Rooms(Layout):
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
        form = Form("room", self._outline, sides, int(chance(known.at) * 3))
        ways = {to: add(centre, self._middles[side], 0.86) for side, to in doors.items()}
        linked = bool(self.knowledge.frame.size and known.exits)
        return Cell(known.at, centre, form, known.things, ways, linked=linked)

    def _doors(self, place: Place) -> dict[int, Place]:
        """Give each exit the free side that points most nearly to it, the closest fits first."""
        if self.knowledge.frame.size:
            ways = (round(bearing(middle)) % 360 for middle in self._middles)
            ahead = (self.knowledge.ahead(self.folded(place), way) for way in ways)
            return {side: to for side, to in enumerate(ahead) if to is not None}
        centre, doors = self.centre(place), dict[int, Place]()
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


class Caverns(Layout):
    """Places whose plan is secret or has no outline: each a chamber, with a mouth for each exit.

    ``glimpse`` gives the exits of the place that is shown, while the player is not in it.
    """

    joined = False
    glimpse: tuple[Place, ...] = ()

    def centre(self, place: Place) -> Vec:
        return ZERO

    def places_in(self, chunk: Chunk) -> Iterable[Place]:
        return ()

    def stand_back(self, place: Place) -> float:
        radius = _radius(len(self._exits(place)) + self._has_mount(place))
        return max(1.6, min(radius * 0.7, 7.4 - radius))

    def cell(self, place: Place) -> Cell:
        exits, mounts = self._exits(place), self._has_mount(place)
        known = self.knowledge.places[place] if self._seen(place) else KnownPlace(place)
        radius = _radius(len(exits) + mounts)
        width = math.degrees(_MOUTH_WIDTH / radius)
        bearings, mount = self._true_bearings(place, exits, width), None
        if not bearings:
            bearings = _fanned(len(exits) + mounts, width)
            if mounts:
                mount = scaled(toward(bearings.pop(len(exits) // 2)), radius * 0.9)
        corners, sides = _ring_wall(sorted(angle % 360 for angle in bearings), width)
        outline = tuple(scaled(toward(corner), radius) for corner in corners)
        form = Form(
            "cavern", outline, sides, int(chance(place) * 1000), decor_of(known.name), mount
        )
        ways = {to: scaled(toward(b), radius * 0.96) for to, b in zip(exits, bearings, strict=True)}
        return Cell(place, ZERO, form, known.things, ways)

    def _has_mount(self, place: Place) -> bool:
        things = self.knowledge.places[place].things if self._seen(place) else ()
        return any(kind in self._mounted for kind in things)

    def _exits(self, place: Place) -> tuple[Place, ...]:
        """Return the exits from left to right: by number, or west, north, east and south."""
        known = self.knowledge.places.get(place)
        if known and known.ways and not self.glimpse:
            by_heading = sorted(known.ways, key=lambda way: (way[0] + 90) % 360)
            return tuple(dict.fromkeys(to for _, to in by_heading))[:MOST_MOUTHS]
        return tuple(sorted(set(self.glimpse or self.knowledge.exits(place))))[:MOST_MOUTHS]

    def _true_bearings(self, place: Place, exits: Sequence[Place], width: float) -> list[float]:
        """Return where the exits lie on a public plan, if a player who faces a way needs that."""
        plans = [self.knowledge.position(each) for each in (place, *exits)]
        points = [on_floor(plan) for plan in plans if plan is not None]
        if self.knowledge.frame.facing is None or len(points) < len(plans):
            return []
        found = [bearing(sub(point, points[0])) for point in points[1:]]
        apart = all(abs(shortest(a - b)) >= width for a, b in itertools.combinations(found, 2))
        return found if apart else []


def layout_for(scene: Scene) -> type[Layout]:
    """Choose the layout that suits a world, as far as the player knows it."""
    knowledge = scene.knowledge
    if knowledge.frame.size and scene.reading.position:
        return Tiles
    return Rooms if Rooms.suit(knowledge) else Caverns


def on_floor(point: Point) -> Vec:
    """Return the spot of the world that a point of a plan stands for."""
    return clamp(point[0], -_FARTHEST, _FARTHEST), 0.0, -clamp(point[1], -_FARTHEST, _FARTHEST)


def _radius(mouths: int) -> float:
    """Up to seven mouths fit in view at once. More go all the way round."""
    return max(3.1, min(mouths, 7) * 0.62, mouths * _MOUTH_WIDTH / math.tau * 1.01)


def _fanned(count: int, width: float) -> list[float]:
    step = width * (1.25 if count <= 3 else 1)
    return [(n - (count - 1) / 2) * step for n in range(count)]


def _ring_wall(mouths: list[float], width: float) -> tuple[list[float], tuple[Side, ...]]:
    """Divide a circle into mouths at these bearings, and stretches of wall between them."""
    if not mouths:
        return [n * 36.0 for n in range(10)], ("wall",) * 10
    corners: list[float] = []
    sides: list[Side] = []
    for middle, following in itertools.pairwise((*mouths, mouths[0] + 360)):
        gap = following - middle - width
        pieces = math.ceil(gap / width - 0.02)
        corners += [middle - width / 2]
        corners += [middle + width / 2 + gap * n / pieces for n in range(pieces)]
        sides.append("dark")
        sides.extend("wall" for _ in range(pieces))
    return corners, tuple(sides)
