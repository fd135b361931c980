"""Work out which tunnels are known, and the way that each takes across a plan."""

import itertools
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from wumpus.core import Knowledge, Place
from wumpus.frontends.shared.plan.space import (
    CLEARANCE,
    ROOM,
    Box,
    Spots,
    circle,
    crosses,
    distance_to_line,
    unit,
)

LONGEST = 3.3
"""A tunnel that is longer than this may be drawn as a signpost at each end."""
SIGNPOST = 0.68
"""How far from the centre of its room a signpost stands."""

_MANY = 70
_HOPELESS = 2.9
_BENDS = (0.12, -0.12, 0.22, -0.22, 0.35, -0.35, 0.5, -0.5, 0.7, -0.7)
_PIECES = 20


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
            far_end = knowledge.places[to]
            back = room in far_end.exits
            if not (back and to in done):
                yield Tunnel(room, to, back, not back and (far_end.seen or far_end.visited))
        done.add(room)


class CavePlan:
    """Rooms on a plan, with the tunnels that meet at each.

    ``signposted`` says whether long tunnels become signposts. With None, those do that
    would cross too much; and in a big cave, all do.
    """

    def __init__(
        self, knowledge: Knowledge, spots: Mapping[Place, complex], *, signposted: bool | None
    ) -> None:
        self.spots = Spots(spots)
        self.box = Box.around(spots.values()).grown(0.75 if signposted is False else 0.95)
        self._straight: dict[Place, list[Tunnel]] = {room: [] for room in spots}
        self._routed: dict[Tunnel, Tunnel] = {}
        tunnels = list(known_tunnels(knowledge))
        for tunnel in tunnels:
            for room in {tunnel.start, tunnel.end}:
                self._straight[room].append(tunnel)
        self.is_big = len(tunnels) > _MANY
        self._signposted = True if signposted is None and self.is_big else signposted
        # A whole cave has been laid out for straight tunnels, and looks tidier with them.
        self._tolerance = 0.1 if signposted is None else 1.5
        if not self.is_big:
            paths = {t: t.path(spots) for t in tunnels if not self._is_far(t)}
            for tunnel in tunnels:
                others = [path for other, path in paths.items() if other != tunnel]
                routed = self._routed[tunnel] = self._route(tunnel, others)
                paths[tunnel] = () if routed.far else routed.path(spots)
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
        centre, taken, waiting = self.spots.of[room], [], []
        for tunnel in self.tunnels(room):
            other = tunnel.end if tunnel.start == room else tunnel.start
            if other != room and not tunnel.far:
                taken.append(unit(self.way(room, other)[1] - centre))
            elif tunnel.start == room or tunnel.two_way:
                waiting.append((tunnel, self.spots.of[other] - centre))
        if waiting and self._signposted is None:
            taken.append(-1j)  # Percepts hang there.
        posts = []
        slots = circle(max(8, len(taken) + len(waiting))) if waiting else []
        for tunnel, toward in waiting:
            # A tunnel that wraps round the plan leaves by the near edge, away from its far end.
            wish = unit(-toward or -sum(taken))
            choices = slots if toward else [wish, *circle(16)]
            way = max(
                choices, key=lambda way: round(_freedom(way, taken) - abs(way - wish) / 20, 6)
            )
            taken.append(way)
            posts.append((tunnel, way))
        return posts

    def _is_far(self, tunnel: Tunnel) -> bool:
        length = abs(self.spots.of[tunnel.end] - self.spots.of[tunnel.start])
        return bool(self._signposted) and length > LONGEST

    def _route(self, tunnel: Tunnel, others: list[tuple[complex, ...]]) -> Tunnel:
        start, end = self.spots.of[tunnel.start], self.spots.of[tunnel.end]
        length = abs(end - start)
        if self._is_far(tunnel):
            return tunnel._replace(far=True)
        near = self.spots.near((start + end) / 2, length * 0.8 + CLEARANCE)
        rooms = [spot for _, spot in near if spot not in (start, end)]
        lines = [line for path in others for line in _coarse(path)]

        def cost(bend: float) -> float:
            pieces = _coarse(curve(start, end, bend))
            gaps = (min(distance_to_line(room, *piece) for piece in pieces) for room in rooms)
            grazes = sum(max(0, CLEARANCE - gap) + (gap < ROOM + 0.05) for gap in gaps)
            crossings = sum(crosses(*piece, *line) for piece in pieces for line in lines)
            return round(8 * grazes + crossings * 0.7 + abs(bend) * 2.6, 6)

        if start == end or (straight := cost(0)) < self._tolerance:
            return tunnel
        least, bend = min((cost(bend), bend) for bend in _BENDS)
        if self._signposted is None and length > LONGEST and min(least, straight) > _HOPELESS:
            return tunnel._replace(far=True)
        return tunnel._replace(bend=bend) if least < straight else tunnel


def _coarse(path: tuple[complex, ...]) -> list[tuple[complex, complex]]:
    return list(itertools.pairwise(path[::5] if len(path) > 2 else path))


def _freedom(way: complex, taken: list[complex]) -> float:
    return min([0.75, *(abs(way - other) for other in taken)])
