"""The routes that can be walked with no risk."""

import functools
import itertools
import math
from collections.abc import Callable, Collection, Iterator

from wumpus.core import Place, Route
from wumpus.plugins.advisor.position import Position

_MOST_STANDS = 600
"""From how many of the nearest poses a shot is tried."""


class SafeRoutes:
    """Holds for one turn. Unless it ``heeds_movers``, it takes it that nothing can step in."""

    def __init__(self, position: Position, *, heeds_movers: bool = True) -> None:
        self._position = position
        self._map = position.reasoner.known_map
        self._heeds_movers = heeds_movers

    def through(self, allowed: Callable[[Place], bool]) -> Iterator[Route]:
        """Yield the shortest routes that enter only some places, and stay beside known ground."""
        position = self._position
        known_map = self._map
        is_allowed = functools.cache(allowed)
        movers = self._heeds_movers and position.risks.movers.set_off_by("beat")

        def toll(at: Place, to: Place) -> float:
            if not is_allowed(to) or (movers and self._may_be_caught(at, to)):
                return math.inf
            return 0 if all(map(position.is_harmless, position.slips_to(at, to))) else math.inf

        def is_known(place: Place) -> bool:
            return place in known_map.visited or place in known_map.frontier

        return position.router.routes(position.pose, toll, is_known)

    def _may_be_caught(self, at: Place, to: Place) -> bool:
        """Say whether something could step in. Where it will be later is too hard to tell."""
        position = self._position
        if at != position.pose.at:
            return False
        return bool(position.risks.movers.arrivals(to, position.goal.walks[0]))

    def to(self, places: Collection[Place]) -> Route | None:
        """Return the shortest safe route to any of some places, and a clear one if there is one."""
        if not places:
            return None
        for allowed in (self._position.is_clear, self._position.is_harmless):
            for route in self.through(allowed):
                if route.pose.at in places:
                    return route
        return None

    def to_shooting_places(self, allowed: Callable[[Place], bool]) -> Iterator[Route]:
        """Yield the routes to the nearest visited places, from which to shoot."""
        routes = (route for route in self.through(allowed) if route.pose.at in self._map.visited)
        return itertools.islice(routes, _MOST_STANDS)
