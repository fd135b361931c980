"""Dig a `RingCave` round the tunnels that are known."""

import itertools
import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wumpus.core import Frame, Geometry, Level, Place, claims
from wumpus.plugins.imagination.layouts import Layout
from wumpus.plugins.reasoning.known_map import KnownMap
from wumpus.plugins.topologies.ring_cave import TWO_WAY, RingCave

_MOST_DIGS = 200
_Tunnel = tuple[Place, Place]


class _ArrowTrail(NamedTuple):
    """An arrow flew through some ``rooms``, from the player's on. It could not reach ``missed``."""

    rooms: tuple[Place, ...]
    missed: Place | None = None


def _trails_in(before: Frame, frame: Frame) -> list[_ArrowTrail]:
    """List the ways that a turn's arrow may have gone, if it is one that stops when it strays.

    There are several only if its path names a room twice.
    """
    told = {event.id: event.data for event in frame.events}
    path = tuple(told.get("shot", {}).get("path", ()))
    rooms = (before.at, *path)
    if astray := told.get("astray"):
        legs = (n for n, aim in enumerate(path, 1) if aim == astray["aim"])
        return [_ArrowTrail((*rooms[:n], astray["to"]), astray["aim"]) for n in legs]
    if short := told.get("falls-short"):
        return [
            _ArrowTrail(rooms[: n + 1]) for n, aim in enumerate(path[:-1], 1) if aim == short["to"]
        ]
    return [_ArrowTrail(rooms)] if path else []


class RingCaveDrawer:
    """Draws the ring among those that fit, and then digs on as the rule does."""

    is_known = False

    def __init__(self, cave: RingCave, level: Level, frames: Sequence[Frame]) -> None:
        self._cave = cave
        self.places: Sequence[Place] = range(1, cave.rooms + 1)
        shots = [verb for verb in level.claims.of(claims.Shoots) if verb.by == "path"]
        self._shots: list[list[_ArrowTrail]] = []
        # An arrow that strikes on its way may have stopped anywhere.
        if all(verb.astray == "stops" and verb.strikes == "last" for verb in shots):
            self._shots = list(filter(None, map(_trails_in, frames, frames[1:])))

    def learn(self, known: KnownMap) -> None:
        self._known = {(at, to) for at in known.named for to in known.sure_exits(at)[0]}
        self._strides = [stride for stride in self._cave.strides if self._may_be(stride)]

    def _may_be(self, stride: int) -> bool:
        exits = self._cave.ring(stride)
        return self._add(exits, self._known)

    def _add(self, exits: dict[Place, set[Place]], tunnels: set[_Tunnel]) -> bool:
        """Add some tunnels, and say whether each room has room for them."""
        for at, to in tunnels:
            exits[at].add(to)
        return all(len(exits[at]) <= self._cave.exits for at, _ in tunnels)

    def draw(self, dice: random.Random, layout: Layout) -> Geometry | None:
        for _ in range(_MOST_DIGS if self._strides else 0):
            trails = [dice.choice(ways) for ways in self._shots]
            tunnels = self._known.union(*(itertools.pairwise(each.rooms) for each in trails))
            barred = set(_missing_tunnels(trails))
            exits = self._cave.ring(dice.choice(self._strides))
            if self._add(exits, tunnels) and self._dig(exits, tunnels, barred, dice):
                return self._cave.graph(exits)
        return None

    def _dig(
        self,
        exits: dict[Place, set[Place]],
        known: set[_Tunnel],
        barred: set[_Tunnel],
        dice: random.Random,
    ) -> bool:
        """Give each room all its exits. Return False if that cannot be done with these."""
        most = self._cave.exits

        def lead_back(at: Place, to: Place, chance: float) -> None:
            if len(exits[to]) < most and (to, at) not in barred and dice.random() < chance:
                exits[to].add(at)

        if any(to in exits[at] for at, to in barred):
            return False
        for at, to in sorted(known):
            lead_back(at, to, TWO_WAY)
        for at, own in exits.items():
            if len(self.places) - sum(start == at for start, _ in barred) < most:
                return False
            while len(own) < most:
                to = dice.choice(self.places)
                if to not in own and (at, to) not in barred:
                    own.add(to)
                    lead_back(at, to, 0.5)
        return True


def _missing_tunnels(trails: Sequence[_ArrowTrail]) -> Iterator[_Tunnel]:
    for trail in trails:
        if trail.missed is not None:
            yield trail.rooms[-2], trail.missed
