"""What the player saw beyond their own place, to hold an imagined world against.

A frame repeats no sighting. So only the map tells which places were in view and had not changed,
and the reasoner, which may not know the map, passes over most of them.
"""

import random
from collections import Counter
from collections.abc import Sequence

from wumpus.core import PLAYER, Frame, Geometry, Level, Place, Thing
from wumpus.plugins.imagination.layouts import Layout
from wumpus.plugins.percepts.sight import Sight


def far_sights(level: Level) -> list[Sight]:
    """Return the rules that show more than the player's place."""
    return [rule for rule in level.rules.values() if isinstance(rule, Sight) and rule.within]


class Views:
    """Works out what was in view at each turn, on one map after another."""

    def __init__(self, level: Level, frames: Sequence[Frame]) -> None:
        self._frames = frames
        self._sights = far_sights(level)
        self.sees_far = bool(self._sights)
        self._first_seen: dict[Place, int] = {}
        last_seen: dict[Place, Sequence[str]] = {}
        for frame in frames:
            for sighting in frame.seen:
                self._first_seen.setdefault(sighting.at, frame.turn)
                last_seen[sighting.at] = sighting.things
        numbers = Counter((kind, at) for at, things in last_seen.items() for kind in things)
        self._stacks = {key: number for key, number in numbers.items() if number > 1}
        self._geometry: Geometry | None = None
        self._views: dict[tuple[Place, int | None], frozenset[Place]] = {}

    def seen_from(self, geometry: Geometry, at: Place, facing: int | None) -> frozenset[Place]:
        """Return the places that are in view from one."""
        if geometry is not self._geometry:
            self._geometry = geometry
            self._views = {}
        if (at, facing) not in self._views:
            viewer = Thing(0, PLAYER, at, origin=at, props={"facing": facing or 0})
            places = {at}.union(*(sight.view(geometry, viewer) for sight in self._sights))
            self._views[at, facing] = frozenset(places)
        return self._views[at, facing]

    def restack(self, geometry: Geometry, layout: Layout, dice: random.Random) -> Layout:
        """Return a layout in which things that are seen to share a place do so.

        The reasoner notes only that the place holds one, and puts the others out of sight.
        """
        if not self._stacks:
            return layout
        now = self._frames[-1]
        view = self.seen_from(geometry, now.at, now.facing)
        layout = {kind: list(places) for kind, places in layout.items()}
        for (kind, at), number in self._stacks.items():
            if at not in view:
                continue
            places = layout.setdefault(kind, [])
            while places.count(at) < number:
                if unseen := [place for place in places if place not in view]:
                    places.remove(dice.choice(unseen))
                places.append(at)
        return layout

    def fits(self, geometry: Geometry) -> bool:
        """Say whether a map would have shown no place sooner than the frames do."""
        if not self.sees_far:
            return True
        never = len(self._frames)
        for frame in self._frames:
            for place in self.seen_from(geometry, frame.at, frame.facing):
                if self._first_seen.get(place, never) > frame.turn:
                    return False
        return True
