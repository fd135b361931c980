"""Work out which tunnels are known, and the way that each takes across a plan."""

import itertools
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from wumpus.core import Knowledge, Place
from wumpus.play.maps.space import (
    CLEARANCE,
    ROOM,
    Box,
    Spots,
    circle,
    crosses,
    distance_to_line,
    unit,
)
from wumpus.play.maps.untangling import MOST_TUNNELS, crossers

LONGEST = 3.3
"""A tunnel that is longer than this may be drawn as a signpost at each end."""
SIGNPOST = 0.68
"""How far from the centre of its room a signpost stands."""

# What a tunnel costs that crosses two others.
_HOPELESS = 2
_BENDS = (0.12, -0.12, 0.22, -0.22, 0.35, -0.35, 0.5, -0.5, 0.7, -0.7)
_PIECES = 24


class Tunnel(NamedTuple):
    """A tunnel that leads from ``start`` to ``end``, and perhaps back.

    It is ``one_way`` only if the far room is known to have no way back. One that is ``far``
    is too long to draw, and has signposts. A loop has a ``start`` that is its ``end``.
    """

    start: Place
    end: Place
    two_way: bool
    one_way: bool
    far: bool = False
    bend: float = 0.0

    def path(self, spots: Mapping[Place, complex]) -> tuple[complex, ...]:
        """Return the points along it, for rooms that lie at these spots."""
        return curve(spots[self.start], spots[self.end], self.bend)


def curve(start: complex, end: complex, bend: float) -> tuple[complex, ...]:
    """Return an arc whose middle stands off to the left by ``bend`` times its length."""
    if not bend:
        return (start, end)
    shares = (index / _PIECES for index in range(_PIECES + 1))
    return tuple(start + (end - start) * (t + 4j * bend * t * (1 - t)) for t in shares)


def known_tunnels(knowledge: Knowledge) -> Iterator[Tunnel]:
    """Yield each known tunnel once, as yet straight."""
    done: set[Place] = set()
    for room, known in knowledge.places.items():
        for to in known.exits:
            if (far_end := knowledge.places.get(to)) is None:
                continue
            back = room in far_end.exits
            if not (back and to in done):
                yield Tunnel(room, to, back, not back and (far_end.seen or far_end.visited))
        done.add(room)


class CavePlan:
    """Rooms on a plan, with the tunnels that meet at each.

    A tunnel that would cross too much becomes a signpost at each end. If the plan is
    ``signposted``, or the cave is big, so does every long one.
    """

    def __init__(
        self, knowledge: Knowledge, spots: Mapping[Place, complex], *, signposted: bool = False
    ) -> None:
        self.spots = Spots(spots)
        self.box = Box.around(spots.values()).grown(0.85)
        self._straight: dict[Place, list[Tunnel]] = {room: [] for room in spots}
        self._routed: dict[Tunnel, Tunnel] = {}
        self._paths: list[tuple[complex, ...]] = []
        self._posts: dict[Place, list[tuple[Tunnel, complex]]] = {}
        tunnels = list(known_tunnels(knowledge))
        for tunnel in tunnels:
            for room in {tunnel.start, tunnel.end}:
                self._straight[room].append(tunnel)
        self.is_big = len(tunnels) > MOST_TUNNELS
        self._signposted = signposted or self.is_big
        if not self.is_big:
            self._route_all(tunnels)

    def _route_all(self, tunnels: list[Tunnel]) -> None:
        """Lay straight what need cross nothing. Then bend the rest round that, shortest first."""
        spots = self.spots.of
        number = {room: n for n, room in enumerate(self.spots.of)}
        drawn = {(number[t.start], number[t.end]): t for t in tunnels if not self._is_far(t)}
        loose = crossers(list(spots.values()), list(drawn))
        paths = {t: t.path(spots) for pair, t in drawn.items() if pair not in loose}
        for tunnel in sorted(tunnels, key=lambda t: (t not in paths, round(self._length(t), 6))):
            others = [path for other, path in paths.items() if other != tunnel]
            routed = self._routed[tunnel] = self._route(tunnel, others)
            paths[tunnel] = () if routed.far else routed.path(spots)
        self._paths = list(paths.values())
        for room in spots:
            self.signposts(room)  # Each gives way to those before it.
        bulges = (spot for path in paths.values() for spot in path)
        self.box = Box.around([*self.box, *Box.around([self.box.centre, *bulges]).grown(0.2)])

    def tunnels(self, room: Place) -> list[Tunnel]:
        """Return the tunnels that start or end at a room. A big cave's are routed on demand."""
        own = self._straight.get(room, [])
        for tunnel in own:
            if tunnel not in self._routed:
                self._routed[tunnel] = self._route(tunnel, [])
        return [self._routed[tunnel] for tunnel in own]

    def way(self, start: Place, end: Place) -> tuple[complex, ...]:
        """Return the path between two rooms: by their tunnel, or else straight."""
        for tunnel in self.tunnels(start):
            if {tunnel.start, tunnel.end} == {start, end}:
                return tunnel.path(self.spots.of)[:: 1 if tunnel.start == start else -1]
        return (self.spots.of[start], self.spots.of[end])

    def reach(self, room: Place) -> float:
        """Return how far from a room's centre its signposts stand."""
        return SIGNPOST + 0.02 * max(0, len(self._straight[room]) - 8)

    def signposts(self, room: Place) -> list[tuple[Tunnel, complex]]:
        """Return a room's loop and its far tunnels, each with a direction that is free."""
        if room not in self._posts:
            self._posts[room] = self._find_posts(room)
        return self._posts[room]

    def _find_posts(self, room: Place) -> list[tuple[Tunnel, complex]]:
        centre = self.spots.of[room]
        taken = []
        waiting = []
        for tunnel in self.tunnels(room):
            other = tunnel.end if tunnel.start == room else tunnel.start
            if other != room and not tunnel.far:
                taken.append(unit(self.way(room, other)[1] - centre))
            elif tunnel.start == room or tunnel.two_way:
                waiting.append((tunnel, self.spots.of[other] - centre))
        if waiting:
            taken.append(-1j)  # Percepts hang there.
        posts = []
        slots = circle(max(8 if self.is_big else 16, len(taken) + len(waiting))) if waiting else []
        for tunnel, toward in waiting:
            # A tunnel that wraps round the plan leaves by the near edge, away from its far end.
            wish = unit(-toward or -sum(taken))
            choices = slots if toward else [wish, *circle(16)]
            scores = [
                _freedom(way, taken) + 2 * self._space(room, way) - abs(way - wish) / 20
                for way in choices
            ]
            way = choices[max(range(len(choices)), key=lambda n: round(scores[n], 6))]
            taken.append(way)
            posts.append((tunnel, way))
        return posts

    def _space(self, room: Place, way: complex) -> float:
        """Return how far a signpost would be from whatever is near, as far as that matters."""
        if self.is_big:
            return 0
        at = self.spots.of[room] + way * self.reach(room)
        gaps = [abs(spot - at) - ROOM for other, spot in self.spots.near(at, 1) if other != room]
        gaps += [distance_to_line(at, *line) for path in self._paths for line in _coarse(path)]
        gaps += [
            abs(self.spots.of[other] + post * self.reach(other) - at) - 0.16
            for other, posts in self._posts.items()
            for _, post in posts
        ]
        return min([0.3, *gaps])

    def _length(self, tunnel: Tunnel) -> float:
        return abs(self.spots.of[tunnel.end] - self.spots.of[tunnel.start])

    def _is_far(self, tunnel: Tunnel) -> bool:
        return self._signposted and self._length(tunnel) > LONGEST

    def _route(self, tunnel: Tunnel, others: list[tuple[complex, ...]]) -> Tunnel:
        start, end = self.spots.of[tunnel.start], self.spots.of[tunnel.end]
        if self._is_far(tunnel):
            return tunnel._replace(far=True)
        middle = (start + end) / 2
        reach = abs(end - start) * 0.8 + CLEARANCE
        rooms = [spot for _, spot in self.spots.near(middle, reach) if spot not in (start, end)]
        lines = [line for path in others for line in _coarse(path)]
        lines = [line for line in lines if distance_to_line(middle, *line) < reach]

        def cost(bend: float) -> float:
            pieces = _coarse(curve(start, end, bend))
            gaps = (min(distance_to_line(room, *piece) for piece in pieces) for room in rooms)
            grazes = sum(map(_cost_of_grazing, gaps))
            crossings = sum(crosses(*piece, *line) for piece in pieces for line in lines)
            return round(8 * grazes + crossings + abs(bend) * 0.9, 6)

        if start == end or (straight := cost(0)) < 0.1:
            return tunnel
        least, bend = min((straight, 0), *((cost(bend), bend) for bend in _BENDS))
        if least >= _HOPELESS:
            return tunnel._replace(far=True)
        return tunnel._replace(bend=bend)


def _cost_of_grazing(gap: float) -> float:
    """Weigh a tunnel that passes so near the middle of a room. Touching the room costs 1 more."""
    cost = max(0, CLEARANCE - gap)
    return cost + 1 if gap < ROOM + 0.1 else cost


def _coarse(path: tuple[complex, ...]) -> list[tuple[complex, complex]]:
    return list(itertools.pairwise(path[::3] if len(path) > 2 else path))


def _freedom(way: complex, taken: list[complex]) -> float:
    return min([0.75, *(abs(way - other) for other in taken)])
